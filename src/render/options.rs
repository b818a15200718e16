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

/// The finished picture, or what one pass left for the lighting pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Final,
    /// The beam mask alone.
    Beam,
    /// The sprites in their own colours.
    Unlit,
    Normals,
    Torchlight,
    /// With the bounced light, where there is any.
    Lamplight,
    Bloom,
}

impl View {
    pub const NAMES: [(&str, Self); 7] = [
        ("final", Self::Final),
        ("beam", Self::Beam),
        ("unlit", Self::Unlit),
        ("normals", Self::Normals),
        ("torchlight", Self::Torchlight),
        ("lamplight", Self::Lamplight),
        ("bloom", Self::Bloom),
    ];
}
