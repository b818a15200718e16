//! The lighting pass: one quad that lights the sprite pass's colours, and so makes the picture.
//! See `shaders/lighting.wgsl`, and `shaders/beam.wgsl` for the mask.

use super::{
    Quality, View,
    kit::{Kit, Recipe},
    shaders,
};

pub fn pipeline(
    kit: &Kit,
    format: wgpu::TextureFormat,
    quality: Quality,
    view: View,
) -> wgpu::RenderPipeline {
    let fragment = match view {
        View::Final => "light",
        View::Beam => "show_mask",
        View::Unlit => "show_colours",
    };
    kit.pipeline(Recipe {
        textures: 4,
        constants: &[("QUALITY", f64::from(quality as u8))],
        ..Recipe::covering(&kit.shader(shaders::LIGHTING), fragment, &[format])
    })
}
