//! The sprite pass draws the world's layers back to front, unlit, each as one instanced draw. It
//! leaves a colour for each pixel, and from medium quality up a normal in a second attachment.
//! Light is then worked out once a pixel, however many boos lie on top of each other.

use wgpu::LoadOp;

use super::sea::{COVER_WITH_SEA, SeaQuad};
use crate::{
    render::{
        Quality,
        atlas::{Atlas, Quad},
        encoder::{CLEAR, FrameEncoder, Load, debug_group},
        pipelines::{FragmentStage, MULTIPLY, VertexStage, instance_layout},
        region::Region,
        shaders, span,
        swarm::{GpuSwarm, POSE_BOOS},
        targets::{Target, Targets},
    },
    scene::{Scene, Sprite},
};

pub const QUAD_LAYOUT: wgpu::VertexBufferLayout =
    instance_layout::<Quad>(&wgpu::vertex_attr_array![0 => Sint16x4, 1 => Uint16x4, 2 => Unorm8x4]);
const PLACE_GROUND: VertexStage =
    VertexStage::quad(shaders::SPRITES, "place_ground").instanced(&QUAD_LAYOUT);
const PLACE_SPRITE: VertexStage =
    VertexStage::quad(shaders::SPRITES, "place_sprite").instanced(&QUAD_LAYOUT);

/// The fragment stage for each kind of layer.
#[derive(Clone, Copy)]
pub struct Fragments {
    pub ground: FragmentStage,
    pub shadow: FragmentStage,
    pub boo: FragmentStage,
    pub sea: FragmentStage,
    pub sprite: FragmentStage,
}

pub const COLOURS: Fragments = Fragments {
    ground: FragmentStage::new(shaders::SPRITES, "paint_ground", 1),
    shadow: FragmentStage::new(shaders::SPRITES, "paint_shadow", 1).blended(MULTIPLY),
    boo: FragmentStage::new(shaders::SPRITES, "paint_boo", 1),
    sea: FragmentStage::new(shaders::SEA, "paint_sea", 1),
    sprite: FragmentStage::new(shaders::SPRITES, "paint_sprite", 1),
};
const COLOURS_AND_NORMALS: Fragments = Fragments {
    ground: FragmentStage::new(shaders::SPRITES, "paint_ground_and_normal", 2),
    shadow: FragmentStage::new(shaders::SPRITES, "paint_shadow_and_normal", 2).blended(MULTIPLY),
    boo: FragmentStage::new(shaders::SPRITES, "paint_boo_and_normal", 2),
    sea: FragmentStage::new(shaders::SEA, "paint_sea_and_normal", 2),
    sprite: FragmentStage::new(shaders::SPRITES, "paint_sprite_and_normal", 2),
};

#[derive(Clone)]
pub enum Instances {
    Quads(Vec<Quad>),
    /// Every boo, from the records on the GPU.
    Swarm,
    /// Every boo, from the depths that the sea pass has added up.
    Sea(Vec<SeaQuad>),
}

#[derive(Clone)]
pub struct Layer {
    name: &'static str,
    pub instances: Instances,
    pub vertex: VertexStage,
    pub fragment: FragmentStage,
    pub atlas: wgpu::BindGroup,
    pub scissor: Region,
}

#[derive(Clone)]
pub struct SpritePass {
    pub targets: &'static [Target],
    pub load: Load,
    pub ground: Layer,
    pub scenery: Layer,
    /// Low quality has none.
    pub shadows: Option<Layer>,
    pub props: Layer,
    pub boos: Option<Layer>,
    pub actors: Layer,
}

impl SpritePass {
    pub fn new(scene: &Scene, atlas: &Atlas, quality: Quality) -> Self {
        let is_detailed = quality >= Quality::Medium;
        let normals = atlas.normals.as_ref().filter(|_| is_detailed);
        let (targets, fragments, reads): (&[Target], _, _) = match normals {
            None => (&[Target::Colours], COLOURS, &atlas.reads_colours),
            Some(normals) => (
                &[Target::Colours, Target::Normals],
                COLOURS_AND_NORMALS,
                &normals.reads_both,
            ),
        };
        let layer = |name, instances, vertex, fragment| Layer {
            name,
            instances,
            vertex,
            fragment,
            atlas: reads.clone(),
            scissor: Region::whole(scene.viewport.picture),
        };
        let quads = |sprites: &[Sprite]| Instances::Quads(atlas.quads(sprites.iter().copied()));
        let sprites =
            |name, sprites: &[Sprite]| layer(name, quads(sprites), PLACE_SPRITE, fragments.sprite);
        let shadows = || {
            let shadows = scene.shadows.iter().copied().chain(scene.swarm_shadows());
            let instances = Instances::Quads(atlas.quads(shadows));
            layer("shadows", instances, PLACE_SPRITE, fragments.shadow)
        };
        let boos = |_| match SeaQuad::of(scene, atlas) {
            Some(quad) => layer(
                "sea",
                Instances::Sea(vec![quad]),
                COVER_WITH_SEA,
                fragments.sea,
            ),
            None => layer("boos", Instances::Swarm, POSE_BOOS, fragments.boo),
        };
        Self {
            targets,
            load: CLEAR,
            ground: layer(
                "ground",
                quads(&scene.ground),
                PLACE_GROUND,
                fragments.ground,
            ),
            scenery: sprites("scenery", &scene.scenery),
            shadows: is_detailed.then(shadows),
            props: sprites("props", &scene.props),
            boos: scene.any_swarm().map(boos),
            actors: sprites("actors", &scene.actors),
        }
    }

    /// Back to front.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        [&self.ground, &self.scenery]
            .into_iter()
            .chain(&self.shadows)
            .chain([&self.props])
            .chain(&self.boos)
            .chain([&self.actors])
    }

    pub fn poses_swarm(&self) -> bool {
        self.layers()
            .any(|layer| matches!(layer.instances, Instances::Swarm))
    }
}

pub fn draw(
    frame: &mut FrameEncoder,
    plan: &SpritePass,
    swarm: &GpuSwarm,
    targets: &Targets,
    screen: &wgpu::TextureView,
) {
    span!("sprites");
    let view = |&target| targets.view(target, screen);
    let views: Vec<_> = plan.targets.iter().map(view).collect();
    let mut pass = frame.begin_pass("sprites", &views, None, plan.load);
    for layer in plan.layers() {
        layer.bind(&mut pass);
        match &layer.instances {
            Instances::Quads(quads) => debug_group(&mut pass, layer.name, |pass| {
                frame.draw_quads(pass, layer.vertex, layer.fragment, quads)
            }),
            Instances::Sea(quads) => debug_group(&mut pass, layer.name, |pass| {
                pass.set_bind_group(2, &targets.sea.reads, &[]);
                frame.draw_quads(pass, layer.vertex, layer.fragment, quads)
            }),
            Instances::Swarm => {
                let pipeline = frame.pipeline(layer.vertex, layer.fragment);
                for (nth, batch) in swarm.batches().enumerate() {
                    if nth > 0 {
                        drop(pass);
                        frame.end_submission();
                        pass = frame.begin_pass("sprites", &views, None, LoadOp::Load);
                        layer.bind(&mut pass);
                    }
                    pass.set_pipeline(&pipeline);
                    debug_group(&mut pass, layer.name, |pass| swarm.draw(pass, batch));
                }
            }
        }
    }
}

impl Layer {
    fn bind(&self, pass: &mut wgpu::RenderPass) {
        self.scissor.set_scissor(pass);
        pass.set_bind_group(1, &self.atlas, &[]);
    }
}
