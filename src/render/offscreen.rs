//! Drawing with no window: the same passes, into a texture that can be read back.

use anyhow::{Result, anyhow, bail, ensure};
use glam::UVec2;
use image::RgbImage;

use super::{FrameCost, Gpu, RenderOptions, Renderer, textures};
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
    pub fn draw(&mut self, scene: &Scene, options: &RenderOptions) -> Result<FrameCost> {
        let cost = self.renderer.draw(scene, options, &self.screen);
        self.wait().map(|()| cost)
    }

    fn wait(&self) -> Result<()> {
        let gpu = self.renderer.gpu();
        let waited = gpu.device.poll(wgpu::PollType::wait_indefinitely());
        match (gpu.failure(), waited) {
            (Some(failure), _) => Err(failure.clone().into()),
            (None, Err(error)) => bail!("the graphics device stopped answering ({error})"),
            (None, Ok(_)) => Ok(()),
        }
    }

    /// The last frame drawn.
    pub fn read(&self) -> Result<RgbImage> {
        let (gpu, texture) = (self.renderer.gpu(), self.screen.texture());
        let (width, height) = (texture.width(), texture.height());
        let row_bytes = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = gpu.create_buffer("readback", u64::from(row_bytes) * u64::from(height), usage);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        let mut encoder = gpu.create_command_encoder("readback");
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        // A failure shows below, where the buffer turns out not to be mapped.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |_| {});
        gpu.queue.submit([encoder.finish()]);
        self.wait()?;

        let bytes = buffer
            .get_mapped_range(..)
            .map_err(|error| anyhow!("cannot read the picture back ({error})"))?;
        let mut image = RgbImage::new(width, height);
        let rows = image.chunks_exact_mut(width as usize * 3);
        for (to, from) in rows.zip(bytes.chunks_exact(row_bytes as usize)) {
            for (to, from) in to.chunks_exact_mut(3).zip(from.chunks_exact(4)) {
                to.copy_from_slice(&from[..3]);
                if texture.format() == wgpu::TextureFormat::Bgra8Unorm {
                    to.reverse();
                }
            }
        }
        Ok(image)
    }
}
