//! The nearest boos, as the bot imagines them: a hunter comes straight at Mario, and a marcher
//! keeps its heading. Nearly all of the bot's time goes here, so it works in vectors.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::Vec2;

use super::sight::Sight;
use crate::sim::{per_tick, swarm::SwarmRules, ticks};

/// A whole number of vectors, and so is half of it.
pub const MOST_WATCHED: usize = 96;
/// A boo nearer than this to catching is a worry, and more so the nearer.
const WORRY_PX: f32 = 46.0;
const CLOSE_CALL_PX: f32 = 26.0;
const COST_OF_WORRY: f32 = 6.0;
const COST_OF_BEING_CAUGHT: f32 = 120.0;

type PerBoo = [f32; MOST_WATCHED];

#[derive(Clone, Copy)]
pub struct Watched {
    count: usize,
    x: PerBoo,
    y: PerBoo,
    /// A marcher's velocity. Both are zero for a hunter.
    march_x: PerBoo,
    march_y: PerBoo,
    /// Ticks for which each boo will stay still.
    hold: PerBoo,
    /// Ticks of light that each can take. At zero or less it is gone.
    stamina: PerBoo,
}

/// Mario and his beam during one step.
pub struct Stance {
    pub pos: Vec2,
    pub facing: Vec2,
    /// Zero while the light is off.
    pub depth_px: f32,
    /// The beam's half width per px of depth.
    pub slope: f32,
    /// How much wider a berth than usual it gives the boos.
    pub berth_px: f32,
}

#[derive(Default)]
pub struct Outlook {
    pub worry: f32,
    /// How many the beam has banished, or stunned if that is all that it can do.
    pub stopped: u32,
    pub is_close_call: bool,
}

impl Watched {
    pub fn nearest(count: usize, sight: &Sight, mario: Vec2, rules: &SwarmRules) -> Self {
        let none = [0.0; MOST_WATCHED];
        let mut watched = Self {
            count,
            x: none,
            y: none,
            march_x: none,
            march_y: none,
            hold: none,
            stamina: none,
        };
        let mut distances = [f32::INFINITY; MOST_WATCHED];
        let mut furthest = 0;
        for boo in &sight.0 {
            let distance = boo.pos.distance_squared(mario);
            if distance < distances[furthest] {
                distances[furthest] = distance;
                (watched.x[furthest], watched.y[furthest]) = boo.pos.into();
                (watched.march_x[furthest], watched.march_y[furthest]) =
                    boo.march.unwrap_or_default().into();
                watched.hold[furthest] = boo.hold as f32;
                watched.stamina[furthest] = rules.ticks_to_banish() as f32;
                let slots = (0..count).max_by_key(|&slot| distances[slot].to_bits());
                furthest = slots.unwrap_or(0);
            }
        }
        watched
    }

    /// Says how many there were.
    pub fn banish_within(&mut self, centre: Vec2, radius_px: f32) -> u32 {
        let mut count = 0;
        for index in 0..self.count {
            let away = Vec2::new(self.x[index], self.y[index]) - centre;
            if away.length_squared() < radius_px * radius_px && self.stamina[index] > 0.0 {
                self.stamina[index] = 0.0;
                count += 1;
            }
        }
        count
    }

    /// Moves and lights them for `span` ticks.
    pub fn advance(&mut self, mario: &Stance, span: f32, rules: &SwarmRules) -> Outlook {
        dispatch!(Level::new(), simd => self.advance_in(simd, mario, span, rules))
    }

    #[inline(always)]
    fn advance_in<S: Simd>(
        &mut self,
        simd: S,
        mario: &Stance,
        span: f32,
        rules: &SwarmRules,
    ) -> Outlook {
        let Stance {
            pos,
            facing,
            depth_px,
            slope,
            berth_px,
        } = *mario;
        let all = |value: f32| S::f32s::splat(simd, value);
        let burn = all(if rules.light_banishes { span } else { 0.0 });
        let step = per_tick(rules.speed_px_per_s) * span;
        let (stun, fresh) = (ticks(rules.stun_s) as f32, rules.ticks_to_banish() as f32);
        let reach = Vec2::new(rules.catch_across_px, rules.catch_up_down_px).length();
        let stunned_catch = S::mask32s::splat(simd, rules.stunned_can_catch);
        let (zero, one) = (all(0.0), all(1.0));

        let (mut outlook, mut worries) = (Outlook::default(), [0.0; MOST_WATCHED]);
        for start in (0..self.count).step_by(S::f32s::LEN) {
            let lanes = start..start + S::f32s::LEN;
            let stamina = S::f32s::from_slice(simd, &self.stamina[lanes.clone()]);
            let was_there = stamina.simd_gt(0.0);
            if !was_there.any_true() {
                continue;
            }
            let x = S::f32s::from_slice(simd, &self.x[lanes.clone()]) - pos.x;
            let y = S::f32s::from_slice(simd, &self.y[lanes.clone()]) - pos.y;
            let (along, across) = (x * facing.x + y * facing.y, x * facing.y - y * facing.x);
            let lit = along.simd_lt(depth_px) & across.abs().simd_lt(along * slope);

            let old_hold = S::f32s::from_slice(simd, &self.hold[lanes.clone()]);
            let hold = lit.select(all(stun + 1.0), old_hold - span);
            let stamina = stamina - lit.select(burn, zero);
            let (is_there, moves) = (stamina.simd_gt(0.0), hold.simd_le(0.0));
            hold.store_slice(&mut self.hold[lanes.clone()]);
            ((is_there & moves).select(all(fresh), stamina))
                .store_slice(&mut self.stamina[lanes.clone()]);

            // The light ends a march.
            let march_x = lit.select(
                zero,
                S::f32s::from_slice(simd, &self.march_x[lanes.clone()]),
            );
            let march_y = lit.select(
                zero,
                S::f32s::from_slice(simd, &self.march_y[lanes.clone()]),
            );
            march_x.store_slice(&mut self.march_x[lanes.clone()]);
            march_y.store_slice(&mut self.march_y[lanes.clone()]);
            let hunts = moves & march_x.simd_eq(0.0) & march_y.simd_eq(0.0);
            let marched = moves.select(all(span), zero);
            let (x, y) = (x + march_x * marched, y + march_y * marched);
            let before = (x * x + y * y).sqrt().max(1.0);
            let distance = hunts.select((before - step).max(1.0), before);
            (x * (distance / before) + pos.x).store_slice(&mut self.x[lanes.clone()]);
            (y * (distance / before) + pos.y).store_slice(&mut self.y[lanes.clone()]);

            let is_threat = is_there & (moves | stunned_catch);
            let closeness = (one - (distance - reach) / (WORRY_PX + 2.5 * berth_px)).max(0.0);
            let fear = distance
                .simd_lt(reach + 3.0 + berth_px)
                .select(all(COST_OF_BEING_CAUGHT), zero);
            let worry = closeness * COST_OF_WORRY * closeness + fear;
            is_threat
                .select(worry, zero)
                .store_slice(&mut worries[lanes.clone()]);
            for worry in &worries[lanes] {
                outlook.worry += worry;
            }
            outlook.is_close_call |=
                (is_threat & distance.simd_lt(reach + CLOSE_CALL_PX)).any_true();
            let is_stopped = match rules.light_banishes {
                true => !is_there,
                false => lit & old_hold.simd_le(0.0),
            };
            outlook.stopped += (was_there & is_stopped).to_bitmask().count_ones();
        }
        outlook
    }
}
