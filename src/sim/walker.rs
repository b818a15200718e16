//! Mario as seen from above: where he is, which way he faces, and his footsteps.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Buttons, Command, Cue, Scratch};

/// Nobody lets go of two keys in the same tick, so a diagonal facing outlasts one key this long.
const DIAGONAL_GRACE_TICKS: u8 = 5;
const TICKS_PER_FOOTSTEP: u32 = 15;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Walker {
    pub pos: Vec2,
    /// How far he moved in the latest tick.
    pub last_step: Vec2,
    pub facing: Vec2,
    /// Ticks since he last stood still.
    pub walked_ticks: u32,
    diagonal_grace: u8,
}

impl Walker {
    pub fn at(pos: Vec2) -> Self {
        Self {
            pos,
            last_step: Vec2::ZERO,
            facing: Vec2::Y,
            walked_ticks: 0,
            diagonal_grace: 0,
        }
    }

    /// The mode has worked out where this tick takes him.
    pub fn walk_to(&mut self, pos: Vec2, scratch: &mut Scratch) {
        self.last_step = pos - self.pos;
        self.walked_ticks = if pos == self.pos {
            0
        } else {
            self.walked_ticks + 1
        };
        self.pos = pos;
        if self.walked_ticks % TICKS_PER_FOOTSTEP == 1 {
            scratch.cue(Cue::Footstep, pos);
        }
    }

    pub fn turn(&mut self, command: Command) {
        let grace = std::mem::take(&mut self.diagonal_grace);
        if command.buttons.has(Buttons::LOCK) {
            return;
        }
        if let Some(aim) = command.aim_direction() {
            self.facing = aim;
        } else if let Some(direction) = command.stride().try_normalize() {
            let is_straight = command.movement.contains(&0);
            if is_straight && grace > 0 && direction.dot(self.facing) > 0.7 {
                self.diagonal_grace = grace - 1;
            } else {
                self.facing = direction;
                self.diagonal_grace = if is_straight { 0 } else { DIAGONAL_GRACE_TICKS };
            }
        }
    }

    /// From his place at the latest tick to where a frame shows him.
    pub fn lag(&self, blend: f32) -> Vec2 {
        self.last_step * (blend - 1.0)
    }
}
