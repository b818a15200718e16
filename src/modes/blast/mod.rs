//! Blast: a bomb arena in the cellar, for four. Start reading at `game.rs`, and then `round.rs`.

mod body;
mod bomb;
mod boos;
mod bot;
mod cellar;
mod cues;
mod danger;
mod game;
mod hud;
mod light;
mod player;
mod report;
mod round;
mod rules;
mod scene;
mod shared;
#[cfg(test)]
mod tests;

use glam::IVec2;

use self::game::Blast;
use super::{Control, ControlScheme, Limit, Mind, Mode, ModeInfo, Shared, state_hash};
use crate::{
    scene::{Scene, Viewport},
    sim::{Command, Scratch},
};

const SEATS: usize = 4;

pub const INFO: ModeInfo = ModeInfo {
    name: "blast",
    goal: "Bomb your way through, and be the last one up.",
    behaviour_version: 1,
    max_players: SEATS,
    seats: SEATS,
    max_boos: 0,
    controls: ControlScheme {
        labels: &[
            (Control::Move, "Move"),
            (Control::Action, "Bomb"),
            (Control::Light, "Shine"),
        ],
        touch_buttons: &[Control::Action, Control::Light],
        space_acts: true,
        ..ControlScheme::TWIN_STICK
    },
    scores_time: false,
    base_rules: &[rules::NORMAL],
    presets: rules::PRESETS,
    default_preset: "normal",
    presets_unlock: false,
    limits: &[
        rules::LIMITS,
        rules::CRATE_LIMIT,
        Limit::OF_SHORT_FLASHLIGHT,
        Limit::OF_BATTERY,
    ],
    levels: None,
    start: |setup| Ok(Box::new(Blast::new(setup)?)),
};

impl Mode for Blast {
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
        scene::camera(viewport)
    }

    fn bot(&self, player: usize, mind: &mut Mind) -> Command {
        bot::decide(self, player, mind)
    }

    fn hash(&self) -> String {
        state_hash(&self.state())
    }

    fn shared(&self) -> Option<&dyn Shared> {
        Some(self)
    }
}
