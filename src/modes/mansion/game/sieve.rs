//! Finds the few boxes that may hold a point, so that a boo's cost hardly grows with the number of
//! beams in the house.

use glam::{UVec2, Vec2};

const STRIPS: usize = 32;
const BOXES_PER_SHEET: usize = u64::BITS as usize;

/// For each upright and each level strip of the area, a bit for each box that touches it.
type Sheet = [[u64; STRIPS]; 2];

#[derive(Clone, Debug, Default)]
pub struct Sieve {
    sheets: Vec<Sheet>,
    corner: Vec2,
    strips_per_px: Vec2,
}

impl Sieve {
    pub fn with_room_for(boxes: usize) -> Self {
        Self {
            sheets: Vec::with_capacity(boxes.div_ceil(BOXES_PER_SHEET)),
            ..Self::default()
        }
    }

    /// The first argument is the box around all the others.
    pub fn fill(&mut self, [min, max]: [Vec2; 2], boxes: impl Iterator<Item = [Vec2; 2]>) {
        self.corner = min;
        self.strips_per_px = STRIPS as f32 / (max - min).max(Vec2::ONE);
        self.sheets.clear();
        for (index, corners) in boxes.enumerate() {
            let [first, last] = corners.map(|corner| self.strips_at(corner));
            (self.sheets).resize(index / BOXES_PER_SHEET + 1, [[0; STRIPS]; 2]);
            for (axis, strips) in self.sheets[index / BOXES_PER_SHEET].iter_mut().enumerate() {
                for strip in first[axis]..=last[axis] {
                    strips[strip as usize] |= 1 << (index % BOXES_PER_SHEET);
                }
            }
        }
    }

    /// It never falls as `pos` rises, so rounding loses no box.
    #[inline]
    fn strips_at(&self, pos: Vec2) -> UVec2 {
        let strips = ((pos - self.corner) * self.strips_per_px).as_uvec2();
        strips.min(UVec2::splat(STRIPS as u32 - 1))
    }

    /// The indices of every box that holds `pos`, and of some near it, in ascending order.
    #[inline]
    pub fn near(&self, pos: Vec2) -> impl Iterator<Item = usize> {
        let strips = self.strips_at(pos);
        let (mut sheets_read, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                let [upright, level] = self.sheets.get(sheets_read)?;
                bits = upright[strips.x as usize] & level[strips.y as usize];
                sheets_read += 1;
            }
            let lowest = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some((sheets_read - 1) * BOXES_PER_SHEET + lowest)
        })
    }
}
