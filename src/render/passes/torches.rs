//! The torch pass draws every beam and halo, less the shadows of the walls, for the lighting pass.
//!
//! This is the beam's one way to the screen. Its three corners, the very ones that the CPU tests
//! boos against, are attributes of its quad, and `shaders/beam.wgsl` tests each pixel against them.

use glam::{UVec2, Vec3};

use crate::{
    render::{
        bindings::Bindings,
        encoder::{FrameEncoder, Load},
        light_quads::{LightQuads, PLACE_LIGHT},
        pipelines::{BRIGHTEST, FragmentStage},
        region::Region,
        shaders, span,
        textures::{depth_buffer, render_target},
    },
    scene::{Lamp, Scene},
};

const PAINT_TORCH: FragmentStage = FragmentStage {
    depth_test: wgpu::CompareFunction::Less,
    ..FragmentStage::new(shaders::TORCHES, "paint_torch", 1).blended(BRIGHTEST)
};

pub struct TorchPass {
    pub load: Load,
    pub scissor: Region,
    /// Drawn over all of the scissor, before the lights.
    pub backdrop: Option<FragmentStage>,
}

impl TorchPass {
    pub fn new(scene: &Scene) -> Self {
        Self {
            load: Load::Clear(wgpu::Color::TRANSPARENT),
            scissor: Region::whole(scene.viewport.picture),
            backdrop: None,
        }
    }
}

pub struct TorchTargets {
    pub torchlight: wgpu::TextureView,
    depth: wgpu::TextureView,
    reads: wgpu::BindGroup,
}

impl TorchTargets {
    pub fn new(bindings: &Bindings, picture: UVec2, normals: &wgpu::TextureView) -> Self {
        let gpu = &bindings.gpu;
        Self {
            torchlight: render_target(gpu, "torchlight", picture, gpu.colour_format()),
            depth: depth_buffer(gpu, "torches' shadows", picture),
            reads: bindings.textures("normals", &[normals]),
        }
    }
}

pub fn draw(frame: &mut FrameEncoder, plan: &TorchPass, scene: &Scene, targets: &TorchTargets) {
    span!("torches");
    let lighting = &scene.lighting;
    let mut lights = LightQuads::new(scene);
    for (beam, share) in lighting.all_beams() {
        // The target holds square roots.
        lights.add_beam(&beam, Vec3::splat(share.sqrt()));
    }
    for &pos in &lighting.halos {
        let halo = Lamp {
            pos,
            radius_px: lighting.halo_radius_px,
            colour: Vec3::ONE,
        };
        lights.add_round(&halo, halo.radius_px);
    }

    let depth = lights.needs_depth().then_some(&targets.depth);
    let mut pass = frame.begin_pass("torches", &[&targets.torchlight], depth, plan.load);
    plan.scissor.set_scissor(&mut pass);
    pass.set_bind_group(1, &targets.reads, &[]);
    if let Some(backdrop) = plan.backdrop {
        frame.cover_target(&mut pass, backdrop);
    }
    frame.draw_quads(&mut pass, PLACE_LIGHT, PAINT_TORCH, &lights.quads);
}
