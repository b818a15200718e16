//! The common boos, from one to millions, as a structure of arrays.

mod column;
mod crowd;
mod mood;
mod orders;
mod roam;
mod scalar;
mod shortlist;
mod step;
#[cfg(test)]
mod tests;
mod vector;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use column::Column;
use crowd::Crowd;
pub use mood::{Mood, PERSONAS};
pub use orders::{Prey, SwarmRules};
pub use roam::Surroundings;
pub use step::{Engine, SwarmScratch, set_bits};
pub use vector::vectors;

/// Boos are handled this many at a time: a whole number of vectors, and one bit each in a `u64`.
pub const BLOCK: usize = 64;
const FOREMOST: usize = 2048;
pub const MAX_BOOS: usize = 64_000_000;
pub const BYTES_PER_BOO: usize = 16;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Swarm {
    x: Column<f32>,
    y: Column<f32>,
    heading: Column<i32>,
    mood: Column<i32>,
    crowd: Crowd,
    /// Boos stay between the origin and this corner.
    field: Vec2,
    seed: u32,
    tick: u32,
}

/// One boo, copied out of the columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boo {
    pub pos: Vec2,
    /// In px per tick. It is zero while the boo is held.
    pub velocity: Vec2,
    pub mood: Mood,
}

/// A run of boos that one worker owns.
struct Columns<'a> {
    x: &'a mut [f32],
    y: &'a mut [f32],
    heading: &'a mut [i32],
    mood: &'a mut [i32],
}

/// What a tick found in one block.
#[derive(Default)]
struct Verdict {
    banished: u64,
    contact: Contact,
}

/// How the swarm met its prey in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contact {
    pub caught: bool,
    /// The beam stopped a boo that was moving.
    pub startled: bool,
}

impl std::ops::BitOr for Contact {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            caught: self.caught | other.caught,
            startled: self.startled | other.startled,
        }
    }
}

impl Swarm {
    /// Whether a swarm that was read from a snapshot can stand in for `other`.
    pub fn is_shaped_like(&self, other: &Self) -> bool {
        [self.y.len(), self.heading.len(), self.mood.len()] == [self.x.len(); 3]
            && self.field == other.field
            && self.crowd.is_shaped_like(&other.crowd)
    }

    pub fn new(field: Vec2, seed: u32) -> Self {
        Self {
            x: Column::default(),
            y: Column::default(),
            heading: Column::default(),
            mood: Column::default(),
            crowd: Crowd::new(field),
            field,
            seed,
            tick: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.x.len()
    }

    /// The x and y columns.
    pub fn positions(&self) -> (&[f32], &[f32]) {
        (&self.x, &self.y)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Boo {
        Boo {
            pos: Vec2::new(self.x[index], self.y[index]),
            velocity: mood::unpack_heading(self.heading[index]) * mood::PX_PER_UNIT,
            mood: Mood(self.mood[index]),
        }
    }

    /// Oldest first, which is also back to front.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Boo> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The boos in front, which in all but a huge swarm is every one. Whatever only has to look
    /// at the swarm looks at these, and so costs the same at a million boos.
    pub fn foremost(&self) -> impl Iterator<Item = Boo> + Clone {
        (self.len().saturating_sub(FOREMOST)..self.len()).map(|index| self.get(index))
    }

    /// Makes room for more boos, and says whether the memory was there.
    pub fn try_reserve(&mut self, boos: usize) -> bool {
        self.x.try_reserve(boos)
            && self.y.try_reserve(boos)
            && self.heading.try_reserve(boos)
            && self.mood.try_reserve(boos)
    }

    /// Adds a boo in front of the others. A swarm of [`MAX_BOOS`] takes no more.
    pub fn push(&mut self, boo: Boo) {
        let index = self.len();
        if index < MAX_BOOS {
            self.resize(index + 1);
            (self.x[index], self.y[index]) = boo.pos.into();
            self.heading[index] = if boo.mood.hold() == 0 {
                mood::pack_heading(boo.velocity / mood::PX_PER_UNIT)
            } else {
                0
            };
            self.mood[index] = boo.mood.0;
        }
    }

    /// Removes the boos at `indices`, which ascend. The rest keep their order, so none of them
    /// pops in front of another on screen.
    pub fn remove(&mut self, indices: impl IntoIterator<Item = usize>) {
        let mut indices = indices.into_iter().peekable();
        let mut kept = indices.peek().copied().unwrap_or(self.len());
        while let Some(removed) = indices.next() {
            let run = removed + 1..indices.peek().copied().unwrap_or(self.len());
            self.x.copy_within(run.clone(), kept);
            self.y.copy_within(run.clone(), kept);
            self.heading.copy_within(run.clone(), kept);
            self.mood.copy_within(run.clone(), kept);
            kept += run.len();
        }
        self.resize(kept);
    }

    fn resize(&mut self, len: usize) {
        self.x.resize(len);
        self.y.resize(len);
        self.heading.resize(len);
        self.mood.resize(len);
    }
}
