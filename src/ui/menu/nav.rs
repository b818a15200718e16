//! What keys, sticks and pointers mean in a menu.

use glam::Vec2;

use crate::files::{Action, Bindings, Key, KeySet};

/// What a key or a stick means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    /// The pad's Start: it pauses, resumes and confirms.
    Start,
}

impl Nav {
    /// The arrows, Enter and Esc always work, so no rebinding can lock a player out.
    pub fn of_key(key: Key, bindings: &Bindings) -> Option<Self> {
        Some(match key.name() {
            "ArrowUp" | "PadUp" => Self::Up,
            "ArrowDown" | "PadDown" => Self::Down,
            "ArrowLeft" | "PadLeft" => Self::Left,
            "ArrowRight" | "PadRight" => Self::Right,
            "Enter" | "Space" | "PadSouth" => Self::Confirm,
            "Escape" | "PadEast" => Self::Back,
            "PadStart" => Self::Start,
            _ => match bindings.actions_of(KeySet::Whole, key).next()? {
                Action::Up => Self::Up,
                Action::Down => Self::Down,
                Action::Left => Self::Left,
                Action::Right => Self::Right,
                _ => return None,
            },
        })
    }

    pub fn of_stick(tilt: Vec2) -> Option<Self> {
        (tilt.length() > 0.6).then(
            || match (tilt.x.abs() > tilt.y.abs(), tilt.x + tilt.y > 0.0) {
                (true, true) => Self::Right,
                (true, false) => Self::Left,
                (false, true) => Self::Down,
                (false, false) => Self::Up,
            },
        )
    }
}

/// What the player did to a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowInput {
    Confirm,
    /// One back or forth.
    Step(i32),
    /// Straight to this share of a slider or of a row of tabs.
    Set(f32),
}

impl RowInput {
    /// The new index among `count` choices that wrap around.
    pub fn pick(self, index: usize, count: usize) -> usize {
        match self {
            Self::Confirm => (index + 1) % count,
            Self::Step(step) => (index + count).wrapping_add_signed(step as isize) % count,
            Self::Set(share) => ((share * count as f32) as usize).min(count - 1),
        }
    }
}
