//! `scalar.rs` again, for a block of boos in whatever vectors the processor has.
//!
//! Every operation stands in the same order as there, and each is one that IEEE 754 defines
//! exactly. Vector `min` and `max` differ between processors only for NaN and for -0 against +0,
//! and neither can arise here.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    BLOCK, Contact, Verdict,
    crowd::{CELL_PX, Crowd},
    mood::*,
    orders::{LEAST_DISTANCE_PX, MIXER, Orders},
};
use crate::sim::beam::Edge;

/// Arrays of a known length, which lets the compiler drop every bounds check.
pub struct Block<'a> {
    pub x: &'a mut [f32; BLOCK],
    pub y: &'a mut [f32; BLOCK],
    pub heading: &'a mut [i32; BLOCK],
    pub mood: &'a mut [i32; BLOCK],
}

/// The index ranges of a block's vectors.
#[inline(always)]
pub fn vectors<S: Simd>() -> impl Iterator<Item = Range<usize>> {
    (0..BLOCK / S::f32s::LEN).map(|index| index * S::f32s::LEN..(index + 1) * S::f32s::LEN)
}

#[inline(always)]
pub fn steer<S: Simd>(
    simd: S,
    boos: &mut Block,
    orders: &Orders,
    crowd: &Crowd,
    census: &mut [u32],
) {
    let pushes = visit_crowd(simd, boos, orders, crowd, census);
    // Two loops, each with one square root, overlap better in the processor than one with both.
    let (mut wishes_x, mut wishes_y) = ([0.0; BLOCK], [0.0; BLOCK]);
    for lanes in vectors::<S>() {
        let x = S::f32s::from_slice(simd, &boos.x[lanes.clone()]);
        let y = S::f32s::from_slice(simd, &boos.y[lanes.clone()]);
        let persona = S::i32s::from_slice(simd, &boos.mood[lanes.clone()]) >> PERSONA_SHIFT;
        let (push_x, push_y) = unpack::<S>(S::i32s::from_slice(simd, &pushes[lanes.clone()]));

        let gap = (x - orders.prey.x).abs().max((y - orders.prey.y).abs());
        let rank = persona.to_float::<S::f32s>() - orders.first_ambusher;
        let lead = gap.min(orders.ambush_lead_px) * (rank.max(0.0) * orders.lead_per_persona);
        let to_x = clamp::<S>(lead * orders.prey_stride.x + orders.prey.x, orders.field.x) - x;
        let to_y = clamp::<S>(lead * orders.prey_stride.y + orders.prey.y, orders.field.y) - y;

        let distance = (to_x * to_x + to_y * to_y).sqrt().max(LEAST_DISTANCE_PX);
        let pull = S::f32s::splat(simd, orders.pull_speed) / distance;
        (to_x * pull + push_x).store_slice(&mut wishes_x[lanes.clone()]);
        (to_y * pull + push_y).store_slice(&mut wishes_y[lanes]);
    }
    for lanes in vectors::<S>() {
        let wish_x = S::f32s::from_slice(simd, &wishes_x[lanes.clone()]);
        let wish_y = S::f32s::from_slice(simd, &wishes_y[lanes.clone()]);
        let speed = (wish_x * wish_x + wish_y * wish_y).sqrt();
        let brake = S::f32s::splat(simd, orders.top_speed) / speed.max(orders.top_speed);

        let (old_x, old_y) = unpack::<S>(S::i32s::from_slice(simd, &boos.heading[lanes.clone()]));
        let new_x: S::i32s = (old_x + (wish_x * brake - old_x) * orders.agility).to_int();
        let new_y: S::i32s = (old_y + (wish_y * brake - old_y) * orders.agility).to_int();
        let is_free = (S::i32s::from_slice(simd, &boos.mood[lanes.clone()]) & HOLD).simd_eq(0);
        (((new_x & 0xffff) | (new_y << 16)) & is_free.to_vector())
            .store_slice(&mut boos.heading[lanes]);
    }
}

/// Counts the block into `census` and fetches each boo's push. The cells are found in vectors;
/// only the memory accesses go one by one.
#[inline(always)]
fn visit_crowd<S: Simd>(
    simd: S,
    boos: &Block,
    orders: &Orders,
    crowd: &Crowd,
    census: &mut [u32],
) -> [i32; BLOCK] {
    let (mut own_cells, mut read_cells) = ([0; BLOCK], [0; BLOCK]);
    for lanes in vectors::<S>() {
        let x = S::f32s::from_slice(simd, &boos.x[lanes.clone()]) * (1.0 / CELL_PX);
        let y = S::f32s::from_slice(simd, &boos.y[lanes.clone()]) * (1.0 / CELL_PX);
        let persona = S::i32s::from_slice(simd, &boos.mood[lanes.clone()]) >> PERSONA_SHIFT;
        let noise = (persona ^ orders.wander_salt) * orders.wander_mixer;
        let wander_x = (noise >> 24).to_float::<S::f32s>() * (1.0 / 256.0);
        let wander_y = ((noise << 8) >> 24).to_float::<S::f32s>() * (1.0 / 256.0);
        cell_index::<S>(x, y, crowd).store_slice(&mut own_cells[lanes.clone()]);
        cell_index::<S>(x + wander_x, y + wander_y, crowd).store_slice(&mut read_cells[lanes]);
    }
    let (mut pushes, push_of_cell) = ([0; BLOCK], crowd.pushes());
    for index in 0..BLOCK {
        census[own_cells[index] as u32 as usize] += 1;
        pushes[index] = push_of_cell[read_cells[index] as u32 as usize];
    }
    pushes
}

