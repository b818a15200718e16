//! The common boos, from one to millions.

mod changes;
mod crowd;
mod flow;
mod memory;
mod mood;
mod orders;
mod record;
mod roam;
mod scalar;
mod shortlist;
mod sketch;
mod step;
#[cfg(test)]
mod tests;
mod vector;

use std::{collections::TryReserveError, ops::Range};

use fearless_simd::prelude::*;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use changes::Lineage;
pub use changes::Version;
pub use crowd::Crowd;
pub use flow::{Lights, MOST_BEAMS, Ring};
pub use memory::prefetch;
pub use mood::{Mood, PERSONAS, PX_PER_UNIT};
pub use orders::{Prey, SwarmRules};
pub use record::Record;
use record::{RECORDS_PER_LINE, Records};
pub use roam::Surroundings;
use sketch::Sketch;
pub use step::{Engine, SwarmScratch, set_bits};
pub use vector::{Columns, Lanes, vectors};

use super::memory::{OutOfMemory, check_room};

/// Boos are handled this many at a time: a whole number of vectors, and one bit each in a `u64`.
pub const BLOCK: usize = 64;
const FOREMOST: usize = 2048;
/// Room for the boos of a long game, so that no tick in the middle of one has to allocate.
const SPARE_BOOS: usize = 4096;
pub const MAX_BOOS: usize = 64_000_000;
pub const BYTES_PER_BOO: usize = size_of::<Record>()
    + (size_of::<Sketch>() + size_of::<u32>() + size_of::<u64>()).div_ceil(BLOCK);

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Swarm {
    records: Records,
    /// For each block, the tick that its records are of.
    written_at: Vec<u32>,
    /// For the first so many blocks.
    #[serde(skip)]
    sketches: Vec<Sketch>,
    /// For the first so many blocks, a bit for each record that has a hold or another boo in it.
    #[serde(skip)]
    held: Vec<u64>,
    #[serde(skip)]
    lineage: Lineage,
    crowd: Crowd,
    /// Boos stay between the origin and this corner.
    field: Vec2,
    seed: u32,
    tick: u32,
}

/// One boo as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Boo {
    pub pos: Vec2,
    /// In px per tick. It is zero while the boo is held.
    pub velocity: Vec2,
    pub mood: Mood,
}

impl Boo {
    pub fn at_rest(pos: Vec2, mood: Mood) -> Self {
        let velocity = Vec2::ZERO;
        Self {
            pos,
            velocity,
            mood,
        }
    }
}

/// What `meet` found, with a bit for each boo.
#[derive(Default)]
struct Verdict {
    banished: u64,
    startled: u64,
    returned: u64,
    held: u64,
    touching: u64,
}

impl Verdict {
    fn contact(&self) -> Contact {
        Contact {
            caught: self.touching != 0,
            touches: self.touching.count_ones(),
            startled: self.startled != 0,
        }
    }
}

/// How the swarm met its prey in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contact {
    pub caught: bool,
    /// By how many boos.
    pub touches: u32,
    /// The beam stopped a boo that was moving.
    pub startled: bool,
}

impl std::ops::Add for Contact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            caught: self.caught | other.caught,
            touches: self.touches + other.touches,
            startled: self.startled | other.startled,
        }
    }
}

impl Swarm {
    /// Whether a swarm that was read from a snapshot can stand in for `other`.
    pub fn is_shaped_like(&self, other: &Self) -> bool {
        self.written_at.len() == self.records.blocks.len()
            && self.field == other.field
            && self.crowd.is_shaped_like(&other.crowd)
    }

    pub fn new(field: Vec2, seed: u32) -> Self {
        Self {
            records: Records::default(),
            written_at: Vec::new(),
            sketches: Vec::new(),
            held: Vec::new(),
            lineage: Lineage::default(),
            crowd: Crowd::new(field, crowd::USUAL_CELL_PX),
            field,
            seed,
            tick: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// A block's boos as they are now. Those past the last boo mean nothing.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, simd: S, block: usize) -> Columns {
        let mut boos = Columns::unpack(simd, &self.records.blocks[block]);
        vector::catch_up(simd, &mut boos, self.age_of(block), self.field);
        boos
    }

    /// The same for one of the block's [`vectors`], with no stop in memory.
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, block: usize, lanes: Range<usize>) -> Lanes<S> {
        let age = S::i32s::splat(simd, self.age_of(block));
        Lanes::unpack(simd, &self.records.blocks[block], lanes).after(age, self.field)
    }

