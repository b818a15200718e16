//! At low quality, a pixel that no torch reaches depends on nothing but its texel. So a copy of the
//! atlas is lit once, and sprites drawn from it are finished as they land. Only the boxes around
//! the torches still go through the lighting pass.
//!
//! On llvmpipe it saves 47% of survival's frame, and 32% of mansion's.

use glam::Vec3;

use super::{near_mario::Reach, shaders};
use crate::{
    render::{
        Quality,
        atlas::Atlas,
        encoder::{FrameEncoder, Load},
        passes::sprites::{COLOURS, Fragments},
        pipelines::FragmentStage,
        plan::FramePlan,
        targets::Target,
        textures::{render_target, size_of_texture},
    },
    scene::{Lighting, Scene},
};

const PRELIGHT: FragmentStage = FragmentStage::new(shaders::SPRITES, "prelight", 1);
/// A tint changes what a sprite does with light, so sprites are lit as they are drawn.
const IN_THE_DARK: Fragments = Fragments {
    sprite: FragmentStage::new(shaders::SPRITES, "paint_in_the_dark", 1),
    ..COLOURS
};
/// The world is drawn twice. Posing more boos than this again costs more than the lighting does.
const MOST_POSED_BOOS: usize = 20_000;

pub struct PrelitAtlas {
    texture: wgpu::TextureView,
    reads: wgpu::BindGroup,
    /// The atlas that it was made from, the ambient light, and the colours of the dark and the moon.
    made_from: (wgpu::TextureView, f32, [Vec3; 2]),
    /// How many of the atlas's filled parts it has.
    parts_lit: usize,
}

pub fn apply(
    prelit: &mut Option<PrelitAtlas>,
    plan: &mut FramePlan,
    frame: &mut FrameEncoder,
    scene: &Scene,
    atlas: &Atlas,
) {
    let pays = plan.boos <= MOST_POSED_BOOS || !plan.poses_swarm();
    let (Some(lighting), [everywhere]) = (&mut plan.lighting, &mut plan.sprites[..]) else {
        return;
    };
    if !(pays && plan.quality == Quality::Low && scene.lighting.is_steady()) {
        return;
    }
    let prelit = prelit.get_or_insert_with(|| PrelitAtlas::new(frame, atlas));
    prelit.update(frame, atlas, &scene.lighting);

    let reach = Reach::of_torches(scene);
    let mut nearby = everywhere.within(reach.bounds(), scene);
    nearby.cut_backdrops_to(&reach.near, scene);
    everywhere.retain(scene, |quad| {
        !reach.near.iter().any(|near| near.holds(quad))
    });
    everywhere.cut_backdrops_to(&reach.far, scene);
    everywhere.paint_with(IN_THE_DARK, &atlas.reads_colours);
    for untinted in everywhere.boos.iter_mut().chain([&mut everywhere.ground]) {
        untinted.atlas = prelit.reads.clone();
    }
    everywhere.targets = match lighting.target {
        Target::Screen => &[Target::Screen],
        _ => &[Target::Picture],
    };
    plan.sprites.insert(0, nearby);

    lighting.load = Load::Load;
    let (fragment, _) = lighting.draws[0];
    lighting.draws = reach.near.iter().map(|&near| (fragment, near)).collect();
}

impl PrelitAtlas {
    fn new(frame: &FrameEncoder, atlas: &Atlas) -> Self {
        let size = size_of_texture(&atlas.colours);
        let format = atlas.colours.texture().format();
        let texture = render_target(frame.gpu(), "prelit atlas", size, format);
        Self {
            reads: frame.bindings().textures("prelit atlas", &[&texture]),
            made_from: (atlas.colours.clone(), 0.0, [Vec3::ZERO; 2]),
            parts_lit: 0,
            texture,
        }
    }

    fn update(&mut self, frame: &mut FrameEncoder, atlas: &Atlas, lighting: &Lighting) {
        let colours = [lighting.colours.dark, lighting.colours.moon];
        let source = (atlas.colours.clone(), lighting.ambient, colours);
        if self.made_from != source {
            (self.made_from, self.parts_lit) = (source, 0);
        }
        let lit = std::mem::replace(&mut self.parts_lit, atlas.filled.len());
        if let new @ [_, ..] = &atlas.filled[lit..] {
            let mut pass = frame.begin_pass("prelight", &[&self.texture], None, Load::Load);
            pass.set_bind_group(1, &atlas.reads_colours, &[]);
            for part in new {
                part.set_scissor(&mut pass);
                frame.cover_target(&mut pass, PRELIGHT);
            }
        }
    }
}
