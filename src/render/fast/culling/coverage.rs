//! A bit for each pixel of the picture: whether a boo covers it yet.
//!
//! The bits lie in upright strips 32 pixels wide, with a word per row. A boo's rows are then
//! neighbours in memory, and one vector operation tests eight of them.

use fearless_simd::{prelude::*, u32x8};
use glam::{IVec2, UVec2};
use image::RgbaImage;

use crate::{render::region::Region, scene::Art};

pub const STRIP_PX: usize = 32;
pub const ROWS_PER_VECTOR: usize = 8;
/// A border that counts as covered, wide enough for any boo that touches the picture.
const BORDER_PX: usize = (Art::LARGEST_BOO_PX as usize).next_multiple_of(STRIP_PX) + STRIP_PX;

type Rows = [u32; ROWS_PER_VECTOR];

/// The opaque texels of every frame of a boo, in the same strips.
pub struct Silhouettes {
    /// For each frame, an empty strip, its own strips, and another empty one.
    bits: Vec<Rows>,
    strips: usize,
    vectors_per_strip: usize,
    size: IVec2,
}

#[derive(Clone, Copy)]
pub struct Silhouette<'a> {
    bits: &'a [Rows],
    strips: usize,
    vectors_per_strip: usize,
    size: IVec2,
}

impl Silhouettes {
    pub fn new(sheet: &RgbaImage, grid: UVec2) -> Self {
        let size = UVec2::from(sheet.dimensions()) / grid;
        let strips = (size.x as usize).div_ceil(STRIP_PX);
        let vectors_per_strip = (size.y as usize).div_ceil(ROWS_PER_VECTOR);
        let vectors_per_cell = (strips + 2) * vectors_per_strip;
        let mut bits = vec![Rows::default(); grid.element_product() as usize * vectors_per_cell];
        for (index, cell) in (0..).zip(bits.chunks_mut(vectors_per_cell)) {
            let (corner, words) = (
                UVec2::new(index % grid.x, index / grid.x) * size,
                cell.as_flattened_mut(),
            );
            for (x, y) in (0..size.x).flat_map(|x| (0..size.y).map(move |y| (x, y))) {
                let is_opaque = sheet.get_pixel(corner.x + x, corner.y + y)[3] != 0;
                let strip = x as usize / STRIP_PX + 1;
                words[strip * vectors_per_strip * ROWS_PER_VECTOR + y as usize] |=
                    u32::from(is_opaque) << (x % 32);
            }
        }
        Self {
            bits,
            strips,
            vectors_per_strip,
            size: size.as_ivec2(),
        }
    }

    #[inline(always)]
    pub fn of(&self, cell: usize) -> Silhouette<'_> {
        let len = (self.strips + 2) * self.vectors_per_strip;
        Silhouette {
            bits: &self.bits[cell * len..][..len],
            strips: self.strips,
            vectors_per_strip: self.vectors_per_strip,
            size: self.size,
        }
    }
}

#[derive(Default)]
pub struct Coverage {
    bits: Vec<u32>,
    /// The words in a strip, border included.
    strip_len: usize,
    picture: IVec2,
}

impl Coverage {
    /// Uncovers a picture of this size.
    pub fn reset(&mut self, picture: UVec2) {
        let (width, height) = (picture.x as usize, picture.y as usize);
        self.picture = picture.as_ivec2();
        self.strip_len = height + 2 * BORDER_PX;
        self.bits.clear();
        self.bits.resize(
            (width + 2 * BORDER_PX).div_ceil(STRIP_PX) * self.strip_len,
            u32::MAX,
        );
        for left in (0..width).step_by(STRIP_PX) {
            let beyond_picture = u32::MAX.unbounded_shl((width - left) as u32);
            let start = self.word_index(left + BORDER_PX, BORDER_PX);
            self.bits[start..][..height].fill(beyond_picture);
        }
    }

    pub fn picture(&self) -> UVec2 {
        self.picture.as_uvec2()
    }

    /// One strip's words, from the picture's top row down into the border.
    pub fn strip(&self, strip: usize) -> &[u32] {
        &self.bits[self.word_index(strip * STRIP_PX + BORDER_PX, BORDER_PX)..]
            [..self.strip_len - BORDER_PX]
    }

