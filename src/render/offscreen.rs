//! Drawing with no window: the same passes, into a texture that can be read back.

use anyhow::{Result, ensure};
use glam::UVec2;

use super::{Gpu, Readback, RenderOptions, Renderer, textures};
use crate::scene::Scene;

pub struct Offscreen {
    renderer: Renderer,
    screen: wgpu::TextureView,
}

impl Offscreen {
    pub fn new(gpu: Gpu, size: UVec2) -> Result<Self> {
        let largest = gpu.largest_texture_px();
        ensure!(
            size.max_element() <= largest,
            "{} cannot draw {}x{}; its limit is {largest} px a side",
            gpu.summary.adapter,
            size.x,
            size.y
        );
        let format = gpu.colour_format();
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Ok(Self {
            screen: textures::create(&gpu, "offscreen", size, format, usage),
            renderer: Renderer::new(gpu, format),
        })
    }

    /// Draws a frame and waits until the GPU has finished it.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn draw(&mut self, scene: &Scene, options: &RenderOptions) -> Result<super::FrameCost> {
        let cost = self.renderer.draw(scene, options, &self.screen);
        self.renderer.gpu().wait().map(|()| cost)
    }

    /// The last frame drawn.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn read(&self) -> Result<image::RgbImage> {
        let gpu = self.renderer.gpu();
        let readback = Readback::start(gpu, self.screen.texture());
        gpu.wait()?;
        readback.picture()
    }

    /// Submits a frame and asks for its picture, without waiting for either.
    pub fn submit(&mut self, scene: &Scene, options: &RenderOptions) -> Readback {
        self.renderer.draw(scene, options, &self.screen);
        Readback::start(self.renderer.gpu(), self.screen.texture())
    }
}
