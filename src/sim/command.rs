//! All that a player can say in one tick. Keys, touch, scripts, replays and bots all end here.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The eight directions, clockwise from east. y points down.
pub const COMPASS: [[i8; 2]; 8] = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];

/// One of [`COMPASS`], with length 1.
pub fn compass_direction(index: usize) -> Vec2 {
    Vec2::from(COMPASS[index].map(f32::from)).normalize()
}

/// The index of the [`COMPASS`] direction nearest to `direction`.
pub fn compass_index(direction: Vec2) -> usize {
    const TAN_22_5_DEGREES: f32 = 0.414_213_57;
    const BY_ROW_AND_COLUMN: [[usize; 3]; 3] = [[5, 6, 7], [4, 2, 0], [3, 2, 1]];
    let side = |along: f32, across: f32| {
        let threshold = across.abs() * TAN_22_5_DEGREES;
        1 + usize::from(along > threshold) - usize::from(along < -threshold)
    };
    BY_ROW_AND_COLUMN[side(direction.y, direction.x)][side(direction.x, direction.y)]
}

/// A set of held buttons.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub struct Buttons(u8);

impl Buttons {
    pub const NONE: Self = Self(0);
    pub const LIGHT: Self = Self(1);
    pub const LOCK: Self = Self(2);
    pub const ACTION: Self = Self(4);
    pub const FIRE: Self = Self(8);

    pub fn has(self, button: Self) -> bool {
        self.0 & button.0 != 0
    }

    pub fn with(self, button: Self, held: bool) -> Self {
        Self(if held { self.0 | button.0 } else { self.0 })
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub struct Command {
    /// A stick position. A length of 127 or more is full speed.
    pub movement: [i8; 2],
    /// Where to point the light. Zero leaves that to the movement.
    pub aim: [i8; 2],
    pub buttons: Buttons,
}

impl Command {
    pub const BYTES: usize = 5;
    const FULL_TILT: f32 = i8::MAX as f32;

    /// What direction keys send: only the sign of each axis counts.
    pub fn keys(direction: [i8; 2], buttons: Buttons) -> Self {
        Self {
            movement: direction.map(|axis| axis.signum() * i8::MAX),
            aim: [0, 0],
            buttons,
        }
    }

    /// A vector of length up to 1 as a stick position.
    pub fn stick(tilt: Vec2) -> [i8; 2] {
        let tilt = (tilt.clamp_length_max(1.0) * Self::FULL_TILT).round();
        [tilt.x as i8, tilt.y as i8]
    }

    /// The movement as a share of full speed, so a diagonal is no faster than a straight line.
    pub fn stride(self) -> Vec2 {
        (Vec2::from(self.movement.map(f32::from)) / Self::FULL_TILT).clamp_length_max(1.0)
    }

    pub fn aim_direction(self) -> Option<Vec2> {
        Vec2::from(self.aim.map(f32::from)).try_normalize()
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let [x, y] = self.movement.map(i8::cast_unsigned);
        let [aim_x, aim_y] = self.aim.map(i8::cast_unsigned);
        [x, y, aim_x, aim_y, self.buttons.0]
    }

    pub fn from_bytes([x, y, aim_x, aim_y, buttons]: [u8; Self::BYTES]) -> Self {
        Self {
            movement: [x, y].map(u8::cast_signed),
            aim: [aim_x, aim_y].map(u8::cast_signed),
            buttons: Buttons(buttons),
        }
    }

    /// Any command at all, for property tests.
    #[cfg(test)]
    pub fn random(random: &mut super::Random) -> Self {
        let mut command = Self::from_bytes(std::array::from_fn(|_| random.bits() as u8));
        if random.chance(0.7) {
            command = Self::keys([0; 2].map(|_| random.below(3) as i8 - 1), command.buttons);
        }
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;

    #[test]
    fn no_command_is_faster_than_full_speed_and_each_survives_as_bytes() {
        let mut random = Random::new(1);
        for _ in 0..10_000 {
            let command = Command::random(&mut random);
            assert!(command.stride().length() <= 1.000_001, "{command:?}");
            assert_eq!(Command::from_bytes(command.to_bytes()), command);
        }
    }

    #[test]
    fn every_direction_maps_to_the_nearest_compass_point() {
        for degrees in 0..360 {
            let direction = Vec2::from_angle((degrees as f32).to_radians());
            assert_eq!(compass_index(direction), (degrees + 22) / 45 % 8);
        }
    }
}
