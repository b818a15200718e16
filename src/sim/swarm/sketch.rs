//! A rough map of a block, at two bytes a boo, which tells a tick whose records it need not read.
//!
//! It is drawn when the block steers, and shows each boo half way to its next steering. It may
//! name too many boos but never too few, so it changes no result and is no part of the state.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::{
    BLOCK,
    memory::prefetch,
    mood::EXPOSURE,
    orders::Orders,
    vector::{Columns, position, steps, vectors},
};

/// Speeds are in this many parts of a cell per tick.
const PARTS_PER_CELL: u32 = 256;

/// The cells are square, and a byte counts them along the field's longer side.
pub fn cells_per_px(field: Vec2) -> f32 {
    f32::from(u8::MAX) / field.max_element()
}

/// The orders' danger zone, in every lane.
pub struct Zone<S: Simd> {
    simd: S,
    min: [S::u8s; 2],
    max: [S::u8s; 2],
}

impl<S: Simd> Zone<S> {
    #[inline(always)]
    pub fn new(simd: S, orders: &Orders) -> Self {
        let [[left, top], [right, bottom]] = orders.danger_zone;
        Self {
            simd,
            min: [S::u8s::splat(simd, left), S::u8s::splat(simd, top)],
            max: [S::u8s::splat(simd, right), S::u8s::splat(simd, bottom)],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sketch {
    x: [u8; BLOCK],
    y: [u8; BLOCK],
    /// A bit for each boo that is read whatever its cell: it has been stopped or banished since.
    watched: u64,
    /// When the boos are in these cells.
    tick: u32,
    /// The most that any of them moves along an axis.
    speed: u32,
}

impl Sketch {
    /// For a block of which nothing is known.
    pub const BLANK: Self = Self {
        x: [0; _],
        y: [0; _],
        watched: u64::MAX,
        tick: 0,
        speed: 0,
    };

    /// `boos` have just steered.
    #[inline(always)]
    pub fn redraw<S: Simd>(&mut self, simd: S, boos: &Columns, orders: &Orders) {
        let half_way = orders.steers_every.div_ceil(2);
        let (mut columns, mut rows) = ([0; BLOCK], [0; BLOCK]);
        let (mut banished, mut speed) = (0, S::f32s::splat(simd, 0.0));
        for lanes in vectors::<S>() {
            let age = S::i32s::splat(simd, half_way as i32);
            let (x, y) = position(simd, boos, lanes.clone(), age, orders.field);
            let cell = |px: S::f32s| (px * orders.cells_per_px).to_int::<S::i32s>();
            cell(x).store_slice(&mut columns[lanes.clone()]);
            cell(y).store_slice(&mut rows[lanes.clone()]);

            let heading = S::i32s::from_slice(simd, &boos.heading[lanes.clone()]);
            let (step_x, step_y) = steps::<S>(heading);
            speed = speed.max(step_x.abs()).max(step_y.abs());
            let exposure = S::i32s::from_slice(simd, &boos.mood[lanes.clone()]) & EXPOSURE;
            banished |= exposure.simd_gt(orders.exposure_limit).to_bitmask() << lanes.start;
        }
        for lane in 0..BLOCK {
            (self.x[lane], self.y[lane]) = (columns[lane] as u8, rows[lane] as u8);
        }
        self.watched = banished;
        self.tick = orders.tick.wrapping_add(half_way);
        self.speed = (speed.reduce_max() * orders.cells_per_px * PARTS_PER_CELL as f32) as u32 + 1;
    }

    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S) {
        prefetch(simd, &self.x);
        prefetch(simd, &self.y);
        prefetch(simd, &self.watched);
    }

    pub fn watch(&mut self, lane: usize) {
        self.watched |= 1 << lane;
    }

    /// For a boo that will stand at `pos` until the block steers.
    pub fn place(&mut self, lane: usize, pos: Vec2, orders: &Orders) {
        let cell = pos * orders.cells_per_px;
        (self.x[lane], self.y[lane]) = (cell.x as u8, cell.y as u8);
        self.watched &= !(1 << lane);
    }

    /// A bit for each boo that `meet` could change or count at `tick`.
    #[inline(always)]
    pub fn may_meet<S: Simd>(&self, zone: &Zone<S>, tick: u32) -> u64 {
        let strayed = self.speed * tick.wrapping_sub(self.tick).cast_signed().unsigned_abs();
        let cells_off = (strayed / PARTS_PER_CELL + 1).min(u8::MAX.into()) as u8;
        let mut near = 0;
        for first in (0..BLOCK).step_by(S::u8s::LEN) {
            let outside = |cells: &[u8; BLOCK], axis: usize| {
                let cells = S::u8s::from_slice(zone.simd, &cells[first..first + S::u8s::LEN]);
                zone.min[axis].saturating_sub(cells) | cells.saturating_sub(zone.max[axis])
            };
            let distance = outside(&self.x, 0).max(outside(&self.y, 1));
            near |= distance.simd_le(cells_off).to_bitmask() << first;
        }
        near | self.watched
    }
}