/// Also returns a bit for each boo that `meet` could change or count: those that stand still, as
/// every held boo does, and those in the danger zone.
#[inline(always)]
pub fn drift<S: Simd>(simd: S, boos: &mut Block, orders: &Orders) -> u64 {
    let ([min, max], mut may_meet) = (orders.danger_zone, 0);
    for lanes in vectors::<S>() {
        let heading = S::i32s::from_slice(simd, &boos.heading[lanes.clone()]);
        // Scaling by a power of two is exact, so it can stand in for x's second shift.
        let step_x = (heading << 16).to_float::<S::f32s>() * (PX_PER_UNIT / 65_536.0);
        let step_y = (heading >> 16).to_float::<S::f32s>() * PX_PER_UNIT;
        let x = clamp::<S>(
            S::f32s::from_slice(simd, &boos.x[lanes.clone()]) + step_x,
            orders.field.x,
        );
        let y = clamp::<S>(
            S::f32s::from_slice(simd, &boos.y[lanes.clone()]) + step_y,
            orders.field.y,
        );
        x.store_slice(&mut boos.x[lanes.clone()]);
        y.store_slice(&mut boos.y[lanes.clone()]);

        let is_in_zone = x.simd_ge(min.x) & x.simd_le(max.x) & y.simd_ge(min.y) & y.simd_le(max.y);
        may_meet |= (is_in_zone | heading.simd_eq(0)).to_bitmask() << lanes.start;
    }
    may_meet
}

#[inline(always)]
pub fn meet<S: Simd>(simd: S, boos: &mut Block, orders: &Orders) -> Verdict {
    let mut banished = 0;
    let mut caught = S::mask32s::splat(simd, false);
    let mut startled = caught;
    for lanes in vectors::<S>() {
        let x = S::f32s::from_slice(simd, &boos.x[lanes.clone()]);
        let y = S::f32s::from_slice(simd, &boos.y[lanes.clone()]);
        let mut mood = S::i32s::from_slice(simd, &boos.mood[lanes.clone()]);
        let mut heading = S::i32s::from_slice(simd, &boos.heading[lanes.clone()]);

        let returns = (mood & EXPOSURE).simd_gt(orders.exposure_limit);
        let noise =
            ((x.to_bits() * MIXER) ^ y.to_bits() ^ mood.cast_unsigned() ^ orders.return_salt)
                * MIXER;
        let noise = ((noise ^ (noise >> 15)) * MIXER).cast_signed();
        let x = returns.select(
            ((noise >> 4) & 0x3fff).to_float::<S::f32s>() * orders.return_grain.x,
            x,
        );
        let y = returns.select(
            ((noise >> 18) & 0x3fff).to_float::<S::f32s>() * orders.return_grain.y,
            y,
        );
        let is_held = (mood & HOLD).simd_gt(1);
        mood = is_held.select(mood - 1, mood & PERSONA);
        mood = returns.select((mood & PERSONA) | orders.mood_on_return, mood);

        if let Some([a, b, c]) = &orders.beam {
            let lit = inside::<S>(a, x, y) & inside::<S>(b, x, y) & inside::<S>(c, x, y);
            startled |= lit & heading.simd_ne(0);
            heading &= !lit.to_vector();
            let stunned = (mood & !(HOLD | APPEARING)) | (mood & HOLD).max(orders.hold_when_lit);
            mood = lit.select(stunned + orders.exposure_step, mood);
            let finished = (mood & EXPOSURE).simd_gt(orders.exposure_limit);
            banished |= finished.to_bitmask() << lanes.start;
        }

        caught |= (x - orders.prey.x).abs().simd_le(orders.catch_reach.x)
            & (y - orders.prey.y).abs().simd_le(orders.catch_reach.y)
            & (mood & orders.harmless_bits).simd_eq(0);
        x.store_slice(&mut boos.x[lanes.clone()]);
        y.store_slice(&mut boos.y[lanes.clone()]);
        heading.store_slice(&mut boos.heading[lanes.clone()]);
        mood.store_slice(&mut boos.mood[lanes]);
    }
    Verdict {
        banished,
        contact: Contact {
            caught: caught.any_true(),
            startled: startled.any_true(),
        },
    }
}

#[inline(always)]
fn inside<S: Simd>(edge: &Edge, x: S::f32s, y: S::f32s) -> S::mask32s {
    ((y - edge.from.y) * edge.along.x).simd_ge((x - edge.from.x) * edge.along.y)
}

#[inline(always)]
fn unpack<S: Simd>(heading: S::i32s) -> (S::f32s, S::f32s) {
    (
        ((heading << 16) >> 16).to_float(),
        (heading >> 16).to_float(),
    )
}

#[inline(always)]
fn clamp<S: Simd>(value: S::f32s, limit: f32) -> S::f32s {
    value.max(0.0).min(limit)
}

#[inline(always)]
fn cell_index<S: Simd>(column: S::f32s, row: S::f32s, crowd: &Crowd) -> S::i32s {
    let column: S::i32s = clamp::<S>(column, crowd.last_cell().x).to_int();
    let row: S::i32s = clamp::<S>(row, crowd.last_cell().y).to_int();
    row * crowd.size()[0] as i32 + column
}
