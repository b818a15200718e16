//! The lighting pass: it lights the sprite pass's colours, and so makes the picture. See
//! `shaders/lighting.wgsl`, and `shaders/beam.wgsl` for the mask.
//!
//! Mario's light reaches a tenth of the picture and is most of the shader, so one quad without it
//! covers the picture, and a second one with it is drawn around him.

use glam::UVec2;

use super::{
    Quality, View,
    kit::{Kit, Recipe, draw_one_quad},
    region::Region,
    shaders,
};

pub struct LightingPass {
    everywhere: wgpu::RenderPipeline,
    /// Only the final view has one.
    near_mario: Option<wgpu::RenderPipeline>,
}

impl LightingPass {
    pub fn new(kit: &Kit, format: wgpu::TextureFormat, quality: Quality, view: View) -> Self {
        let shader = kit.shader(shaders::LIGHTING);
        let fragment = match view {
            View::Final => "light",
            View::Beam => "show_mask",
            View::Unlit => "show_colours",
        };
        let pipeline = |is_near_mario: bool| {
            kit.pipeline(Recipe {
                textures: 4,
                constants: &[
                    ("QUALITY", f64::from(quality as u8)),
                    ("NEAR_MARIO", f64::from(is_near_mario)),
                ],
                ..Recipe::covering(&shader, fragment, &[format])
            })
        };
        Self {
            everywhere: pipeline(false),
            near_mario: (view == View::Final).then(|| pipeline(true)),
        }
    }

    /// If the picture `is_prelit`, all but `near_mario` is finished already.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        reads: &wgpu::BindGroup,
        picture: UVec2,
        near_mario: Region,
        is_prelit: bool,
    ) {
        if !is_prelit {
            draw_one_quad(pass, &self.everywhere, reads);
        }
        if let Some(pipeline) = &self.near_mario
            && near_mario.confine(pass)
        {
            draw_one_quad(pass, pipeline, reads);
            Region::whole(picture).confine(pass);
        }
    }
}
