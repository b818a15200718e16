//! The bounce passes, at high quality where there are walls. The first notes what each floor and
//! wall reflects, the second gathers that at a grid of probes along rays that walls stop, and the
//! third adds it to the lamplight. See `shaders/bounce.wgsl`.

use glam::UVec2;

use super::{
    instances::{Instances, Layout},
    kit::{ADD, Kit, PassPlan, Recipe, draw_one_quad},
    lamps::SOFT_LIGHT_FORMAT,
    shaders,
};
use crate::scene::Scene;

const PROBE_PX: u32 = 16;
const CELLS_PER_PROBE: u32 = 2;
const CELL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const WALL_LAYOUT: Layout = Layout::of::<[f32; 4]>(1, &wgpu::vertex_attr_array![0 => Float32x4]);

pub struct BouncePass {
    reflect_floor: wgpu::RenderPipeline,
    reflect_walls: wgpu::RenderPipeline,
    gather: wgpu::RenderPipeline,
    spread: wgpu::RenderPipeline,
    walls: Instances,
}

pub struct BounceTargets {
    cells: wgpu::TextureView,
    probes: wgpu::TextureView,
    lamplight: wgpu::TextureView,
    /// What each of the three passes reads.
    reads: [wgpu::BindGroup; 3],
}

impl BounceTargets {
    pub fn new(
        kit: &Kit,
        picture: UVec2,
        [colours, torchlight, lamplight]: [&wgpu::TextureView; 3],
    ) -> Self {
        let size = picture.map(|side| side.div_ceil(PROBE_PX) + 1);
        let cells = kit.target("reflected light", size * CELLS_PER_PROBE, CELL_FORMAT);
        let probes = kit.target("bounced light", size, SOFT_LIGHT_FORMAT);
        Self {
            reads: [
                kit.bind("direct light", &[colours, torchlight, lamplight]),
                kit.bind("reflected light", &[&cells]),
                kit.bind("bounced light", &[&probes]),
            ],
            lamplight: lamplight.clone(),
            cells,
            probes,
        }
    }
}

impl BouncePass {
    pub fn new(kit: &Kit) -> Self {
        let shader = kit.shader(shaders::BOUNCE);
        let reflecting = |fragment| Recipe {
            textures: 3,
            ..Recipe::covering(&shader, fragment, &[CELL_FORMAT])
        };
        let soft = |fragment| Recipe::covering(&shader, fragment, &[SOFT_LIGHT_FORMAT]);
        Self {
            reflect_floor: kit.pipeline(reflecting("reflect_floor")),
            reflect_walls: kit.pipeline(Recipe {
                vertex: "place_wall",
                instance: WALL_LAYOUT,
                ..reflecting("reflect_wall")
            }),
            gather: kit.pipeline(soft("gather")),
            spread: kit.pipeline(Recipe {
                blend: Some(ADD),
                ..soft("spread")
            }),
            walls: Instances::new("walls", WALL_LAYOUT),
        }
    }

    pub fn draw(
        &mut self,
        kit: &Kit,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        targets: &BounceTargets,
    ) {
        let walls = scene
            .lighting
            .walls
            .iter()
            .filter(|wall| wall.from != wall.to);
        let ends = walls.map(|wall| [wall.from, wall.to]);
        self.walls.upload(&kit.gpu, &ends.collect::<Vec<_>>());

        let mut pass = kit.begin(encoder, PassPlan::fresh("reflect", &[&targets.cells]));
        draw_one_quad(&mut pass, &self.reflect_floor, &targets.reads[0]);
        self.walls.draw(&mut pass, &self.reflect_walls);
        drop(pass);
        let mut pass = kit.begin(encoder, PassPlan::fresh("gather", &[&targets.probes]));
        draw_one_quad(&mut pass, &self.gather, &targets.reads[1]);
        drop(pass);
        let mut pass = kit.begin(
            encoder,
            PassPlan::fresh("spread", &[&targets.lamplight]).resumed_if(true),
        );
        draw_one_quad(&mut pass, &self.spread, &targets.reads[2]);
    }
}
