//! The render targets between the passes, and the bind groups through which later passes read them.

use glam::UVec2;
use wgpu::TextureView;

use super::{
    bindings::Bindings,
    passes::{
        bloom::BloomTargets, bounce::BounceTargets, lamps::LampTargets, sea::SeaTargets,
        torches::TorchTargets,
    },
    textures::{render_target, size_of_texture},
};

/// Where a pass may be told to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Colours,
    Normals,
    Picture,
    Screen,
}

pub struct Targets {
    colours: TextureView,
    normals: TextureView,
    picture: TextureView,
    pub sea: SeaTargets,
    pub torches: TorchTargets,
    pub lamps: LampTargets,
    pub bounce: BounceTargets,
    pub bloom: BloomTargets,
    pub lighting_reads: wgpu::BindGroup,
    pub screen_reads: wgpu::BindGroup,
    has_normals: bool,
}

impl Targets {
    /// `format` is the screen's.
    pub fn new(
        bindings: &Bindings,
        size: UVec2,
        has_normals: bool,
        format: wgpu::TextureFormat,
    ) -> Self {
        let gpu = &bindings.gpu;
        let colours = render_target(gpu, "colours", size, gpu.colour_format());
        // A bind group can have no gaps, so one texel stands in for a texture that is not read.
        let normals_size = if has_normals { size } else { UVec2::ONE };
        let normals = render_target(gpu, "normals", normals_size, gpu.colour_format());
        let picture = render_target(gpu, "picture", size, format);
        let torches = TorchTargets::new(bindings, size, &normals);
        let lamps = LampTargets::new(bindings, size);
        let bloom = BloomTargets::new(bindings, size, &colours);
        let (torchlight, lamplight) = (&torches.torchlight, &lamps.lamplight);
        Self {
            bounce: BounceTargets::new(bindings, size, [&colours, torchlight, lamplight]),
            lighting_reads: bindings.textures(
                "lighting",
                &[&colours, &normals, lamplight, &bloom.bloom, torchlight],
            ),
            screen_reads: bindings.textures("picture", &[&picture]),
            sea: SeaTargets::new(bindings, size),
            colours,
            normals,
            picture,
            torches,
            lamps,
            bloom,
            has_normals,
        }
    }

    /// A texture cannot change its size, so all are made anew when the picture does.
    pub fn fit(&mut self, size: UVec2, has_normals: bool, bindings: &Bindings) {
        if (size, has_normals) != (size_of_texture(&self.picture), self.has_normals) {
            *self = Self::new(bindings, size, has_normals, self.picture.texture().format());
        }
    }

    pub fn view<'a>(&'a self, target: Target, screen: &'a TextureView) -> &'a TextureView {
        match target {
            Target::Colours => &self.colours,
            Target::Normals => &self.normals,
            Target::Picture => &self.picture,
            Target::Screen => screen,
        }
    }
}
