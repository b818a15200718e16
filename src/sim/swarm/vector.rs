//! `scalar.rs` again, for a block of boos in whatever vectors the processor has.
//!
//! Every operation stands in the same order as there, and each is one that IEEE 754 defines
//! exactly. Vector `min` and `max` differ between processors only for NaN and for -0 against +0,
//! and neither can arise here.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use glam::Vec2;

use super::{
    BLOCK, Verdict,
    crowd::Crowd,
    mood::*,
    orders::{LEAST_DISTANCE_PX, MIXER, Orders},
    record::Block,
};
use crate::sim::beam::Edge;

/// A block as a structure of arrays, which is what vectors work on. Their known length lets the
/// compiler drop every bounds check.
#[repr(align(64))]
pub struct Columns {
    pub x: [f32; BLOCK],
    pub y: [f32; BLOCK],
    pub heading: [i32; BLOCK],
    pub mood: [i32; BLOCK],
}

impl Columns {
    #[inline(always)]
    pub(super) fn unpack<S: Simd>(simd: S, block: &Block) -> Self {
        let mut boos = Self {
            x: [0.0; _],
            y: [0.0; _],
            heading: [0; _],
            mood: [0; _],
        };
        for lanes in vectors::<S>() {
            let Lanes {
                x,
                y,
                heading,
                mood,
            } = Lanes::unpack(simd, block, lanes.clone());
            x.store_slice(&mut boos.x[lanes.clone()]);
            y.store_slice(&mut boos.y[lanes.clone()]);
            heading.store_slice(&mut boos.heading[lanes.clone()]);
            mood.store_slice(&mut boos.mood[lanes]);
        }
        boos
    }

    #[inline(always)]
    pub(super) fn pack<S: Simd>(&self, simd: S, block: &mut Block) {
        for lanes in vectors::<S>() {
            let load = |column: &[i32]| S::i32s::from_slice(simd, &column[lanes.clone()]);
            let even = load(cast_slice(&self.x)).interleave(load(&self.heading));
            let odd = load(cast_slice(&self.y)).interleave(load(&self.mood));
            let (first, second) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
            let words: &mut [i32] = cast_slice_mut(&mut block.0[lanes]);
            let quarters = words.chunks_exact_mut(S::i32s::LEN);
            for (quarter, words) in [first.0, first.1, second.0, second.1].iter().zip(quarters) {
                quarter.store_slice(words);
            }
        }
    }
}

/// As many boos as fit in a vector.
pub struct Lanes<S: Simd> {
    pub x: S::f32s,
    pub y: S::f32s,
    pub heading: S::i32s,
    pub mood: S::i32s,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub(super) fn unpack(simd: S, block: &Block, lanes: Range<usize>) -> Self {
        let words: &[i32] = cast_slice(&block.0[lanes]);
        let quarter =
            |nth: usize| S::i32s::from_slice(simd, &words[nth * S::i32s::LEN..][..S::i32s::LEN]);
        let (first, second) = (
            quarter(0).deinterleave(quarter(1)),
            quarter(2).deinterleave(quarter(3)),
        );
        let (x, heading) = first.0.deinterleave(second.0);
        let (y, mood) = first.1.deinterleave(second.1);
        let (x, y) = (x.bitcast(), y.bitcast());
        Self {
            x,
            y,
            heading,
            mood,
        }
    }

    #[inline(always)]
    pub(super) fn after(self, age: S::i32s, field: Vec2) -> Self {
        let (x, y) = moved::<S>(self.x, self.y, self.heading, age, field);
        let mood = mood_after::<S>(self.mood, age);
        Self { x, y, mood, ..self }
    }
}

/// The index ranges of a block's vectors.
#[inline(always)]
pub fn vectors<S: Simd>() -> impl Iterator<Item = Range<usize>> {
    (0..BLOCK / S::f32s::LEN).map(|index| index * S::f32s::LEN..(index + 1) * S::f32s::LEN)
}

#[inline(always)]
pub fn catch_up<S: Simd>(simd: S, boos: &mut Columns, age: i32, field: Vec2) {
    let age = S::i32s::splat(simd, age);
    for lanes in vectors::<S>() {
        let (x, y) = position(simd, boos, lanes.clone(), age, field);
        x.store_slice(&mut boos.x[lanes.clone()]);
        y.store_slice(&mut boos.y[lanes.clone()]);
        let mood = &mut boos.mood[lanes];
        mood_after::<S>(S::i32s::from_slice(simd, mood), age).store_slice(mood);
    }
}

