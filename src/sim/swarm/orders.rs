//! The swarm's rules, and what they come to in one tick.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Lights, MOST_BEAMS, Swarm,
    mood::{APPEARING, EXPOSURE, EXPOSURE_SHIFT, HOLD, LONGEST_HOLD, PERSONAS, PX_PER_UNIT},
    sketch::{Bounds, cells_per_px},
};
use crate::sim::{Beam, beam::Edge, per_tick, scramble, ticks};

/// `assets/rules/survival/normal.toml` explains each of these.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct SwarmRules {
    pub speed_px_per_s: f32,
    pub steers_every_ticks: u32,
    pub agility: f32,
    pub pull: f32,
    pub spread: f32,
    pub whirl: f32,
    pub ambush_share: f32,
    pub ambush_lead_px: f32,
    pub appear_s: f32,
    pub stun_s: f32,
    pub stunned_can_catch: bool,
    pub light_banishes: bool,
    pub banish_after_s: f32,
    pub catch_across_px: f32,
    pub catch_up_down_px: f32,
}

impl SwarmRules {
    /// The speed in a heading's units.
    pub(super) fn top_speed(&self) -> f32 {
        per_tick(self.speed_px_per_s) / PX_PER_UNIT
    }

    /// The hold that a beam puts on a boo.
    pub fn hold_when_lit(&self) -> u32 {
        ticks(self.stun_s).clamp(1, LONGEST_HOLD as u32)
    }

    pub fn ticks_to_banish(&self) -> u32 {
        ticks(self.banish_after_s).clamp(1, (EXPOSURE >> EXPOSURE_SHIFT) as u32)
    }
}

/// Whom the swarm hunts.
#[derive(Clone, Copy, Debug)]
pub struct Prey {
    pub pos: Vec2,
    /// Its movement as a share of its full speed.
    pub stride: Vec2,
    pub beam: Option<Beam>,
}

/// From this size on, boos lie a hundred deep and none can be followed by eye, so each steers half
/// as often.
const SEA_OF_BOOS: usize = 250_000;
/// A boo keeps one offset into the crowd grid for this long, so it wanders rather than shivers.
const WANDER_TICKS: u32 = 40;
/// Spreads neighbouring numbers over all 32 bits: 2^32 divided by the golden ratio.
pub const MIXER: u32 = 0x9e37_79b9;
/// Keeps a boo that stands on its goal from dividing by zero.
pub const LEAST_DISTANCE_PX: f32 = 1.0 / 1024.0;

/// Everything that is the same for every boo in a tick, worked out once.
#[derive(Clone)]
pub struct Orders {
    pub tick: u32,
    pub field: Vec2,
    pub prey: Vec2,
    pub prey_stride: Vec2,
    pub beams: ArrayVec<[Edge; 3], MOST_BEAMS>,
    pub ring: Option<RingOrders>,
    pub catch_reach: Vec2,
    /// Outside these, no boo is in a beam or catches.
    pub danger_zones: ArrayVec<Bounds, MOST_BEAMS>,
    pub cells_per_px: f32,
    /// A boo with any of these mood bits cannot catch.
    pub harmless_bits: i32,
    pub hold_when_lit: i32,
    pub exposure_step: i32,
    /// The most exposure, in place in the mood word, that a boo outlasts.
    pub exposure_limit: i32,
    pub return_salt: u32,
    /// A boo returns to one of 2^14 places along each axis, this far apart.
    pub return_grain: Vec2,
    pub mood_on_return: i32,
    pub top_speed: f32,
    pub pull_speed: f32,
    pub agility: f32,
    /// Personas above this head the prey off, the more the higher they are.
    pub first_ambusher: f32,
    pub lead_per_persona: f32,
    pub ambush_lead_px: f32,
    pub wander_salt: i32,
    pub wander_mixer: i32,
    pub steers_every: u32,
    steering_turn: usize,
}

