//! The giant boo that ends the night. First it calls boos up around you; then it throws orbs,
//! which walls stop; at last it puts out every candle, and charges.

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Mansion, candles::Candle};
use crate::{
    modes::{Outcome, mansion::cues},
    sim::{Scratch, per_tick, ticks},
};

pub const PHASES: u32 = 3;
pub const REACH_PX: f32 = 50.0;
pub const CHARGE_PX: f32 = 560.0;
/// Light on its middle or this far to any side of that hurts it.
const GIRTH_PX: f32 = 38.0;
const ARRIVES_FROM_PX: f32 = 330.0;
/// Further behind than this, it hurries.
const HURRIES_FROM_PX: f32 = 420.0;
const ROAR_TICKS: u32 = 130;
const WIND_UP_TICKS: u32 = 60;
const SUMMONS_AT_PX: f32 = 200.0;
const ORB_REACH_PX: f32 = 13.0;
const ORB_TICKS: u32 = 300;
/// More than the fastest attacks that the rules allow can keep in the air.
const MOST_ORBS: usize = 64;
const PHASE_SCORE: u64 = 2000;
const PHASE_WISPS: u32 = 40;
const DAWN_SCORE: u64 = 10_000;
const HEART_SCORE: u64 = 1000;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stance {
    /// Harmless, and no light hurts it.
    Roaring,
    Stalking,
    /// It shows its line.
    WindingUp,
    Charging,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Orb {
    pub pos: Vec2,
    pub step: Vec2,
    ticks_left: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Giant {
    pub pos: Vec2,
    pub last_step: Vec2,
    pub facing: Vec2,
    /// From 0.
    pub phase: u32,
    /// Of this phase, from 1 to 0.
    pub health: f32,
    pub stance: Stance,
    pub ticks_left: u32,
    pub is_lit: bool,
    pub orbs: ArrayVec<Orb, MOST_ORBS>,
    attacks: u32,
}

impl Giant {
    fn begin(&mut self, stance: Stance, ticks: u32) {
        (self.stance, self.ticks_left) = (stance, ticks);
    }

    /// `count` orbs, `apart` radians from each other, around the way that it faces.
    fn throw(&mut self, count: u32, apart: f32, speed: f32, scratch: &mut Scratch) {
        for nth in (0..count).take(self.orbs.remaining_capacity()) {
            let way = Vec2::from_angle((nth as f32 - (count - 1) as f32 / 2.0) * apart)
                .rotate(self.facing);
            self.orbs.push(Orb {
                pos: self.pos + way * GIRTH_PX,
                step: way * speed,
                ticks_left: ORB_TICKS,
            });
        }
        scratch.cue(cues::GIANT_SHOT, self.pos);
    }
}

impl Mansion {
    pub fn step_giant(&mut self, scratch: &mut Scratch) {
        if self.night_ticks < ticks(self.rules.night.giant_at_s) {
            return;
        }
        let mut giant = self
            .giant
            .take()
            .unwrap_or_else(|| self.wake_giant(scratch));
        let from = giant.pos;
        giant.ticks_left = giant.ticks_left.saturating_sub(1);
        self.move_giant(&mut giant, scratch);
        giant.last_step = giant.pos - from;
        giant.orbs.retain(|orb| self.fly(orb, scratch));
        giant.is_lit = false;
        if giant.stance != Stance::Roaring {
            self.shine_on_giant(&mut giant, scratch);
        }
        if giant.stance != Stance::Roaring {
            self.hurt_near(giant.pos, REACH_PX, scratch);
        }
        self.giant = Some(giant);
    }

    fn wake_giant(&mut self, scratch: &mut Scratch) -> Giant {
        let (prey, middle) = (self.camera.focus, self.floor.level.size_px() / 2.0);
        let way = if prey.x < middle.x {
            Vec2::X
        } else {
            Vec2::NEG_X
        };
        let pos = prey + way * ARRIVES_FROM_PX;
        scratch.cue(cues::GIANT_ROAR, pos);
        Giant {
            pos,
            last_step: Vec2::ZERO,
            facing: -way,
            phase: 0,
            health: 1.0,
            stance: Stance::Roaring,
            ticks_left: ROAR_TICKS,
            is_lit: false,
            orbs: ArrayVec::new(),
            attacks: 0,
        }
    }

    fn move_giant(&mut self, giant: &mut Giant, scratch: &mut Scratch) {
        let prey = self.players[self.nearest_player(giant.pos)].body.pos;
        let rules = self.rules.giant.clone();
        match (giant.stance, giant.ticks_left) {
            (Stance::Stalking, 0) => self.attack(giant, prey, scratch),
            (Stance::Stalking, _) => {
                let hurry =
                    1.0 + ((giant.pos.distance(prey) - HURRIES_FROM_PX) / 50.0).clamp(0.0, 4.0);
                giant.facing = (prey - giant.pos).normalize_or(giant.facing);
                giant.pos = giant
                    .pos
                    .move_towards(prey, per_tick(rules.speed_px_per_s) * hurry);
            }
            (Stance::WindingUp, 0) => {
                giant.begin(Stance::Charging, ticks(CHARGE_PX / rules.charge_px_per_s));
                scratch.cue(cues::DASH, giant.pos);
            }
            (Stance::Roaring | Stance::Charging, 0) => {
                giant.begin(Stance::Stalking, ticks(rules.attacks_every_s))
            }
            (Stance::Charging, _) => giant.pos += giant.facing * per_tick(rules.charge_px_per_s),
            (Stance::Roaring | Stance::WindingUp, _) => {}
        }
    }

    fn attack(&mut self, giant: &mut Giant, prey: Vec2, scratch: &mut Scratch) {
        let rules = self.rules.giant.clone();
        let orb_speed = per_tick(rules.orb_px_per_s);
        giant.attacks += 1;
        giant.begin(Stance::Stalking, ticks(rules.attacks_every_s));
        match (giant.phase, giant.attacks % 3) {
            (0, _) | (1, 0) => self.ring_with_boos(prey, SUMMONS_AT_PX, rules.summons, scratch),
            (1, _) => giant.throw(5, 0.36, orb_speed, scratch),
            (_, 0) => giant.throw(14, TAU / 14.0, orb_speed, scratch),
            _ => {
                giant.begin(Stance::WindingUp, WIND_UP_TICKS);
                scratch.cue(cues::DASH_AIM, giant.pos);
            }
        }
    }

    /// Says whether the orb flies on.
    fn fly(&mut self, orb: &mut Orb, scratch: &mut Scratch) -> bool {
        let is_stopped = self.floor.walls.shade(orb.pos, orb.pos + orb.step);
        orb.pos += orb.step;
        orb.ticks_left -= 1;
        if !is_stopped {
            self.hurt_near(orb.pos, ORB_REACH_PX, scratch);
        }
        !is_stopped && orb.ticks_left > 0
    }

    fn shine_on_giant(&mut self, giant: &mut Giant, scratch: &mut Scratch) {
        let spots = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(|way| giant.pos + way * GIRTH_PX);
        let lit = spots
            .into_iter()
            .filter_map(|spot| self.lights.at(spot, &self.floor.walls));
        let Some(power) = lit.map(|lit| lit.power).reduce(f32::max) else {
            return;
        };
        giant.is_lit = true;
        giant.health -= per_tick(power / (self.rules.giant.light_per_phase_s * self.crowding()));
        if giant.health > 0.0 {
            return;
        }
        self.score += PHASE_SCORE;
        (giant.phase, giant.health) = (giant.phase + 1, 1.0);
        giant.begin(Stance::Roaring, ROAR_TICKS);
        giant.orbs.clear();
        if giant.phase == PHASES {
            self.score += DAWN_SCORE
                + self
                    .standing()
                    .map(|player| HEART_SCORE * u64::from(player.hearts))
                    .sum::<u64>();
            if !self.begin_dawn(scratch) {
                self.outcome = Outcome::Won;
                scratch.cue(cues::DAWN, giant.pos);
            }
            return;
        }
        self.scatter_wisps(giant.pos, PHASE_WISPS);
        self.drop_heart(giant.pos);
        scratch.cue(cues::GIANT_HURT, giant.pos);
        scratch.cue(cues::GIANT_ROAR, giant.pos);
        if giant.phase + 1 == PHASES {
            (0..self.candles.all.len())
                .for_each(|index| self.put_out(index, Candle::Dark, scratch));
        }
    }
}
