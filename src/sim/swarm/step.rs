//! Runs a tick over the whole swarm: split into parts for threads, then into blocks for vectors.
//! No boo reads another's data and the parts meet only in integer sums, so the split changes
//! nothing in the result.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::{
    BLOCK, Contact, Prey, Swarm, SwarmRules, age,
    crowd::Crowd,
    memory::prefetch,
    orders::Orders,
    record::{Block, RECORDS_PER_LINE},
    scalar,
    shortlist::Shortlist,
    sketch::{Sketch, Zone},
    vector::{self, Columns},
};

/// The fewest boos worth handing to another thread. `docs/performance.md` has the measurement.
const LEAST_BOOS_PER_PART: usize = 32 * 1024;
/// More parts than threads, so that a thread that starts late takes less of the work.
const PARTS_PER_THREAD: usize = 4;

/// Processors read ahead by themselves only to the end of a page, which is 28 sketches.
const SKETCHES_AHEAD: usize = 16;

/// Which code runs the boos. All give the same bits.
#[derive(Clone, Copy, Debug)]
pub enum Engine {
    Vector(Level),
    /// One boo at a time on one thread.
    Reference,
}

impl Default for Engine {
    fn default() -> Self {
        Self::Vector(Level::new())
    }
}

#[derive(Clone, Default)]
pub struct SwarmScratch {
    pub engine: Engine,
    /// A bit per boo, a word per block.
    pub(super) banished: Vec<u64>,
    /// A count per cell for each part.
    pub(super) censuses: Vec<u32>,
    /// For each of several preys, the orders at full and at half speed.
    pub(super) hunts: Vec<[Orders; 2]>,
}

impl SwarmScratch {
    /// Takes at once all the room that the swarm has reserved.
    pub(super) fn fit(&mut self, blocks: &Vec<Block>) {
        self.banished
            .reserve(blocks.capacity().saturating_sub(self.banished.len()));
        self.banished.resize(blocks.len(), 0);
    }

    /// The indices of the boos that the last tick banished, lowest first.
    pub fn banished(&self) -> impl Iterator<Item = usize> {
        let runs = self.banished.chunks(BLOCK).enumerate();
        let blocks =
            runs.flat_map(|(run, words)| set_bits(busy(words)).map(move |nth| run * BLOCK + nth));
        blocks
            .flat_map(|block| set_bits(self.banished[block]).map(move |lane| block * BLOCK + lane))
    }

    /// The same, highest first.
    #[inline(always)]
    pub(super) fn banished_from_last(&self, mut visit: impl FnMut(usize)) {
        let from_last = |word: u64| set_bits(word.reverse_bits()).map(|bit| BLOCK - 1 - bit);
        for (run, words) in self.banished.chunks(BLOCK).enumerate().rev() {
            for nth in from_last(busy(words)) {
                from_last(words[nth]).for_each(|lane| visit((run * BLOCK + nth) * BLOCK + lane));
            }
        }
    }

    pub fn banished_count(&self) -> u32 {
        dispatch!(Level::new(), _simd => self.banished.iter().map(|word| word.count_ones()).sum())
    }
}

/// A bit for each of up to 64 words that is not zero. A branch for each would often be mispredicted.
fn busy(words: &[u64]) -> u64 {
    words
        .iter()
        .rev()
        .fold(0, |busy, &word| busy << 1 | u64::from(word != 0))
}

/// The positions of a word's set bits, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A run of blocks that one worker owns.
pub(super) struct Part<'a> {
    pub blocks: &'a mut [Block],
    pub written_at: &'a mut [u32],
    pub sketches: &'a mut [Sketch],
    pub banished: &'a mut [u64],
    pub held: &'a mut [u64],
    census: &'a mut [u32],
    first_block: usize,
    boos: usize,
}

impl Swarm {
    /// Steers, moves and lights every boo. Banished boos are listed in `scratch` for the caller
    /// to remove; any that it leaves come back elsewhere in the next tick.
    pub fn step(&mut self, rules: &SwarmRules, prey: &Prey, scratch: &mut SwarmScratch) -> Contact {
        let orders = Orders::new(self, rules, prey);
        let contact = self.follow(&orders, scratch);
        if orders.ends_round() {
            self.crowd.settle(rules, self.field, prey.pos);
        }
        contact
    }

