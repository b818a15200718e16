//! The dawn: one great beam, whose far edge crosses the moor from the east.

use glam::vec2;

use super::{moor::FIELD, rules::DawnRules};
use crate::sim::{Beam, ticks};

/// The edge leans by this much over the field's height.
const LEAN_PX: f32 = 260.0;
/// It goes on this far past the field, so that the last boos get all the light that they take.
const OVERSHOOT_PX: f32 = 200.0;
const SUN_AT_PX: f32 = 4000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hour {
    /// Each has how much of it has gone, from 0 to 1.
    Night(f32),
    Dawn(f32),
    Rest(f32),
    Endless,
}

impl Hour {
    pub fn at(tick: u32, rules: &DawnRules) -> Self {
        let [night, dawn, rest] = [rules.at_s, rules.lasts_s, rules.rest_s].map(ticks);
        let share = |done: u32, of: u32| done as f32 / of as f32;
        match tick {
            _ if tick < night => Self::Night(share(tick, night)),
            _ if tick < night + dawn => Self::Dawn(share(tick - night, dawn)),
            _ if tick < night + dawn + rest => Self::Rest(share(tick - night - dawn, rest)),
            _ => Self::Endless,
        }
    }

    pub fn is_night(self) -> bool {
        matches!(self, Self::Night(_))
    }

    pub fn sunbeam(self) -> Option<Beam> {
        let Self::Dawn(done) = self else { return None };
        let edge = FIELD.x - done * (FIELD.x + LEAN_PX + OVERSHOOT_PX);
        // Its corners are a field's height above and below the field.
        Some(Beam([
            vec2(SUN_AT_PX, FIELD.y / 2.0),
            vec2(edge - LEAN_PX, -FIELD.y),
            vec2(edge + 2.0 * LEAN_PX, 2.0 * FIELD.y),
        ]))
    }
}
