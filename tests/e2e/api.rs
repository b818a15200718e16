//! The public API, and through it each mode's endurance. `scripts/soak` raises `BOO_TICKS` to a
//! million, and then plays the replays in `BOO_REPLAYS` back in a browser.

use boo::{Command, Game, Outcome, Screen, Swarm};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use serde_json::Value;

use crate::home::Home;

fn any_command(random: &mut impl Rng) -> Command {
    let ([x, y, aim_x, aim_y, buttons, kind, ..], mut command) =
        (random.next_u64().to_le_bytes(), Command::default());
    let tilt = |axis: u8| {
        if kind < 180 {
            ((axis % 3) as i8 - 1) * 127
        } else {
            axis as i8
        }
    };
    command.movement = [tilt(x), tilt(y)];
    command.aim = if kind % 2 == 0 {
        [aim_x as i8, aim_y as i8]
    } else {
        [0, 0]
    };
    [command.light, command.lock, command.action, command.fire] =
        [1, 2, 4, 8].map(|bit| buttons & bit != 0);
    command
}

fn assert_sound(game: &Game, mode: &str) {
    let is_on_earth = |pos: &[f32; 2]| pos.iter().all(|axis| (-2000.0..20_000.0).contains(axis));
    for player in game.players() {
        let [x, y] = player.facing;
        assert!(
            is_on_earth(&player.pos) && player.beam.iter().flatten().all(is_on_earth),
            "{mode}: {player:?}"
        );
        assert!(
            (x * x + y * y - 1.0).abs() < 0.01
                && (0.0..=1.0).contains(&player.battery)
                && player.lives < 100,
            "{mode}: {player:?}"
        );
    }
    assert!(
        game.boos().iter().all(|boo| is_on_earth(&boo.pos)),
        "{mode}"
    );
}

/// Random commands soon lose, so in six of the games the bot plays most of the time and takes
/// them deeper. Only the random ticks count.
fn endure(mode: &str, mut ticks: u32) -> Game {
    let (mut random, mut longest) = (
        Xoshiro256PlusPlus::seed_from_u64(1),
        Game::builder(mode).start().unwrap(),
    );
    for seed in 0.. {
        let builder = Game::builder(mode).seed(seed);
        let (players, mut game) = match builder.clone().players(1 + seed as usize % 4).start() {
            Ok(game) => (1 + seed as usize % 4, game),
            Err(_) => (1, builder.start().unwrap()),
        };
        // The searching bots take seconds to think.
        let has_help = seed % 2 == 1 && seed < 12 && !["rooftops", "putt"].contains(&mode);
        while game.outcome() == Outcome::Playing && ticks > 0 && game.ticks() < 60_000 {
            let held: Vec<Command> = (0..players).map(|_| any_command(&mut random)).collect();
            let is_bots_turn = has_help && random.next_u32() % 4 > 0;
            for _ in 0..=random.next_u32() % 30 {
                let bots = (0..players)
                    .filter(|_| is_bots_turn)
                    .map(|player| game.bot_command(player).unwrap());
                let (bots, before) = (bots.collect::<Vec<_>>(), game.ticks());
                game.step(if is_bots_turn { &bots } else { &held }).unwrap();
                ticks = ticks.saturating_sub(u32::from(!is_bots_turn) * (game.ticks() - before));
            }
            assert_sound(&game, mode);
        }
        if game.ticks() > longest.ticks() {
            longest = game;
        }
        if ticks == 0 {
            break;
        }
    }
    longest
}

#[test]
fn every_mode_survives_random_commands_and_replays_to_the_same_end() {
    let ticks = std::env::var("BOO_TICKS").map_or(5000, |ticks| ticks.parse().unwrap());
    Game::modes()
        .collect::<Vec<_>>()
        .into_par_iter()
        .for_each(|mode| {
            let (home, game) = (Home::new(), endure(mode, ticks));
            home.write("game.replay", game.replay());
            assert_eq!(
                home.json("replay game.replay"),
                serde_json::from_str::<Value>(&game.json()).unwrap()
            );
            println!(
                "{mode}: {ticks} ticks; the longest game had {}",
                game.ticks()
            );
            if let Some(folder) = std::env::var_os("BOO_REPLAYS") {
                std::fs::write(
                    std::path::Path::new(&folder).join(format!("{mode}.replay")),
                    game.replay(),
                )
                .unwrap();
            }
        });
}

#[test]
fn a_game_is_the_one_that_the_command_line_plays() {
    let mut game = Game::builder("maze")
        .seed(4)
        .rules("classic")
        .start()
        .unwrap();
    while game.outcome() == Outcome::Playing {
        let command = game.bot_command(0).unwrap();
        game.step(&[command]).unwrap();
    }
    let run = Home::new().json("run maze --seed 4 --rules classic --bot");
    assert_eq!(serde_json::from_str::<Value>(&game.json()).unwrap(), run);
}

