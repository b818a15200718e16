//! The cells of a board and the four ways between them. Every edge wraps to the opposite one.

use glam::{IVec2, Vec2};
use serde::Serialize;

use crate::sim::{cells_within, index_within};

pub const TILE_PX: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Way {
    East,
    South,
    West,
    North,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    pub fn step(self) -> IVec2 {
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][self as usize]
    }

    pub fn back(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn crosses(self, other: Self) -> bool {
        self.step().dot(other.step()) == 0
    }
}

/// A set of ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Ways(u8);

impl Ways {
    pub const ALL: Self = Self(0b1111);

    pub fn only(way: Way) -> Self {
        Self(1 << way as u8)
    }

    pub fn has(self, way: Way) -> bool {
        self.0 & Self::only(way).0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Way> {
        Way::ALL.into_iter().filter(move |&way| self.has(way))
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn that(self, is_kept: impl Fn(Way) -> bool) -> Self {
        let kept = self.iter().filter(|&way| is_kept(way));
        Self(kept.map(|way| Self::only(way).0).sum())
    }

    /// Those that `is_better`, or all of them if none is.
    pub fn preferring(self, is_better: impl Fn(Way) -> bool) -> Self {
        match self.that(is_better) {
            Self(0) => self,
            better => better,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Ground {
    Hedge,
    /// Mario can get here.
    Path,
    /// Only ghosts can.
    House,
    /// Nobody can.
    Lawn,
}

#[derive(Clone, Debug, Serialize)]
pub struct Grid {
    pub size: IVec2,
    cells: Vec<Ground>,
}

impl Grid {
    pub fn new(size: IVec2, ground_at: impl FnMut(IVec2) -> Ground) -> Self {
        let cells = cells_within(size).map(ground_at).collect();
        Self { size, cells }
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        cells_within(self.size)
    }

    pub fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all()
    }

    /// Lawn lies all around the board.
    pub fn at(&self, cell: IVec2) -> Ground {
        index_within(self.size, cell).map_or(Ground::Lawn, |index| self.cells[index])
    }

    pub fn set(&mut self, cell: IVec2, ground: Ground) {
        let index = self.index(cell);
        self.cells[index] = ground;
    }

    pub fn is_path(&self, cell: IVec2) -> bool {
        self.at(cell) == Ground::Path
    }

    /// Whether a ghost on its way out or home can be there.
    pub fn is_haunted(&self, cell: IVec2) -> bool {
        matches!(self.at(cell), Ground::Path | Ground::House)
    }

    pub fn next(&self, cell: IVec2, way: Way) -> IVec2 {
        let next = cell + way.step();
        match self.contains(next) {
            true => next,
            false => next.rem_euclid(self.size),
        }
    }

    /// The ways that lead onto a path.
    pub fn exits(&self, cell: IVec2) -> Ways {
        Ways::ALL.that(|way| self.is_path(self.next(cell, way)))
    }

    /// The cells beyond `cell` in a straight line, as far as the path goes or once around.
    pub fn corridor(&self, cell: IVec2, way: Way) -> impl Iterator<Item = IVec2> {
        let onward = move |&last: &IVec2| Some(self.next(last, way));
        std::iter::successors(onward(&cell), onward)
            .take_while(move |&ahead| ahead != cell && self.is_path(ahead))
    }

    pub fn size_px(&self) -> Vec2 {
        self.size.as_vec2() * TILE_PX as f32
    }
}

pub fn centre_px(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * TILE_PX as f32
}
