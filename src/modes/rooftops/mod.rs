//! Rooftops: a platformer across the roofs by night. Start reading at `World::run` in `world.rs`,
//! and at `mario.rs` for how it feels.

mod body;
mod boss;
mod bot;
mod camera;
mod course;
mod cues;
mod foes;
mod items;
mod mario;
mod platforms;
mod report;
mod route;
mod rules;
mod scene;
mod terrain;
#[cfg(test)]
mod tests;
mod things;
mod world;

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{IVec2, Vec2};
use serde::Serialize;
use serde_json::json;

use self::{
    boss::Boss,
    course::Course,
    foes::{Doing, Foe, Species},
    items::Purse,
    mario::Power,
    rules::Rules,
    scene::Flourishes,
    things::Setting,
    world::{HURRY_TICKS, Phase, World},
};
use super::{
    BooReport, Control, ControlScheme, LevelInfo, MapView, Mind, Mode, ModeInfo, Outcome,
    PlayerReport, Pointing, Report, Sequence, Setup, Status, Steering, Summary, state_hash,
};
use crate::{
    scene::{Scene, Viewport, clock_text, grouped_digits},
    sim::{Ambience, Command, Scratch},
};

pub const INFO: ModeInfo = ModeInfo {
    name: "rooftops",
    goal: "Cross the roofs and free the princess.",
    behaviour_version: 1,
    max_players: 1,
    seats: 1,
    max_boos: 0,
    controls: ControlScheme {
        labels: &[
            (Control::LeftAndRight, "Run"),
            (Control::Action, "Jump"),
            (Control::Light, "Shine"),
            (Control::Fire, "Throw"),
            (Control::Down, "Down"),
        ],
        steering: Steering::SideView,
        pointing: Pointing::Unused,
        touch_buttons: &[
            Control::LeftAndRight,
            Control::Down,
            Control::Action,
            Control::Light,
            Control::Fire,
        ],
        space_acts: true,
        takes_turns: false,
    },
    scores_time: false,
    presets_unlock: false,
    levels: Some(LevelInfo {
        noun: "level",
        sequence: Sequence::FromReached,
        tile_px: TILE as u32,
        check: |level| Course::read(Arc::new(level.clone())).map(drop),
    }),
    base_rules: rules::NORMAL,
    presets: rules::PRESETS,
    default_preset: "normal",
    limits: &[rules::LIMITS],
    start: |setup| Ok(Box::new(Rooftops::new(setup)?)),
};

const TILE: i32 = 32;
/// The heartbeat starts when a boo is this near.
const HEARTBEAT_PX: f32 = 140.0;

#[derive(Clone, Debug, Serialize)]
pub struct Rooftops {
    #[serde(skip)]
    courses: Vec<Arc<Course>>,
    seed: u64,
    ticks: u32,
    /// Where the first of the courses stands among the built-in levels.
    first_level: Option<u32>,
    /// How many of them are behind him.
    cleared: u32,
    world: World,
    #[serde(skip)]
    flourishes: Flourishes,
}

impl Rooftops {
    fn new(setup: &Setup) -> Result<Self> {
        let rules: Rules = setup.typed_rules()?;
        let courses = setup
            .levels
            .iter()
            .map(|level| Course::read(level.clone()).map(Arc::new));
        let courses: Vec<_> = courses.collect::<Result<_, _>>()?;
        let first = courses
            .first()
            .context("there is no level to play")?
            .clone();
        let purse = Purse {
            lives: rules.mario.lives,
            ..Purse::default()
        };
        Ok(Self {
            courses,
            seed: setup.seed,
            ticks: 0,
            first_level: setup
                .first_level
                .map(|index| index.min(u16::MAX.into()) as u32),
            cleared: 0,
            world: World::new(first, Arc::new(rules), purse, Power::Small),
            flourishes: Flourishes::default(),
        })
    }

    fn outcome(&self) -> Outcome {
        match self.world.phase {
            Phase::Finished => Outcome::Won,
            Phase::OutOfLives => Outcome::Lost,
            _ => Outcome::Playing,
        }
    }

    fn boo_foes(&self) -> impl Iterator<Item = &Foe> {
        self.world
            .foes
            .iter()
            .filter(|foe| foe.species == Species::Boo)
    }

    fn own_report(&self) -> serde_json::Value {
        let world = &self.world;
        let others = world.foes.iter().filter(|foe| foe.species != Species::Boo);
        let enemies = others.map(
            |foe| json!({ "kind": foe.species, "pos": foe.body.centre(), "doing": foe.doing }),
        );
        let boss = world.boss.as_ref().map(|boss| json!({ "pos": boss.body.centre(), "doing": boss.act, "stomps_left": boss.stomps_left }));
        json!({
            "tile": TILE,
            "level": world.course.level.name,
            "seconds_left": world.seconds_left(),
            "coins": world.purse.coins,
            "moonstones": world.purse.moonstones,
            "power": world.mario.power,
            "velocity": world.mario.body.velocity,
            "standing": world.mario.is_standing(),
            "underground": world.area.setting == Setting::Underground,
            "enemies": enemies.collect::<Vec<_>>(),
            "boss": boss,
        })
    }
}

