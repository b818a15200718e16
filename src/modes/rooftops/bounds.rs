//! Boxes on whole pixels, and the cells that they touch.

use glam::{IVec2, Vec2, ivec2};
use serde::Serialize;

use super::TILE;
use crate::sim::cells_in;

/// From `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Bounds {
    pub min: IVec2,
    pub max: IVec2,
}

impl Bounds {
    pub fn standing(feet: IVec2, size: IVec2) -> Self {
        let min = feet - ivec2(size.x / 2, size.y);
        Self {
            min,
            max: min + size,
        }
    }

    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max).as_vec2() / 2.0
    }

    /// The middle of its bottom edge.
    pub fn feet(self) -> IVec2 {
        ivec2(self.min.x + self.size().x / 2, self.max.y)
    }

    pub fn moved(self, by: IVec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    pub fn grown(self, by: IVec2) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    pub fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn overlaps_across(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_across(other) && self.min.y < other.max.y && other.min.y < self.max.y
    }

    /// The first and the last of the cells that it touches.
    #[inline]
    pub fn corner_cells(self) -> (IVec2, IVec2) {
        (cell_at(self.min), cell_at(self.max - 1))
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let (first, last) = self.corner_cells();
        cells_in(first, last)
    }
}

#[inline]
pub fn cell_at(pos: IVec2) -> IVec2 {
    pos >> TILE.ilog2()
}

pub fn cell_bounds(cell: IVec2) -> Bounds {
    Bounds {
        min: cell * TILE,
        max: (cell + 1) * TILE,
    }
}
