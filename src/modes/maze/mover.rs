//! Smooth movement along the lines between cell centres, in whole numbers. Whoever moves this way
//! cannot clip a hedge, since a way is chosen only at a centre.

use glam::{IVec2, Vec2};
use serde::Serialize;

use super::grid::{Grid, TILE_PX, Way};
use crate::sim::TICKS_PER_SECOND;

/// So that a speed in pixels a second is also one in units a tick.
pub const UNITS_PER_PX: i32 = TICKS_PER_SECOND as i32;
pub const UNITS_PER_CELL: i32 = UNITS_PER_PX * TILE_PX as i32;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mover {
    /// The latest centre that it was on.
    pub cell: IVec2,
    pub way: Way,
    /// Units beyond that centre, fewer than a cell's.
    pub progress: i32,
    /// Units moved in the latest tick, not counting a wrap.
    pub moved: IVec2,
}

impl Mover {
    pub fn at(cell: IVec2, way: Way) -> Self {
        Self {
            cell,
            way,
            progress: 0,
            moved: IVec2::ZERO,
        }
    }

    /// Goes on by `units`. At each centre, `choose` gives the way on from that cell for one who
    /// came that way, or `None` to stop.
    pub fn advance(
        &mut self,
        grid: &Grid,
        mut units: i32,
        mut choose: impl FnMut(IVec2, Way) -> Option<Way>,
    ) {
        self.moved = IVec2::ZERO;
        while units > 0 {
            if self.progress == 0 {
                let Some(way) = choose(self.cell, self.way) else {
                    return;
                };
                self.way = way;
            }
            let stride = units.min(UNITS_PER_CELL - self.progress);
            units -= stride;
            self.progress += stride;
            self.moved += self.way.step() * stride;
            if self.progress == UNITS_PER_CELL {
                (self.cell, self.progress) = (grid.next(self.cell, self.way), 0);
            }
        }
    }

    pub fn turn_back(&mut self, grid: &Grid) {
        if self.progress > 0 {
            self.cell = grid.next(self.cell, self.way);
            self.progress = UNITS_PER_CELL - self.progress;
        }
        self.way = self.way.back();
    }

    /// The cell that it is in.
    pub fn nearest(&self, grid: &Grid) -> IVec2 {
        match 2 * self.progress > UNITS_PER_CELL {
            true => grid.next(self.cell, self.way),
            false => self.cell,
        }
    }

    /// The next centre at which it will choose, and how many units off that is.
    pub fn next_centre(&self, grid: &Grid) -> (IVec2, i32) {
        match self.progress {
            0 => (self.cell, 0),
            _ => (
                grid.next(self.cell, self.way),
                UNITS_PER_CELL - self.progress,
            ),
        }
    }

    fn units(&self, grid: &Grid) -> IVec2 {
        let units = self.cell * UNITS_PER_CELL + UNITS_PER_CELL / 2;
        (units + self.way.step() * self.progress).rem_euclid(grid.size * UNITS_PER_CELL)
    }

    pub fn pos(&self, grid: &Grid) -> Vec2 {
        self.units(grid).as_vec2() / UNITS_PER_PX as f32
    }

    /// From its place at the latest tick to where a frame shows it.
    pub fn lag(&self, blend: f32) -> Vec2 {
        self.moved.as_vec2() / UNITS_PER_PX as f32 * (blend - 1.0)
    }

    /// Across plus down, through a tunnel if that is shorter. Under a cell's width, no hedge can
    /// lie between the two.
    pub fn distance_px(&self, other: &Self, grid: &Grid) -> f32 {
        let apart = (self.units(grid) - other.units(grid)).abs();
        let shortest = apart.min(grid.size * UNITS_PER_CELL - apart);
        shortest.element_sum() as f32 / UNITS_PER_PX as f32
    }
}
