//! The swarm's rules for one boo at a time, without branches on its data.
//!
//! Read this file to learn the rules. In a tick some boos `steer`, all fly on (see `record.rs`),
//! and then each may `meet` the beam and the prey. This code runs the last few boos that do not
//! fill a block, and it is the reference that `vector.rs` must match bit for bit.

use std::hint::select_unpredictable as select;

use glam::Vec2;

use super::{
    Verdict, age,
    crowd::Crowd,
    mood::*,
    orders::{LEAST_DISTANCE_PX, MIXER, Orders},
    record::Record,
};

/// Rewrites a block's records as of `tick`.
pub fn catch_up(boos: &mut [Record], written_at: &mut u32, tick: u32, field: Vec2) {
    let age = age(std::mem::replace(written_at, tick), tick);
    for boo in boos {
        (boo.start, boo.mood) = (boo.position(age, field), boo.mood_after(age));
    }
}

/// Picks a new heading for each boo, which has caught up, and counts it into `census`.
pub fn steer(boos: &mut [Record], orders: &Orders, crowd: &Crowd, census: &mut [u32]) {
    let (last_cell, columns) = (crowd.last_cell(), crowd.size()[0]);
    let cell_index = |in_cells: Vec2| {
        let cell = clamp(in_cells, last_cell).as_ivec2();
        cell.y as usize * columns + cell.x as usize
    };
    for boo in boos {
        let (pos, persona) = (boo.start, boo.mood >> PERSONA_SHIFT);

        let in_cells = pos * (1.0 / crowd.cell_px());
        census[cell_index(in_cells)] += 1;
        let noise = (persona ^ orders.wander_salt).wrapping_mul(orders.wander_mixer);
        let wander = Vec2::new((noise >> 24) as f32, ((noise << 8) >> 24) as f32) * (1.0 / 256.0);
        let push = unpack_heading(crowd.pushes()[cell_index(in_cells + wander)]);

        // An ambusher aims ahead of the prey, by less and less as it closes in.
        let gap = (orders.prey - pos).abs();
        let cunning = max(persona as f32 - orders.first_ambusher, 0.0) * orders.lead_per_persona;
        let lead = min(max(gap.x, gap.y), orders.ambush_lead_px) * cunning;
        let to_goal = clamp(orders.prey + orders.prey_stride * lead, orders.field) - pos;

        let wish = to_goal * (orders.pull_speed / max(to_goal.length(), LEAST_DISTANCE_PX)) + push;
        let wish = wish * (orders.top_speed / max(wish.length(), orders.top_speed));
        let heading = unpack_heading(boo.heading);
        let heading = pack_heading(heading + (wish - heading) * orders.agility);
        boo.heading = select(boo.mood & HOLD == 0, heading, 0);
    }
}

/// A bit for each of at most 64 records with a hold.
pub fn held(boos: &[Record]) -> u64 {
    let bits = boos.iter().rev().map(|boo| u64::from(boo.mood & HOLD != 0));
    bits.fold(0, |word, bit| word << 1 | bit)
}

/// Tests at most 64 boos against the lights and the prey. Their `ages` are at the end of the tick.
pub fn meet(boos: &mut [Record], ages: &[i32], orders: &Orders) -> Verdict {
    let mut verdict = Verdict::default();
    for (index, (boo, &age)) in boos.iter_mut().zip(ages).enumerate() {
        let Vec2 { x, y } = boo.position(age, orders.field);
        let mut mood = boo.mood_after(age - 1);

        // A boo that was banished and is still here comes back somewhere else.
        let returns = mood & EXPOSURE > orders.exposure_limit;
        let noise = (x.to_bits().wrapping_mul(MIXER)
            ^ y.to_bits()
            ^ mood.cast_unsigned()
            ^ orders.return_salt)
            .wrapping_mul(MIXER);
        let noise = (noise ^ (noise >> 15)).wrapping_mul(MIXER);
        let elsewhere =
            Vec2::new(((noise >> 4) & 0x3fff) as f32, (noise >> 18) as f32) * orders.return_grain;
        let pos = select(returns, elsewhere, Vec2::new(x, y));
        mood = select(
            returns,
            (mood & PERSONA) | orders.mood_on_return,
            boo.mood_after(age),
        );
        verdict.returned |= u64::from(returns) << index;

        if orders.has_light() {
            let mut lit = false;
            for [a, b, c] in &orders.beams {
                lit |= a.has_inside(pos) & b.has_inside(pos) & c.has_inside(pos);
            }
            let mut burnt = false;
            if let Some(ring) = &orders.ring {
                let distance = pos.distance_squared(ring.centre);
                let in_ring = (distance >= ring.inner_squared) & (distance <= ring.outer_squared);
                lit |= in_ring;
                burnt = in_ring & (((mood >> PERSONA_SHIFT) ^ ring.salt) < ring.personas_burnt);
            }
            verdict.startled |= u64::from(lit & (boo.heading != 0)) << index;
            let stunned = (mood & !(HOLD | APPEARING)) | (mood & HOLD).max(orders.hold_when_lit);
            mood = select(lit, stunned.wrapping_add(orders.exposure_step), mood);
            mood = select(burnt, mood | EXPOSURE, mood);
            verdict.banished |= u64::from(mood & EXPOSURE > orders.exposure_limit) << index;
        }

        let gap = (pos - orders.prey).abs();
        let touches = (gap.x <= orders.catch_reach.x)
            & (gap.y <= orders.catch_reach.y)
            & (mood & orders.harmless_bits == 0);
        verdict.touching |= u64::from(touches) << index;

        let is_held = mood & HOLD != 0;
        verdict.held |= u64::from(is_held) << index;
        boo.start.x = select(is_held, pos.x, boo.start.x);
        boo.start.y = select(is_held, pos.y, boo.start.y);
        boo.heading = select(is_held, 0, boo.heading);
        boo.mood = select(is_held, mood.wrapping_add(age), boo.mood);
    }
    verdict
}

// Each of these is one instruction; `f32::min` and `f32::max` spend more on NaN, which no boo has.
#[inline(always)]
fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn clamp(pos: Vec2, limit: Vec2) -> Vec2 {
    Vec2::new(min(max(pos.x, 0.0), limit.x), min(max(pos.y, 0.0), limit.y))
}
