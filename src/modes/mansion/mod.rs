//! Mansion: a ten-minute night in a scrolling house, with walls and shadows, ghosts of many kinds,
//! upgrades, and a giant to beat before the dawn.

mod bot;
mod card;
mod cues;
mod evolutions;
mod floor;
mod flow;
mod game;
mod hud;
mod offer;
mod report;
mod rules;
mod scene;
mod shared;
#[cfg(test)]
mod tests;
mod upgrades;

use glam::IVec2;

use self::game::Mansion;
use super::{
    Control, ControlScheme, LevelInfo, Limit, Mind, Mode, ModeInfo, Sequence, Shared, state_hash,
};
use crate::{
    scene::{Rect, Scene, Viewport},
    sim::{Command, Scratch},
};

pub const INFO: ModeInfo = ModeInfo {
    name: "mansion",
    goal: "Last the night, grow stronger, and beat the giant.",
    behaviour_version: 2,
    max_players: MOST_PLAYERS,
    seats: 1,
    max_boos: 1_000_000,
    controls: ControlScheme {
        labels: &[
            (Control::Move, "Move"),
            (Control::Light, "Shine"),
            (Control::Aim, "Aim"),
            (Control::Action, "Strobe"),
            (Control::Fire, "Lantern"),
        ],
        touch_buttons: &[Control::Action, Control::Fire],
        ..ControlScheme::TWIN_STICK
    },
    scores_time: false,
    base_rules: &[rules::VERSION_1, rules::DUSK],
    presets: rules::PRESETS,
    default_preset: "dusk",
    presets_unlock: true,
    limits: &[
        rules::LIMITS,
        rules::OTHER_LIMITS,
        Limit::OF_BATTERY,
        Limit::OF_SWARM,
    ],
    levels: Some(LevelInfo {
        noun: "floor",
        sequence: Sequence::AnyOne,
        tile_px: floor::TILE_PX,
        solid: Some("wall"),
        object_classes: &floor::CLASSES,
        has_ornaments: false,
        check: floor::check,
    }),
    start: |setup| Ok(Box::new(Mansion::new(setup)?)),
};

const MOST_PLAYERS: usize = 4;

impl Mode for Mansion {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
        self.tick(commands, scratch);
    }

    fn scene<'a>(&'a self, scene: &mut Scene<'a>) {
        scene::draw(self, scene);
        if scene.moment.hud {
            hud::draw(self, scene);
        }
    }

    fn camera(&self, seat: usize, viewport: &Viewport) -> IVec2 {
        viewport.camera(self.camera_of(Some(seat)).focus, self.floor.level.size_px())
    }

    fn answers(&self, bounds: Rect) -> Vec<(Rect, Command)> {
        hud::answers(self, bounds)
    }

    fn bot(&self, player: usize, mind: &mut Mind) -> Command {
        bot::decide(self, player, mind)
    }

    fn hash(&self) -> String {
        state_hash(self)
    }

    fn shared(&self) -> Option<&dyn Shared> {
        Some(self)
    }
}
