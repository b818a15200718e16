//! Small boards are drawn here as text: `#` hedge, `.` dot, `o` pellet, `H` house, `M` start.

mod boards;
mod ghosts;
mod invariants;
mod play;

use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::{
    INFO,
    game::{Maze, Phase},
    ghost::Doing,
    grid::{TILE_PX, Way},
    mover::Mover,
    tileset,
};
use crate::{
    files::rules,
    modes::{Mode, Observable, Setup},
    sim::{Buttons, Command, Cue, Level, Scratch, Tile, TileLayer},
};

fn level(drawing: &str) -> Level {
    let rows: Vec<&str> = drawing.split_whitespace().collect();
    let tile = |mark| match mark {
        '#' => tileset::tile(0),
        '.' => tileset::tile(tileset::DOT),
        'o' => tileset::tile(tileset::PELLET),
        'H' => tileset::tile(tileset::HOUSE),
        'M' => tileset::tile(tileset::START),
        _ => Tile::NONE,
    };
    Level {
        size: ivec2(rows[0].len() as i32, rows.len() as i32).as_uvec2(),
        tile_px: TILE_PX,
        layers: vec![TileLayer {
            tiles: rows.concat().chars().map(tile).collect(),
            ..TileLayer::default()
        }],
        tile_classes: tileset::classes(),
        ..Level::default()
    }
}

fn setup(preset: &str, seed: u64) -> Setup {
    rules::preset(&INFO, preset, seed).unwrap()
}

fn alone(level: Level, setup: &Setup) -> Setup {
    Setup {
        levels: vec![Arc::new(level)],
        first_level: None,
        ..setup.clone()
    }
}

/// A game under way in which no ghost ever leaves the house by itself.
fn quiet_game(drawing: &str, preset: &str) -> Maze {
    let mut game = Maze::new(&alone(level(drawing), &setup(preset, 1))).unwrap();
    game.phase = Phase::Playing;
    for ghost in &mut game.ghosts {
        let ticks_left = u32::MAX;
        ghost.doing = Doing::Waiting { ticks_left };
    }
    game
}

fn release(game: &mut Maze, ghost: usize, cell: IVec2, way: Way) {
    game.ghosts[ghost].doing = Doing::Roaming;
    game.ghosts[ghost].mover = Mover::at(cell, way);
}

fn press(way: Way) -> Command {
    Command::keys(way.step().to_array().map(|axis| axis as i8), Buttons::NONE)
}

const IDLE: Command = Command {
    movement: [0; 2],
    aim: [0; 2],
    buttons: Buttons::NONE,
};
const SHINE: Command = Command {
    buttons: Buttons::LIGHT,
    ..IDLE
};

/// Holds a command, and returns the cues that came of it.
fn hold(game: &mut Maze, command: Command, ticks: u32) -> Vec<Cue> {
    let mut scratch = Scratch::default();
    for _ in 0..ticks {
        game.step(&[command], &mut scratch);
    }
    scratch.events.iter().map(|event| event.cue).collect()
}

/// Idles until something is so, and returns how many ticks that took.
fn wait_until(game: &mut Maze, is_so: impl Fn(&Maze) -> bool) -> u32 {
    let step = |_: &u32| {
        hold(game, IDLE, 1);
        is_so(game)
    };
    (1..5000).find(step).expect("it never happened")
}

fn marios_cell(game: &Maze) -> IVec2 {
    game.mario.mover.nearest(game.grid())
}