fn let_the_bot_play(game: &mut Game, ticks: u32) {
    for _ in 0..ticks {
        let command = game.bot_command(0).unwrap();
        game.step(&[command]).unwrap();
    }
}

#[test]
fn a_clone_goes_on_as_its_original_would_with_its_bots_and_its_replay_and_leaves_that_alone() {
    for mode in Game::modes() {
        let mut game = Game::builder(mode).seed(2).start().unwrap();
        let_the_bot_play(&mut game, 200);
        let (mut copy, before) = (game.clone(), (game.json(), game.replay()));
        let_the_bot_play(&mut copy, 100);
        assert!(
            (game.json(), game.replay()) == before && copy.ticks() == 300,
            "{game:?}"
        );
        let_the_bot_play(&mut game, 100);
        assert!(
            (game.json(), game.replay()) == (copy.json(), copy.replay()),
            "{game:?}"
        );
        assert!(format!("{game:?}").contains(mode));
    }
}

#[test]
fn a_map_shows_the_level_as_it_stands() {
    let mut game = Game::builder("maze").start().unwrap();
    let_the_bot_play(&mut game, 400);
    let (map, json) = (
        game.map().unwrap(),
        serde_json::from_str::<Value>(&game.json()).unwrap(),
    );
    let [columns, rows] = map.size();
    let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y]));
    let food = cells.filter(|&cell| matches!(map.class(cell), Some("dot" | "pellet")));
    assert!(game.score() > 0 && json["dots"] == food.count());
    assert!(!map.is_solid(game.players()[0].pos.map(|axis| axis as u32 / map.tile())));
    assert!(map.is_solid([columns, 0]) && map.class([0, rows]).is_none());

    let putt = Game::builder("putt").start().unwrap();
    let map = putt.map().unwrap();
    let ghost = map.objects().find(|object| object.0 == "ghost").unwrap();
    assert!(ghost.1 == putt.boos()[0].pos && map.segments().count() >= 4);
    assert_eq!(Game::builder("survival").start().unwrap().map(), None);
}

#[test]
fn a_screen_gives_the_picture_that_the_command_line_saves() {
    let (home, mut game) = (Home::new(), Game::builder("maze").start().unwrap());
    let_the_bot_play(&mut game, 200);
    home.write("game.replay", game.replay());
    home.json("replay game.replay --png game.png --size 320x180");
    let saved = image::open(home.path("game.png")).unwrap().into_rgba8();
    let drawn = Screen::new([320, 180]).unwrap().draw(&game).unwrap();
    assert!(drawn == *saved && drawn.chunks(4).any(|pixel| pixel[0] > 128));
    assert!(Screen::new([0, 180]).is_err() && Screen::new([320, 8193]).is_err());
}

#[test]
fn a_wrong_choice_is_an_error_that_names_it() {
    for (builder, words) in [
        (Game::builder("chess"), "no mode"),
        (Game::builder("maze").rules("kind"), "no rules"),
        (Game::builder("putt").level("moon"), "moon"),
        (Game::builder("maze").players(2), "takes 1 player"),
    ] {
        let error = builder.start().err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
    let mut game = Game::builder("blast").start().unwrap();
    assert!(game.step(&[]).is_err() && game.bot_command(1).is_none());
}

#[test]
fn a_swarm_closes_in_loses_those_in_the_beam_and_refuses_what_is_not_a_place() {
    let mut swarm = Swarm::new([400.0, 400.0], 1).unwrap();
    for pos in [[20.0, 200.0], [380.0, 200.0]] {
        swarm.spawn(pos).unwrap();
    }
    let beam = [[200.0, 200.0], [400.0, 100.0], [400.0, 300.0]];
    let ticks: Vec<_> = (0..300)
        .map(|_| swarm.step([200.0, 200.0], Some(beam)).unwrap())
        .take_while(|tick| !tick.caught)
        .collect();
    assert_eq!(
        (
            ticks.iter().map(|tick| tick.banished).sum::<usize>(),
            swarm.len()
        ),
        (1, 1)
    );
    assert!(ticks.len() < 300 && (150.0..200.0).contains(&swarm.positions().next().unwrap()[0]));
    assert!(swarm.spawn([f32::NAN, 0.0]).is_err() && swarm.step([401.0, 0.0], None).is_err());
    assert!(
        swarm
            .step([0.0, 0.0], Some([[f32::INFINITY; 2]; 3]))
            .is_err()
            && Swarm::new([1e9, 99.0], 1).is_err()
    );
}
