//! The bounce passes carry light on from the floors and walls that it hit. The first notes what
//! each reflects, the second gathers that at a grid of probes along rays that walls stop, and the
//! third adds it to the lamplight.

use glam::{UVec2, Vec2};

use super::lamps::SOFT_LIGHT_FORMAT;
use crate::{
    render::{
        bindings::Bindings,
        encoder::{CLEAR, FrameEncoder, Load, debug_group},
        pipelines::{ADD, FragmentStage, VertexStage, instance_layout},
        shaders, span,
        textures::render_target,
    },
    scene::Scene,
};

const PROBE_PX: u32 = 16;
const CELLS_PER_PROBE: u32 = 2;
const CELL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

const PLACE_WALL: VertexStage = VertexStage::quad(shaders::BOUNCE, "place_wall").instanced(
    &instance_layout::<[Vec2; 2]>(&wgpu::vertex_attr_array![0 => Float32x4]),
);
const REFLECT_FLOOR: FragmentStage = FragmentStage::new(shaders::BOUNCE, "reflect_floor", 3);
const REFLECT_WALL: FragmentStage = FragmentStage::new(shaders::BOUNCE, "reflect_wall", 3);
const GATHER: FragmentStage = FragmentStage::new(shaders::BOUNCE, "gather", 1);
const SPREAD: FragmentStage = FragmentStage::new(shaders::BOUNCE, "spread", 1).blended(ADD);

pub struct BounceTargets {
    cells: wgpu::TextureView,
    probes: wgpu::TextureView,
    lamplight: wgpu::TextureView,
    reads_direct_light: wgpu::BindGroup,
    reads_cells: wgpu::BindGroup,
    reads_probes: wgpu::BindGroup,
}

impl BounceTargets {
    /// `direct_light` is the colours, the torchlight and the lamplight.
    pub fn new(
        bindings: &Bindings,
        picture: UVec2,
        direct_light @ [_, _, lamplight]: [&wgpu::TextureView; 3],
    ) -> Self {
        let gpu = &bindings.gpu;
        let size = picture.map(|side| side.div_ceil(PROBE_PX) + 1);
        let cells = render_target(gpu, "reflected light", size * CELLS_PER_PROBE, CELL_FORMAT);
        let probes = render_target(gpu, "bounced light", size, SOFT_LIGHT_FORMAT);
        Self {
            reads_direct_light: bindings.textures("direct light", &direct_light),
            reads_cells: bindings.textures("reflected light", &[&cells]),
            reads_probes: bindings.textures("bounced light", &[&probes]),
            lamplight: lamplight.clone(),
            cells,
            probes,
        }
    }
}

pub fn draw(frame: &mut FrameEncoder, scene: &Scene, targets: &BounceTargets) {
    span!("bounce");
    let walls = scene.lighting.walls.iter().map(|wall| [wall.from, wall.to]);
    let walls: Vec<[Vec2; 2]> = walls.filter(|[from, to]| from != to).collect();

    let mut pass = frame.begin_pass("reflect", &[&targets.cells], None, CLEAR);
    pass.set_bind_group(1, &targets.reads_direct_light, &[]);
    debug_group(&mut pass, "floor", |pass| {
        frame.cover_target(pass, REFLECT_FLOOR)
    });
    debug_group(&mut pass, "walls", |pass| {
        frame.draw_quads(pass, PLACE_WALL, REFLECT_WALL, &walls)
    });
    drop(pass);

    let mut pass = frame.begin_pass("gather", &[&targets.probes], None, CLEAR);
    pass.set_bind_group(1, &targets.reads_cells, &[]);
    frame.cover_target(&mut pass, GATHER);
    drop(pass);

    let mut pass = frame.begin_pass("spread", &[&targets.lamplight], None, Load::Load);
    pass.set_bind_group(1, &targets.reads_probes, &[]);
    frame.cover_target(&mut pass, SPREAD);
}
