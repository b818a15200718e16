//! Maze: clear the hedge maze of dots while four ghosts hunt you. Start reading at `game.rs`.

mod board;
mod bot;
mod cues;
mod game;
mod generator;
mod ghost;
mod grid;
mod hud;
mod hunt;
mod mario;
mod mover;
mod report;
mod rules;
mod scene;
mod search;
#[cfg(test)]
mod tests;
mod tileset;

use std::sync::Arc;

use glam::IVec2;

use self::{board::Board, game::Maze};
use super::{
    Control, ControlScheme, LevelInfo, Limit, Mind, Mode, ModeInfo, Pointing, Sequence, Steering,
    state_hash,
};
use crate::{
    scene::{Scene, Viewport},
    sim::{Command, Scratch},
};

pub const INFO: ModeInfo = ModeInfo {
    name: "maze",
    goal: "Clear the hedge maze while four ghosts hunt.",
    behaviour_version: 1,
    max_players: 1,
    seats: 1,
    max_boos: 0,
    controls: ControlScheme {
        labels: &[(Control::Move, "Turn"), (Control::Light, "Shine")],
        steering: Steering::FourWays,
        pointing: Pointing::Swipe,
        touch_buttons: &[Control::Light],
        ..ControlScheme::TWIN_STICK
    },
    scores_time: false,
    base_rules: &[rules::NORMAL],
    presets: rules::PRESETS,
    default_preset: "normal",
    presets_unlock: false,
    limits: &[rules::LIMITS, Limit::OF_SHORT_FLASHLIGHT, Limit::OF_BATTERY],
    levels: Some(LevelInfo {
        noun: "board",
        sequence: Sequence::FromFirst,
        tile_px: grid::TILE_PX,
        solid: Some("wall"),
        object_classes: &board::CLASSES,
        has_ornaments: false,
        check: |level| Board::new(Arc::new(level.clone())).map(drop),
    }),
    start: |setup| Ok(Box::new(Maze::new(setup)?)),
};

impl Mode for Maze {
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
        scene::camera(self.grid(), self.mario_pos(), viewport)
    }

    fn bot(&self, _player: usize, mind: &mut Mind) -> Command {
        bot::decide(self, mind)
    }

    fn hash(&self) -> String {
        state_hash(self)
    }
}
