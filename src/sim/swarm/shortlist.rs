//! The few boos in a hundred that [`vector::drift`] picks out. They are copied together
//! into blocks of their own, so the costly half of a tick also runs on full vectors.

use fearless_simd::Simd;

use super::{BLOCK, Columns, Contact, Verdict, orders::Orders, scalar, set_bits, vector};

/// Indices are written this many at a time, needed or not, which spares a branch per boo.
const STRIDE: usize = 8;

pub struct Shortlist {
    /// Under a block's worth, plus one block's additions and what a last stride overshoots.
    indices: [u32; 2 * BLOCK + STRIDE],
    len: usize,
    x: [f32; BLOCK],
    y: [f32; BLOCK],
    heading: [i32; BLOCK],
    mood: [i32; BLOCK],
    contact: Contact,
}

impl Shortlist {
    pub fn new() -> Self {
        Self {
            indices: [0; _],
            len: 0,
            x: [0.0; _],
            y: [0.0; _],
            heading: [0; _],
            mood: [0; _],
            contact: Contact::default(),
        }
    }

    /// Adds a boo for each set bit, counting from `first`.
    #[inline(always)]
    pub fn add(&mut self, first: usize, mut bits: u64) {
        let mut next = self.len;
        self.len += bits.count_ones() as usize;
        loop {
            for index in &mut self.indices[next..][..STRIDE] {
                *index = first as u32 + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            next += STRIDE;
            if bits == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    pub fn fills_a_block(&self) -> bool {
        self.len >= BLOCK
    }

    #[inline(always)]
    pub fn finish_block<S: Simd>(
        &mut self,
        simd: S,
        boos: &mut Columns,
        banished: &mut [u64],
        orders: &Orders,
    ) {
        self.gather(BLOCK, boos);
        let mut block = vector::Block {
            x: &mut self.x,
            y: &mut self.y,
            heading: &mut self.heading,
            mood: &mut self.mood,
        };
        let verdict = vector::meet(simd, &mut block, orders);
        self.scatter(BLOCK, &verdict, boos, banished);
    }

    /// Finishes those that fill no block, and says what all of them came to.
    pub fn finish_rest(
        mut self,
        boos: &mut Columns,
        banished: &mut [u64],
        orders: &Orders,
    ) -> Contact {
        let len = self.len;
        self.gather(len, boos);
        let mut rest = Columns {
            x: &mut self.x[..len],
            y: &mut self.y[..len],
            heading: &mut self.heading[..len],
            mood: &mut self.mood[..len],
        };
        let verdict = scalar::meet(&mut rest, orders);
        self.scatter(len, &verdict, boos, banished);
        self.contact
    }

    #[inline(always)]
    fn gather(&mut self, count: usize, boos: &Columns) {
        // Equal lengths let one bounds check serve all four columns.
        let len = boos.x.len();
        let (y, heading, mood) = (&boos.y[..len], &boos.heading[..len], &boos.mood[..len]);
        for lane in 0..count {
            let index = self.indices[lane] as usize;
            (self.x[lane], self.y[lane]) = (boos.x[index], y[index]);
            (self.heading[lane], self.mood[lane]) = (heading[index], mood[index]);
        }
    }

    #[inline(always)]
    fn scatter(
        &mut self,
        count: usize,
        verdict: &Verdict,
        boos: &mut Columns,
        banished: &mut [u64],
    ) {
        let len = boos.x.len();
        let (y, heading, mood) = (
            &mut boos.y[..len],
            &mut boos.heading[..len],
            &mut boos.mood[..len],
        );
        for lane in 0..count {
            let index = self.indices[lane] as usize;
            (boos.x[index], y[index]) = (self.x[lane], self.y[lane]);
            (heading[index], mood[index]) = (self.heading[lane], self.mood[lane]);
        }
        for index in set_bits(verdict.banished).map(|lane| self.indices[lane] as usize) {
            banished[index / BLOCK] |= 1 << (index % BLOCK);
        }
        self.contact = self.contact | verdict.contact;
        self.indices.copy_within(count..count + BLOCK, 0);
        self.len -= count;
    }
}
