//! Maze: clear the hedge maze of dots while four ghosts hunt you. Start reading at `game.rs`.

mod board;
mod bot;
mod cues;
mod game;
mod generator;
mod ghost;
mod grid;
mod habit;
mod hud;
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

use self::{
    board::Board,
    game::{Maze, Phase},
    ghost::{GHOSTS, Ghost},
};
use super::{
    BooReport, Control, ControlScheme, LevelInfo, Limit, MapView, Mind, Mode, ModeInfo, Outcome,
    PlayerReport, Pointing, Report, Sequence, Status, Steering, Summary, state_hash,
};
use crate::{
    scene::{Scene, Viewport, counted},
    sim::{Ambience, Command, Scratch},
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
    base_rules: rules::NORMAL,
    presets: rules::PRESETS,
    default_preset: "normal",
    presets_unlock: false,
    limits: &[rules::LIMITS, Limit::OF_BATTERY],
    levels: Some(LevelInfo {
        noun: "board",
        sequence: Sequence::FromFirst,
        tile_px: grid::TILE_PX,
        check: |level| Board::new(Arc::new(level.clone())).map(drop),
    }),
    start: |setup| Ok(Box::new(Maze::new(setup)?)),
};

/// The heartbeat starts when a ghost is this near.
const HEARTBEAT_PX: f32 = 90.0;

impl Mode for Maze {
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch) {
        if self.outcome == Outcome::Playing {
            self.tick(commands[0], scratch);
        }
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

    fn player(&self, seat: usize) -> Option<PlayerReport> {
        (seat == 0).then(|| PlayerReport {
            pos: self.mario_pos(),
            facing: self.mario.facing.step().as_vec2(),
            battery: self.torch.battery.level(),
            lives: self.lives,
            beam: self.beam,
        })
    }

    fn boos(&self) -> Vec<BooReport> {
        let boos = self.ghosts.iter().map(|ghost| BooReport {
            pos: ghost.mover.pos(self.grid()),
            lit: self.is_lit(ghost),
        });
        boos.collect()
    }

    fn map(&self) -> Option<MapView> {
        Some(report::map(self))
    }

    fn status(&self) -> Status {
        // A generated board counts as the last of the built-in ones.
        let played = (self.board_number() as usize).min(self.given.len()) - 1;
        Status {
            ticks: self.ticks,
            outcome: self.outcome,
            score: self.score,
            boos: self.ghosts.iter().filter(|ghost| ghost.is_out()).count(),
            level: self.first_level.map_or(0, |first| first + played),
        }
    }

    fn summary(&self) -> Summary {
        let mut lines = vec![
            counted(self.boards_cleared, "board") + " cleared",
            counted(self.ghosts_eaten, "ghost") + " eaten",
        ];
        if self.treats_left > 0 {
            lines.push(counted(self.treats_left, "dot") + " left");
        }
        let heading = match self.outcome {
            Outcome::Won if self.treats_left == 0 => "Cleared!",
            Outcome::Won => "You win!",
            _ => "Caught!",
        };
        Summary { heading, lines }
    }

    fn ambience(&self) -> Ambience {
        let is_playing = self.phase == Phase::Playing && self.outcome == Outcome::Playing;
        let hunters = || {
            let ghosts = self.ghosts.iter();
            ghosts.filter(|ghost| is_playing && ghost.is_dangerous())
        };
        let distance = |ghost: &Ghost| ghost.mover.distance_px(&self.mario.mover, self.grid());
        let nearest = hunters().map(distance).fold(f32::INFINITY, f32::min);
        let eaten = 1.0 - self.treats_left as f32 / self.treats_at_first as f32;
        // The score's top layer is kept for the fright.
        let pressure = match self.fright {
            0 if hunters().any(|ghost| ghost.seen_ticks > 0) => 0.7,
            0 => 0.3 * hunters().count() as f32 / GHOSTS as f32 + 0.4 * eaten,
            _ if self.is_fright_fading() => 0.7,
            _ => 1.0,
        };
        Ambience {
            listener: self.mario_pos(),
            light_on: is_playing && self.beam.is_some(),
            battery: self.torch.battery.level(),
            nearness: (1.0 - nearest / HEARTBEAT_PX).max(0.0),
            pressure,
            music: Some("maze"),
        }
    }

    fn hash(&self) -> String {
        state_hash(self)
    }

    fn report(&self) -> Report {
        let ghost =
            |ghost: Ghost| serde_json::json!({ "habit": ghost.habit, "state": ghost.state_name() });
        let extra = serde_json::json!({
            "tile": grid::TILE_PX,
            "dots": self.treats_left,
            "board": self.board_number(),
            "boards_cleared": self.boards_cleared,
            "fright_ticks": self.fright,
            "ghosts": self.ghosts.map(ghost),
        });
        let camera = self.camera(0, &Viewport::usual());
        Report::new(self, INFO.name, self.seed, camera, extra)
    }
}
