//! What the maze says of itself: to a bot, to `--json`, to the screen at its end, and to the ear.

use super::{
    INFO,
    board::{GHOSTS, Treat},
    game::{Maze, Phase},
    ghost::Ghost,
    grid::{Ground, TILE_PX, centre_px},
};
use crate::{
    modes::{BooReport, MapView, Observable, Outcome, PlayerReport, Report, Status, Summary},
    scene::counted,
    sim::{Ambience, nearness},
};

/// The heartbeat starts when a ghost is this near.
const HEARTBEAT_PX: f32 = 90.0;

impl Observable for Maze {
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
        let grid = self.grid();
        let mut map = MapView::of_grid(TILE_PX, grid.size.as_uvec2(), |cell| {
            match (grid.at(cell), self.treats[grid.index(cell)]) {
                (Ground::Hedge, _) => ("wall", true),
                (Ground::House, _) => ("house", true),
                (Ground::Lawn, _) => ("lawn", true),
                (Ground::Path, Some(Treat::Dot)) => ("dot", false),
                (Ground::Path, Some(Treat::Pellet)) => ("pellet", false),
                (Ground::Path, None) => ("path", false),
            }
        });
        map.add_points("start", [centre_px(self.board.start)]);
        Some(map)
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
            nearness: nearness(nearest, HEARTBEAT_PX, 1.0),
            pressure,
            music: Some("maze"),
        }
    }

    fn report(&self) -> Report {
        let ghost =
            |ghost: Ghost| serde_json::json!({ "habit": ghost.habit, "state": ghost.state_name() });
        let extra = serde_json::json!({
            "tile": TILE_PX,
            "dots": self.treats_left,
            "board": self.board_number(),
            "boards_cleared": self.boards_cleared,
            "fright_ticks": self.fright,
            "ghosts": self.ghosts.map(ghost),
        });
        Report::new(self, INFO.name, self.seed, extra)
    }
}
