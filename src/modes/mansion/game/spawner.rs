//! What comes, and when: a steady trickle of boos, surges, the rarer ghosts, and the boos that
//! rise around whoever stays put. All fade in first, and none near enough to be unfair.

use std::f32::consts::TAU;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Mansion, ghosts::Kind};
use crate::{
    modes::mansion::cues,
    sim::{
        Cue, Scratch, TICKS_PER_SECOND, per_tick,
        swarm::{Boo, Mood},
        ticks,
    },
};

/// No boo appears nearer than this to a player.
const CLEARANCE_PX: f32 = 64.0;
const RESTLESS_PX: [f32; 2] = [70.0, 130.0];
/// Boos a second for each second that he has stayed too long.
const RESTLESS_GROWTH: f32 = 1.5;
/// These keep a night that goes on for hours finite.
const MOST_GROWTH: f32 = 1000.0;
const MOST_BOOS_A_TICK: f32 = 50.0;
const SURGE_RING_PX: f32 = 340.0;
const SURGE_WALL_PX: Vec2 = Vec2::new(380.0, 900.0);
/// A walking ghost starts this many steps away.
const WALKER_STEPS: [u8; 2] = [11, 18];
/// In a safe room a snuffer comes after this long.
const SNUFFER_WAIT_TICKS: u32 = 12 * TICKS_PER_SECOND;
/// The trickle thins to this share while the giant is up, so that the fight is with it.
const SHARE_BESIDE_GIANT: f32 = 0.45;
/// The clock strikes six times between midnight and dawn.
pub const HOURS: u32 = 6;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Spawner {
    /// Fractions that are owed.
    boos_due: f32,
    ghosts_due: f32,
    safe_ticks: u32,
    /// The kinds that have come so far, each with the tick of the night on which the first did.
    pub met: Vec<(Kind, u32)>,
}

impl Spawner {
    pub fn new() -> Self {
        Self {
            met: Vec::with_capacity(Kind::ALL.len()),
            ..Self::default()
        }
    }
}

impl Mansion {
    pub fn minutes(&self) -> f32 {
        self.night_ticks as f32 / ticks(60.0) as f32
    }

    /// How much more of everything there is for the number of players.
    pub fn crowding(&self) -> f32 {
        1.0 + self.rules.spawns.share_per_friend * (self.players.len() - 1) as f32
    }

    pub fn hour_ticks(&self) -> u32 {
        (ticks(self.rules.night.giant_at_s) / HOURS).max(1)
    }

    /// Ticks since the latest surge, if there has been one.
    pub fn surge_age(&self) -> Option<u32> {
        let every = ticks(self.rules.spawns.surge_every_s);
        (self.night_ticks >= every && self.giant.is_none()).then_some(self.night_ticks % every)
    }

    pub fn spawn(&mut self, scratch: &mut Scratch) {
        let rules = self.rules.spawns.clone();
        let share = self.crowding()
            * if self.giant.is_some() {
                SHARE_BESIDE_GIANT
            } else {
                1.0
            };
        let growth = libm::powf(1.0 + rules.growth_per_min, self.minutes()).min(MOST_GROWTH);
        self.spawner.boos_due +=
            (per_tick(rules.boos_per_s * growth) * share).min(MOST_BOOS_A_TICK);
        while self.spawner.boos_due >= 1.0 {
            self.spawner.boos_due -= 1.0;
            let pos = self.place_around_a_player([rules.nearest_px, rules.furthest_px]);
            if !self.candles.is_safe_at(pos) {
                self.add_announced_boo(pos, scratch);
            }
        }
        self.spawner.ghosts_due +=
            per_tick((1.0 + rules.ghosts_growth_per_min * self.minutes()) / rules.ghost_every_s)
                * share;
        self.send_ghosts(scratch);
        self.rouse_around_idlers(scratch);
        if self.surge_age() == Some(0) {
            self.surge(scratch);
        }
        if self.night_ticks.is_multiple_of(self.hour_ticks()) && self.giant.is_none() {
            scratch.cue(cues::HOUR, self.camera.focus);
        }
    }

    fn any_standing_player(&mut self) -> (Vec2, Vec2) {
        let nth = self.random.below(self.standing().count() as u32) as usize;
        let body = self.standing().nth(nth).unwrap_or(&self.players[0]).body;
        (body.pos, body.last_step.normalize_or(body.facing))
    }

    /// Within the map if a few tries find a place, so that its corners are no quieter.
    fn place_around_a_player(&mut self, [nearest, furthest]: [f32; 2]) -> Vec2 {
        let (centre, _) = self.any_standing_player();
        let mut place =
            || centre + self.random.direction() * self.random.between(nearest, furthest);
        let tries: [Vec2; 4] = std::array::from_fn(|_| place());
        let level = &self.floor.level;
        let is_on_the_map = |&pos: &Vec2| level.index_of(level.cell_at(pos)).is_some();
        tries.into_iter().find(is_on_the_map).unwrap_or(tries[0])
    }