impl Mode for Rooftops {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
        if self.outcome() != Outcome::Playing {
            return;
        }
        self.ticks += 1;
        let (first_event, score) = (scratch.events.len(), self.world.purse.score);
        self.world.step(commands[0], scratch);
        self.flourishes.step(
            &scratch.events[first_event..],
            self.world.purse.score - score,
        );

        if self.world.phase == Phase::Finished
            && let Some(next) = self.courses.get(self.cleared as usize + 1)
        {
            let World {
                rules,
                purse,
                mario,
                ..
            } = &self.world;
            self.world = World::new(next.clone(), rules.clone(), *purse, mario.power);
            self.cleared += 1;
        }
    }

    fn scene<'a>(&'a self, scene: &mut Scene<'a>) {
        scene::draw(self, scene);
    }

    fn camera(&self, _seat: usize, viewport: &Viewport) -> IVec2 {
        scene::camera(&self.world, viewport, 1.0)
    }

    fn bot(&self, _player: usize, mind: &mut Mind) -> Command {
        bot::decide(&self.world, mind)
    }

    fn player(&self, seat: usize) -> Option<PlayerReport> {
        let mario = &self.world.mario;
        (seat == 0).then(|| PlayerReport {
            pos: mario.body.centre(),
            facing: Vec2::new(mario.facing as f32, 0.0),
            battery: mario.torch.battery.level(),
            lives: self.world.purse.lives,
            beam: mario.beam,
        })
    }

    fn boos(&self) -> Vec<BooReport> {
        let boos = self.boo_foes().map(|boo| BooReport {
            pos: boo.body.centre(),
            lit: self.world.lights(boo.body.centre()),
        });
        boos.collect()
    }

    fn map(&self) -> Option<MapView> {
        Some(report::map(self))
    }

    fn status(&self) -> Status {
        Status {
            ticks: self.ticks,
            outcome: self.outcome(),
            score: self.world.purse.score,
            boos: self.boo_foes().count(),
            level: (self.first_level.unwrap_or(0) + self.cleared) as usize,
        }
    }

    fn summary(&self) -> Summary {
        let World { course, purse, .. } = &self.world;
        let count = |count: u32, noun: &str| {
            format!(
                "{} {noun}{}",
                grouped_digits(count.into()),
                if count == 1 { "" } else { "s" }
            )
        };
        Summary {
            heading: match self.outcome() {
                Outcome::Won => course.cheer(),
                _ => "Out of lives",
            },
            lines: vec![
                format!(
                    "Reached {}",
                    course.level.title().chars().take(28).collect::<String>()
                ),
                format!(
                    "{} and {}",
                    count(purse.coins, "coin"),
                    count(purse.moonstones, "moonstone")
                ),
                format!("{} on the roofs", clock_text(self.ticks.into())),
            ],
        }
    }

    fn ambience(&self) -> Ambience {
        let world = &self.world;
        let listener = world.mario.body.centre();
        let hunters = self.boo_foes().filter(|boo| boo.doing == Doing::Roaming);
        let nearest = hunters
            .map(|boo| boo.body.centre().distance(listener))
            .fold(f32::INFINITY, f32::min);
        let is_running = world.phase == Phase::Running;
        let is_urgent =
            world.ticks_left <= HURRY_TICKS || world.boss.as_ref().is_some_and(Boss::is_fighting);
        let progress = listener.x / world.course.level.size_px().x;
        Ambience {
            listener,
            light_on: world.mario.beam.is_some(),
            battery: world.mario.torch.battery.level(),
            nearness: if is_running {
                (1.0 - nearest / HEARTBEAT_PX).max(0.0)
            } else {
                0.0
            },
            pressure: match world.phase {
                Phase::Finishing | Phase::Finished => 0.0,
                _ if is_urgent => 1.0,
                _ => 0.15 + 0.5 * progress,
            },
            music: Some(match world.area.setting {
                Setting::Roofs => "rooftops",
                Setting::Hall | Setting::Underground => "rooftops-below",
            }),
        }
    }

    fn hash(&self) -> String {
        state_hash(self)
    }

    fn report(&self) -> Report {
        let extra = self.own_report();
        let camera = self.world.view().min;
        Report::new(self, INFO.name, self.seed, camera, extra)
    }
}
