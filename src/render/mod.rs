//! Draws a [`Scene`] with wgpu, within WebGL2's limits.
//!
//! ```text
//! sprites --> colours, normals --+--> lighting --> picture --> screen (scaled, with the overlay)
//!  torches --> torchlight -------+
//!    lamps --> lamplight --------+
//!   bounce -------^              |
//!  colours --> bloom ------------+
//! ```
//!
//! Low quality runs only `sprites` and `lighting`, and those only around Mario (see [`prelit`]).
//! Where the picture is the screen pixel for pixel, it is drawn straight to the screen. Nothing
//! here holds anything that the next scene cannot rebuild, so a lost device costs one new
//! [`Renderer`].

mod atlas;
mod bloom;
mod bounce;
mod gpu;
mod instances;
mod kit;
mod lamps;
mod lighting;
#[cfg(not(target_arch = "wasm32"))]
mod offscreen;
mod options;
mod prelit;
mod region;
mod screen;
mod shaders;
mod shadows;
mod sprites;
mod swarm;
#[cfg(test)]
pub mod tests;
mod timer;
mod torches;
mod uniforms;

use std::time::Duration;

use glam::UVec2;
use web_time::Instant;

pub use gpu::{AdapterSummary, Failure, Gpu};
#[cfg(not(target_arch = "wasm32"))]
pub use offscreen::Offscreen;
pub use options::{Quality, RenderOptions, View};

use self::{
    atlas::{Atlas, Contents},
    bloom::{BloomPass, BloomTargets},
    bounce::{BouncePass, BounceTargets},
    kit::{Kit, PassPlan},
    lamps::{LampPass, LampTargets},
    lighting::LightingPass,
    prelit::Prelit,
    region::Region,
    screen::{OverlayPass, ScreenPass},
    sprites::{Destinations, SpritePass, Surfaces},
    timer::GpuTimer,
    torches::{TorchPass, TorchTargets},
    uniforms::FrameUniforms,
};
use crate::scene::{Art, Scene};

/// What a frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameCost {
    /// The boos that went to the GPU.
    pub drawn: usize,
    /// Choosing and packing them.
    pub cull: Duration,
    /// The rest of the CPU's part: copying, recording and submitting.
    pub upload: Duration,
    /// By the GPU's clock, for a recent frame.
    pub gpu: Option<Duration>,
}

impl FrameCost {
    fn time<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        *total += start.elapsed();
        result
    }
}

pub struct Renderer {
    kit: Kit,
    /// The screen's format. It must not be an sRGB one, since the shader encodes.
    format: wgpu::TextureFormat,
    sheets: Option<Sheets>,
    passes: Option<Passes>,
    targets: Option<Targets>,
    timer: Option<GpuTimer>,
}

/// What one art needs at any quality. A frame with no world waits for nothing more.
struct Sheets {
    art_id: u32,
    atlas: Atlas,
    overlay: OverlayPass,
}

/// The world's pipelines for one art, quality and view.
struct Passes {
    made_for: (u32, Quality, View),
    /// Low quality has none.
    normals: Option<Atlas>,
    sprites: SpritePass,
    lamps: Option<LampPass>,
    bloom: Option<BloomPass>,
    prelit: Option<Prelit>,
    lighting: LightingPass,
    screen: ScreenPass,
    /// Made when a scene first needs them, so that survival never waits for them.
    shadowed: Option<ShadowedPasses>,
}

struct ShadowedPasses {
    torches: TorchPass,
    bounce: Option<BouncePass>,
    lighting: LightingPass,
}

/// The textures between the passes, for one size of picture and one quality.
struct Targets {
    made_for: (UVec2, Quality),
    surfaces: Surfaces,
    torches: TorchTargets,
    bounce: BounceTargets,
    lamps: LampTargets,
    bloom: BloomTargets,
    lighting_reads: wgpu::BindGroup,
    picture: wgpu::TextureView,
    screen_reads: wgpu::BindGroup,
}

