//! The lights of a scene. Only the beams are part of the rules; the rest only reveals.

use glam::{Vec2, Vec3};

use crate::sim::{Beam, TICKS_PER_SECOND, Wall};

/// A soft round light, from medium quality up.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub pos: Vec2,
    pub radius_px: f32,
    /// Linear, at the centre, up to 1.
    pub colour: Vec3,
}

/// Linear, at the usual strength of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightColours {
    pub beam: Vec3,
    pub halo: Vec3,
    pub moon: Vec3,
    /// What falls everywhere.
    pub dark: Vec3,
}

impl LightColours {
    pub const USUAL: Self = Self {
        beam: Vec3::new(1.0, 0.80, 0.42),
        halo: Vec3::new(0.80, 0.84, 1.15),
        moon: Vec3::new(0.22, 0.46, 1.30),
        dark: Vec3::new(0.026, 0.030, 0.085),
    };
}

#[derive(Clone, Debug)]
pub struct Lighting {
    pub colours: LightColours,
    pub beams: Vec<Beam>,
    /// These hit just the same. Each has its share of a full beam's brightness.
    pub dim_beams: Vec<(Beam, f32)>,
    /// A low battery lowers this, and never changes a beam's shape.
    pub beam_brightness: f32,
    /// The faint light around each player. The iris closes on the first.
    pub halos: Vec<Vec2>,
    pub halo_radius_px: f32,
    /// How thin the dark is; 1 is the usual.
    pub ambient: f32,
    /// From 0 to 1, at which the moon and the dark's own light are gone.
    pub blackout: f32,
    /// In a blackout, eyes show within this distance of the first halo's centre.
    pub sight_px: f32,
    /// From 0 to 1.
    pub lightning: f32,
    /// Linear light that falls everywhere, such as the dawn's.
    pub flood: Vec3,
    /// Outside this distance from the first halo's centre, the light is all but gone.
    pub iris_radius_px: Option<f32>,
    pub lamps: Vec<Lamp>,
    /// These cast shadows from the beams, the halos and the lamps.
    pub walls: Vec<Wall>,
    /// How many times the lights are drawn. Only the benchmark wants more than once.
    pub rounds: usize,
    /// Moves the haze and the dust.
    pub seconds: f32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            colours: LightColours::USUAL,
            blackout: 0.0,
            sight_px: 0.0,
            beams: Vec::new(),
            dim_beams: Vec::new(),
            beam_brightness: 1.0,
            halos: Vec::new(),
            walls: Vec::new(),
            flood: Vec3::ZERO,
            halo_radius_px: 0.0,
            ambient: 1.0,
            lightning: 0.0,
            iris_radius_px: None,
            lamps: Vec::new(),
            rounds: 1,
            seconds: 0.0,
        }
    }
}

impl Lighting {
    pub fn set_time(&mut self, tick: u32, blend: f32) {
        // Wrapped, since a large time would cost the shader's noise its precision.
        self.seconds = ((tick % 65_536) as f32 + blend) / TICKS_PER_SECOND as f32;
    }

    /// Each with its share of a full beam's brightness.
    pub fn all_beams(&self) -> impl Iterator<Item = (Beam, f32)> + Clone {
        let full = self.beams.iter().map(|&beam| (beam, 1.0));
        full.chain(self.dim_beams.iter().copied())
    }

    pub fn first_halo(&self) -> Vec2 {
        self.halos.first().copied().unwrap_or_default()
    }

    /// Whether a blackout hides a boo that is here, and in no light.
    pub fn hides(&self, pos: Vec2) -> bool {
        self.blackout > 0.5 && pos.distance(self.first_halo()) > self.sight_px
    }

    /// Whether the dark is as it nearly always is: with no lightning, flood of light, blackout
    /// or iris.
    pub fn is_steady(&self) -> bool {
        self.lightning == 0.0
            && self.iris_radius_px.is_none()
            && self.flood == Vec3::ZERO
            && self.blackout == 0.0
    }
}
