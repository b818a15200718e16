//! A rough map of a block, at two bytes a boo, which tells a tick whose records it need not read.
//!
//! It is drawn when the block steers, and shows each boo half way to its next steering. It may
//! name too many boos but never too few, so it changes no result and is no part of the state.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec4, vec4};

use super::{
    BLOCK, MOST_BEAMS, Record, age,
    memory::prefetch,
    mood::{EXPOSURE, PX_PER_UNIT, unpack_heading},
    orders::Orders,
    vector::{Columns, position, steps, vectors},
};

/// Speeds are in this many parts of a cell per tick.
const PARTS_PER_CELL: u32 = 256;
const HALF_CELLS: u8 = u8::MAX / 2;

/// The cells are square, and a byte counts them along the field's longer side.
pub fn cells_per_px(field: Vec2) -> f32 {
    f32::from(u8::MAX) / field.max_element()
}

#[inline(always)]
fn parts_per_tick(px_per_tick: f32, cells_per_px: f32) -> u32 {
    (px_per_tick * cells_per_px * PARTS_PER_CELL as f32) as u32 + 1
}

/// A box of cells. A beam that points between the axes fills little of an upright one, so it gets
/// one that is turned by 45 degrees.
#[derive(Clone, Copy)]
pub struct Bounds {
    is_turned: bool,
    /// The least cell along each of its two axes, and then how many more it has along each.
    cells: [u8; 4],
}

impl Bounds {
    pub fn around(corners: impl Iterator<Item = Vec2>, cells_per_px: f32) -> Self {
        // A pixel is far more than rounding can add to a triangle. Halving drops up to a cell.
        let spare = vec4(0.0, 0.0, 1.0, 1.0) + cells_per_px;
        let (mut least, mut most) = (Vec4::MAX, Vec4::MIN);
        for corner in corners {
            let Vec2 { x, y } = corner * cells_per_px;
            let cell = vec4(x, y, (x + y) / 2.0, (x - y) / 2.0 + f32::from(HALF_CELLS));
            (least, most) = (least.min(cell - spare), most.max(cell + spare));
        }
        // With about what a boo may stray. A turned cell has twice the area.
        let size = most - least + 4.0;
        let is_turned = 2.0 * size.z * size.w < size.x * size.y;
        let [least, most] = [least, most].map(|cells| cells.to_array().map(|cell| cell as u8));
        let (x, y) = if is_turned { (2, 3) } else { (0, 1) };
        let cells = [least[x], least[y], most[x] - least[x], most[y] - least[y]];
        Self { is_turned, cells }
    }
}

/// Where a boo may meet something, in cells and in every lane.
pub struct Zone<S: Simd> {
    simd: S,
    /// The upright ones, and the turned ones.
    boxes: [ArrayVec<[S::u8s; 4], MOST_BEAMS>; 2],
    /// The centre's column and row, and the inner and the outer radius.
    ring: Option<[S::u8s; 4]>,
}

impl<S: Simd> Zone<S> {
    #[inline(always)]
    pub fn new(simd: S, orders: &Orders) -> Self {
        /// More than whole cells and whole halves of them can be off by.
        const RING_MARGIN: f32 = 4.0;
        let mut zone = Self {
            simd,
            boxes: Default::default(),
            ring: None,
        };
        for bounds in &orders.danger_zones {
            zone.boxes[usize::from(bounds.is_turned)].push(splat(simd, bounds.cells));
        }
        if let Some(ring) = &orders.ring {
            let centre = ring.centre * orders.cells_per_px;
            let inner = ring.inner_squared.sqrt() * orders.cells_per_px - RING_MARGIN;
            let outer = ring.outer_squared.sqrt() * orders.cells_per_px + RING_MARGIN;
            zone.ring = Some(splat(
                simd,
                [centre.x, centre.y, inner, outer].map(|cells| cells as u8),
            ));
        }
        zone
    }

    /// Which of these cells may be in it, if each is off by up to `cells_off` along either axis.
    #[inline(always)]
    fn may_hold(&self, x: S::u8s, y: S::u8s, cells_off: u8) -> u64 {
        let mut nearest = S::u8s::splat(self.simd, u8::MAX);
        let turned = ((x >> 1) + (y >> 1), (x >> 1) + HALF_CELLS - (y >> 1));
        for (boxes, (x, y)) in self.boxes.iter().zip([(x, y), turned]) {
            let (x, y) = (x + cells_off, y + cells_off);
            for &[left, top, width, height] in boxes {
                // What is short of a box wraps around to far beyond it, so one test does both sides.
                let beyond = (x - left)
                    .saturating_sub(width)
                    .max((y - top).saturating_sub(height));
                nearest = nearest.min(beyond);
            }
        }
        if let Some([column, row, inner, outer]) = self.ring {
            let across = column.saturating_sub(x) | x.saturating_sub(column);
            let down = row.saturating_sub(y) | y.saturating_sub(row);
            // An octagon's distance is from 1 to 1.12 times the true one.
            let most = across.max(down).saturating_add(across.min(down) >> 1);
            let least = most - (most >> 3);
            nearest = nearest.min(inner.saturating_sub(most) | least.saturating_sub(outer));
        }
        nearest.simd_le(cells_off.saturating_mul(2)).to_bitmask()
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, [a, b, c, d]: [u8; 4]) -> [S::u8s; 4] {
    [
        S::u8s::splat(simd, a),
        S::u8s::splat(simd, b),
        S::u8s::splat(simd, c),
        S::u8s::splat(simd, d),
    ]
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
        self.speed = parts_per_tick(speed.reduce_max(), orders.cells_per_px);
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

    /// For a boo that takes another's place, in a block that is of the tick `written_at`.
    pub fn replace(&mut self, lane: usize, boo: &Record, written_at: u32, field: Vec2) {
        if self.watched == Self::BLANK.watched {
            return;
        }
        let cells_per_px = cells_per_px(field);
        let cell = boo.position(age(written_at, self.tick), field) * cells_per_px;
        (self.x[lane], self.y[lane]) = (cell.x as u8, cell.y as u8);
        self.watched &= !(1 << lane);
        let px_per_tick = unpack_heading(boo.heading).abs().max_element() * PX_PER_UNIT;
        self.speed = self.speed.max(parts_per_tick(px_per_tick, cells_per_px));
    }

    /// A bit for each boo that `meet` could change or count at `tick`.
    #[inline(always)]
    pub fn may_meet<S: Simd>(&self, zone: &Zone<S>, tick: u32) -> u64 {
        let strayed = self.speed * tick.wrapping_sub(self.tick).cast_signed().unsigned_abs();
        let cells_off = (strayed / PARTS_PER_CELL + 1).min(u8::MAX.into()) as u8;
        let mut near = 0;
        for first in (0..BLOCK).step_by(S::u8s::LEN) {
            let x = S::u8s::from_slice(zone.simd, &self.x[first..first + S::u8s::LEN]);
            let y = S::u8s::from_slice(zone.simd, &self.y[first..first + S::u8s::LEN]);
            near |= zone.may_hold(x, y, cells_off) << first;
        }
        near | self.watched
    }
}
