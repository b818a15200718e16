//! The state of a game of rooftops, and its tick: level after level. `world/` plays each one.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;

use super::{
    course::Course,
    effects::Effects,
    foe::{Foe, Species},
    mario::Power,
    rules::Rules,
    world::{Inventory, Phase, World},
};
use crate::{
    modes::{Outcome, Setup},
    sim::{Command, Scratch},
};

#[derive(Clone, Debug, Serialize)]
pub struct Rooftops {
    #[serde(skip)]
    pub courses: Vec<Arc<Course>>,
    pub seed: u64,
    pub ticks: u32,
    /// Where the first of the courses stands among the built-in levels.
    pub first_level: Option<u32>,
    /// How many of them are behind him.
    pub cleared: u32,
    pub world: World,
    #[serde(skip)]
    pub effects: Effects,
}

impl Rooftops {
    pub fn new(setup: &Setup) -> Result<Self> {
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
        let inventory = Inventory {
            lives: rules.mario.lives,
            ..Inventory::default()
        };
        Ok(Self {
            courses,
            seed: setup.seed,
            ticks: 0,
            first_level: setup
                .first_level
                .map(|index| index.min(u16::MAX.into()) as u32),
            cleared: 0,
            world: World::new(first, Arc::new(rules), inventory, Power::Small),
            effects: Effects::default(),
        })
    }

    pub fn tick(&mut self, commands: &[Command], scratch: &mut Scratch) {
        if self.outcome() != Outcome::Playing {
            return;
        }
        self.ticks += 1;
        let (first_event, score) = (scratch.events.len(), self.world.inventory.score);
        self.world.step(commands[0], scratch);
        self.effects.step(
            &scratch.events[first_event..],
            self.world.inventory.score - score,
        );

        if self.world.phase == Phase::Finished
            && let Some(next) = self.courses.get(self.cleared as usize + 1)
        {
            let (rules, power) = (self.world.rules.clone(), self.world.mario.power);
            self.world = World::new(next.clone(), rules, self.world.inventory, power);
            self.cleared += 1;
        }
    }

    pub fn outcome(&self) -> Outcome {
        match self.world.phase {
            Phase::Finished => Outcome::Won,
            Phase::OutOfLives => Outcome::Lost,
            _ => Outcome::Playing,
        }
    }

    pub fn boo_foes(&self) -> impl Iterator<Item = &Foe> {
        self.world
            .foes
            .iter()
            .filter(|foe| foe.species == Species::Boo)
    }
}
