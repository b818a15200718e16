//! Tells a mouse that the player is moving from one that only happens to lie over a menu.

use glam::Vec2;

/// In overlay pixels: more than a knock on the desk moves it.
const DELIBERATE_PX: f32 = 4.0;

#[derive(Default)]
pub struct Mouse {
    /// `None` until the system next says where it is, which it does without any movement.
    pos: Option<Vec2>,
    is_in_use: bool,
}

impl Mouse {
    /// Says whether the player is pointing with it.
    pub fn moved(&mut self, pos: Vec2) -> bool {
        self.is_in_use |= self.pos.get_or_insert(pos).distance(pos) > DELIBERATE_PX;
        if self.is_in_use {
            self.pos = Some(pos);
        }
        self.is_in_use
    }

    /// It must be moved again before it counts.
    pub fn rest(&mut self) {
        self.is_in_use = false;
    }
}
