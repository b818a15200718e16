//! Runs a tick over the whole swarm: split into parts for threads, then into blocks for vectors.
//! No boo reads another's data and the parts meet only in integer sums, so the split changes
//! nothing in the result.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::{
    BLOCK, Columns, Contact, Prey, Swarm, SwarmRules, crowd::Crowd, orders::Orders, scalar,
    shortlist::Shortlist, vector,
};

/// The fewest boos worth handing to another thread. `docs/performance.md` has the measurement.
const LEAST_BOOS_PER_PART: usize = 32 * 1024;
/// More parts than threads, so that a thread that starts late takes less of the work.
const PARTS_PER_THREAD: usize = 8;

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

#[derive(Default)]
pub struct SwarmScratch {
    pub engine: Engine,
    /// A bit per boo, a word per block.
    pub(super) banished: Vec<u64>,
    /// A count per cell for each part.
    pub(super) censuses: Vec<u32>,
}

impl SwarmScratch {
    /// The indices of the boos that the last tick banished, lowest first.
    pub fn banished(&self) -> impl Iterator<Item = usize> {
        let words = self
            .banished
            .iter()
            .enumerate()
            .filter(|(_, word)| **word != 0);
        words.flat_map(|(block, &word)| set_bits(word).map(move |bit| block * BLOCK + bit))
    }

    pub fn banished_count(&self) -> u32 {
        dispatch!(Level::new(), _simd => self.banished.iter().map(|word| word.count_ones()).sum())
    }
}

/// The positions of a word's set bits, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

struct Part<'a> {
    boos: Columns<'a>,
    first_block: usize,
    banished: &'a mut [u64],
    census: &'a mut [u32],
}

impl Swarm {
    /// Steers, moves and lights every boo. Banished boos are listed in `scratch` for the caller
    /// to remove; any that it leaves come back elsewhere in the next tick.
    pub fn step(&mut self, rules: &SwarmRules, prey: &Prey, scratch: &mut SwarmScratch) -> Contact {
        let orders = Orders::new(self, rules, prey);
        let (engine, cells) = (scratch.engine, self.crowd.pushes().len());
        let parts = part_count(self.len(), engine);
        let blocks = self.len().div_ceil(BLOCK);
        scratch.banished.resize(blocks, 0);
        scratch.censuses.resize(parts * cells, 0);

        let crowd = &self.crowd;
        let run = |index: usize, (x, y, heading, mood, banished, census)| {
            let part = Part {
                boos: Columns {
                    x,
                    y,
                    heading,
                    mood,
                },
                first_block: index * blocks.div_ceil(parts),
                banished,
                census,
            };
            match engine {
                Engine::Vector(level) => {
                    dispatch!(level, simd => run_vectors(simd, part, &orders, crowd))
                }
                Engine::Reference => run_scalars(part, 0, &orders, crowd),
            }
        };
        let contact = if parts == 1 {
            let (banished, census) = (&mut scratch.banished[..], &mut scratch.censuses[..]);
            run(
                0,
                (
                    &mut self.x[..],
                    &mut self.y[..],
                    &mut self.heading[..],
                    &mut self.mood[..],
                    banished,
                    census,
                ),
            )
        } else {
            let part_blocks = blocks.div_ceil(parts);
            let columns = (
                self.x.par_chunks_mut(part_blocks * BLOCK),
                self.y.par_chunks_mut(part_blocks * BLOCK),
                self.heading.par_chunks_mut(part_blocks * BLOCK),
                self.mood.par_chunks_mut(part_blocks * BLOCK),
                scratch.banished.par_chunks_mut(part_blocks),
                scratch.censuses.par_chunks_mut(cells),
            );
            let parts = columns.into_par_iter().with_max_len(1).enumerate();
            parts
                .map(|(index, part)| run(index, part))
                .reduce(Contact::default, |a, b| a | b)
        };

        for census in scratch.censuses.chunks_mut(cells) {
            self.crowd.absorb(census);
        }
        if orders.ends_round() {
            self.crowd.settle(rules, self.field, prey.pos);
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

#[inline(always)]
fn run_vectors<S: Simd>(simd: S, mut part: Part, orders: &Orders, crowd: &Crowd) -> Contact {
    let mut shortlist = Shortlist::new();
    let full_blocks = part.boos.x.len() / BLOCK;
    for index in 0..full_blocks {
        let mut block = vector::Block {
            x: &mut part.boos.x.as_chunks_mut().0[index],
            y: &mut part.boos.y.as_chunks_mut().0[index],
            heading: &mut part.boos.heading.as_chunks_mut().0[index],
            mood: &mut part.boos.mood.as_chunks_mut().0[index],
        };
        if orders.steers(part.first_block + index) {
            vector::steer(simd, &mut block, orders, crowd, part.census);
        }
        shortlist.add(index * BLOCK, vector::drift(simd, &mut block, orders));
        part.banished[index] = 0;
        if shortlist.fills_a_block() {
            shortlist.finish_block(simd, &mut part.boos, part.banished, orders);
        }
    }
    shortlist.finish_rest(&mut part.boos, part.banished, orders)
        | run_scalars(part, full_blocks, orders, crowd)
}

/// Runs the part's blocks from `from_block` on.
fn run_scalars(part: Part, from_block: usize, orders: &Orders, crowd: &Crowd) -> Contact {
    let mut contact = Contact::default();
    for index in from_block..part.banished.len() {
        let boos = index * BLOCK..part.boos.x.len().min((index + 1) * BLOCK);
        let mut block = Columns {
            x: &mut part.boos.x[boos.clone()],
            y: &mut part.boos.y[boos.clone()],
            heading: &mut part.boos.heading[boos.clone()],
            mood: &mut part.boos.mood[boos],
        };
        if orders.steers(part.first_block + index) {
            scalar::steer(&mut block, orders, crowd, part.census);
        }
        scalar::drift(&mut block, orders);
        let verdict = scalar::meet(&mut block, orders);
        part.banished[index] = verdict.banished;
        contact = contact | verdict.contact;
    }
    contact
}