    /// A tight box around the uncovered pixels of each strip's every eight rows that have any.
    pub fn holes(&self) -> impl Iterator<Item = Region> {
        let groups = (self.picture.y as usize).div_ceil(ROWS_PER_VECTOR);
        (0..(self.picture.x as usize).div_ceil(STRIP_PX)).flat_map(move |strip| {
            let rows = self.strip(strip).as_chunks::<ROWS_PER_VECTOR>().0;
            rows[..groups]
                .iter()
                .enumerate()
                .filter_map(move |(group, words)| {
                    let columns = words.iter().fold(0, |open, word| open | !word);
                    let is_open = |word: &u32| *word != u32::MAX;
                    let (top, bottom) = (
                        words.iter().position(is_open)?,
                        words.iter().rposition(is_open)?,
                    );
                    let corner =
                        IVec2::new((strip * STRIP_PX) as i32, (group * ROWS_PER_VECTOR) as i32);
                    Some(Region {
                        min: corner + IVec2::new(columns.trailing_zeros() as i32, top as i32),
                        max: corner
                            + IVec2::new(
                                (u32::BITS - columns.leading_zeros()) as i32,
                                bottom as i32 + 1,
                            ),
                    })
                })
        })
    }

    fn word_index(&self, x: usize, y: usize) -> usize {
        x / STRIP_PX * self.strip_len + y
    }

    /// Covers what a boo at `corner` covers. If any of that was still uncovered, returns the
    /// corners of a box around it, counted from `corner`.
    #[inline(always)]
    pub fn claim<S: Simd>(
        &mut self,
        simd: S,
        corner: IVec2,
        boo: Silhouette,
    ) -> Option<[IVec2; 2]> {
        // The same call twice, but in the first the compiler knows the loops' lengths.
        match (boo.strips, boo.vectors_per_strip) {
            (1, 3) => self.claim_any(
                simd,
                corner,
                Silhouette {
                    bits: &boo.bits[..9],
                    strips: 1,
                    vectors_per_strip: 3,
                    ..boo
                },
            ),
            _ => self.claim_any(simd, corner, boo),
        }
    }

    #[inline(always)]
    fn claim_any<S: Simd>(
        &mut self,
        simd: S,
        corner: IVec2,
        boo: Silhouette,
    ) -> Option<[IVec2; 2]> {
        if corner.cmpge(self.picture).any() || corner.cmple(-boo.size).any() {
            return None;
        }
        let at = (corner + BORDER_PX as i32).as_uvec2();
        let (start, shift) = (self.word_index(at.x as usize, at.y as usize), at.x % 32);

        // Most boos add nothing, so find that out before measuring what one adds.
        let mut any_added = u32x8::splat(simd, 0);
        for strip in 0..=boo.strips {
            for vector in 0..boo.vectors_per_strip {
                let words = &self.bits[start + strip * self.strip_len + vector * ROWS_PER_VECTOR..]
                    [..ROWS_PER_VECTOR];
                any_added |=
                    boo.shifted(simd, strip, vector, shift) & !u32x8::from_slice(simd, words);
            }
        }
        if any_added.simd_eq(0).all_true() {
            return None;
        }

        let (mut columns, mut rows) = (0_u128, 0_u128);
        for strip in 0..=boo.strips {
            let mut added_in_strip = u32x8::splat(simd, 0);
            for vector in 0..boo.vectors_per_strip {
                let words = &mut self.bits
                    [start + strip * self.strip_len + vector * ROWS_PER_VECTOR..]
                    [..ROWS_PER_VECTOR];
                let covered = u32x8::from_slice(simd, words);
                let added = boo.shifted(simd, strip, vector, shift) & !covered;
                (covered | added).store_slice(words);
                added_in_strip |= added;
                rows |= u128::from(added.simd_ne(0).to_bitmask()) << (vector * ROWS_PER_VECTOR);
            }
            let word = added_in_strip
                .to_array()
                .into_iter()
                .fold(0, |all, row| all | row);
            columns |= u128::from(word) << (strip * STRIP_PX);
        }
        let columns = columns >> shift;
        let min = UVec2::new(columns.trailing_zeros(), rows.trailing_zeros());
        let max = u128::BITS - UVec2::new(columns.leading_zeros(), rows.leading_zeros());
        Some([min.as_ivec2(), max.as_ivec2()])
    }
}

impl Silhouette<'_> {
    /// Eight rows of what falls in one strip when the boo starts `shift` pixels into strip 0.
    #[inline(always)]
    fn shifted<S: Simd>(&self, simd: S, strip: usize, vector: usize, shift: u32) -> u32x8<S> {
        let before = u32x8::load_array(simd, self.bits[strip * self.vectors_per_strip + vector]);
        let own = u32x8::load_array(
            simd,
            self.bits[(strip + 1) * self.vectors_per_strip + vector],
        );
        // Two shifts, since one of 32 bits is not defined.
        (own << shift) | ((before >> 1) >> (31 - shift))
    }
}
