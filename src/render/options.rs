//! The ways in which one scene can be drawn.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// The dark, the moon, the halo and the beam.
    Low,
    /// Adds normals, contact shadows, lamps and the swarm's glow.
    Medium,
    /// Adds bloom, haze, dust and, among walls, bounced light.
    High,
}

impl Quality {
    pub const NAMES: [(&str, Self); 3] = [
        ("low", Self::Low),
        ("medium", Self::Medium),
        ("high", Self::High),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Final,
    /// The beam mask alone.
    Beam,
    /// The sprites in their own colours.
    Unlit,
}

impl View {
    pub const NAMES: [(&str, Self); 3] = [
        ("final", Self::Final),
        ("beam", Self::Beam),
        ("unlit", Self::Unlit),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RenderOptions {
    pub quality: Quality,
    pub view: View,
    /// Leave out the boos that others hide. It changes no pixel.
    pub cull: bool,
    pub time_gpu: bool,
}

impl RenderOptions {
    pub fn at(quality: Quality) -> Self {
        Self {
            quality,
            view: View::Final,
            cull: true,
            time_gpu: false,
        }
    }
}
