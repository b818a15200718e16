//! Shortcuts. Each rewrites a [`FramePlan`] so that the same picture takes less work. The rest of
//! the renderer knows none of them, and `--plain` draws without them.
//!
//! Each file opens with what it saves, by `cargo bench --bench shortcuts`. One that saves under a
//! tenth is not worth its code.

mod counted_sea;
mod culling;
mod cut_floor;
mod near_mario;
mod prelit_atlas;
mod sea_on_ground;
pub mod shaders;
mod skipped_clears;
mod steady_dark;
mod unscaled;

use std::time::Duration;

use glam::IVec2;
use web_time::Instant;

use self::{counted_sea::Counter, culling::Culler, prelit_atlas::PrelitAtlas};
use super::{
    View,
    atlas::{Atlas, Quad},
    encoder::FrameEncoder,
    passes::{
        sea::SeaQuad,
        sprites::{Fragments, Instances, Layer, SpritePass},
    },
    plan::FramePlan,
    region::Region,
    span,
    targets::Targets,
};
use crate::scene::Scene;

/// A set of shortcuts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcuts(u16);

impl Shortcuts {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u16::MAX);
    pub const CULLING: Self = Self(1);
    const CUT_FLOOR: Self = Self(1 << 1);
    const UNSCALED: Self = Self(1 << 2);
    const NEAR_MARIO: Self = Self(1 << 3);
    const PRELIT_ATLAS: Self = Self(1 << 4);
    const STEADY_DARK: Self = Self(1 << 5);
    const SKIPPED_CLEARS: Self = Self(1 << 6);
    const COUNTED_SEA: Self = Self(1 << 7);
    const SEA_ON_GROUND: Self = Self(1 << 8);
    /// The others save only pixels, which cost a GPU next to nothing.
    const FOR_A_GPU: Self = Self::CULLING;

    #[cfg(not(target_arch = "wasm32"))]
    pub const NAMES: [(&str, Self); 9] = [
        ("culling", Self::CULLING),
        ("cut floor", Self::CUT_FLOOR),
        ("unscaled", Self::UNSCALED),
        ("near Mario", Self::NEAR_MARIO),
        ("prelit atlas", Self::PRELIT_ATLAS),
        ("steady dark", Self::STEADY_DARK),
        ("skipped clears", Self::SKIPPED_CLEARS),
        ("counted sea", Self::COUNTED_SEA),
        ("sea on ground", Self::SEA_ON_GROUND),
    ];

    pub fn with(self, other: Self, is_on: bool) -> Self {
        match is_on {
            true => Self(self.0 | other.0),
            false => Self(self.0 & !other.0),
        }
    }

    fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// Takes the shortcuts, and keeps what they need from frame to frame.
#[derive(Default)]
pub struct Planner {
    counter: Counter,
    culler: Option<Culler>,
    prelit_atlas: Option<PrelitAtlas>,
}

impl Planner {
    /// Returns the time that culling took.
    pub fn shorten(
        &mut self,
        plan: &mut FramePlan,
        frame: &mut FrameEncoder,
        scene: &Scene,
        atlas: &Atlas,
        targets: &Targets,
        allowed: Shortcuts,
    ) -> Duration {
        span!("shortcuts");
        let is_software = frame.gpu().summary.software;
        let takes =
            |shortcut| allowed.has(shortcut) && (is_software || Shortcuts::FOR_A_GPU.has(shortcut));

        let start = Instant::now();
        if takes(Shortcuts::CULLING)
            && let Some(culler) = culling::apply(&mut self.culler, plan, scene, atlas)
            && takes(Shortcuts::CUT_FLOOR)
        {
            cut_floor::apply(plan, culler, scene);
        }
        let culling = start.elapsed();

        if takes(Shortcuts::COUNTED_SEA) {
            counted_sea::apply(&mut self.counter, plan, frame, scene, &targets.sea);
        }
        if takes(Shortcuts::UNSCALED) {
            unscaled::apply(plan, scene);
        }
        if plan.view == View::Final {
            if takes(Shortcuts::NEAR_MARIO) {
                near_mario::apply(plan, scene, atlas);
            }
            if takes(Shortcuts::PRELIT_ATLAS) {
                prelit_atlas::apply(&mut self.prelit_atlas, plan, frame, scene, atlas);
            }
            if takes(Shortcuts::STEADY_DARK) {
                steady_dark::apply(plan, scene);
            }
        }
        if takes(Shortcuts::SEA_ON_GROUND) {
            sea_on_ground::apply(plan, scene);
        }
        if takes(Shortcuts::SKIPPED_CLEARS) {
            skipped_clears::apply(plan, scene);
        }
        culling
    }
}

