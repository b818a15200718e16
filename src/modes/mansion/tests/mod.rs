//! Small rooms, drawn as text, in which one rule at a time is tried.

mod builds;
mod evolutions;
mod ghosts;
mod growth;
mod house;

use std::sync::Arc;

use glam::{UVec2, Vec2, vec2};

use super::*;
use crate::{
    files::rules::{parse, preset},
    modes::{Observable, Outcome, Setup},
    sim::{Buttons, Cue, Flip, Level, Object, Random, Shape, Tile, TileLayer},
};

const IDLE: Command = Command {
    movement: [0, 0],
    aim: [0, 0],
    buttons: Buttons::NONE,
};
const RIGHT: [i8; 2] = [1, 0];
const LEFT: [i8; 2] = [-1, 0];
/// Nothing comes unless a test sends it.
const QUIET: &str = "version = 2\n[spawns]\nboos_per_s = 0\nmax_boos = 0\nmax_ghosts = 0\n";

/// `#` is a wall, `O` a pillar, `=` something low, `M` the start and `i` a candle. It is one room.
fn level(rows: &[&str]) -> Level {
    let size = UVec2::new(rows[0].len() as u32, rows.len() as u32);
    let marks = || rows.iter().flat_map(|row| row.chars());
    let tile = |mark: char| {
        "#O="
            .find(mark)
            .map_or(Tile::NONE, |id| Tile::new(id as u32, Flip::default()))
    };
    let mut level = Level {
        size,
        tile_px: 32,
        layers: vec![TileLayer {
            tiles: marks().map(tile).collect(),
            ..TileLayer::default()
        }],
        tile_classes: ["wall", "pillar", "low"].map(String::from).into(),
        ..Level::default()
    };
    let object = |class: &str, centre| Object {
        class: class.into(),
        layer: "things".into(),
        centre,
        ..Object::default()
    };
    for (cell, mark) in level
        .cells()
        .zip(marks())
        .filter(|(_, mark)| "Mi".contains(*mark))
    {
        level.objects.push(object(
            if mark == 'M' { "start" } else { "candle" },
            level.centre_of(cell),
        ));
    }
    level.objects.push(Object {
        size: level.size_px(),
        shape: Shape::Rectangle,
        ..object("room", level.size_px() / 2.0)
    });
    level
}

/// A bare floor of `size` tiles with the start in its middle, and `marks` at offsets from that.
fn hall(size: [i32; 2], marks: &[(i32, i32, char)]) -> Level {
    let mark = |x: i32, y: i32| {
        let found = [(0, 0, 'M')]
            .iter()
            .chain(marks)
            .find(|mark| (mark.0, mark.1) == (x - size[0] / 2, y - size[1] / 2))
            .copied();
        found.map_or('.', |(.., mark)| mark)
    };
    let rows: Vec<String> = (0..size[1])
        .map(|y| (0..size[0]).map(|x| mark(x, y)).collect())
        .collect();
    level(&rows.iter().map(String::as_str).collect::<Vec<_>>())
}

fn start(level: Level, players: usize, rules: &str) -> Mansion {
    let rules = parse(&INFO, format!("{QUIET}{rules}").as_bytes()).unwrap();
    Mansion::new(&Setup {
        rules,
        players,
        levels: vec![Arc::new(level)],
        ..preset(&INFO, "dusk", 1).unwrap()
    })
    .unwrap()
}

fn alone(rules: &str) -> Mansion {
    start(hall([81, 61], &[]), 1, rules)
}

fn walking(way: [i8; 2]) -> Command {
    Command::keys(way, Buttons::NONE)
}

fn facing(way: [i8; 2]) -> Command {
    Command { aim: way, ..IDLE }
}

fn shining(way: [i8; 2]) -> Command {
    Command {
        aim: way,
        buttons: Buttons::LIGHT,
        ..IDLE
    }
}

fn pressing(buttons: Buttons) -> Command {
    Command { buttons, ..IDLE }
}

impl Mansion {
    fn mario(&self) -> Vec2 {
        self.players[0].body.pos
    }

    /// Returns the cues that were given.
    fn hold(&mut self, ticks: u32, commands: &[Command]) -> Vec<Cue> {
        let mut scratch = Scratch::default();
        (0..ticks).for_each(|_| self.step(commands, &mut scratch));
        scratch.events.iter().map(|event| event.cue).collect()
    }

    fn boo_at(&mut self, x: f32, y: f32) {
        self.add_boo(self.mario() + vec2(x, y), 1);
    }
}

#[test]
fn random_play_on_every_floor_keeps_everyone_out_of_the_walls_and_plays_the_same_twice() {
    let seeds: u64 = std::env::var("BOO_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let rules = "version = 2\n[night]\nbegins_at_s = 535\n[mario]\nhearts = 12\nsafe_after_hit_s = 6\n[kit]\nstrobe = 1\nlantern = 2\nmatches = 1\nsoft_boots = 3\nlooking_glass = 1\nshatter = 1\n[giant]\nlight_per_phase_s = 3600";
    let floors = crate::files::level::built_in(&INFO).unwrap();
    assert!(floors.len() >= 3);
    for (seed, (players, floor)) in
        (0..seeds).flat_map(|seed| (2..).zip(floors.iter()).map(move |pair| (seed, pair)))
    {
        let setup = Setup {
            rules: parse(&INFO, rules.as_bytes()).unwrap(),
            players,
            levels: vec![floor.clone()],
            ..preset(&INFO, "dusk", seed).unwrap()
        };
        let (mut game, mut random) = (Mansion::new(&setup).unwrap(), Random::new(seed));
        let mut twin = game.clone();
        for _ in 0..120 {
            let commands: Vec<Command> =
                (0..players).map(|_| Command::random(&mut random)).collect();
            let ticks = random.below(60) + 1;
            twin.hold(ticks, &commands);
            for _ in 0..ticks {
                game.hold(1, &commands);
                let walkers = game
                    .ghosts
                    .iter()
                    .filter(|ghost| ghost.kind.walks())
                    .map(|ghost| ghost.pos);
                for pos in game
                    .players
                    .iter()
                    .map(|player| player.body.pos)
                    .chain(walkers)
                {
                    assert_ne!(
                        game.floor.cell(game.floor.level.cell_at(pos)),
                        floor::Cell::Solid,
                        "{pos} in {}",
                        floor.name
                    );
                }
                assert!(game.players.iter().all(|player| {
                    (player.body.pos - game.camera.focus)
                        .abs()
                        .cmplt(vec2(630.0, 340.0))
                        .all()
                }));
            }
        }
        assert!(game.giant.is_some());
        assert_eq!(game.hash(), twin.hash());
    }
}

#[test]
fn every_cue_has_a_sound_and_the_rules_kit_names_every_upgrade_and_evolution() {
    let sounds = crate::assets::table::<toml::Value>("sounds/effects");
    assert!(
        cues::ALL
            .iter()
            .all(|cue| matches!(cue, Cue::Own(name, _) if sounds.contains_key(*name)))
    );
    let mut keys: Vec<String> = upgrades::Upgrade::all()
        .map(upgrades::Upgrade::key)
        .collect();
    let evolutions = super::evolutions::Evolution::all().map(|it| it.key());
    let mut evolutions: Vec<String> = evolutions.collect();
    evolutions.sort();
    assert!(alone("").rules.bot.as_ref().unwrap().keys().eq(&evolutions));
    keys.extend(evolutions);
    keys.sort();
    assert!(alone("").rules.kit.keys().eq(&keys));
}
