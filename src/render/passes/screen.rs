//! The screen pass scales the picture to the screen, once, and then draws the text and menus over
//! it at the screen's own resolution.

use super::{parade::ParadePass, sprites::QUAD_LAYOUT};
use crate::{
    render::{
        View,
        atlas::{Atlas, Quad},
        encoder::{CLEAR, FrameEncoder, Load, debug_group},
        pipelines::{FragmentStage, VertexStage},
        shaders, span,
        targets::{Target, Targets},
    },
    scene::{Scene, palette},
};

const PLACE_PICTURE: VertexStage = VertexStage::quad(shaders::SCREEN, "place_picture");
const PAINT_PICTURE: FragmentStage = FragmentStage::new(shaders::SCREEN, "paint_picture", 1);
const PLACE_OVERLAY: VertexStage =
    VertexStage::quad(shaders::SCREEN, "place_overlay").instanced(&QUAD_LAYOUT);
const PAINT_OVERLAY: FragmentStage = FragmentStage::new(shaders::SCREEN, "paint_overlay", 1)
    .blended(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);

/// What lies behind a scene with no world.
pub const INK: Load = Load::Clear(wgpu::Color {
    r: palette::INK[0] as f64 / 255.0,
    g: palette::INK[1] as f64 / 255.0,
    b: palette::INK[2] as f64 / 255.0,
    a: 1.0,
});

pub struct ScreenPass {
    pub load: Load,
    pub scales_picture: bool,
    overlay: Vec<Quad>,
}

impl ScreenPass {
    pub fn new(scene: &Scene, atlas: &Atlas, view: View, parade: Option<&ParadePass>) -> Self {
        let overlay = match view {
            View::Final | View::Unlit => &scene.overlay.sprites[..],
            _ => &[],
        };
        let (load, scales_picture) = match parade.map(|parade| parade.target) {
            Some(Target::Screen) => (Load::Load, false),
            Some(_) => (INK, true),
            None if scene.has_world => (CLEAR, true),
            None => (INK, false),
        };
        Self {
            load,
            scales_picture,
            overlay: atlas.quads(overlay.iter().copied()),
        }
    }
}

pub fn draw(
    frame: &mut FrameEncoder,
    plan: &ScreenPass,
    atlas: &Atlas,
    targets: &Targets,
    screen: &wgpu::TextureView,
) {
    span!("screen");
    let mut pass = frame.begin_pass("screen", &[screen], None, plan.load);
    if plan.scales_picture {
        pass.set_pipeline(&frame.pipeline(PLACE_PICTURE, PAINT_PICTURE));
        pass.set_bind_group(1, &targets.screen_reads, &[]);
        debug_group(&mut pass, "scaled picture", |pass| pass.draw(0..4, 0..1));
    }
    pass.set_bind_group(1, &atlas.reads_colours, &[]);
    debug_group(&mut pass, "overlay", |pass| {
        frame.draw_quads(pass, PLACE_OVERLAY, PAINT_OVERLAY, &plan.overlay)
    });
}
