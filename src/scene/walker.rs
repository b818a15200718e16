//! Mario as seen from above.

use glam::Vec2;

use super::{Art, Frame};
use crate::sim::{Walker, compass_index};

/// From his centre to where his shadow and his ring lie.
pub const FEET: Vec2 = Vec2::new(0.0, 19.0);
const BLINK_EVERY_TICKS: u32 = 150;
const BLINK_TICKS: u32 = 8;

impl Art {
    /// Walking, or standing and now and then blinking.
    pub fn mario(&self, body: &Walker, tick: u32) -> Frame {
        let frame = if body.walked_ticks > 0 {
            self.flipbooks.mario_walking.looped(body.walked_ticks)
        } else if tick % BLINK_EVERY_TICKS >= BLINK_EVERY_TICKS - BLINK_TICKS {
            self.flipbooks.mario_blinking.nth(0)
        } else {
            self.flipbooks.mario_idle.looped(tick)
        };
        frame.facing(compass_index(body.facing))
    }
}
