//! The screen pass: the picture, scaled once, and then the overlay at the screen's own
//! resolution. See `shaders/screen.wgsl`.

use super::{
    instances::Instances,
    kit::{Kit, PassPlan, Recipe, draw_one_quad},
    shaders,
    sprites::SPRITE_LAYOUT,
};
use crate::scene::{Sprite, palette};

pub struct ScreenPass(wgpu::RenderPipeline);

impl ScreenPass {
    pub fn new(kit: &Kit, format: wgpu::TextureFormat) -> Self {
        Self(kit.pipeline(Recipe {
            vertex: "place_picture",
            ..Recipe::covering(&kit.shader(shaders::SCREEN), "paint_picture", &[format])
        }))
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, picture: &wgpu::BindGroup) {
        draw_one_quad(pass, &self.0, picture);
    }
}

pub struct OverlayPass {
    pipeline: wgpu::RenderPipeline,
    atlas: wgpu::BindGroup,
    sprites: Instances,
}

impl OverlayPass {
    pub fn new(kit: &Kit, atlas: &wgpu::TextureView, format: wgpu::TextureFormat) -> Self {
        Self {
            pipeline: kit.pipeline(Recipe {
                vertex: "place_overlay",
                instance: SPRITE_LAYOUT,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                ..Recipe::covering(&kit.shader(shaders::SCREEN), "paint_overlay", &[format])
            }),
            atlas: kit.bind("overlay atlas", &[atlas]),
            sprites: Instances::new("overlay", SPRITE_LAYOUT),
        }
    }

    pub fn draw(&mut self, kit: &Kit, pass: &mut wgpu::RenderPass, sprites: &[Sprite]) {
        self.sprites.upload(&kit.gpu, sprites);
        pass.set_bind_group(1, &self.atlas, &[]);
        self.sprites.draw(pass, &self.pipeline);
    }

    /// Submits a whole frame, with plain ink where the picture would be.
    pub fn draw_alone(&mut self, kit: &Kit, sprites: &[Sprite], screen: &wgpu::TextureView) {
        let [r, g, b, a] = palette::INK.map(|channel| f64::from(channel) / 255.0);
        let (mut encoder, targets) = (kit.encoder("frame"), [screen]);
        let plan = PassPlan {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
            ..PassPlan::fresh("overlay", &targets)
        };
        self.draw(kit, &mut kit.begin(&mut encoder, plan), sprites);
        kit.gpu.queue.submit([encoder.finish()]);
    }
}
