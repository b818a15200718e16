//! Rings of light that spread from Mario: a small one when he is hit, and the flash.

use glam::Vec2;
use serde::Serialize;

use super::{moor::FIELD, rules::RingRules};
use crate::sim::{per_tick, swarm::Ring};

/// More than a boo flies in a tick, so that none slips between one tick's band and the next.
const OVERLAP_PX: f32 = 8.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spreading {
    pub centre: Vec2,
    pub radius_px: f32,
    /// It banishes every boo this far out.
    pub clears_px: f32,
    pub ends_at_px: f32,
    salt: u32,
}

impl Spreading {
    pub fn of_hit(centre: Vec2, rules: &RingRules) -> Self {
        Self {
            centre,
            radius_px: 0.0,
            clears_px: rules.hit_clears_px,
            ends_at_px: rules.hit_clears_px,
            salt: 0,
        }
    }

    pub fn of_flash(centre: Vec2, salt: u32, rules: &RingRules) -> Self {
        Self {
            centre,
            radius_px: 0.0,
            clears_px: rules.flash_clears_px,
            ends_at_px: centre.max(FIELD - centre).length(),
            salt,
        }
    }

    /// `None` once it has gone as far as it goes.
    pub fn grown(self, rules: &RingRules) -> Option<Self> {
        let radius_px = (self.radius_px + per_tick(rules.speed_px_per_s)).min(self.ends_at_px);
        (radius_px > self.radius_px).then_some(Self { radius_px, ..self })
    }

    /// From 1 down, as its light is spread over a longer and longer edge.
    pub fn strength(&self) -> f32 {
        let nearness = (self.clears_px / self.radius_px.max(1.0)).min(1.0);
        nearness * nearness
    }

    pub fn ring(&self, rules: &RingRules) -> Ring {
        Ring {
            centre: self.centre,
            inner_px: (self.radius_px - per_tick(rules.speed_px_per_s) - OVERLAP_PX).max(0.0),
            outer_px: self.radius_px,
            share_banished: self.strength(),
            salt: self.salt,
        }
    }
}
