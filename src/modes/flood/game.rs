//! The state of a flood, and its tick.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;
use serde::Serialize;

use super::{
    cues,
    current::Current,
    dawn::Hour,
    lamps::Lamps,
    mario::Mario,
    moor::{FIELD, SUMMIT, Zoom},
    rings::Spreading,
    rules::Rules,
    tides::Tides,
};
use crate::{
    modes::Setup,
    sim::{
        Buttons, Command, Cue, Event, Random, Scratch,
        swarm::{Boo, Lights, Mood, Swarm, SwarmRules},
        ticks,
    },
};

/// Boos that are there from the start leave Mario this much room.
const OPENING_CLEARANCE_PX: f32 = 160.0;
/// The most that fits a heading.
const FASTEST_PX_PER_S: f32 = 450.0;
/// However many boos go in a tick, it has no more events for them than this.
const MOST_BANISH_EVENTS: u32 = 12;
/// Boos that lie at least this far apart go with a puff each.
const PUFFS_FROM_SPACING_PX: f32 = 14.0;
/// The counter counts in this many parts of a boo, and makes up an eighth of its lag in a tick.
pub const COUNTER_PARTS: u64 = 64;

#[derive(Clone, Debug, Serialize)]
pub struct Flood {
    pub rules: Arc<Rules>,
    pub seed: u64,
    pub ticks: u32,
    pub banished: u64,
    pub counter: u64,
    /// The most boos alive so far, and when.
    pub peak: u32,
    pub peak_tick: u32,
    pub random: Random,
    pub zoom: Zoom,
    pub mario: Mario,
    pub tides: Tides,
    pub lamps: Lamps,
    pub ring: Option<Spreading>,
    /// The rules' own, at the latest tide's speed.
    pub boos: SwarmRules,
    pub swarm: Swarm,
}

impl Flood {
    pub fn new(setup: &Setup) -> Result<Self> {
        let rules: Rules = setup.typed_rules()?;
        let mut random = Random::new(setup.seed);
        let mut swarm = Swarm::sea(FIELD, random.bits());
        // All at once, since moving a million boos to a larger list would hold up a frame.
        swarm.make_room(setup.boos.max(rules.tides.most_alive as usize))?;
        while swarm.len() < setup.boos {
            let pos = random.point_in(Vec2::ZERO, FIELD);
            if pos.distance(SUMMIT) > OPENING_CLEARANCE_PX {
                swarm.push(Boo::at_rest(pos, Mood::awake(random.bits())));
            }
        }
        Ok(Self {
            seed: setup.seed,
            ticks: 0,
            banished: 0,
            counter: 0,
            peak: setup.boos as u32,
            peak_tick: 0,
            random,
            zoom: Zoom::showing(setup.boos as f32),
            mario: Mario::new(&rules),
            tides: Tides::new(&rules),
            lamps: Lamps::default(),
            ring: None,
            boos: rules.boos.clone(),
            swarm,
            rules: Arc::new(rules),
        })
    }

    pub fn tick(&mut self, command: Command, scratch: &mut Scratch) {
        if self.is_over() {
            return;
        }
        let arrivals = self.arrivals_in(self.ticks + 1);
        if let Err(error) = self.swarm.make_room_for_more(arrivals) {
            scratch.out_of_memory = Some(error);
            return;
        }
        self.ticks += 1;
        self.mario.body.pos = self.zoom.step(self.mario.body.pos);
        self.mario.step(command, &self.rules, scratch);
        self.lamps
            .step(self.mario.body.pos, self.zoom, &self.rules.lamps, scratch);
        self.spread_ring(command, scratch);
        self.roll_in(arrivals, scratch);
        self.turn_tide(scratch);
        let touches = self.flow(scratch);
        self.count_banished(scratch);
        self.swarm.swap_out_banished(&scratch.swarm);
        self.weigh(touches, scratch);
        if self.swarm.len() as u32 > self.peak {
            (self.peak, self.peak_tick) = (self.swarm.len() as u32, self.ticks);
            // Where tides pile up, so that a million are always seen from afar.
            self.zoom.make_room_for(self.peak as f32 / 4.0);
        }
    }

    pub fn is_over(&self) -> bool {
        self.mario.hearts == 0
    }

    pub fn hour(&self) -> Hour {
        Hour::at(self.ticks, &self.rules.dawn)
    }

    /// Between boos where the sea is at rest.
    pub fn spacing_px(&self) -> f32 {
        self.rules.sea.spacing_px / self.zoom.closeness()
    }

    /// How many boos cover as much of the picture as one of the first tide did.
    pub fn boos_to_one(&self) -> f32 {
        self.zoom.closeness() * self.zoom.closeness()
    }

    pub fn boos_to_a_hit(&self) -> f32 {
        (self.rules.mario.swamped_at * self.boos_to_one()).max(1.0)
    }

    /// All but Mario's own beam.
    pub fn lights(&self) -> Lights {
        let lamps = self.lamps.beams(self.zoom, &self.rules.lamps);
        Lights {
            beams: lamps.chain(self.hour().sunbeam()).collect(),
            ring: self.ring.map(|ring| ring.ring(&self.rules.rings)),
        }
    }

