//! An enemy: its species, and what it is doing. `world/foes.rs` moves it.

use glam::{IVec2, ivec2};
use serde::Serialize;

use super::{body::Body, bounds::Bounds};

/// The end of an imp's round: smoke as a warning, and then the time that it is out.
pub const IMP_WARNING_TICKS: u32 = 30;
pub const IMP_OUT_TICKS: u32 = 84;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Species {
    Rat,
    Snail,
    Bat,
    /// It rises from a chimney.
    Imp,
    Boo,
}

impl Species {
    pub fn class(self) -> &'static str {
        ["rat", "snail", "bat", "imp", "boo"][self as usize]
    }

    /// Smaller than its picture, in the player's favour.
    pub fn size(self) -> IVec2 {
        match self {
            Self::Rat => ivec2(24, 18),
            Self::Snail => ivec2(24, 22),
            Self::Bat => ivec2(24, 16),
            Self::Imp => ivec2(20, 36),
            Self::Boo => ivec2(16, 14),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Doing {
    Roaming,
    /// A boo in the beam.
    Frozen,
    /// A snail's shell at rest.
    Hiding,
    Sliding,
    Squashed,
    /// Falling out of the picture.
    Knocked,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Foe {
    pub thing: u16,
    pub species: Species,
    pub doing: Doing,
    /// Since it began doing that.
    pub ticks: u32,
    pub body: Body,
    /// 1 for right and -1 for left.
    pub heading: i32,
}

impl Foe {
    pub fn is_alive(&self) -> bool {
        !matches!(self.doing, Doing::Squashed | Doing::Knocked)
    }

    /// An imp's body is only the part that is out of its chimney.
    pub fn touches(&self, bounds: Bounds) -> bool {
        self.is_alive() && self.body.size.y > 0 && self.body.bounds().overlaps(bounds)
    }

    /// Whether an imp's chimney is smoking.
    pub fn is_about_to_rise(&self, round_ticks: u32) -> bool {
        self.body.size.y == 0 && self.ticks + IMP_OUT_TICKS + IMP_WARNING_TICKS > round_ticks
    }

    pub fn begin(&mut self, doing: Doing) {
        (self.doing, self.ticks) = (doing, 0);
    }
}
