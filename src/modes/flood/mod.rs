//! Flood: Mario holds a hill against tides of boos, from hundreds to millions.
//!
//! The game is played in the picture's own pixels. When the camera pulls back, the land shrinks
//! toward the summit and the sea packs closer; see `moor.rs`.

mod bot;
mod cues;
mod current;
mod dawn;
mod game;
mod hud;
mod lamps;
mod mario;
mod moor;
mod report;
mod rings;
mod rules;
mod scene;
#[cfg(test)]
mod tests;
mod tides;

use glam::IVec2;

use self::game::Flood;
use super::{Control, ControlScheme, Limit, Mind, Mode, ModeInfo, state_hash};
use crate::{
    scene::{Scene, Viewport},
    sim::{Command, Scratch},
};

pub const INFO: ModeInfo = ModeInfo {
    name: "flood",
    goal: "Hold the hill against a million boos, until dawn.",
    behaviour_version: 1,
    max_players: 1,
    seats: 1,
    max_boos: rules::MOST_ALIVE,
    controls: ControlScheme {
        labels: &[
            (Control::Move, "Move"),
            (Control::Light, "Shine"),
            (Control::Aim, "Aim"),
            (Control::Action, "Flash"),
        ],
        touch_buttons: &[Control::Action],
        ..ControlScheme::TWIN_STICK
    },
    scores_time: false,
    presets_unlock: false,
    levels: None,
    base_rules: &[rules::NORMAL],
    presets: rules::PRESETS,
    default_preset: "normal",
    limits: &[
        rules::LIMITS,
        Limit::OF_FLASHLIGHT,
        Limit::OF_BATTERY,
        Limit::OF_SWARM,
    ],
    start: |setup| Ok(Box::new(Flood::new(setup)?)),
};

impl Mode for Flood {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
        self.tick(commands[0], scratch);
    }

    fn scene<'a>(&'a self, scene: &mut Scene<'a>) {
        scene::draw(self, scene);
        if scene.moment.hud {
            hud::draw(self, scene);
        }
    }

    fn camera(&self, _seat: usize, viewport: &Viewport) -> IVec2 {
        let corner = scene::camera(self.mario.body.pos, viewport).as_vec2();
        self.zoom.in_world(corner).round().as_ivec2()
    }

    fn zoom(&self) -> f32 {
        self.zoom.now
    }

    fn bot(&self, _player: usize, mind: &mut Mind) -> Command {
        bot::decide(self, mind)
    }

    fn hash(&self) -> String {
        state_hash(self)
    }
}