    fn arrivals_in(&self, tick: u32) -> usize {
        let room = (self.rules.tides.most_alive as usize).saturating_sub(self.swarm.len());
        let tide = self.tides.latest.as_ref();
        tide.map_or(0, |tide| tide.arrivals_in(tick).min(room))
    }

    fn spread_ring(&mut self, command: Command, scratch: &mut Scratch) {
        let (rules, pos) = (&self.rules.rings, self.mario.body.pos);
        if command.buttons.has(Buttons::ACTION) && self.mario.can_flash() && self.ring.is_none() {
            self.mario.charge = 0.0;
            self.ring = Some(Spreading::of_flash(pos, self.random.bits(), rules));
            scratch.cue(cues::FLASH, pos);
        }
        self.ring = self.ring.and_then(|ring| ring.grown(rules));
    }

    fn roll_in(&mut self, arrivals: usize, scratch: &mut Scratch) {
        let Some(tide) = &self.tides.latest else {
            return;
        };
        tide.pour(arrivals, &mut self.swarm, &mut self.random);
        let Some(side) = tide.sides().next().filter(|_| tide.boos > 0) else {
            return;
        };
        if self.ticks == tide.begins_at {
            scratch.cue(cues::TIDE, SUMMIT + side.outward() * FIELD / 2.0);
        } else if self.ticks == tide.begins_at + tide.lasts_ticks / 2 {
            self.lamps.leave(
                side,
                self.zoom,
                &self.rules.lamps,
                &mut self.random,
                scratch,
            );
        }
    }

    fn turn_tide(&mut self, scratch: &mut Scratch) {
        let (rules, is_endless) = (&*self.rules, self.hour() == Hour::Endless);
        if self.ticks == ticks(rules.dawn.at_s) {
            self.tides
                .hold_until(self.ticks + ticks(rules.dawn.lasts_s) + ticks(rules.dawn.rest_s));
            scratch.cue(cues::DAWN, self.mario.body.pos);
        }
        if let Some(tide) = self
            .tides
            .announce(self.ticks, is_endless, rules, &mut self.random)
        {
            self.zoom.make_room_for(tide.boos as f32);
            let speed = rules.boos.speed_px_per_s * self.tides.haste;
            self.boos.speed_px_per_s = speed.min(FASTEST_PX_PER_S);
            scratch.cue(cues::WARNING, self.mario.body.pos);
        }
    }

    /// Moves and lights the sea, and says how many boos are upon Mario.
    fn flow(&mut self, scratch: &mut Scratch) -> u32 {
        let current = Current {
            sea: &self.rules.sea,
            boos: &self.boos,
            resting_density: 1.0 / (self.spacing_px() * self.spacing_px()),
            mario: self.mario.body.pos,
            zoom: self.zoom,
            seed: self.seed as u32,
            tick: self.ticks,
        };
        let (prey, lights) = (self.mario.as_prey(&self.rules), self.lights());
        let push_at = |crowd: &_, pos| current.push_at(crowd, pos);
        let contact = self
            .swarm
            .flow(&self.boos, &prey, &lights, push_at, &mut scratch.swarm);
        contact.touches
    }

    fn count_banished(&mut self, scratch: &mut Scratch) {
        let count = scratch.swarm.banished_count();
        self.banished += u64::from(count);
        self.counter += (self.banished * COUNTER_PARTS - self.counter).div_ceil(8);
        if count == 0 {
            return;
        }
        let cue = match self.spacing_px() >= PUFFS_FROM_SPACING_PX {
            true => cues::PUFF,
            false => cues::surf(count),
        };
        let shown = count.min(MOST_BANISH_EVENTS);
        let samples = scratch.swarm.banished().step_by((count / shown) as usize);
        for (nth, index) in (0..shown).zip(samples) {
            let (pos, count) = (self.swarm.get(index).pos, (count + nth) / shown);
            scratch.events.push(Event { cue, pos, count });
        }
        // Or a flash would pay for the next.
        if self.ring.is_none() {
            let could_flash = self.mario.can_flash();
            self.mario
                .earn(count as f32 / self.boos_to_one(), &self.rules);
            if self.mario.can_flash() && !could_flash {
                scratch.cue(cues::FLASH_READY, self.mario.body.pos);
            }
        }
    }

    fn weigh(&mut self, touches: u32, scratch: &mut Scratch) {
        let is_safe = self.mario.safe_ticks > 0 || matches!(self.hour(), Hour::Dawn(_));
        self.mario.swamped = if is_safe {
            0.0
        } else {
            touches as f32 / self.boos_to_a_hit()
        };
        if self.mario.swamped < 1.0 {
            return;
        }
        let pos = self.mario.body.pos;
        self.mario.hearts -= 1;
        if self.is_over() {
            self.counter = self.banished * COUNTER_PARTS;
            return scratch.cue(Cue::Caught, pos);
        }
        self.mario.safe_ticks = ticks(self.rules.mario.safe_after_a_hit_s);
        self.ring = Some(Spreading::of_hit(pos, &self.rules.rings));
        scratch.cue(cues::HIT, pos);
    }
}
