//! Putt: minigolf in the graveyard, with a hungry ghost for a hole.

mod backdrop;
mod bot;
mod cues;
mod game;
mod guide;
mod hole;
mod hud;
mod lines;
mod physics;
mod players;
mod putter;
mod report;
mod rules;
mod scene;
#[cfg(test)]
mod tests;
mod turn;

use glam::IVec2;

use self::{game::Putt, hole::Hole};
use super::{
    Control, ControlScheme, LevelInfo, Limit, Mind, Mode, ModeInfo, Pointing, Sequence, Steering,
    state_hash,
};
use crate::{
    scene::{Rect, Scene, Viewport},
    sim::{Buttons, Command, Scratch},
};

pub const INFO: ModeInfo = ModeInfo {
    name: "putt",
    goal: "Putt a sweet to the hungry ghost within par.",
    behaviour_version: 1,
    max_players: 4,
    seats: 1,
    max_boos: 0,
    controls: ControlScheme {
        labels: &[
            (Control::LeftAndRight, "Aim"),
            (Control::Action, "Putt"),
            (Control::Drag, "Stroke"),
        ],
        steering: Steering::LeftAndRight,
        pointing: Pointing::Slingshot,
        touch_buttons: &[],
        space_acts: true,
        takes_turns: true,
    },
    scores_time: false,
    base_rules: &[rules::NORMAL],
    presets: rules::PRESETS,
    default_preset: "normal",
    presets_unlock: false,
    limits: &[rules::LIMITS, Limit::OF_FLASHLIGHT],
    levels: Some(LevelInfo {
        noun: "hole",
        sequence: Sequence::FromReached,
        tile_px: hole::TILE_PX,
        solid: None,
        object_classes: &hole::read::CLASSES,
        has_ornaments: true,
        check: |level| Hole::read(level).map(drop),
    }),
    start: |setup| Ok(Box::new(Putt::new(setup)?)),
};

impl Mode for Putt {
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
        scene::camera(self, self.focus[1], viewport)
    }

    fn answers(&self, bounds: Rect) -> Vec<(Rect, Command)> {
        let go_on = (bounds, Command::keys([0, 0], Buttons::ACTION));
        self.scorecard_ticks.map(|_| go_on).into_iter().collect()
    }

    fn is_mid_stroke(&self) -> bool {
        self.turn.is_mid_stroke()
    }

    fn bot(&self, player: usize, mind: &mut Mind) -> Command {
        match player == usize::from(self.player) {
            true => bot::decide(self, mind),
            false => Command::default(),
        }
    }

    fn hash(&self) -> String {
        state_hash(self)
    }
}
