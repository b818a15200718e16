//! The state of a game of survival, and its tick.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;
use serde::Serialize;

use super::{
    FIELD,
    charges::Charges,
    mario::Mario,
    rules::Rules,
    spawner::{Room, Spawner},
};
use crate::{
    modes::Setup,
    sim::{
        Command, Cue, Event, Random, Scratch, per_tick,
        swarm::{Boo, Mood, Swarm},
    },
};

/// Boos that are there from the start leave Mario this much room.
const OPENING_CLEARANCE_PX: f32 = 100.0;
const MOST_BANISH_EVENTS: u32 = 24;

#[derive(Clone, Debug, Serialize)]
pub struct Survival {
    pub rules: Arc<Rules>,
    pub seed: u64,
    pub ticks: u32,
    pub caught: bool,
    pub banished: u64,
    pub random: Random,
    pub mario: Mario,
    pub swarm: Swarm,
    pub spawner: Spawner,
    pub charges: Charges,
}

impl Survival {
    pub fn new(setup: &Setup) -> Result<Self> {
        let rules: Rules = setup.typed_rules()?;
        let mut random = Random::new(setup.seed);
        let mario = Mario::new();
        let mut swarm = Swarm::new(FIELD, random.bits());
        swarm.make_room(setup.boos)?;
        let speed = per_tick(rules.boos.speed_px_per_s) * rules.boos.pull;
        while swarm.len() < setup.boos {
            let pos = random.point_in(Vec2::ZERO, FIELD);
            let distance = pos.distance(mario.body.pos);
            if distance > OPENING_CLEARANCE_PX {
                swarm.push(Boo {
                    pos,
                    velocity: (mario.body.pos - pos) * (speed / distance),
                    mood: Mood::awake(random.bits()),
                });
            }
        }
        Ok(Self {
            rules: Arc::new(rules),
            seed: setup.seed,
            ticks: 0,
            caught: false,
            banished: 0,
            random,
            mario,
            swarm,
            spawner: Spawner::default(),
            charges: Charges::default(),
        })
    }

    pub fn tick(&mut self, commands: &[Command], scratch: &mut Scratch) {
        if self.caught {
            return;
        }
        let arrivals = self.spawner.most_arrivals(self.ticks + 1, &self.rules);
        if let Err(error) = self.swarm.make_room_for_more(arrivals) {
            scratch.out_of_memory = Some(error);
            return;
        }
        self.ticks += 1;
        self.mario.step(commands[0], &self.rules, scratch);
        self.charges.step(&mut self.mario, &self.rules, scratch);
        self.spawn(scratch);
        self.caught = self.hunt(scratch);
        self.remove_banished(scratch);
        if self.caught {
            scratch.cue(Cue::Caught, self.mario.body.pos);
        }
    }

    fn spawn(&mut self, scratch: &mut Scratch) {
        let mut room = Room {
            rules: &self.rules,
            swarm: &mut self.swarm,
            random: &mut self.random,
            mario: self.mario.body.pos,
            scratch,
        };
        self.spawner.step(self.ticks, &mut room);
    }

    /// Moves and lights the swarm, and says whether it caught Mario.
    pub fn hunt(&mut self, scratch: &mut Scratch) -> bool {
        let prey = self.mario.as_prey(&self.rules);
        let contact = self.swarm.step(&self.rules.boos, &prey, &mut scratch.swarm);
        if contact.startled {
            let mid_beam = self.mario.body.facing * self.rules.flashlight.depth_px / 2.0;
            scratch.cue(Cue::Startled, self.mario.body.pos + mid_beam);
        }
        self.reward_banishing(scratch);
        contact.caught
    }

    fn reward_banishing(&mut self, scratch: &mut Scratch) {
        let count = scratch.swarm.banished_count();
        let shown = count.min(MOST_BANISH_EVENTS);
        for (nth, index) in (0..shown).zip(scratch.swarm.banished()) {
            scratch.events.push(Event {
                cue: Cue::Banished,
                pos: self.swarm.get(index).pos,
                count: (count + nth) / shown,
            });
        }
        self.banished += u64::from(count);
        let gain = self.rules.battery.gain_per_banished_boo * count as f32;
        self.mario.torch.battery.gain(gain, &self.rules.battery);
    }

    fn remove_banished(&mut self, scratch: &mut Scratch) {
        for index in scratch.swarm.banished() {
            let pos = self.swarm.get(index).pos;
            if let Some(pos) = self.charges.maybe_drop(pos, &self.rules, &mut self.random) {
                let cue = Cue::ChargeDropped;
                scratch.events.push(Event { cue, pos, count: 1 });
            }
        }
        self.swarm.remove(scratch.swarm.banished());
    }

    /// Ticks since the latest surge began, and its number.
    pub fn latest_surge(&self) -> Option<(u32, u32)> {
        let surge = self.spawner.surge.as_ref()?;
        Some((self.ticks - surge.began_at, surge.number))
    }
}
