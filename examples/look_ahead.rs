//! A bot that wins a board of the maze by trying its moves on copies of the game. It knows nothing
//! of how the ghosts hunt: the copies tell it.
//!
//! `cargo run --release --example look_ahead -- maze.replay maze.png`

use std::collections::{BTreeSet, VecDeque};

use boo::{Command, Error, Game, Outcome, Screen};

const WAYS: [[i8; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const TICKS_PER_MOVE: u32 = 12;
const MOVES_AHEAD: u32 = 8;
/// How many futures are followed further after each move.
const BEAM_WIDTH: usize = 8;
const PICTURE: [u32; 2] = [1280, 720];

fn play_move(game: &mut Game, way: [i8; 2]) -> Result<(), Error> {
    let mut command = Command::default();
    command.movement = way.map(|axis| axis * 127);
    (0..TICKS_PER_MOVE).try_for_each(|_| game.step(&[command]))
}

fn marios_cell(game: &Game, tile: u32) -> [u32; 2] {
    game.players()[0].pos.map(|axis| axis as u32 / tile)
}

/// By a breadth-first search of the map.
fn cells_to_food(game: &Game) -> Option<i64> {
    let map = game.map()?;
    let mut queue = VecDeque::from([(marios_cell(game, map.tile()), 0)]);
    let mut seen = BTreeSet::new();
    while let Some((cell, steps)) = queue.pop_front() {
        if matches!(map.class(cell), Some("dot" | "pellet")) {
            return Some(steps);
        }
        for way in WAYS {
            let next = [0, 1].map(|axis| cell[axis].wrapping_add_signed(way[axis].into()));
            if !map.is_solid(next) && seen.insert(next) {
                queue.push_back((next, steps + 1));
            }
        }
    }
    None
}

/// A life is worth more than any points, and a dot more than any walk.
fn worth(game: &Game) -> i64 {
    let lives = i64::from(game.players()[0].lives);
    let walk = cells_to_food(game).unwrap_or(0);
    lives * 100_000_000 + game.score() as i64 * 100 - walk
}

/// A beam search: the first move of the best future found.
fn best_move(game: &Game) -> Result<[i8; 2], Error> {
    let tile = game.map().map_or(1, |map| map.tile());
    let mut futures = vec![(0, None, game.clone())];
    for _ in 0..MOVES_AHEAD {
        let mut next = Vec::new();
        for (total, first, game) in &futures {
            for way in WAYS {
                let mut game = game.clone();
                play_move(&mut game, way)?;
                // A sum, so that sooner is better.
                next.push((total + worth(&game), first.or(Some(way)), game));
            }
        }
        next.sort_by_key(|(total, ..)| -total);
        // Of the futures that end in one cell, only the best is worth following.
        let mut seen = BTreeSet::new();
        next.retain(|(.., game)| seen.insert(marios_cell(game, tile)));
        next.truncate(BEAM_WIDTH);
        futures = next;
    }
    Ok(futures[0].1.unwrap_or_default())
}

/// A level that is asked for by name is the whole game, so clearing it wins.
fn play(seed: u64) -> Result<Game, Error> {
    let mut game = Game::builder("maze").level("parterre").seed(seed).start()?;
    while game.outcome() == Outcome::Playing {
        let way = best_move(&game)?;
        play_move(&mut game, way)?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (game, mut paths) = (play(1)?, std::env::args_os().skip(1));
    let (seconds, lives) = (game.ticks() / 60, game.players()[0].lives);
    println!("{:?} in {seconds} s, with {lives} lives", game.outcome());
    if let Some(path) = paths.next() {
        std::fs::write(path, game.replay())?;
    }
    if let Some(path) = paths.next() {
        let rgba = Screen::new(PICTURE)?.draw(&game)?;
        image::save_buffer(path, &rgba, PICTURE[0], PICTURE[1], image::ColorType::Rgba8)?;
    }
    Ok(())
}

#[test]
fn it_clears_the_board() -> Result<(), Error> {
    for seed in 1..=2 {
        assert_eq!(play(seed)?.outcome(), Outcome::Won, "seed {seed}");
    }
    Ok(())
}