/// The ways in which shortcuts change a sprite pass.
impl SpritePass {
    fn layers_mut(&mut self) -> impl Iterator<Item = &mut Layer> {
        [&mut self.ground, &mut self.scenery]
            .into_iter()
            .chain(&mut self.shadows)
            .chain([&mut self.props])
            .chain(&mut self.boos)
            .chain([&mut self.actors])
    }

    fn paint_with(&mut self, fragments: Fragments, atlas: &wgpu::BindGroup) {
        for layer in self.layers_mut() {
            (layer.fragment, layer.atlas) = (fragments.sprite, atlas.clone());
        }
        self.ground.fragment = fragments.ground;
        if let Some(shadows) = &mut self.shadows {
            shadows.fragment = fragments.shadow;
        }
        if let Some(boos) = &mut self.boos {
            boos.fragment = match boos.instances {
                Instances::Sea(_) => fragments.sea,
                _ => fragments.boo,
            };
        }
    }

    /// Leaves out the quads whose part of the picture is not `wanted`.
    fn retain(&mut self, scene: &Scene, wanted: impl Fn(Region) -> bool) {
        for layer in self.layers_mut() {
            if let Instances::Quads(quads) = &mut layer.instances {
                quads.retain(|quad: &Quad| wanted(Region::of_quad(quad.place, scene.camera)));
            }
        }
    }

    /// Cuts the ground and the sea, which cover the whole picture, down to these parts of it.
    fn cut_backdrops_to(&mut self, parts: &[Region], scene: &Scene) {
        if let Instances::Quads(ground) = &mut self.ground.instances {
            let pieces = |quad| {
                parts
                    .iter()
                    .filter_map(move |&part| cut(quad, part, scene.camera))
            };
            *ground = ground.drain(..).flat_map(pieces).collect();
        }
        if let Some(Instances::Sea(sea)) = self.boos.as_mut().map(|boos| &mut boos.instances) {
            let pieces = |whole: SeaQuad| parts.iter().map(move |&part| whole.over(part));
            *sea = sea.drain(..).flat_map(pieces).collect();
        }
    }

    /// The same pass, for one part of the picture alone.
    fn within(&self, region: Region, scene: &Scene) -> Self {
        let mut pass = self.clone();
        pass.layers_mut()
            .for_each(|layer| layer.scissor = layer.scissor.within(region));
        pass.retain(scene, |quad| !quad.within(region).is_empty());
        pass
    }
}

/// The part of an unstretched quad that lies in `region`.
fn cut(quad: Quad, region: Region, camera: IVec2) -> Option<Quad> {
    let whole = Region::of_quad(quad.place, camera);
    let part = whole.within(region);
    let (corner, inset, size) = (part.min + camera, part.min - whole.min, part.max - part.min);
    (!part.is_empty()).then(|| Quad {
        place: [corner.x, corner.y, size.x, size.y].map(|value| value as i16),
        source: [
            quad.source[0] + inset.x as u16,
            quad.source[1] + inset.y as u16,
            size.x as u16,
            size.y as u16,
        ],
        ..quad
    })
}