    /// All of a tick but settling the crowd.
    pub(super) fn follow(&mut self, orders: &Orders, scratch: &mut SwarmScratch) -> Contact {
        let (engine, cells) = (scratch.engine, self.crowd.pushes().len());
        let parts = part_count(self.len(), engine);
        let (boos, blocks) = (self.len(), self.records.blocks.len());
        let part_blocks = blocks.div_ceil(parts);
        self.sketches.resize(blocks, Sketch::BLANK);
        self.note_held_boos();
        scratch.fit(&self.records.blocks);
        scratch.censuses.resize(parts * cells, 0);

        let crowd = &self.crowd;
        let run = |index: usize, (blocks, written_at, sketches, banished, held, census)| {
            let first_block = index * part_blocks;
            let part = Part {
                blocks,
                written_at,
                sketches,
                banished,
                held,
                census,
                first_block,
                boos: (boos - first_block * BLOCK).min(part_blocks * BLOCK),
            };
            match engine {
                Engine::Vector(level) => {
                    dispatch!(level, simd => run_vectors(simd, part, orders, crowd))
                }
                Engine::Reference => run_scalars(part, 0, orders, crowd),
            }
        };
        let contact = if parts == 1 {
            let whole = (
                &mut self.records.blocks[..],
                &mut self.written_at[..],
                &mut self.sketches[..],
                &mut scratch.banished[..],
                &mut self.held[..],
                &mut scratch.censuses[..],
            );
            run(0, whole)
        } else {
            let columns = (
                self.records.blocks.par_chunks_mut(part_blocks),
                self.written_at.par_chunks_mut(part_blocks),
                self.sketches.par_chunks_mut(part_blocks),
                scratch.banished.par_chunks_mut(part_blocks),
                self.held.par_chunks_mut(part_blocks),
                scratch.censuses.par_chunks_mut(cells),
            );
            let parts = columns.into_par_iter().with_max_len(1).enumerate();
            parts
                .map(|(index, part)| run(index, part))
                .reduce(Contact::default, |a, b| a + b)
        };

        for census in scratch.censuses.chunks_mut(cells) {
            self.crowd.absorb(census);
        }
        self.tick = self.tick.wrapping_add(1);
        contact
    }
}

fn part_count(boos: usize, engine: Engine) -> usize {
    let most_parts = boos / LEAST_BOOS_PER_PART;
    if most_parts < 2 || matches!(engine, Engine::Reference) {
        return 1;
    }
    match rayon::current_num_threads() {
        1 => 1,
        threads => most_parts.min(threads * PARTS_PER_THREAD),
    }
}

impl Part<'_> {
    /// The blocks among these whose turn it is to steer.
    fn steering(
        &self,
        blocks: Range<usize>,
        orders: &Orders,
    ) -> impl Iterator<Item = usize> + use<> {
        let first = self.first_block;
        let turns = orders.steering(first + blocks.start..first + blocks.end);
        turns.map(move |block| block - first)
    }
}

#[inline(always)]
fn run_vectors<S: Simd>(simd: S, mut part: Part, orders: &Orders, crowd: &Crowd) -> Contact {
    let full_blocks = part.boos / BLOCK;
    let mut steering = part.steering(0..full_blocks, orders);
    let mut next_to_steer = steering.next();
    let (mut shortlist, zone) = (Shortlist::new(), Zone::new(simd, orders));
    let tick_after = orders.tick.wrapping_add(1);
    part.banished.fill(0);
    for index in 0..full_blocks {
        if next_to_steer == Some(index) {
            steer_block(simd, &mut part, index, orders, crowd);
            next_to_steer = steering.next();
        }
        // The next to steer comes from memory meanwhile, a line at a time.
        if let Some(next) = next_to_steer {
            prefetch(
                simd,
                &part.blocks[next].0[(next - index) * RECORDS_PER_LINE % BLOCK],
            );
        }
        if let Some(ahead) = part.sketches.get(index + SKETCHES_AHEAD) {
            ahead.prefetch(simd);
        }
        let may_meet = part.sketches[index].may_meet(&zone, tick_after);
        let age = age(part.written_at[index], tick_after);
        shortlist.add(simd, &part.blocks[index], index * BLOCK, age, may_meet);
        if shortlist.is_long() {
            shortlist.shorten(simd, &mut part, orders);
        }
    }
    shortlist.finish(simd, &mut part, orders) + run_scalars(part, full_blocks, orders, crowd)
}

#[inline(always)]
fn steer_block<S: Simd>(simd: S, part: &mut Part, index: usize, orders: &Orders, crowd: &Crowd) {
    let mut boos = Columns::unpack(simd, &part.blocks[index]);
    let written_at = std::mem::replace(&mut part.written_at[index], orders.tick);
    vector::catch_up(simd, &mut boos, age(written_at, orders.tick), orders.field);
    vector::steer(simd, &mut boos, orders, crowd, part.census);
    part.sketches[index].redraw(simd, &boos, orders);
    part.held[index] = vector::held(simd, &boos);
    boos.pack(simd, &mut part.blocks[index]);
}

/// Runs the part's blocks from `from_block` on, reading every boo.
fn run_scalars(part: Part, from_block: usize, orders: &Orders, crowd: &Crowd) -> Contact {
    let blocks = from_block..part.blocks.len();
    let lanes = |index: usize| ..BLOCK.min(part.boos - index * BLOCK);
    for index in part.steering(blocks.clone(), orders) {
        let boos = &mut part.blocks[index].0[lanes(index)];
        scalar::catch_up(boos, &mut part.written_at[index], orders.tick, orders.field);
        scalar::steer(boos, orders, crowd, part.census);
        part.held[index] = 0;
    }
    let mut contact = Contact::default();
    for index in blocks {
        let ages = [age(part.written_at[index], orders.tick.wrapping_add(1)); BLOCK];
        let verdict = scalar::meet(&mut part.blocks[index].0[lanes(index)], &ages, orders);
        part.sketches[index] = Sketch::BLANK;
        part.held[index] |= scalar::held(&part.blocks[index].0);
        part.banished[index] = verdict.banished;
        contact = contact + verdict.contact();
    }
    contact
}
