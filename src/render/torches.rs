//! The torch pass, for scenes with walls or with more than one beam or halo. It leaves their
//! light, shadows and all, for the lighting pass. See `shaders/torches.wgsl`.

use glam::{UVec2, Vec3};

use super::{
    Quality,
    instances::Instances,
    kit::{Kit, PassPlan, Recipe, draw_one_quad},
    region::Region,
    shaders,
    shadows::{LIGHT_QUAD_LAYOUT, LightQuads},
};
use crate::scene::{Lamp, Lighting, Scene};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A lone torch in an open room is cheaper to work out in the lighting pass itself.
pub fn are_needed(lighting: &Lighting) -> bool {
    !lighting.walls.is_empty()
        || !lighting.dim_beams.is_empty()
        || lighting.beams.len() > 1
        || lighting.halos.len() > 1
}

pub struct TorchPass {
    pipeline: wgpu::RenderPipeline,
    eraser: wgpu::RenderPipeline,
    lights: LightQuads,
    quads: Instances,
}

pub struct TorchTargets {
    pub torchlight: wgpu::TextureView,
    depth: wgpu::TextureView,
    reads: wgpu::BindGroup,
}

impl TorchTargets {
    pub fn new(kit: &Kit, picture: UVec2, normals: &wgpu::TextureView) -> Self {
        Self {
            torchlight: kit.target("torchlight", picture, FORMAT),
            depth: kit.depth("torches' shadows", picture),
            reads: kit.bind("normals", &[normals]),
        }
    }
}

impl TorchPass {
    pub fn new(kit: &Kit, quality: Quality) -> Self {
        let brightest = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
            operation: wgpu::BlendOperation::Max,
        };
        let shader = kit.shader(shaders::TORCHES);
        Self {
            eraser: kit.pipeline(Recipe {
                depth_test: Some(wgpu::CompareFunction::Always),
                ..Recipe::covering(&shader, "erase", &[FORMAT])
            }),
            pipeline: kit.pipeline(Recipe {
                vertex: "place_light",
                instance: LIGHT_QUAD_LAYOUT,
                blend: Some(wgpu::BlendState {
                    color: brightest,
                    alpha: brightest,
                }),
                depth_test: Some(wgpu::CompareFunction::Less),
                constants: &[("QUALITY", f64::from(quality as u8))],
                ..Recipe::covering(&shader, "paint_torch", &[FORMAT])
            }),
            lights: LightQuads::default(),
            quads: Instances::new("torches", LIGHT_QUAD_LAYOUT),
        }
    }

    /// Outside `read`, the target may keep what it had.
    pub fn draw(
        &mut self,
        kit: &Kit,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        targets: &TorchTargets,
        read: Region,
    ) {
        let Lighting {
            halos,
            halo_radius_px,
            walls,
            ..
        } = &scene.lighting;
        self.lights.clear();
        for (beam, share) in scene.lighting.all_beams() {
            // The target holds square roots.
            self.lights
                .add_beam(&beam, Vec3::splat(share.sqrt()), walls);
        }
        for &centre in halos {
            let halo = Lamp {
                pos: centre,
                radius_px: *halo_radius_px,
                colour: Vec3::ONE,
            };
            self.lights
                .add_round(&halo, halo.radius_px, walls, scene.view());
        }
        self.quads.upload(&kit.gpu, &self.lights.quads);

        let colours = [&targets.torchlight];
        let plan = PassPlan {
            load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
            depth: Some(&targets.depth),
            ..PassPlan::fresh("torches", &colours)
        };
        // In software, erasing a small box costs less than clearing the whole target.
        let is_small = kit.gpu.summary.software
            && read.area() < Region::whole(scene.viewport.picture).area() / 4;
        let mut pass = kit.begin(encoder, plan.resumed_if(is_small));
        if !read.confine(&mut pass) {
            return;
        }
        if is_small {
            draw_one_quad(&mut pass, &self.eraser, &targets.reads);
        }
        pass.set_bind_group(1, &targets.reads, &[]);
        self.quads.draw(&mut pass, &self.pipeline);
    }
}