#[derive(Clone)]
pub struct RingOrders {
    pub centre: Vec2,
    pub inner_squared: f32,
    pub outer_squared: f32,
    /// Shuffles the personas, so that each ring spares other boos.
    pub salt: i32,
    pub personas_burnt: i32,
}

impl Orders {
    pub fn new(swarm: &Swarm, rules: &SwarmRules, prey: &Prey) -> Self {
        let Swarm {
            field, seed, tick, ..
        } = *swarm;
        let ambushers = rules.ambush_share * PERSONAS as f32;
        let wander = scramble(seed.wrapping_add(tick / WANDER_TICKS)).cast_signed();
        let steers_every = rules.steers_every_ticks.max(1) << u32::from(swarm.len() >= SEA_OF_BOOS);
        let catch_reach = Vec2::new(rules.catch_across_px, rules.catch_up_down_px);
        let corners = prey
            .beam
            .iter()
            .flat_map(|beam| beam.0)
            .chain([prey.pos - catch_reach, prey.pos + catch_reach]);
        let cells_per_px = cells_per_px(field);
        Self {
            tick,
            field,
            prey: prey.pos,
            prey_stride: prey.stride,
            beams: prey.beam.iter().filter_map(Beam::edges).collect(),
            ring: None,
            catch_reach,
            danger_zones: ArrayVec::from_iter([Bounds::around(corners, cells_per_px)]),
            cells_per_px,
            harmless_bits: APPEARING | if rules.stunned_can_catch { 0 } else { HOLD },
            hold_when_lit: rules.hold_when_lit() as i32,
            exposure_step: i32::from(rules.light_banishes) << EXPOSURE_SHIFT,
            exposure_limit: (rules.ticks_to_banish() as i32 - 1) << EXPOSURE_SHIFT,
            return_salt: scramble(!seed.wrapping_add(tick)),
            return_grain: field / 16_384.0,
            mood_on_return: APPEARING | (ticks(rules.appear_s) as i32).clamp(1, LONGEST_HOLD),
            top_speed: rules.top_speed(),
            pull_speed: rules.top_speed() * rules.pull,
            agility: rules.agility,
            first_ambusher: PERSONAS as f32 - ambushers,
            lead_per_persona: 1.0 / ambushers.max(1.0),
            ambush_lead_px: rules.ambush_lead_px,
            wander_salt: wander,
            wander_mixer: MIXER.cast_signed() ^ (wander & 0x00ff_fffe),
            steers_every,
            steering_turn: (tick % steers_every) as usize,
        }
    }

    pub fn add_lights(&mut self, lights: &Lights) {
        for beam in &lights.beams {
            self.beams.extend(beam.edges());
            self.danger_zones
                .push(Bounds::around(beam.0.into_iter(), self.cells_per_px));
        }
        self.ring = lights.ring.map(|ring| RingOrders {
            centre: ring.centre,
            inner_squared: ring.inner_px * ring.inner_px,
            outer_squared: ring.outer_px * ring.outer_px,
            salt: (ring.salt % PERSONAS) as i32,
            personas_burnt: (ring.share_banished * PERSONAS as f32) as i32,
        });
    }

    #[inline(always)]
    pub fn has_light(&self) -> bool {
        !self.beams.is_empty() || self.ring.is_some()
    }

    /// Steering is most of a boo's cost, so the blocks take turns at it. These are the ones whose
    /// turn it is among `blocks`.
    pub fn steering(&self, blocks: Range<usize>) -> impl Iterator<Item = usize> + use<> {
        let every = self.steers_every as usize;
        let first = blocks.start + (self.steering_turn + every - blocks.start % every) % every;
        (first..blocks.end).step_by(every)
    }

    /// Whether every block has steered, and so been counted, once this tick is over.
    pub fn ends_round(&self) -> bool {
        self.steering_turn + 1 == self.steers_every as usize
    }
}