#[inline(always)]
pub fn steer<S: Simd>(
    simd: S,
    boos: &mut Columns,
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
    boos: &Columns,
    orders: &Orders,
    crowd: &Crowd,
    census: &mut [u32],
) -> [i32; BLOCK] {
    let cells_per_px = 1.0 / crowd.cell_px();
    let (mut own_cells, mut read_cells) = ([0; BLOCK], [0; BLOCK]);
    for lanes in vectors::<S>() {
        let x = S::f32s::from_slice(simd, &boos.x[lanes.clone()]) * cells_per_px;
        let y = S::f32s::from_slice(simd, &boos.y[lanes.clone()]) * cells_per_px;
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

#[inline(always)]
pub fn held<S: Simd>(simd: S, boos: &Columns) -> u64 {
    let mut word = 0;
    for lanes in vectors::<S>() {
        let mood = S::i32s::from_slice(simd, &boos.mood[lanes.clone()]);
        word |= (mood & HOLD).simd_ne(0).to_bitmask() << lanes.start;
    }
    word
}

#[inline(always)]
pub fn meet<S: Simd>(simd: S, boos: &mut Columns, ages: &[i32], orders: &Orders) -> Verdict {
    let (mut banished, mut startled, mut returned, mut held) = (0, 0, 0, 0);
    let mut touching = 0;
    for lanes in vectors::<S>() {
        let age = S::i32s::from_slice(simd, &ages[lanes.clone()]);
        let (x, y) = position(simd, boos, lanes.clone(), age, orders.field);
        let stored_mood = S::i32s::from_slice(simd, &boos.mood[lanes.clone()]);
        let mut mood = mood_after::<S>(stored_mood, age - 1);
        let heading = S::i32s::from_slice(simd, &boos.heading[lanes.clone()]);

        let returns = (mood & EXPOSURE).simd_gt(orders.exposure_limit);
        let (x, y) = match returns.to_bitmask() {
            0 => (x, y),
            _ => {
                let (new_x, new_y) = place_of_return::<S>(x, y, mood, orders);
                (returns.select(new_x, x), returns.select(new_y, y))
            }
        };
        mood = returns.select(
            (mood & PERSONA) | orders.mood_on_return,
            mood_after::<S>(stored_mood, age),
        );
        returned |= returns.to_bitmask() << lanes.start;

        if orders.has_light() {
            let mut lit = S::mask32s::splat(simd, false);
            for [a, b, c] in &orders.beams {
                lit |= inside::<S>(a, x, y) & inside::<S>(b, x, y) & inside::<S>(c, x, y);
            }
            let mut burnt = S::mask32s::splat(simd, false);
            if let Some(ring) = &orders.ring {
                let (across, down) = (x - ring.centre.x, y - ring.centre.y);
                let distance = across * across + down * down;
                let in_ring =
                    distance.simd_ge(ring.inner_squared) & distance.simd_le(ring.outer_squared);
                lit |= in_ring;
                burnt =
                    in_ring & ((mood >> PERSONA_SHIFT) ^ ring.salt).simd_lt(ring.personas_burnt);
            }
            startled |= (lit & heading.simd_ne(0)).to_bitmask() << lanes.start;
            let stunned = (mood & !(HOLD | APPEARING)) | (mood & HOLD).max(orders.hold_when_lit);
            mood = lit.select(stunned + orders.exposure_step, mood);
            mood = burnt.select(mood | EXPOSURE, mood);
            let finished = (mood & EXPOSURE).simd_gt(orders.exposure_limit);
            banished |= finished.to_bitmask() << lanes.start;
        }

        let touches = (x - orders.prey.x).abs().simd_le(orders.catch_reach.x)
            & (y - orders.prey.y).abs().simd_le(orders.catch_reach.y)
            & (mood & orders.harmless_bits).simd_eq(0);
        touching |= touches.to_bitmask() << lanes.start;

        let is_held = (mood & HOLD).simd_ne(0);
        held |= is_held.to_bitmask() << lanes.start;
        for (now, column) in [(x, &mut boos.x), (y, &mut boos.y)] {
            let start = &mut column[lanes.clone()];
            is_held
                .select(now, S::f32s::from_slice(simd, start))
                .store_slice(start);
        }
        (heading & !is_held.to_vector()).store_slice(&mut boos.heading[lanes.clone()]);
        is_held
            .select(mood + age, stored_mood)
            .store_slice(&mut boos.mood[lanes]);
    }
    Verdict {
        banished,
        startled,
        returned,
        held,
        touching,
    }
}

#[inline(always)]
fn place_of_return<S: Simd>(
    x: S::f32s,
    y: S::f32s,
    mood: S::i32s,
    orders: &Orders,
) -> (S::f32s, S::f32s) {
    let noise =
        ((x.to_bits() * MIXER) ^ y.to_bits() ^ mood.cast_unsigned() ^ orders.return_salt) * MIXER;
    let noise = ((noise ^ (noise >> 15)) * MIXER).cast_signed();
    (
        ((noise >> 4) & 0x3fff).to_float::<S::f32s>() * orders.return_grain.x,
        ((noise >> 18) & 0x3fff).to_float::<S::f32s>() * orders.return_grain.y,
    )
}

#[inline(always)]
pub fn position<S: Simd>(
    simd: S,
    boos: &Columns,
    lanes: Range<usize>,
    age: S::i32s,
    field: Vec2,
) -> (S::f32s, S::f32s) {
    let x = S::f32s::from_slice(simd, &boos.x[lanes.clone()]);
    let y = S::f32s::from_slice(simd, &boos.y[lanes.clone()]);
    moved::<S>(
        x,
        y,
        S::i32s::from_slice(simd, &boos.heading[lanes]),
        age,
        field,
    )
}

#[inline(always)]
fn moved<S: Simd>(
    x: S::f32s,
    y: S::f32s,
    heading: S::i32s,
    age: S::i32s,
    field: Vec2,
) -> (S::f32s, S::f32s) {
    let (age, (step_x, step_y)) = (age.to_float::<S::f32s>(), steps::<S>(heading));
    (
        clamp::<S>(x + step_x * age, field.x),
        clamp::<S>(y + step_y * age, field.y),
    )
}

#[inline(always)]
fn mood_after<S: Simd>(mood: S::i32s, age: S::i32s) -> S::i32s {
    (mood & HOLD)
        .simd_gt(age)
        .select(mood - age, mood & PERSONA)
}

/// In px per tick. Scaling by a power of two is exact, so it can stand in for x's second shift.
#[inline(always)]
pub fn steps<S: Simd>(heading: S::i32s) -> (S::f32s, S::f32s) {
    (
        (heading << 16).to_float::<S::f32s>() * (PX_PER_UNIT / 65_536.0),
        (heading >> 16).to_float::<S::f32s>() * PX_PER_UNIT,
    )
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
