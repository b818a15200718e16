//! The lighting pass: it lights the sprite pass's colours, and so makes the picture. See
//! `shaders/lighting.wgsl`, and `shaders/beam.wgsl` for the mask.
//!
//! Mario's light reaches a tenth of the picture and is most of the shader, so a pipeline with it
//! draws the box around him, and one without it draws the rest.

use super::{
    Quality, View,
    kit::{Kit, Recipe, draw_one_quad},
    region::Region,
    shaders,
};
use crate::scene::Scene;

/// Where a pipeline gets the beams and halos from: `TORCHES` in the shader.
#[derive(Clone, Copy)]
enum Torches {
    OutOfReach,
    OneInTheFrame,
    FromTheirPass,
}

/// Each has a pipeline for any dark, and one for a steady dark.
pub struct LightingPass {
    far_from_mario: [wgpu::RenderPipeline; 2],
    near_mario: [wgpu::RenderPipeline; 2],
}

impl LightingPass {
    pub fn new(
        kit: &Kit,
        format: wgpu::TextureFormat,
        quality: Quality,
        view: View,
        has_torch_pass: bool,
    ) -> Self {
        let shader = kit.shader(shaders::LIGHTING);
        let fragment = match view {
            View::Final => "light",
            View::Beam => "show_mask",
            View::Unlit => "show_colours",
        };
        let pipeline = |torches: Torches, is_steady: bool| {
            kit.pipeline(Recipe {
                vertex: "cover_picture",
                textures: 5,
                constants: &[
                    ("QUALITY", f64::from(quality as u8)),
                    ("TORCHES", f64::from(torches as u8)),
                    ("IS_STEADY", f64::from(is_steady)),
                ],
                ..Recipe::covering(&shader, fragment, &[format])
            })
        };
        let torches = if has_torch_pass {
            Torches::FromTheirPass
        } else {
            Torches::OneInTheFrame
        };
        Self {
            far_from_mario: [false, true].map(|is_steady| pipeline(Torches::OutOfReach, is_steady)),
            near_mario: [false, true].map(|is_steady| pipeline(torches, is_steady)),
        }
    }

    /// If the picture `is_prelit`, all but `near_mario` is finished already.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        reads: &wgpu::BindGroup,
        scene: &Scene,
        near_mario: Region,
        is_prelit: bool,
    ) {
        let whole = Region::whole(scene.viewport.picture);
        let dark = usize::from(scene.lighting.is_steady());
        for region in whole.without(near_mario) {
            if !is_prelit && region.confine(pass) {
                draw_one_quad(pass, &self.far_from_mario[dark], reads);
            }
        }
        if near_mario.confine(pass) {
            draw_one_quad(pass, &self.near_mario[dark], reads);
        }
        whole.confine(pass);
    }
}
