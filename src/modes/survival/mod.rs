//! Survival: one room, an endless swarm, and a flashlight that runs down.

mod blackout;
mod bot;
mod chain;
mod charges;
mod cues;
mod game;
mod hud;
mod mario;
mod refunds;
mod report;
mod rules;
mod scene;
mod spawner;
pub mod stress;
mod surges;
#[cfg(test)]
mod tests;

use glam::{IVec2, Vec2};

use self::game::Survival;
use super::{ControlScheme, Limit, Mind, Mode, ModeInfo, state_hash};
use crate::{
    scene::{Scene, Viewport},
    sim::{Command, Scratch, swarm::MAX_BOOS},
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
    base_rules: &[rules::VERSION_1, rules::NORMAL],
    presets: rules::PRESETS,
    default_preset: "normal",
    limits: &[
        rules::LIMITS,
        Limit::OF_FLASHLIGHT,
        Limit::OF_BATTERY,
        Limit::OF_SWARM,
    ],
    start: |setup| Ok(Box::new(Survival::new(setup)?)),
};

const FIELD: Vec2 = Vec2::new(1280.0, 720.0);

impl Mode for Survival {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
        self.tick(commands, scratch);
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

    fn bot(&self, _player: usize, mind: &mut Mind) -> Command {
        bot::decide(self, mind)
    }

    fn hash(&self) -> String {
        state_hash(self)
    }
}
