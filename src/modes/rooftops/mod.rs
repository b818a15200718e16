//! Rooftops: a platformer across the roofs by night. Start reading at `World::run` in
//! `world/mod.rs`, and at `mario.rs` for how it feels.

mod body;
mod boss;
mod bot;
mod bounds;
mod camera;
mod course;
mod cues;
mod effects;
mod foe;
mod game;
mod hud;
mod mario;
mod platform;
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

use glam::IVec2;

use self::{course::Course, game::Rooftops};
use super::{
    Control, ControlScheme, LevelInfo, Limit, Mind, Mode, ModeInfo, Pointing, Sequence, Steering,
    state_hash,
};
use crate::{
    scene::{Scene, Viewport},
    sim::{Command, Scratch},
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
        solid: Some("solid"),
        object_classes: &things::CLASSES,
        has_ornaments: false,
        check: |level| Course::read(Arc::new(level.clone())).map(drop),
    }),
    base_rules: &[rules::NORMAL],
    presets: rules::PRESETS,
    default_preset: "normal",
    limits: &[rules::LIMITS, Limit::OF_SHORT_FLASHLIGHT],
    start: |setup| Ok(Box::new(Rooftops::new(setup)?)),
};

const TILE: i32 = 32;

impl Mode for Rooftops {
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
        scene::camera(&self.world, viewport, 1.0)
    }

    fn bot(&self, _player: usize, mind: &mut Mind) -> Command {
        bot::decide(&self.world, mind)
    }

    fn hash(&self) -> String {
        state_hash(self)
    }
}
