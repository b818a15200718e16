//! The few boos in a hundred that the sketches pick out. They are copied together into blocks of
//! their own, so that `meet` also runs on full vectors.

use bytemuck::Zeroable;
use fearless_simd::Simd;

use super::{
    BLOCK, Contact,
    memory::prefetch,
    orders::Orders,
    record::{Block, Record},
    scalar, set_bits,
    step::Part,
    vector::{self, Columns},
};

/// Boos are listed this many at a time, needed or not, which spares a branch per boo.
const STRIDE: usize = 5;
/// A boo waits for this many more to be listed, while its record comes from memory.
const WAIT: usize = 48;
/// Too few to finish, plus one block's additions and what a last stride overshoots.
const ROOM: usize = 2 * BLOCK + WAIT + STRIDE;

pub struct Shortlist {
    indices: [u32; ROOM],
    ages: [i32; ROOM],
    len: usize,
    copies: Block,
    contact: Contact,
}

impl Shortlist {
    pub fn new() -> Self {
        Self {
            indices: [0; _],
            ages: [0; _],
            len: 0,
            copies: Block::zeroed(),
            contact: Contact::default(),
        }
    }

    /// Adds a boo of the block for each set bit. Its boos count from `first`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, block: &Block, first: usize, age: i32, mut bits: u64) {
        // Overshooting repeats the last boo, so that no other is fetched.
        let last = 1 << (bits | 1).ilog2();
        let mut next = self.len;
        self.len += bits.count_ones() as usize;
        loop {
            self.ages[next..][..STRIDE].fill(age);
            for index in &mut self.indices[next..][..STRIDE] {
                let lane = (bits | last).trailing_zeros() as usize % BLOCK;
                prefetch(simd, &block.0[lane]);
                *index = (first + lane) as u32;
                bits &= bits.wrapping_sub(1);
            }
            next += STRIDE;
            if bits == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    pub fn is_long(&self) -> bool {
        self.len >= BLOCK + WAIT
    }

    /// Meets the first block's worth, or all if they are fewer.
    #[inline(always)]
    pub fn shorten<S: Simd>(&mut self, simd: S, part: &mut Part, orders: &Orders) {
        let count = self.len.min(BLOCK);
        let records: &mut [Record] = bytemuck::cast_slice_mut(part.blocks);
        for (copy, &index) in self.copies.0.iter_mut().zip(&self.indices[..count]) {
            *copy = records[index as usize];
        }
        let verdict = if count == BLOCK {
            let mut boos = Columns::unpack(simd, &self.copies);
            let verdict = vector::meet(simd, &mut boos, &self.ages[..BLOCK], orders);
            boos.pack(simd, &mut self.copies);
            verdict
        } else {
            scalar::meet(&mut self.copies.0[..count], &self.ages, orders)
        };
        // No other has changed, and its cache line stays clean.
        for lane in set_bits(verdict.held) {
            let index = self.indices[lane] as usize;
            records[index] = self.copies.0[lane];
            part.held[index / BLOCK] |= 1 << (index % BLOCK);
        }

        for lane in set_bits(verdict.returned) {
            let index = self.indices[lane] as usize;
            part.sketches[index / BLOCK].place(index % BLOCK, self.copies.0[lane].start, orders);
        }
        for lane in set_bits(verdict.startled | verdict.banished) {
            let index = self.indices[lane] as usize;
            part.sketches[index / BLOCK].watch(index % BLOCK);
            part.banished[index / BLOCK] |= (verdict.banished >> lane & 1) << (index % BLOCK);
        }
        self.contact = self.contact + verdict.contact();
        self.indices.copy_within(BLOCK.., 0);
        self.ages.copy_within(BLOCK.., 0);
        self.len -= count;
    }

    /// Meets the rest, and says what all of them came to.
    #[inline(always)]
    pub fn finish<S: Simd>(mut self, simd: S, part: &mut Part, orders: &Orders) -> Contact {
        while self.len > 0 {
            self.shorten(simd, part, orders);
        }
        self.contact
    }
}
