//! Where a boo could still show: a coarse map of the places within a boo's reach of an uncovered
//! pixel. A boo anywhere else is hidden, whatever its frame, and one lookup says so.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{IVec2, UVec2, Vec2};
use rayon::prelude::*;

use super::coverage::{Coverage, ROWS_PER_VECTOR, STRIP_PX};
use crate::{
    render::region::Region,
    sim::swarm::{BLOCK, Swarm, vectors},
};

const CELL_PX: usize = ROWS_PER_VECTOR;
/// The blocks of boos in one thread's share of a stretch.
const BLOCKS_PER_TASK: usize = 512;

#[derive(Default)]
pub struct Openings {
    /// 1 for an open cell and 0 for a closed one, row by row.
    cells: Vec<u8>,
    spare: Vec<u8>,
    columns: usize,
    /// The cells around the picture. The outermost are always closed, and stand for all beyond.
    margin: UVec2,
    gaps: Region,
}

impl Openings {
    /// A box around the uncovered pixels.
    pub fn gaps(&self) -> Region {
        self.gaps
    }

    /// Brings the map up to date, and says whether any of it is open. `reach` is how far from
    /// its position a boo can cover a pixel.
    pub fn survey(&mut self, level: Level, coverage: &Coverage, reach: IVec2) -> bool {
        let picture = coverage.picture();
        let in_cells = |px: UVec2| px.map(|side| side.div_ceil(CELL_PX as u32));
        let (inside, reach) = (in_cells(picture), in_cells(reach.as_uvec2()));
        self.margin = reach + 1;
        // Whole strips, so that the last one may spill into the margin.
        let strips = (picture.x as usize).div_ceil(STRIP_PX);
        self.columns = strips * STRIP_PX / CELL_PX + 2 * self.margin.x as usize;
        self.cells.clear();
        self.cells
            .resize(self.columns * (inside.y + 2 * self.margin.y) as usize, 0);

        let [mut min, mut max] = [UVec2::MAX, UVec2::ZERO];
        for strip in 0..strips {
            let groups = coverage.strip(strip).as_chunks::<CELL_PX>().0;
            for (row, words) in (0..inside.y).zip(groups) {
                let covered = words.iter().fold(u32::MAX, |all, word| all & word);
                if covered != u32::MAX {
                    let first = UVec2::new((strip * STRIP_PX / CELL_PX) as u32, row);
                    let at = first + self.margin;
                    let open = covered.to_le_bytes().map(|cell| u8::from(cell != u8::MAX));
                    self.cells[at.y as usize * self.columns + at.x as usize..][..open.len()]
                        .copy_from_slice(&open);
                    (min, max) = (
                        min.min(first),
                        max.max(first + UVec2::new(open.len() as u32, 1)),
                    );
                }
            }
        }
        if max == UVec2::ZERO {
            self.gaps = Region::default();
            return false;
        }
        let [min, max] = [min, max].map(|corner| (corner * CELL_PX as u32).min(picture).as_ivec2());
        self.gaps = Region { min, max };
        dispatch!(level, _simd => {
            self.widen(1, reach.x as usize);
            self.widen(self.columns, reach.y as usize);
        });
        true
    }

    /// Opens every cell within `reach` steps of an open one. The margin keeps rows apart.
    #[inline(always)]
    fn widen(&mut self, step: usize, reach: usize) {
        self.spare.clone_from(&self.cells);
        for offset in (1..=reach).map(|steps| steps * step) {
            for (cell, other) in self.cells.iter_mut().zip(&self.spare[offset..]) {
                *cell |= other;
            }
            for (cell, other) in self.cells[offset..].iter_mut().zip(&self.spare) {
                *cell |= other;
            }
        }
    }

    /// Sets a bit in `candidates` for each boo of `blocks` that lies in an open cell.
    pub fn find_candidates(
        &self,
        level: Level,
        swarm: &Swarm,
        camera: IVec2,
        blocks: Range<usize>,
        candidates: &mut Vec<u64>,
    ) {
        candidates.resize(blocks.len(), 0);
        let origin = camera.as_vec2() - (self.margin * CELL_PX as u32).as_vec2();
        let task = |(index, words): (usize, &mut [u64])| {
            let first_block = blocks.start + index * BLOCKS_PER_TASK;
            dispatch!(level, simd => self.look_up(simd, swarm, origin, first_block, words));
        };
        if blocks.len() <= BLOCKS_PER_TASK {
            task((0, candidates));
        } else {
            candidates
                .par_chunks_mut(BLOCKS_PER_TASK)
                .enumerate()
                .for_each(task);
        }
    }

    #[inline(always)]
    fn look_up<S: Simd>(
        &self,
        simd: S,
        swarm: &Swarm,
        origin: Vec2,
        first_block: usize,
        words: &mut [u64],
    ) {
        let last = Vec2::new(
            self.columns as f32,
            (self.cells.len() / self.columns) as f32,
        ) - 1.0;
        for (block, word) in (first_block..).zip(words) {
            let [x, y] = swarm.positions_in(simd, block);
            let mut indices = [0; BLOCK];
            for lanes in vectors::<S>() {
                let x = (S::f32s::from_slice(simd, &x[lanes.clone()]) - origin.x)
                    * (1.0 / CELL_PX as f32);
                let y = (S::f32s::from_slice(simd, &y[lanes.clone()]) - origin.y)
                    * (1.0 / CELL_PX as f32);
                let column: S::i32s = x.max(0.0).min(last.x).to_int();
                let row: S::i32s = y.max(0.0).min(last.y).to_int();
                (row * self.columns as i32 + column).store_slice(&mut indices[lanes]);
            }
            *word = indices.iter().rev().fold(0, |word, &index| {
                word * 2 + u64::from(self.cells[index as u32 as usize])
            });
            *word &= u64::MAX >> ((block + 1) * BLOCK).saturating_sub(swarm.len());
        }
    }
}
