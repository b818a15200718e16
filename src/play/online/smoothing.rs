//! Smooths rollbacks over. When a guess about another player proves wrong, they are still drawn
//! where they were, and glide to their true place. It changes only the picture.

use glam::Vec2;

use crate::net::SEATS;

/// The share of an offset that a tick leaves: a tenth is left after 8 ticks.
const LEFT_BY_A_TICK: f32 = 0.75;
/// A longer one is a new round or a lost connection, and a glide would cross walls.
const LONGEST_PX: f32 = 160.0;

#[derive(Default)]
pub struct Smoothing(pub [Vec2; SEATS]);

impl Smoothing {
    pub fn correct(&mut self, seat: usize, guessed: Vec2, corrected: Vec2) {
        let offset = self.0[seat] + guessed - corrected;
        self.0[seat] = match offset.length() <= LONGEST_PX {
            true => offset,
            false => Vec2::ZERO,
        };
    }

    pub fn ease(&mut self) {
        self.0 = self.0.map(|offset| offset * LEFT_BY_A_TICK);
    }
}
