//! Most tests start from a cellar with no crates, with the round under way and four people in it.

mod bombs;
mod boos;
mod bots;
mod cellar;
mod invariants;
mod looks;
mod matches;
mod moving;

use glam::{IVec2, ivec2};

use super::{
    INFO, SEATS,
    body::Body,
    bomb::Bomb,
    cellar::{Cellar, Gift, STARTS, Tile, all_cells},
    cues,
    game::{Blast, Phase},
};
use crate::{
    files::rules,
    modes::{Mind, Mode, Observable, Outcome, Setup},
    sim::{Buttons, Command, Cue, Random, Scratch},
};

const IDLE: Command = Command {
    movement: [0; 2],
    aim: [0; 2],
    buttons: Buttons::NONE,
};
const BOMB: Command = Command {
    buttons: Buttons::ACTION,
    ..IDLE
};
const SHINE: Command = Command {
    buttons: Buttons::LIGHT,
    ..IDLE
};

fn press(x: i8, y: i8) -> Command {
    Command::keys([x, y], Buttons::NONE)
}

fn seeds(by_default: u64) -> std::ops::RangeInclusive<u64> {
    1..=std::env::var("BOO_SEEDS").map_or(by_default, |seeds| seeds.parse().unwrap())
}

fn new_match(preset: &str, seed: u64, people: usize) -> Blast {
    let setup = Setup {
        players: people,
        ..rules::preset(&INFO, preset, seed).unwrap()
    };
    setup.check().unwrap();
    Blast::new(&setup).unwrap()
}

fn bare_round() -> Blast {
    let mut game = new_match("normal", 1, SEATS);
    game.round.cellar = Cellar::bare();
    game.contest.phase = Phase::Playing;
    game
}

fn stand(game: &mut Blast, seat: usize, x: i32, y: i32) {
    game.round.players[seat].body = Body::at(ivec2(x, y));
}

fn put_crate(game: &mut Blast, x: i32, y: i32, holds: Option<Gift>) {
    let shown_ticks = 0;
    game.round.cellar[ivec2(x, y)] = Tile::Crate { holds, shown_ticks };
}

fn put_bomb(game: &mut Blast, owner: u8, x: i32, y: i32, fuse_ticks: u16) {
    game.round.bombs.push(Bomb {
        cell: ivec2(x, y),
        owner,
        range: 2,
        fuse_ticks,
    });
}

fn step(game: &mut Blast, commands: [Command; SEATS]) -> Vec<Cue> {
    let mut scratch = Scratch::default();
    game.step(&commands, &mut scratch);
    scratch.events.iter().map(|event| event.cue).collect()
}

/// The first seat holds a command. Returns the cues that came of it.
fn hold(game: &mut Blast, command: Command, ticks: u32) -> Vec<Cue> {
    let tick = |_| step(game, [command, IDLE, IDLE, IDLE]);
    (0..ticks).flat_map(tick).collect()
}

/// Idles until something is so, and returns how many ticks that took.
fn wait_until(game: &mut Blast, is_so: impl Fn(&Blast) -> bool) -> u32 {
    let tick = |_: &u32| {
        hold(game, IDLE, 1);
        is_so(game)
    };
    (1..20_000).find(tick).expect("it never happened")
}

fn cell_of(game: &Blast, seat: usize) -> IVec2 {
    game.round.players[seat].body.cell()
}

fn lives(game: &Blast) -> [u8; SEATS] {
    game.round.players.map(|player| player.lives)
}

fn is_crate(tile: Tile) -> bool {
    matches!(tile, Tile::Crate { .. })
}

#[derive(Default)]
struct Bots([Mind; SEATS]);

impl Bots {
    fn commands(&mut self, game: &dyn Mode) -> [Command; SEATS] {
        std::array::from_fn(|seat| game.bot(seat, &mut self.0[seat]))
    }

    fn play(&mut self, game: &mut Blast) -> Vec<Cue> {
        step(game, self.commands(game))
    }
}
