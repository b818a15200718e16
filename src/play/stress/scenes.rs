//! The benchmark's scenes. Each loads one thing, and its load is always a number of boos.

use glam::UVec2;
use serde::Serialize;

use crate::{
    scene::{Drawing, Parade, Scene},
    sim::swarm::MAX_BOOS,
};

pub const BOO_PX: UVec2 = UVec2::new(28, 24);
/// This many giant boos have the picture's area.
const GIANTS_PER_PICTURE: f32 = 16.0;
const GIANT_PLACES: usize = 26;
const SMALL_PLACES: usize = 4096;
/// A few frames of them are in flight at once, and a phone's tab has little room.
const MOST_UPLOADED: usize = if cfg!(target_arch = "wasm32") {
    4_000_000
} else {
    12_000_000
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StressScene {
    #[default]
    Swarm,
    Fill,
    Blend,
    Vertex,
    Upload,
    Draws,
    Lights,
}

pub struct SceneInfo {
    /// What it loads, for a person.
    pub about: &'static str,
    pub unit: &'static str,
    /// The rate that is worth 1,000 points.
    pub par: f64,
    /// Where sizing starts: so few that they cost next to nothing.
    pub least_boos: usize,
    /// The most that a frame may have, for its memory's sake.
    pub most_boos: usize,
}

impl StressScene {
    pub const NAMES: [(&str, Self); 7] = [
        ("swarm", Self::Swarm),
        ("fill", Self::Fill),
        ("blend", Self::Blend),
        ("vertex", Self::Vertex),
        ("upload", Self::Upload),
        ("draws", Self::Draws),
        ("lights", Self::Lights),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn info(self) -> SceneInfo {
        let (about, unit, par, least_boos, most_boos) = match self {
            Self::Swarm => (
                "Boos, simulated and all drawn",
                "boos/s",
                1e8,
                256,
                MAX_BOOS,
            ),
            Self::Fill => ("Opaque overdraw", "Gpixel/s", 20.0, 2, 4_000_000),
            Self::Blend => ("Blended overdraw", "Gpixel/s", 20.0, 2, 4_000_000),
            Self::Vertex => (
                "Tiny boos, uploaded once",
                "Msprite/s",
                200.0,
                256,
                500_000_000,
            ),
            Self::Upload => (
                "Bytes sent, with few drawn",
                "GB/s",
                5.0,
                4096,
                MOST_UPLOADED,
            ),
            Self::Draws => ("A draw call for each boo", "calls/s", 5e6, 64, 2_000_000),
            Self::Lights => ("Shadowed lamps and beams", "lights/s", 1e5, 64, 32_768),
        };
        SceneInfo {
            about,
            unit,
            par,
            least_boos,
            most_boos,
        }
    }

    /// In its unit. `picture` is in pixels.
    pub fn rate(self, boos: usize, picture: UVec2, frame_ms: f32) -> f64 {
        let per_boo = match self {
            Self::Swarm | Self::Draws | Self::Lights => 1.0,
            Self::Fill | Self::Blend => f64::from(giant_px(picture).element_product()) / 1e9,
            Self::Vertex => 1e-6,
            Self::Upload => Parade::BYTES_PER_BOO as f64 / 1e9,
        };
        boos as f64 * per_boo * 1000.0 / f64::from(frame_ms)
    }

    /// `None` for the two scenes that have a world.
    pub(super) fn parade(self, boos: usize, scene: &Scene) -> Option<Parade> {
        let giant = giant_px(scene.viewport.picture);
        let (drawing, places, boo_px) = match self {
            Self::Swarm | Self::Lights => return None,
            Self::Fill => (Drawing::Opaque, GIANT_PLACES, giant),
            Self::Blend => (Drawing::Blended, GIANT_PLACES, giant),
            Self::Vertex => (Drawing::Opaque, Parade::MOST_PLACES, UVec2::splat(2)),
            Self::Upload => (Drawing::Resent { drawn: 600 }, Parade::MOST_PLACES, BOO_PX),
            Self::Draws => (Drawing::OneByOne, SMALL_PLACES, BOO_PX / 2),
        };
        let chasing = scene.art.flipbooks.boo_chasing;
        // The facings that show its face, each at two moments of its bob.
        let face = |nth: usize| chasing.nth(nth as u32 / 4 * 2).facing(nth % 4);
        Some(Parade {
            boos,
            places,
            boo_px,
            faces: std::array::from_fn(|nth| scene.art.sprite(face(nth), Default::default())),
            drawing,
        })
    }
}

/// A boo's own shape, as far as the picture's allows.
fn giant_px(picture: UVec2) -> UVec2 {
    let scale =
        (picture.element_product() as f32 / GIANTS_PER_PICTURE / BOO_PX.element_product() as f32)
            .sqrt();
    (BOO_PX.as_vec2() * scale)
        .round()
        .as_uvec2()
        .clamp(UVec2::ONE, picture)
}
