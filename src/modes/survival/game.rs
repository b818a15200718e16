//! The state of a game of survival, and its tick.

use std::{mem::take, sync::Arc};

use anyhow::Result;
use glam::Vec2;
use serde::Serialize;

use super::{
    FIELD,
    blackout::Blackout,
    chain::Chain,
    charges::Charges,
    mario::Mario,
    refunds::Refunds,
    rules::Rules,
    spawner::{Room, Spawner, surge_due},
    surges::{NamedSurges, Wave},
};
use crate::{
    modes::Setup,
    sim::{
        Command, Cue, Event, Random, Scratch, per_tick,
        swarm::{Boo, Contact, Mood, Swarm},
    },
};

/// Boos that are there from the start leave Mario this much room.
const OPENING_CLEARANCE_PX: f32 = 100.0;
pub const LOW_BATTERY: f32 = 0.25;
const MOST_BANISH_EVENTS: u32 = 24;
const USUAL_MOST_IN_A_BURST: usize = 4096;

/// A part that the rules leave out is `None`, and adds nothing to the hash.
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refunds: Option<Refunds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chain: Option<Chain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub named: Option<NamedSurges>,
    /// The latest, which may be long over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blackout: Option<Blackout>,
    /// The latest tick at which the battery was low. It is only reported.
    #[serde(skip)]
    pub low_battery_tick: Option<u32>,
    /// Room to list the boos in a burst.
    #[serde(skip)]
    in_burst: Vec<usize>,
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
            seed: setup.seed,
            ticks: 0,
            caught: false,
            banished: 0,
            random,
            mario,
            swarm,
            spawner: Spawner::default(),
            charges: Charges::default(),
            refunds: Refunds::under(&rules),
            chain: rules.chains().map(|_| Chain::default()),
            named: NamedSurges::under(&rules, setup.seed)?,
            blackout: None,
            low_battery_tick: None,
            in_burst: Vec::with_capacity(USUAL_MOST_IN_A_BURST),
            rules: Arc::new(rules),
        })
    }

    pub fn tick(&mut self, commands: &[Command], scratch: &mut Scratch) {
        if self.caught {
            return;
        }
        if let Err(error) = self.swarm.make_room_for_more(self.most_arrivals()) {
            scratch.out_of_memory = Some(error);
            return;
        }
        self.ticks += 1;
        self.mario.step(commands[0], &self.rules, scratch);
        if let Some(refunds) = &mut self.refunds {
            refunds.pass(1.0, self.mario.torch.is_on);
        }
        if let Some((chain, rules)) = self.chain.as_mut().zip(self.rules.chains()) {
            chain.step(self.ticks, &self.mario, rules, scratch);
        }
        self.burst(scratch);
        self.charges.step(&mut self.mario, &self.rules, scratch);

        if let Some(named) = &mut self.named {
            named.marchers.step_out_of(&mut self.swarm);
        }
        self.spawn(scratch);
        self.caught = self.hunt(scratch);
        (self.charges).drop_from(&self.swarm, &self.rules, &mut self.random, scratch);
        self.swarm.remove(scratch.swarm.banished());
        self.caught |= self.march(scratch);

        self.darken(scratch);
        if self.mario.torch.battery.level() < LOW_BATTERY {
            self.low_battery_tick = Some(self.ticks);
        }
        if self.caught {
            scratch.cue(Cue::Caught, self.mario.body.pos);
        }
    }

    /// No more boos than this come in the next tick.
    pub fn most_arrivals(&self) -> usize {
        let named = self.named.as_ref().map_or(0, NamedSurges::yet_to_arrive);
        self.spawner.most_arrivals(self.ticks + 1, &self.rules) + named
    }

    fn spawn(&mut self, scratch: &mut Scratch) {
        let before = self.swarm.len();
        let mut room = Room {
            rules: &self.rules,
            swarm: &mut self.swarm,
            random: &mut self.random,
            mario: self.mario.body.pos,
            scratch,
        };
        self.spawner.trickle(self.ticks, &mut room);
        match &mut self.named {
            Some(named) => named.step(self.ticks, &mut room),
            None => self.spawner.surge(self.ticks, &mut room),
        }
        let joined = self.named.as_mut().map(|it| take(&mut it.marchers.joined));
        room.greet_from(before, joined.unwrap_or(0));
    }

    /// Moves and lights the swarm, and says whether it caught Mario.
    pub fn hunt(&mut self, scratch: &mut Scratch) -> bool {
        let prey = self.mario.as_prey(&self.rules);
        let contact = self.swarm.step(&self.rules.boos, &prey, &mut scratch.swarm);
        show_banished(&self.swarm, scratch);
        self.after(contact, scratch)
    }

    /// Likewise for the marchers, who then step back into the swarm.
    fn march(&mut self, scratch: &mut Scratch) -> bool {
        let prey = self.mario.as_prey(&self.rules);
        let Some(NamedSurges { marchers, .. }) = &mut self.named else {
            return false;
        };
        let Some(contact) = marchers.step(&self.rules.boos, &prey, &mut scratch.swarm) else {
            return false;
        };
        show_banished(marchers.ranks(), scratch);
        (self.charges).drop_from(marchers.ranks(), &self.rules, &mut self.random, scratch);
        marchers.step_into(&mut self.swarm, &scratch.swarm);
        self.after(contact, scratch)
    }

    /// Rewards what the beam did in a swarm's step, and says whether Mario was caught in it.
    fn after(&mut self, contact: Contact, scratch: &mut Scratch) -> bool {
        if contact.startled {
            let mid_beam = self.mario.body.facing * self.rules.flashlight.depth_px / 2.0;
            scratch.cue(Cue::Startled, self.mario.body.pos + mid_beam);
        }
        let count = scratch.swarm.banished_count();
        self.banished += u64::from(count);
        if let Some(chain) = &mut self.chain {
            chain.grow(self.ticks, count, &self.mario, scratch);
        }
        let wanted = self.rules.battery.gain_per_banished_boo * count as f32;
        let gain = self.refunds.as_mut().map_or(wanted, |it| it.take(wanted));
        self.mario.torch.battery.gain(gain, &self.rules.battery);
        contact.caught
    }

    /// A burst's boos add to no chain, and give nothing back.
    fn burst(&mut self, scratch: &mut Scratch) {
        let burst = self.chain.as_mut().and_then(|chain| chain.burst.as_mut());
        let Some((reach_px, burst)) = burst.and_then(|it| Some((it.reach_px(self.ticks)?, it)))
        else {
            return;
        };
        let (swarm, inside) = (&mut self.swarm, &mut self.in_burst);
        let is_inside = |&index: &usize| {
            swarm.get(index).pos.distance_squared(burst.centre) <= reach_px * reach_px
        };
        inside.clear();
        inside.extend((0..swarm.len()).filter(is_inside));
        let count = inside.len() as u32;
        let places = inside.iter().map(|&index| swarm.get(index).pos);
        scratch.events.extend(banishings(count, places));
        burst.banished += count;
        self.banished += u64::from(count);
        if let Some(named) = &mut self.named {
            named.marchers.forget(inside, swarm);
        }
        swarm.remove(inside.iter().copied());
    }

    fn darken(&mut self, scratch: &mut Scratch) {
        let (tick, rules) = (self.ticks, &*self.rules);
        if let Some((own, (number, _))) = rules.blackouts.as_ref().zip(surge_due(tick, rules))
            && own.comes_with(number)
        {
            self.blackout = Some(Blackout::begin(tick, self.blackout, own));
        }
        let is_on = |it: &&mut Blackout| tick <= it.ends_at || it.darkness(tick) > 0.0;
        if let Some(blackout) = self.blackout.as_mut().filter(is_on) {
            let marchers = self.named.iter().map(|named| &named.marchers);
            let paces = marchers.map(|marchers| marchers.fastest_px_per_s(&self.swarm));
            let fastest = paces.fold(rules.boos.speed_px_per_s, f32::max);
            blackout.step(tick, self.mario.body.pos, fastest, rules, scratch);
        }
    }

    /// The latest named shapes, oldest first.
    pub fn waves(&self) -> &[Wave] {
        self.named.as_ref().map_or(&[], |named| &named.waves)
    }

    /// Ticks since the latest surge began, or its second shape did, and its number.
    pub fn latest_surge(&self) -> Option<(u32, u32)> {
        let plain = self
            .spawner
            .surge
            .as_ref()
            .map(|it| (it.began_at, it.number));
        let (began_at, number) =
            plain.or(self.waves().last().map(|it| (it.began_at, it.number)))?;
        Some((self.ticks - began_at, number))
    }
}

/// For the boos that the latest step of `swarm` has banished.
fn show_banished(swarm: &Swarm, scratch: &mut Scratch) {
    let places = scratch.swarm.banished().map(|index| swarm.get(index).pos);
    let count = scratch.swarm.banished_count();
    scratch.events.extend(banishings(count, places));
}

/// A few events that stand for all of `count` boos.
fn banishings(count: u32, places: impl Iterator<Item = Vec2>) -> impl Iterator<Item = Event> {
    let shown = count.min(MOST_BANISH_EVENTS);
    (0..shown).zip(places).map(move |(nth, pos)| Event {
        cue: Cue::Banished,
        pos,
        count: (count + nth) / shown,
    })
}
