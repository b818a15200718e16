//! The lights of a scene. Only the beams are part of the rules; the rest only reveals.

use glam::{Vec2, Vec3};

use crate::sim::Beam;

/// A soft round light.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub pos: Vec2,
    pub radius_px: f32,
    /// Linear, at the centre, up to 1.
    pub colour: Vec3,
}

#[derive(Clone, Debug)]
pub struct Lighting {
    pub beams: Vec<Beam>,
    /// A low battery lowers this, and never changes a beam's shape.
    pub beam_brightness: f32,
    pub halo_centre: Vec2,
    pub halo_radius_px: f32,
    /// How thin the dark is; 1 is the usual.
    pub ambient: f32,
    /// From 0 to 1.
    pub lightning: f32,
    /// Outside this distance from the halo's centre, the light is all but gone.
    pub iris_radius_px: Option<f32>,
    pub lamps: Vec<Lamp>,
    /// Moves the haze and the dust.
    pub seconds: f32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            beams: Vec::new(),
            beam_brightness: 1.0,
            halo_centre: Vec2::ZERO,
            halo_radius_px: 0.0,
            ambient: 1.0,
            lightning: 0.0,
            iris_radius_px: None,
            lamps: Vec::new(),
            seconds: 0.0,
        }
    }
}