impl Renderer {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            timer: GpuTimer::new(&gpu),
            kit: Kit::new(gpu),
            format,
            sheets: None,
            passes: None,
            targets: None,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.kit.gpu
    }

    /// Submits a frame, and does not wait for it.
    pub fn draw(
        &mut self,
        scene: &Scene,
        options: &RenderOptions,
        screen: &wgpu::TextureView,
    ) -> FrameCost {
        let start = Instant::now();
        let (kit, format, picture) = (&self.kit, self.format, scene.viewport.picture);
        self.sheets.take_if(|sheets| sheets.art_id != scene.art.id);
        let Sheets { atlas, overlay, .. } = self
            .sheets
            .get_or_insert_with(|| Sheets::new(kit, scene.art, format));
        kit.set_uniforms(&FrameUniforms::of(scene));
        if !scene.has_world {
            atlas.add_new_sheets(kit, scene.art);
            overlay.draw_alone(kit, &scene.overlay.sprites, screen);
            return FrameCost::default();
        }

        self.passes
            .take_if(|passes| passes.made_for != (scene.art.id, options.quality, options.view));
        self.targets
            .take_if(|targets| targets.made_for != (picture, options.quality));
        let passes = self
            .passes
            .get_or_insert_with(|| Passes::new(kit, scene.art, atlas, options, format));
        let targets = self
            .targets
            .get_or_insert_with(|| Targets::new(kit, picture, options.quality, format));

        let mut cost = FrameCost {
            gpu: self.timer.as_ref().and_then(GpuTimer::take),
            ..Default::default()
        };
        let timer = self
            .timer
            .as_ref()
            .filter(|timer| options.time_gpu && timer.is_free());
        atlas.add_new_sheets(kit, scene.art);
        if let Some(normals) = &mut passes.normals {
            normals.add_new_sheets(kit, scene.art);
        }

        let is_scaled = !scene.viewport.needs_no_scaling();
        let near_mario = Region::of_marios_light(scene);
        let mut encoder = kit.encoder("frame");
        let prelit = passes.prelit.as_mut().and_then(|prelit| {
            prelit.painter_for(kit, &mut encoder, &scene.lighting, &atlas.filled)
        });
        let is_prelit = prelit.is_some();
        let destinations = Destinations {
            surfaces: &targets.surfaces,
            near_mario,
            prelit: prelit
                .map(|painter| (painter, if is_scaled { &targets.picture } else { screen })),
            timestamps: timer.map(|timer| timer.stamps(true)),
        };
        passes.sprites.draw(
            kit,
            &mut encoder,
            scene,
            destinations,
            options.cull,
            &mut cost,
        );
        if let Some(lamps) = &mut passes.lamps {
            lamps.draw(kit, &mut encoder, scene, &targets.lamps);
        }
        let mut lighting = &passes.lighting;
        if torches::are_needed(&scene.lighting) {
            let shadowed = passes
                .shadowed
                .get_or_insert_with(|| ShadowedPasses::new(kit, options, format));
            // The bounce reads all of the torchlight.
            let read = if shadowed.bounce.is_some() {
                Region::whole(picture)
            } else {
                near_mario
            };
            shadowed
                .torches
                .draw(kit, &mut encoder, scene, &targets.torches, read);
            if let Some(bounce) = &mut shadowed.bounce {
                bounce.draw(kit, &mut encoder, scene, &targets.bounce);
            }
            lighting = &shadowed.lighting;
        }
        if let Some(bloom) = &passes.bloom {
            bloom.draw(kit, &mut encoder, &targets.bloom);
        }
        // Lighting overwrites every pixel. A clear is free on a GPU, and a whole pass in software.
        let skips_clear = is_prelit || kit.gpu.summary.software;
        let light = |pass: &mut wgpu::RenderPass| {
            lighting.draw(pass, &targets.lighting_reads, scene, near_mario, is_prelit)
        };
        if is_scaled {
            light(&mut kit.begin(
                &mut encoder,
                PassPlan::fresh("lighting", &[&targets.picture]).resumed_if(skips_clear),
            ));
        }

        let (timestamps, screen) = (timer.map(|timer| timer.stamps(false)), [screen]);
        let plan = PassPlan::fresh("screen", &screen).resumed_if(skips_clear && !is_scaled);
        let mut pass = kit.begin(&mut encoder, PassPlan { timestamps, ..plan });
        if is_scaled {
            passes.screen.draw(&mut pass, &targets.screen_reads);
        } else {
            light(&mut pass);
        }
        if options.view != View::Beam {
            overlay.draw(kit, &mut pass, &scene.overlay.sprites);
        }
        drop(pass);

        if let Some(timer) = timer {
            timer.request(&mut encoder);
        }
        kit.gpu.queue.submit([encoder.finish()]);
        cost.upload = start.elapsed().saturating_sub(cost.cull);
        cost
    }
}

