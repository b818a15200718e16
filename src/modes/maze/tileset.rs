//! Where things are in `maze-tiles.png`: three kinds of hedge, and then the other tiles.

use glam::IVec2;

use crate::sim::{COMPASS, Flip, Tile};

pub const FOLIAGES: u32 = 3;
/// The 47 ways in which a hedge can join its neighbours, and a flower to go on top.
const TILES_PER_FOLIAGE: u32 = 48;
pub const DOT: u32 = FOLIAGES * TILES_PER_FOLIAGE;
pub const PELLET: u32 = DOT + 1;
pub const HOUSE: u32 = DOT + 2;
pub const START: u32 = DOT + 3;
pub const LANTERN: u32 = DOT + 4;

pub fn tile(id: u32) -> Tile {
    Tile::new(id, Flip::default())
}

pub fn classes() -> Vec<String> {
    let hedges = std::iter::repeat_n("wall", DOT as usize);
    let all = hedges.chain(["dot", "pellet", "house", "start"]);
    all.map(str::to_owned).collect()
}

pub fn foliage_of(hedge: Tile) -> u32 {
    hedge.id().unwrap_or_default() / TILES_PER_FOLIAGE % FOLIAGES
}

pub fn flower(foliage: u32) -> Tile {
    tile((foliage + 1) * TILES_PER_FOLIAGE - 1)
}

/// The hedge that joins up with its neighbours, given whether there is one at each offset.
pub fn hedge(foliage: u32, is_hedge_at: impl Fn(IVec2) -> bool) -> Tile {
    let bit = |(bit, offset): (u8, [i8; 2])| {
        u8::from(is_hedge_at(IVec2::from(offset.map(i32::from)))) << bit
    };
    let joins = without_loose_corners((0..).zip(COMPASS).map(bit).sum());
    tile(foliage * TILES_PER_FOLIAGE + u32::from(PLACES[usize::from(joins)]))
}

/// A bit for each neighbour, clockwise from the east. One at a corner matters only between two
/// at the sides.
const fn without_loose_corners(neighbours: u8) -> u8 {
    const SIDES: u8 = 0b0101_0101;
    neighbours & (SIDES | neighbours.rotate_left(1) & neighbours.rotate_right(1))
}

/// The sheet has the joins that can occur, in the order of their bits.
const PLACES: [u8; 256] = {
    let (mut places, mut place, mut joins) = ([0; 256], 0, 0);
    while joins < places.len() {
        places[joins] = place;
        place += (without_loose_corners(joins as u8) == joins as u8) as u8;
        joins += 1;
    }
    places
};
