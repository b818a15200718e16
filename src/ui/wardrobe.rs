//! Which looks the player's medals have unlocked, and which are chosen.

use crate::{
    files::Progress,
    scene::looks::{Looks, ROOM_LOOKS, TORCH_LOOKS},
};

/// The medals that each look takes, counted over every mode and difficulty.
const TORCH_MEDALS: [usize; TORCH_LOOKS.len()] = [0, 1, 4, 7, 11, 16];
const ROOM_MEDALS: [usize; ROOM_LOOKS.len()] = [0, 2, 5, 9, 13];

/// What a look is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Torch,
    Room,
}

impl Part {
    pub const ALL: [Self; 2] = [Self::Torch, Self::Room];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Torch => "torch",
            Self::Room => "room",
        }
    }

    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Torch => TORCH_LOOKS,
            Self::Room => ROOM_LOOKS,
        }
    }

    /// By look.
    pub fn medals_needed(self) -> &'static [usize] {
        match self {
            Self::Torch => &TORCH_MEDALS,
            Self::Room => &ROOM_MEDALS,
        }
    }

    /// How many of its looks, from the first, so many medals unlock.
    pub fn open_looks(self, medals: usize) -> usize {
        self.medals_needed()
            .partition_point(|&needed| needed <= medals)
    }

    pub fn of(self, looks: &mut Looks) -> &mut usize {
        match self {
            Self::Torch => &mut looks.torch,
            Self::Room => &mut looks.room,
        }
    }

    pub fn choose(self, look: usize, progress: &mut Progress) {
        let kept = match self {
            Self::Torch => &mut progress.looks.torch,
            Self::Room => &mut progress.looks.room,
        };
        self.names()[look].clone_into(kept);
    }
}

pub fn chosen(progress: &Progress) -> Looks {
    let place = |names: &[&str], kept: &str| names.iter().position(|&name| name == kept);
    Looks {
        torch: place(TORCH_LOOKS, &progress.looks.torch).unwrap_or(0),
        room: place(ROOM_LOOKS, &progress.looks.room).unwrap_or(0),
    }
}

/// The looks that open on the way from one number of medals to another.
pub fn unlocked_between(before: usize, after: usize) -> Vec<(Part, usize)> {
    let of_part = |part: Part| {
        let looks = part.open_looks(before)..part.open_looks(after);
        looks.map(move |look| (part, look))
    };
    Part::ALL.into_iter().flat_map(of_part).collect()
}