impl Sheets {
    fn new(kit: &Kit, art: &Art, format: wgpu::TextureFormat) -> Self {
        let atlas = Atlas::new(kit, art, Contents::Colours);
        Self {
            art_id: art.id,
            overlay: OverlayPass::new(kit, &atlas.texture, format),
            atlas,
        }
    }
}

impl Passes {
    fn new(
        kit: &Kit,
        art: &Art,
        atlas: &Atlas,
        options: &RenderOptions,
        format: wgpu::TextureFormat,
    ) -> Self {
        let RenderOptions { quality, view, .. } = *options;
        let normals = (quality > Quality::Low).then(|| Atlas::new(kit, art, Contents::Normals));
        let normals_texture = normals.as_ref().map(|normals| &normals.texture);
        Self {
            made_for: (art.id, quality, view),
            sprites: SpritePass::new(kit, art, &atlas.texture, normals_texture),
            lamps: (quality >= Quality::Medium).then(|| LampPass::new(kit)),
            bloom: (quality >= Quality::High).then(|| BloomPass::new(kit)),
            prelit: (quality == Quality::Low && view == View::Final)
                .then(|| Prelit::new(kit, &atlas.texture, format)),
            lighting: LightingPass::new(kit, format, quality, view, false),
            shadowed: None,
            screen: ScreenPass::new(kit, format),
            normals,
        }
    }
}

impl ShadowedPasses {
    fn new(kit: &Kit, options: &RenderOptions, format: wgpu::TextureFormat) -> Self {
        Self {
            torches: TorchPass::new(kit, options.quality),
            bounce: (options.quality >= Quality::High).then(|| BouncePass::new(kit)),
            lighting: LightingPass::new(kit, format, options.quality, options.view, true),
        }
    }
}

impl Targets {
    fn new(kit: &Kit, size: UVec2, quality: Quality, format: wgpu::TextureFormat) -> Self {
        let surfaces = Surfaces::new(kit, size, quality);
        let lamps = LampTargets::new(kit, size);
        let bloom = BloomTargets::new(kit, size, &surfaces.colours);
        let torches = TorchTargets::new(kit, size, &surfaces.normals);
        let picture = kit.target("picture", size, format);
        Self {
            made_for: (size, quality),
            lighting_reads: kit.bind(
                "lighting",
                &[
                    &surfaces.colours,
                    &surfaces.normals,
                    &lamps.lamplight,
                    &bloom.bloom,
                    &torches.torchlight,
                ],
            ),
            screen_reads: kit.bind("picture", &[&picture]),
            bounce: BounceTargets::new(
                kit,
                size,
                [&surfaces.colours, &torches.torchlight, &lamps.lamplight],
            ),
            torches,
            surfaces,
            lamps,
            bloom,
            picture,
        }
    }
}
