//! What the maze says of itself: to a bot, to `--json`, to the screen at its end, and to the ear.

use super::{
    INFO,
    board::{GHOSTS, Treat},
    game::{Maze, Phase},
    ghost::Ghost,
    grid::{Ground, TILE_PX, centre_px},
};
use crate::{
    modes::{BooReport, MapView, Outcome, PlayerReport, Report, Status, Summary},
    scene::counted,
    sim::{Ambience, nearness},
};

/// The heartbeat starts when a ghost is this near.
const HEARTBEAT_PX: f32 = 90.0;

pub fn player(game: &Maze, seat: usize) -> Option<PlayerReport> {
    (seat == 0).then(|| PlayerReport {
        pos: game.mario_pos(),
        facing: game.mario.facing.step().as_vec2(),
        battery: game.torch.battery.level(),
        lives: game.lives,
        beam: game.beam,
    })
}

pub fn boos(game: &Maze) -> Vec<BooReport> {
    let boos = game.ghosts.iter().map(|ghost| BooReport {
        pos: ghost.mover.pos(game.grid()),
        lit: game.is_lit(ghost),
    });
    boos.collect()
}

pub fn status(game: &Maze) -> Status {
    // A generated board counts as the last of the built-in ones.
    let played = (game.board_number() as usize).min(game.given.len()) - 1;
    Status {
        ticks: game.ticks,
        outcome: game.outcome,
        score: game.score,
        boos: game.ghosts.iter().filter(|ghost| ghost.is_out()).count(),
        level: game.first_level.map_or(0, |first| first + played),
    }
}

pub fn summary(game: &Maze) -> Summary {
    let mut lines = vec![
        counted(game.boards_cleared, "board") + " cleared",
        counted(game.ghosts_eaten, "ghost") + " eaten",
    ];
    if game.treats_left > 0 {
        lines.push(counted(game.treats_left, "dot") + " left");
    }
    let heading = match game.outcome {
        Outcome::Won if game.treats_left == 0 => "Cleared!",
        Outcome::Won => "You win!",
        _ => "Caught!",
    };
    Summary { heading, lines }
}

pub fn ambience(game: &Maze) -> Ambience {
    let is_playing = game.phase == Phase::Playing && game.outcome == Outcome::Playing;
    let hunters = || {
        let ghosts = game.ghosts.iter();
        ghosts.filter(|ghost| is_playing && ghost.is_dangerous())
    };
    let distance = |ghost: &Ghost| ghost.mover.distance_px(&game.mario.mover, game.grid());
    let nearest = hunters().map(distance).fold(f32::INFINITY, f32::min);
    let eaten = 1.0 - game.treats_left as f32 / game.treats_at_first as f32;
    // The score's top layer is kept for the fright.
    let pressure = match game.fright {
        0 if hunters().any(|ghost| ghost.seen_ticks > 0) => 0.7,
        0 => 0.3 * hunters().count() as f32 / GHOSTS as f32 + 0.4 * eaten,
        _ if game.is_fright_fading() => 0.7,
        _ => 1.0,
    };
    Ambience {
        listener: game.mario_pos(),
        light_on: is_playing && game.beam.is_some(),
        battery: game.torch.battery.level(),
        nearness: nearness(nearest, HEARTBEAT_PX, 1.0),
        pressure,
        music: Some("maze"),
    }
}

pub fn map(game: &Maze) -> MapView {
    let grid = game.grid();
    let mut map = MapView::of_grid(TILE_PX, grid.size.as_uvec2(), |cell| {
        match (grid.at(cell), game.treats[grid.index(cell)]) {
            (Ground::Hedge, _) => ("wall", true),
            (Ground::House, _) => ("house", true),
            (Ground::Lawn, _) => ("lawn", true),
            (Ground::Path, Some(Treat::Dot)) => ("dot", false),
            (Ground::Path, Some(Treat::Pellet)) => ("pellet", false),
            (Ground::Path, None) => ("path", false),
        }
    });
    map.add_points("start", [centre_px(game.board.start)]);
    map
}

pub fn report(game: &Maze) -> Report {
    let ghost =
        |ghost: Ghost| serde_json::json!({ "habit": ghost.habit, "state": ghost.state_name() });
    let extra = serde_json::json!({
        "tile": TILE_PX,
        "dots": game.treats_left,
        "board": game.board_number(),
        "boards_cleared": game.boards_cleared,
        "fright_ticks": game.fright,
        "ghosts": game.ghosts.map(ghost),
    });
    Report::new(game, INFO.name, game.seed, extra)
}
