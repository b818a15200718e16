//! The screen pass: the picture, scaled once, and then the overlay at the screen's own
//! resolution. See `shaders/screen.wgsl`.

use super::{
    instances::Instances,
    kit::{Kit, Recipe, draw_one_quad},
    shaders,
    sprites::SPRITE_LAYOUT,
};
use crate::scene::Sprite;

pub struct ScreenPass {
    picture_pipeline: wgpu::RenderPipeline,
    overlay_pipeline: wgpu::RenderPipeline,
    atlas: wgpu::BindGroup,
    overlay: Instances,
}

impl ScreenPass {
    pub fn new(kit: &Kit, atlas: &wgpu::TextureView, format: wgpu::TextureFormat) -> Self {
        let shader = kit.shader(shaders::SCREEN);
        Self {
            picture_pipeline: kit.pipeline(Recipe {
                vertex: "place_picture",
                ..Recipe::covering(&shader, "paint_picture", &[format])
            }),
            overlay_pipeline: kit.pipeline(Recipe {
                vertex: "place_overlay",
                instance: SPRITE_LAYOUT,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..Recipe::covering(&shader, "paint_overlay", &[format])
            }),
            atlas: kit.bind("overlay atlas", &[atlas]),
            overlay: Instances::new("overlay", SPRITE_LAYOUT),
        }
    }

    pub fn draw_picture(&self, pass: &mut wgpu::RenderPass, picture: &wgpu::BindGroup) {
        draw_one_quad(pass, &self.picture_pipeline, picture);
    }

    pub fn draw_overlay(&mut self, kit: &Kit, pass: &mut wgpu::RenderPass, sprites: &[Sprite]) {
        self.overlay.upload(&kit.gpu, sprites);
        pass.set_bind_group(1, &self.atlas, &[]);
        self.overlay.draw(pass, &self.overlay_pipeline);
    }
}