    /// Starts to fetch a block that will soon be read, if there is one of that number.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, block: usize) {
        for line in self
            .records
            .blocks
            .get(block)
            .iter()
            .flat_map(|block| block.0.chunks(RECORDS_PER_LINE))
        {
            prefetch(simd, &line[0]);
        }
    }

    /// Their every x and every y.
    #[inline(always)]
    pub fn positions_in<S: Simd>(&self, simd: S, block: usize) -> [[f32; BLOCK]; 2] {
        let boos = self.columns(simd, block);
        [boos.x, boos.y]
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Boo {
        let (record, age) = (&self.records[index], self.age_of(index / BLOCK));
        Boo {
            pos: record.position(age, self.field),
            velocity: mood::unpack_heading(record.heading) * mood::PX_PER_UNIT,
            mood: Mood(record.mood_after(age)),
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

    /// Makes room for the boos that a game starts with, and for those that will join them.
    pub fn make_room(&mut self, boos: usize) -> Result<(), OutOfMemory> {
        let blocks = (boos + SPARE_BOOS).div_ceil(BLOCK);
        let what = format_args!("{boos} boos");
        check_room(blocks * BLOCK * BYTES_PER_BOO, what)?;
        fn reserve<T>(list: &mut Vec<T>, len: usize) -> Result<(), TryReserveError> {
            list.try_reserve_exact(len.saturating_sub(list.len()))
        }
        // The records last, since their room is taken to be the swarm's.
        reserve(&mut self.written_at, blocks)
            .and_then(|()| reserve(&mut self.sketches, blocks))
            .and_then(|()| reserve(&mut self.held, blocks))
            .and_then(|()| reserve(&mut self.records.blocks, blocks))
            .map_err(|_| OutOfMemory::new(what))
    }

    /// After this, `more` boos can be pushed without allocating.
    pub fn make_room_for_more(&mut self, more: usize) -> Result<(), OutOfMemory> {
        let needed = (self.len() + more).min(MAX_BOOS);
        if needed <= self.records.blocks.capacity() * BLOCK {
            return Ok(());
        }
        let doubled = (2 * self.len()).clamp(needed, MAX_BOOS);
        self.make_room(doubled).or_else(|_| self.make_room(needed))
    }

    pub fn push(&mut self, boo: Boo) {
        self.add(1, || boo);
    }

    /// Adds boos in front of the others. A swarm of [`MAX_BOOS`] takes no more.
    #[inline]
    pub fn add(&mut self, count: usize, mut next: impl FnMut() -> Boo) {
        let added = self.len()..(self.len() + count).min(MAX_BOOS);
        if added.is_empty() {
            return;
        }
        self.catch_up_from(added.start / BLOCK);
        self.resize(added.end);
        self.records[added].fill_with(|| {
            let boo = next();
            Record {
                start: boo.pos,
                heading: match boo.mood.hold() {
                    0 => mood::pack_heading(boo.velocity / mood::PX_PER_UNIT),
                    _ => 0,
                },
                mood: boo.mood.0,
            }
        });
    }

    /// Removes the boos at `indices`, which ascend. The rest keep their order, so none of them
    /// pops in front of another on screen.
    pub fn remove(&mut self, indices: impl IntoIterator<Item = usize>) {
        let mut indices = indices.into_iter().peekable();
        let Some(mut kept) = indices.peek().copied() else {
            return;
        };
        self.catch_up_from(kept / BLOCK);
        while let Some(removed) = indices.next() {
            let run = removed + 1..indices.peek().copied().unwrap_or(self.len());
            self.records.copy_within(run.clone(), kept);
            kept += run.len();
        }
        self.resize(kept);
    }

    #[inline(always)]
    fn age_of(&self, block: usize) -> i32 {
        age(self.written_at[block], self.tick)
    }

    /// Brings the records up to date, so that boos may join or change blocks.
    fn catch_up_from(&mut self, first_block: usize) {
        self.sketches.truncate(first_block);
        self.held.truncate(first_block);
        let blocks = self.records.blocks.iter_mut().zip(&mut self.written_at);
        for (block, written_at) in blocks.skip(first_block) {
            if *written_at != self.tick {
                scalar::catch_up(&mut block.0, written_at, self.tick, self.field);
            }
        }
    }

    fn resize(&mut self, len: usize) {
        self.records.resize(len);
        self.written_at.resize(len.div_ceil(BLOCK), self.tick);
    }
}

/// The ticks since a block was written.
#[inline(always)]
fn age(written_at: u32, tick: u32) -> i32 {
    tick.wrapping_sub(written_at).cast_signed()
}
