//! The common boos, which drift through walls.

use anyhow::{Result, ensure};
use arrayvec::ArrayVec;
use glam::Vec2;

use super::{Mansion, candles::Candles, lights::Lights};
use crate::{
    modes::mansion::{MOST_PLAYERS, upgrades::Upgrade},
    sim::{
        Cue, Event, Scratch, Walls, per_tick,
        swarm::{Boo, Mood, Prey, Surroundings},
    },
};

const BOO_SCORE: u64 = 10;
const MOST_BANISH_EVENTS: usize = 24;
/// Boos that are there from the start leave each player this much room.
const OPENING_CLEARANCE_PX: f32 = 100.0;
/// In one tick, since each looks through the swarm for its neighbours.
const MOST_SHATTERING: usize = 4;
const AFTERGLOW_PX: f32 = 80.0;
const AFTERGLOW_POWER: f32 = 3.0;

struct House<'a> {
    lights: &'a Lights,
    walls: &'a Walls,
    candles: &'a Candles,
    /// From 0 to 1, and different in each tick, so that a power of 1.5 is 1 and 2 by turns.
    rounding: f32,
}

impl Surroundings for House<'_> {
    #[inline]
    fn dose_at(&self, pos: Vec2) -> Option<u32> {
        self.lights
            .at(pos, self.walls)
            .map(|lit| (lit.power + self.rounding) as u32)
    }

    fn is_slow_at(&self, pos: Vec2) -> bool {
        self.candles.is_safe_at(pos)
    }
}

impl Mansion {
    pub fn fill_with_boos(&mut self, count: usize) -> Result<()> {
        let wave = self.rules.dawn.as_ref().map_or(0, |dawn| dawn.boos);
        self.swarm.make_room(count.max(wave as usize))?;
        for _ in 0..count * 20 {
            if self.swarm.len() == count {
                break;
            }
            let pos = self.random.point_in(Vec2::ZERO, self.floor.level.size_px());
            if self.clearance_px(pos) > OPENING_CLEARANCE_PX {
                let mood = Mood::awake(self.random.bits());
                self.swarm.push(Boo::at_rest(pos, mood));
            }
        }
        ensure!(
            self.swarm.len() == count,
            "the floor is too small to start with {count} boos"
        );
        Ok(())
    }

    pub fn step_boos(&mut self, scratch: &mut Scratch) {
        let caught = self.move_boos(scratch);
        self.reward_banishing(scratch);
        for index in caught {
            self.hurt(index, scratch);
        }
    }

    /// Says whom they have caught, and leaves the banished listed in `scratch`.
    pub fn move_boos(&mut self, scratch: &mut Scratch) -> ArrayVec<usize, MOST_PLAYERS> {
        let speed = per_tick(self.loadout.speed_px_per_s(&self.rules).max(1.0));
        let hunted: ArrayVec<usize, MOST_PLAYERS> = (0..self.players.len())
            .filter(|&index| self.players[index].is_standing())
            .collect();
        let prey = |&index: &usize| {
            let body = &self.players[index].body;
            Prey {
                pos: body.pos,
                stride: body.last_step / speed,
                beam: None,
            }
        };
        let preys: ArrayVec<Prey, MOST_PLAYERS> = hunted.iter().map(prey).collect();
        let house = House {
            lights: &self.lights,
            walls: self.floor.walls_unless(self.dawn.is_some()),
            candles: &self.candles,
            rounding: (self.night_ticks * 5 % 8) as f32 / 8.0,
        };
        let rules = self.loadout.boos(&self.rules);
        let met = self.swarm.roam(&rules, &preys, &house, &mut scratch.swarm);
        if let Some(pos) = met.startled {
            scratch.cue(Cue::Startled, pos);
        }
        let is_caught = |(nth, index)| (met.caught >> nth & 1_u32 == 1).then_some(index);
        hunted
            .into_iter()
            .enumerate()
            .filter_map(is_caught)
            .collect()
    }

    fn reward_banishing(&mut self, scratch: &mut Scratch) {
        let afterglow_chance = self
            .loadout
            .times(Upgrade::Afterglow, self.rules.upgrades.afterglow_chance);
        let mut shattering = ArrayVec::<Vec2, MOST_SHATTERING>::new();
        for (nth, index) in scratch.swarm.banished().enumerate() {
            let pos = self.swarm.get(index).pos;
            self.banished += 1;
            self.score += BOO_SCORE;
            self.drop_wisps(pos, 1);
            let (nearest, battery) = (self.nearest_player(pos), &self.rules.battery);
            self.players[nearest]
                .torch
                .battery
                .gain(battery.gain_per_banished_boo, battery);
            if self.lights.has_room_to_flash() && self.random.chance(afterglow_chance) {
                self.lights.flash(pos, AFTERGLOW_PX, AFTERGLOW_POWER);
                self.chain_from(pos);
            }
            _ = shattering.try_push(pos);
            if nth < MOST_BANISH_EVENTS {
                scratch.events.push(Event {
                    cue: Cue::Banished,
                    pos,
                    count: 1,
                });
            }
        }
        self.swarm.remove(scratch.swarm.banished());
        for pos in shattering {
            self.shatter_at(pos, scratch);
        }
    }
}
