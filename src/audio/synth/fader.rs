//! Gains that change smoothly, because a jump is heard as a click.

use std::ops::Mul;

use super::{BLOCK, Rate};

/// A value that moves in a straight line across one block.
#[derive(Clone, Copy)]
pub struct Ramp {
    pub from: f32,
    pub to: f32,
}

impl Ramp {
    #[inline]
    pub fn at(self, frame: usize) -> f32 {
        // By way of `i32`, which vector units can convert.
        self.from + (self.to - self.from) / BLOCK as f32 * frame as i32 as f32
    }

    pub fn is_zero(self) -> bool {
        self.from == 0.0 && self.to == 0.0
    }
}

impl Mul for Ramp {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self {
            from: self.from * other.from,
            to: self.to * other.to,
        }
    }
}

/// Follows a target at a limited speed, and reaches it exactly.
pub struct Fader {
    value: f32,
    rise_per_block: f32,
    fall_per_block: f32,
}

impl Fader {
    /// The times are those from 0 to 1 and back.
    pub fn new(value: f32, rise_s: f32, fall_s: f32, rate: Rate) -> Self {
        Self {
            value,
            rise_per_block: rate.block_s / rise_s,
            fall_per_block: rate.block_s / fall_s,
        }
    }

    /// Moves on by one block.
    pub fn toward(&mut self, target: f32) -> Ramp {
        let from = self.value;
        let to = target.clamp(from - self.fall_per_block, from + self.rise_per_block);
        self.value = to;
        Ramp { from, to }
    }

    pub fn jump_to(&mut self, value: f32) {
        self.value = value;
    }
}
