//! Survival: one room, an endless swarm, and a flashlight that runs down.

mod bot;
mod charges;
mod hud;
mod mario;
mod rules;
mod scene;
mod spawner;
pub mod stress;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::Result;
use glam::{IVec2, Vec2};
use serde::Serialize;

use self::{charges::Charges, mario::Mario, rules::Rules, spawner::Spawner};
use super::{
    BooReport, ControlScheme, Limit, Mind, Mode, ModeInfo, Outcome, PlayerReport, Report, Setup,
    Status, Summary, state_hash,
};
use crate::{
    scene::{Scene, TorchView, Viewport, counted, palette},
    sim::{
        Ambience, Command, Cue, Event, Random, Scratch, TICKS_PER_SECOND, per_tick,
        swarm::{Boo, MAX_BOOS, Mood, Swarm},
    },
};

pub const INFO: ModeInfo = ModeInfo {
    name: "survival",
    goal: "Keep the boos off you for as long as you can.",
    behaviour_version: 1,
    max_players: 1,
    seats: 1,
    max_boos: MAX_BOOS,
    controls: ControlScheme::TWIN_STICK,
    scores_time: true,
    presets_unlock: false,
    levels: None,
    base_rules: rules::NORMAL,
    presets: rules::PRESETS,
    default_preset: "normal",
    limits: &[rules::LIMITS, Limit::OF_BATTERY, Limit::OF_SWARM],
    start: |setup| Ok(Box::new(Survival::new(setup)?)),
};

const FIELD: Vec2 = Vec2::new(1280.0, 720.0);
/// Boos that are there from the start leave Mario this much room.
const OPENING_CLEARANCE_PX: f32 = 100.0;
const MOST_BANISH_EVENTS: u32 = 24;
/// The heartbeat starts when a boo is this near.
const HEARTBEAT_PX: f32 = 140.0;

#[derive(Clone, Debug, Serialize)]
pub struct Survival {
    rules: Arc<Rules>,
    seed: u64,
    ticks: u32,
    caught: bool,
    banished: u64,
    random: Random,
    mario: Mario,
    swarm: Swarm,
    spawner: Spawner,
    charges: Charges,
}

impl Survival {
    fn new(setup: &Setup) -> Result<Self> {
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

    fn spawn(&mut self, scratch: &mut Scratch) {
        let mut room = spawner::Room {
            rules: &self.rules,
            swarm: &mut self.swarm,
            random: &mut self.random,
            mario: self.mario.body.pos,
            scratch,
        };
        self.spawner.step(self.ticks, &mut room);
    }

    /// Moves and lights the swarm, and says whether it caught Mario.
    fn hunt(&mut self, scratch: &mut Scratch) -> bool {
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

    fn torch_view(&self, tick: u32) -> TorchView<'_> {
        TorchView {
            torch: &self.mario.torch,
            rules: &self.rules.battery,
            tick,
            colour: palette::ACCENT,
        }
    }

    /// Ticks since the latest surge began, and its number.
    fn latest_surge(&self) -> Option<(u32, u32)> {
        let surge = self.spawner.surge.as_ref()?;
        Some((self.ticks - surge.began_at, surge.number))
    }
}

impl Mode for Survival {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
        if self.caught {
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

    fn scene<'a>(&'a self, scene: &mut Scene<'a>) {
        scene::draw(self, scene);
        if scene.moment.hud {
            hud::draw(self, scene);
        }
    }

    fn camera(&self, _seat: usize, viewport: &Viewport) -> IVec2 {
        viewport.camera(self.mario.body.pos, FIELD)
    }

    fn summary(&self) -> Summary {
        Summary {
            heading: "Caught!",
            lines: vec![counted(self.banished, "boo") + " banished"],
        }
    }

    fn bot(&self, _player: usize, mind: &mut Mind) -> Command {
        bot::decide(self, mind)
    }

    fn player(&self, seat: usize) -> Option<PlayerReport> {
        (seat == 0).then(|| PlayerReport {
            pos: self.mario.body.pos,
            facing: self.mario.body.facing,
            battery: self.mario.torch.battery.level(),
            lives: u32::from(!self.caught),
            beam: self.mario.beam,
        })
    }

    fn boos(&self) -> Vec<BooReport> {
        let boos = self.swarm.iter().map(|boo| BooReport {
            pos: boo.pos,
            lit: self.mario.beam.is_some_and(|beam| beam.contains(boo.pos)),
        });
        boos.collect()
    }

    fn status(&self) -> Status {
        Status {
            ticks: self.ticks,
            outcome: if self.caught {
                Outcome::Lost
            } else {
                Outcome::Playing
            },
            score: self.ticks.into(),
            boos: self.swarm.len(),
            level: 0,
        }
    }

    fn ambience(&self) -> Ambience {
        let hunters = self.swarm.foremost().filter(|boo| boo.mood.hold() == 0);
        let distances = hunters.map(|boo| boo.pos.distance_squared(self.mario.body.pos));
        let nearest = distances.fold(f32::INFINITY, f32::min).sqrt();
        let in_surge = self
            .latest_surge()
            .is_some_and(|(age, _)| age < 8 * TICKS_PER_SECOND);
        let crowding = (self.swarm.len() as f32 / 160.0).sqrt();
        Ambience {
            listener: self.mario.body.pos,
            light_on: self.mario.beam.is_some() && !self.caught,
            battery: self.mario.torch.battery.level(),
            nearness: (1.15 - 1.15 * nearest / HEARTBEAT_PX).clamp(0.0, 1.0),
            pressure: (0.8 * crowding + if in_surge { 0.2 } else { 0.0 }).min(1.0),
            music: None,
        }
    }

    fn report(&self) -> Report {
        let charges: Vec<Vec2> = self.charges.iter().map(|charge| charge.pos).collect();
        let extra = serde_json::json!({ "banished": self.banished, "charges": charges });
        let camera = IVec2::ZERO;
        Report::new(self, INFO.name, self.seed, camera, extra)
    }

    fn hash(&self) -> String {
        state_hash(self)
    }
}
