//! Draws a [`Scene`] with wgpu, within WebGL2's limits. `docs/frame.md` follows one frame through.
//!
//! ```text
//!     sea --> depths
//!             v
//! sprites --> colours, normals --+--> lighting --> picture --> screen (scaled, with the overlay)
//!  torches --> torchlight -------+
//!    lamps --> lamplight --------+
//!   bounce -------^              |
//!  colours --> bloom ------------+
//! ```
//!
//! Nothing here holds anything that the next scene cannot rebuild, so a lost device costs one new
//! [`Renderer`].

pub mod adapters;
mod allocations;
mod atlas;
mod bindings;
#[cfg(not(target_arch = "wasm32"))]
#[cfg_attr(not(any(target_os = "linux", windows)), path = "no_capture.rs")]
mod capture;
mod encoder;
mod fast;
mod gpu;
mod light_quads;
mod offscreen;
mod options;
mod passes;
mod pipelines;
mod plan;
mod readback;
mod region;
mod shaders;
mod span;
mod swarm;
mod targets;
#[cfg(test)]
pub mod tests;
mod textures;
mod timer;
mod uniforms;
mod vertex_buffer;

use std::time::Duration;

use web_time::Instant;

pub use adapters::AdapterWishes;
pub use allocations::Allocations;
#[cfg(not(target_arch = "wasm32"))]
pub use capture::Capturer;
pub use fast::Shortcuts;
pub use gpu::{AdapterSummary, Failure, Gpu, GraphicsChoice};
pub use offscreen::Offscreen;
pub use options::{Quality, View};
pub use readback::Readback;
pub(crate) use span::span;
pub use timer::GpuTimes;

use self::{
    atlas::Atlas,
    encoder::{FrameEncoder, Resources},
    fast::Planner,
    passes::{
        bloom, bounce, lamps, lighting,
        parade::{self, GpuParade},
        screen, sea, sprites, torches,
    },
    plan::FramePlan,
    swarm::GpuSwarm,
    targets::Targets,
};
use crate::scene::Scene;

/// So that none takes long enough to trip a driver's watchdog.
const LIGHT_ROUNDS_PER_SUBMISSION: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderOptions {
    pub quality: Quality,
    pub view: View,
    /// Those that may be taken, on an adapter where they pay.
    pub shortcuts: Shortcuts,
    /// Time the GPU, and keep any wait for it out of the CPU's time.
    pub is_timed: bool,
}

impl RenderOptions {
    pub fn at(quality: Quality) -> Self {
        Self {
            quality,
            view: View::Final,
            shortcuts: Shortcuts::ALL,
            is_timed: false,
        }
    }
}

/// What a frame took.
#[derive(Clone, Debug, Default)]
pub struct FrameCost {
    /// The boos that the GPU drew.
    pub drawn: usize,
    /// Making the scene, which whoever made it fills in.
    pub scene: Duration,
    /// Choosing the boos that show.
    pub cull: Duration,
    /// The rest of the CPU's part: copying, recording and submitting.
    pub upload: Duration,
    /// By the GPU's clock, for a recent frame.
    pub gpu: Option<GpuTimes>,
}

pub struct Renderer {
    resources: Resources,
    atlas: Atlas,
    targets: Targets,
    swarm: GpuSwarm,
    parade: Option<GpuParade>,
    planner: Planner,
}

impl Renderer {
    /// `format` is the screen's. It must not be an sRGB one, since the shader encodes.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let resources = Resources::new(&gpu);
        Self {
            atlas: Atlas::new(&resources.bindings, atlas::SIZE),
            targets: Targets::new(&resources.bindings, glam::UVec2::ONE, false, format),
            swarm: GpuSwarm::new(&gpu),
            parade: None,
            planner: Planner::default(),
            resources,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.resources.bindings.gpu
    }

    /// Submits a frame, and does not wait for it.
    pub fn draw(
        &mut self,
        scene: &Scene,
        options: &RenderOptions,
        screen: &wgpu::TextureView,
    ) -> FrameCost {
        span!("draw");
        let (start, quality) = (Instant::now(), options.quality);
        let has_normals = scene.has_world && quality >= Quality::Medium;
        let frame = &mut FrameEncoder::begin(&mut self.resources, scene, quality, options.is_timed);
        let (atlas, targets, swarm) = (&mut self.atlas, &mut self.targets, &mut self.swarm);
        atlas.hold_sheets_of(scene, has_normals, frame.bindings());
        targets.fit(scene.viewport.picture, has_normals, frame.bindings());

        let mut plan = FramePlan::new(scene, atlas, quality, options.view);
        let planner = &mut self.planner;
        let cull = planner.shorten(&mut plan, frame, scene, atlas, targets, options.shortcuts);

        frame.mark_phase("world");
        if plan.poses_swarm() {
            swarm.update(frame, scene, atlas);
        }
        if let Some(specks) = plan.sea {
            sea::draw(frame, specks, swarm, &targets.sea);
        }
        for pass in &plan.sprites {
            sprites::draw(frame, pass, swarm, targets, screen);
        }
        frame.mark_phase("light");
        for round in 1..=scene.lighting.rounds {
            if let Some(pass) = &plan.torches {
                torches::draw(frame, pass, scene, &targets.torches);
            }
            if plan.lamps {
                lamps::draw(frame, scene, &targets.lamps);
            }
            if round % LIGHT_ROUNDS_PER_SUBMISSION == 0 {
                frame.end_submission();
            }
        }
        if plan.bounce {
            bounce::draw(frame, scene, &targets.bounce);
        }
        if plan.bloom {
            bloom::draw(frame, &targets.bloom);
        }
        frame.mark_phase("picture");
        if let Some(pass) = &plan.lighting {
            lighting::draw(frame, pass, targets, screen);
        }
        if let Some(pass) = &plan.parade {
            let boos = GpuParade::update(&mut self.parade, frame, &pass.parade, atlas);
            parade::draw(
                frame,
                &pass.parade,
                boos,
                atlas,
                targets.view(pass.target, screen),
            );
        }
        screen::draw(frame, &plan.screen, atlas, targets, screen);

        let waited = frame.submit();
        FrameCost {
            drawn: plan.boos,
            scene: Duration::ZERO,
            cull,
            upload: start.elapsed().saturating_sub(cull + waited),
            gpu: frame.gpu_times.take(),
        }
    }
}
