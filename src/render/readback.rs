//! Copying a picture from the GPU to the CPU. A page may not wait, so this is asked until it is done.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use image::RgbImage;

use super::Gpu;

pub struct Readback {
    gpu: Gpu,
    buffer: wgpu::Buffer,
    size: wgpu::Extent3d,
    is_bgra: bool,
    /// Set once the buffer is mapped, or has failed to be.
    has_ended: Arc<OnceLock<()>>,
}

impl Readback {
    /// Of what `texture` holds once all that has been submitted is drawn.
    pub fn start(gpu: &Gpu, texture: &wgpu::Texture) -> Self {
        let size = texture.size();
        let bytes = u64::from(row_bytes(size)) * u64::from(size.height);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = gpu.create_buffer("readback", bytes, usage);
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_bytes(size)),
            ..Default::default()
        };
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout,
        };
        let mut encoder = gpu.create_command_encoder("readback");
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, size);
        let has_ended = Arc::new(OnceLock::new());
        let on_end = has_ended.clone();
        // A failure shows in `picture`, where the buffer turns out not to be mapped.
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |_| {
            on_end.get_or_init(|| ());
        });
        gpu.queue.submit([encoder.finish()]);
        Self {
            gpu: gpu.clone(),
            is_bgra: texture.format() == wgpu::TextureFormat::Bgra8Unorm,
            buffer,
            size,
            has_ended,
        }
    }

    /// `None` while a page's picture is on its way. Anywhere else this waits for it.
    pub fn poll(&self) -> Result<Option<RgbImage>> {
        self.gpu.wait()?;
        self.has_ended.get().map(|()| self.picture()).transpose()
    }

    /// Fails unless the GPU has finished.
    pub fn picture(&self) -> Result<RgbImage> {
        let bytes = (self.buffer.get_mapped_range(..))
            .map_err(|error| anyhow!("cannot read the picture back ({error})"))?;
        let mut image = RgbImage::new(self.size.width, self.size.height);
        let rows = image.chunks_exact_mut(self.size.width as usize * 3);
        for (to, from) in rows.zip(bytes.chunks_exact(row_bytes(self.size) as usize)) {
            for (to, from) in to.chunks_exact_mut(3).zip(from.chunks_exact(4)) {
                to.copy_from_slice(&from[..3]);
                if self.is_bgra {
                    to.reverse();
                }
            }
        }
        Ok(image)
    }
}

fn row_bytes(size: wgpu::Extent3d) -> u32 {
    (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
