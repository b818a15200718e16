//! One scene under one load: what is ticked and drawn while it is measured.

use std::time::Duration;

use anyhow::Result;
use glam::UVec2;
use web_time::Instant;

use super::{StressScene, lights};
use crate::{
    files::rules,
    modes::{STRESS, STRESS_WALLS},
    play::{Bot, Game},
    scene::Scene,
    sim::Command,
};

const REMEMBERED_TICKS: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    pub scene: StressScene,
    pub boos: usize,
    pub cull: bool,
}

impl Load {
    /// The nearest that the scene can draw.
    pub fn new(scene: StressScene, boos: usize, cull: bool) -> Self {
        Self {
            scene,
            boos: match scene {
                StressScene::Lights => boos.max(1).next_multiple_of(lights::PER_ROUND),
                _ => boos,
            },
            cull: cull && scene == StressScene::Swarm,
        }
    }
}

pub struct Trial {
    pub load: Load,
    /// Only the swarm's is played. The lights stand in its first room, and a parade has no use for it.
    pub game: Game,
    bot: Bot,
    ticks: u32,
    latest_tick: Option<Duration>,
}

impl Trial {
    pub fn start(load: Load, seed: u64) -> Result<Self> {
        let setup = match load.scene {
            StressScene::Swarm => rules::usual(STRESS, seed)?.with_boos(load.boos),
            StressScene::Lights => rules::usual(STRESS_WALLS, seed)?,
            _ => rules::usual(STRESS, seed)?,
        };
        Ok(Self {
            load,
            game: Game::start(setup)?,
            bot: Bot::new(0),
            ticks: 0,
            latest_tick: None,
        })
    }

    /// Runs a tick, with the bot at the controls unless there is a `command`.
    pub fn tick(&mut self, command: Option<Command>) {
        let start = Instant::now();
        self.ticks = self.ticks.wrapping_add(1);
        if self.load.scene == StressScene::Swarm {
            let command = command.unwrap_or_else(|| self.bot.command(self.game.mode()));
            self.game.step(&[command]);
        }
        self.latest_tick = Some(start.elapsed());
        if self.ticks.is_multiple_of(REMEMBERED_TICKS) {
            self.game.forget_the_past();
        }
    }

    /// How long the tick took, if there has been one since this was last asked.
    pub fn take_tick_time(&mut self) -> Option<Duration> {
        self.latest_tick.take()
    }

    /// A parade is drawn at `picture`'s size. The world has a size of its own.
    pub fn draw<'a>(&'a self, scene: &mut Scene<'a>, picture: UVec2) {
        match self.load.scene {
            StressScene::Swarm => self.game.draw(scene),
            StressScene::Lights => {
                scene.moment.hud = false;
                self.game.draw(scene);
                lights::add(scene, self.load.boos, self.ticks);
            }
            _ => {
                let viewport = &mut scene.viewport;
                let [screen, size] = [viewport.screen, picture].map(|size| size.as_vec2());
                (viewport.picture, viewport.picture_scale) =
                    (picture, (screen / size).min_element());
                viewport.picture_origin = ((screen - size * viewport.picture_scale) / 2.0).round();
                scene.has_world = false;
                scene.lighting.set_time(self.ticks, 0.0);
                scene.parade = self.load.scene.parade(self.load.boos, scene);
            }
        }
    }
}