    pub fn add_boo(&mut self, pos: Vec2, appear_ticks: u32) {
        let pos = pos.clamp(Vec2::ZERO, self.floor.level.size_px());
        if self.clearance_px(pos) >= CLEARANCE_PX {
            let mood = Mood::appearing(self.random.bits(), appear_ticks);
            self.swarm.push(Boo::at_rest(pos, mood));
        }
    }

    fn add_announced_boo(&mut self, pos: Vec2, scratch: &mut Scratch) {
        if self.swarm.len() < self.rules.spawns.max_boos as usize {
            self.add_boo(pos, ticks(self.rules.boos.appear_s));
            scratch.cue(Cue::Appearing, pos);
        }
    }

    pub fn ring_with_boos(
        &mut self,
        centre: Vec2,
        radius_px: f32,
        count: u32,
        scratch: &mut Scratch,
    ) {
        for nth in 0..count {
            let way = Vec2::from_angle(nth as f32 * TAU / count as f32);
            let pos = centre + way * radius_px * self.random.between(0.95, 1.15);
            self.add_announced_boo(pos, scratch);
        }
    }

    /// By turns a ring that closes in, and a wall across his way.
    fn surge(&mut self, scratch: &mut Scratch) {
        let rules = &self.rules.spawns;
        let earlier = self.night_ticks / ticks(rules.surge_every_s) - 1;
        let count = (rules.surge_boos as f32 + rules.more_each_surge as f32 * earlier as f32)
            * self.crowding();
        let count = (count as u32).min(rules.max_boos);
        let (centre, ahead) = self.any_standing_player();
        scratch.cue(Cue::SurgeBegan, centre);
        if earlier.is_multiple_of(2) {
            return self.ring_with_boos(centre, SURGE_RING_PX, count, scratch);
        }
        for _ in 0..count {
            let offset = Vec2::new(
                self.random.between(0.9, 1.2),
                self.random.between(-0.5, 0.5),
            ) * SURGE_WALL_PX;
            self.add_announced_boo(centre + ahead.rotate(offset), scratch);
        }
    }

    fn rouse_around_idlers(&mut self, scratch: &mut Scratch) {
        for index in 0..self.players.len() {
            let player = self.players[index];
            let patience = ticks(self.rules.spawns.restless_after_s)
                << u32::from(self.candles.is_safe_at(player.body.pos));
            let too_long_s = per_tick(player.ticks_on_the_spot.saturating_sub(patience) as f32);
            if player.is_standing()
                && too_long_s > 0.0
                && self.random.chance(per_tick(too_long_s * RESTLESS_GROWTH))
            {
                let offset =
                    self.random.direction() * self.random.between(RESTLESS_PX[0], RESTLESS_PX[1]);
                self.add_announced_boo(player.body.pos + offset, scratch);
            }
        }
    }

    fn send_ghosts(&mut self, scratch: &mut Scratch) {
        let is_any_safe = self
            .standing()
            .any(|player| self.candles.is_safe_at(player.body.pos));
        self.spawner.safe_ticks += u32::from(is_any_safe);
        if self.spawner.safe_ticks >= SNUFFER_WAIT_TICKS {
            self.spawner.safe_ticks = 0;
            self.send(Kind::Snuffer, scratch);
        }
        let is_abroad = |kind: &Kind| {
            kind.rules(&self.rules)
                .from_s
                .is_some_and(|from_s| self.night_ticks >= ticks(from_s))
        };
        let abroad = || Kind::ALL.into_iter().filter(is_abroad);
        // A kind's first comes on time, and by itself.
        let newcomer = abroad().find(|&kind| self.spawner.met.iter().all(|&(met, _)| met != kind));
        if newcomer.is_some() || self.spawner.ghosts_due >= 1.0 {
            let nth = self.random.below(abroad().count() as u32) as usize;
            let kind = newcomer.or(abroad().nth(nth));
            self.spawner.ghosts_due = 0.0;
            kind.into_iter().for_each(|kind| self.send(kind, scratch));
        }
    }

    fn send(&mut self, kind: Kind, scratch: &mut Scratch) {
        let rules = &self.rules.spawns;
        let has_room = self.ghosts.len() < rules.max_ghosts as usize;
        let pos = if kind.walks() {
            let cells = self
                .flow
                .between(&self.floor, WALKER_STEPS[0], WALKER_STEPS[1]);
            let cell = cells.get(self.random.below(cells.len() as u32) as usize);
            cell.map(|&cell| self.floor.level.centre_of(cell))
        } else {
            Some(self.place_around_a_player([rules.furthest_px * 0.7, rules.furthest_px * 0.9]))
        };
        let pos = pos.filter(|&pos| has_room && self.clearance_px(pos) >= CLEARANCE_PX);
        if self.spawner.met.iter().all(|&(met, _)| met != kind) {
            self.spawner
                .met
                .push((kind, if pos.is_some() { self.night_ticks } else { 0 }));
        }
        if let Some(pos) = pos {
            self.add_ghost(kind, pos);
            scratch.cue(Cue::Appearing, pos);
        }
    }
}
