//! Making textures, and filling them from the CPU.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::{Gpu, allocations::Allocation};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;

/// A texture that one pass draws and another reads.
pub fn render_target(gpu: &Gpu, label: &str, size: UVec2, format: TextureFormat) -> TextureView {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    create(gpu, label, size, format, usage)
}

pub fn depth_buffer(gpu: &Gpu, label: &str, size: UVec2) -> TextureView {
    let usage = TextureUsages::RENDER_ATTACHMENT;
    create(gpu, label, size, DEPTH_FORMAT, usage)
}

/// A texture that the CPU fills, with [`write`].
pub fn image(gpu: &Gpu, label: &str, size: UVec2, format: TextureFormat) -> TextureView {
    let usage = TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
    create(gpu, label, size, format, usage)
}

/// Passes and shaders reach a texture only through a view, which also keeps it alive.
pub fn create(
    gpu: &Gpu,
    label: &str,
    size: UVec2,
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    gpu.ledger.note(Allocation::Texture(texture.clone()));
    texture.create_view(&wgpu::TextureViewDescriptor {
        label: Some(label),
        ..Default::default()
    })
}

/// The texels arrive before any command that is submitted after this call.
pub fn write(gpu: &Gpu, image: &TextureView, origin: UVec2, size: UVec2, texels: &[u8]) {
    let place = wgpu::TexelCopyTextureInfo {
        origin: wgpu::Origin3d {
            x: origin.x,
            y: origin.y,
            z: 0,
        },
        ..image.texture().as_image_copy()
    };
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(texels.len() as u32 / size.y),
        ..Default::default()
    };
    gpu.queue.write_texture(place, texels, layout, extent(size));
}

pub fn size_of_texture(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    }
}
