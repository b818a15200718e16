//! Moving gates. A gate never shoves or crushes the ball: it waits for one that is rolling, and
//! turns back from one that lies still.

use std::f32::consts::TAU;

use glam::Vec2;
use serde::Serialize;

use super::{Curve, Material, Rail};

pub const MOST_GATES: usize = 6;
const HALF_WIDTH_PX: f32 = 3.0;

#[derive(Clone, Debug)]
pub struct Gate {
    /// Where it is at the start of its cycle. It swings about the first end.
    pub ends: [Vec2; 2],
    pub slide: Vec2,
    /// A whole turn goes round and round; anything less goes to and fro.
    pub swing_degrees: f32,
    pub period_ticks: u32,
}

impl Gate {
    pub fn ends_at(&self, phase: u32) -> [Vec2; 2] {
        let cycle = phase as f32 / self.period_ticks as f32;
        let to_and_fro = 0.5 - 0.5 * libm::cosf(cycle * TAU);
        let is_wheel = self.swing_degrees.abs() >= 360.0;
        let angle = self.swing_degrees.to_radians() * if is_wheel { cycle } else { to_and_fro };
        let [hinge, tip] = self.ends;
        let bar = Vec2::from_angle(angle).rotate(tip - hinge);
        [hinge, hinge + bar].map(|end| end + self.slide * to_and_fro)
    }

    pub fn fastest_px_per_tick(&self) -> f32 {
        let step = |phase: u32| {
            let [before, after] = [phase, phase + 1].map(|phase| self.ends_at(phase));
            before[0]
                .distance(after[0])
                .max(before[1].distance(after[1]))
        };
        (0..self.period_ticks).map(step).fold(0.0, f32::max)
    }

    pub fn rail_at(&self, phase: u32) -> Rail {
        let [from, to] = self.ends_at(phase);
        Rail::new(Curve::Line { from, to }, HALF_WIDTH_PX, Material::Gate)
    }
}

/// Where a gate has got to.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct GateMotion {
    pub phase: u32,
    is_reversed: bool,
    /// It follows from the phase.
    #[serde(skip)]
    pub rail: Rail,
}

impl GateMotion {
    pub fn new(gate: &Gate) -> Self {
        Self {
            phase: 0,
            is_reversed: false,
            rail: gate.rail_at(0),
        }
    }

    pub fn step(&mut self, gate: &Gate, ball: Vec2, is_ball_still: bool) {
        let onward = if self.is_reversed {
            gate.period_ticks - 1
        } else {
            1
        };
        let phase = (self.phase + onward) % gate.period_ticks;
        let rail = gate.rail_at(phase);
        let (gap, gap_before) = (rail.gap(ball).0, self.rail.gap(ball).0);
        if gap >= gap_before.min(0.0) {
            (self.phase, self.rail) = (phase, rail);
        } else if is_ball_still {
            self.is_reversed = !self.is_reversed;
        }
    }
}
