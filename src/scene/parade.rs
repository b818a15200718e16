//! Boos with no mind of their own, which the benchmark's scenes use to load one thing at a time.

use glam::UVec2;

use super::Sprite;

/// They circle the middle of the picture, and never leave it. A scene with a parade has no world.
#[derive(Clone, Copy, Debug)]
pub struct Parade {
    pub boos: usize,
    /// The same places come round again after so many boos, up to [`Parade::MOST_PLACES`].
    pub places: usize,
    pub boo_px: UVec2,
    /// Its looks, which the boos take by turns.
    pub faces: [Sprite; 8],
    pub drawing: Drawing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawing {
    /// In as few draw calls as may be, from a buffer that is filled once.
    Opaque,
    /// The same, seen through.
    Blended,
    /// A draw call for each boo.
    OneByOne,
    /// Every boo is sent to the GPU each frame, and only so many are drawn.
    Resent { drawn: usize },
}

impl Parade {
    pub const MOST_PLACES: usize = 1 << 18;
    /// What is sent of a boo.
    pub const BYTES_PER_BOO: usize = 24;

    pub fn drawn(&self) -> usize {
        match self.drawing {
            Drawing::Resent { drawn } => drawn.min(self.boos),
            _ => self.boos,
        }
    }
}
