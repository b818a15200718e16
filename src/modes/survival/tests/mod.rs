mod balance;
mod blackouts;
mod chains;
mod surges;

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::{
    mario::{FLOOR_MAX, FLOOR_MIN},
    rules::Rules,
    *,
};
use crate::{
    files::rules,
    modes::{Observable, Outcome, Setup},
    scene::{Art, Moment, Rect},
    sim::{
        Buttons, COMPASS, Cue, Random, per_tick,
        swarm::{Boo, Mood, PERSONAS},
    },
};

const NO_SPAWNS: &str = "spawns.every_s = 3600\nsurges.first_at_s = 3600";
const IDLE: Command = Command {
    movement: [0, 0],
    aim: [0, 0],
    buttons: Buttons::NONE,
};
const LIGHT: Command = Command {
    buttons: Buttons::LIGHT,
    ..IDLE
};

/// In place of a preset's name: rules whose figures never change.
const VERSION_1: &str = "version = 1";

fn preset(name: &str, seed: u64) -> Survival {
    if name == VERSION_1 {
        return custom(VERSION_1);
    }
    Survival::new(&rules::preset(&INFO, name, seed).unwrap()).unwrap()
}

fn custom(toml: &str) -> Survival {
    let rules = rules::parse(&INFO, toml.as_bytes()).unwrap();
    Survival::new(&Setup {
        rules,
        ..rules::preset(&INFO, "normal", 1).unwrap()
    })
    .unwrap()
}

/// A preset with nothing in the room but one boo, this far from Mario.
fn duel(name: &str, offset: Vec2) -> Survival {
    let mut game = preset(name, 1);
    let rules = Arc::make_mut(&mut game.rules);
    (rules.spawns.every_s, rules.surges.first_at_s) = (3600.0, 3600.0);
    game.swarm.push(Boo {
        pos: game.mario.body.pos + offset,
        velocity: Vec2::ZERO,
        mood: Mood::awake(0),
    });
    game
}

fn hold(game: &mut Survival, ticks: u32, command: Command) -> Vec<Cue> {
    let mut scratch = Scratch::default();
    (0..ticks).for_each(|_| game.step(&[command], &mut scratch));
    scratch.events.iter().map(|event| event.cue).collect()
}

/// As [`hold`], but past any catch.
fn play_on(game: &mut Survival, ticks: u32, command: Command) -> Vec<Cue> {
    let tick = |_| {
        game.caught = false;
        hold(game, 1, command)
    };
    (0..ticks).flat_map(tick).collect()
}

fn walk(direction: [i8; 2]) -> Command {
    Command::keys(direction, Buttons::NONE)
}

#[test]
fn mario_walks_at_one_speed_in_all_eight_directions_and_keeps_his_facing() {
    for (name, speed) in [("classic", 80.0), ("normal", 170.0)] {
        for direction in COMPASS {
            let mut game = duel(name, vec2(600.0, 300.0));
            hold(&mut game, 60, walk(direction));
            hold(&mut game, 10, IDLE);
            let facing = Vec2::from(direction.map(f32::from)).normalize();
            assert!(game.mario.body.pos.distance(FIELD / 2.0 + facing * speed) < 0.01);
            assert!(game.mario.body.facing.distance(facing) < 1e-6);
        }
    }
}

#[test]
fn letting_go_of_a_diagonal_leaves_him_facing_it_and_holding_one_key_turns_him() {
    let mut game = custom(NO_SPAWNS);
    for (late_ticks, facing) in [(3, vec2(1.0, -1.0).normalize()), (10, Vec2::X)] {
        hold(&mut game, 10, walk([1, -1]));
        hold(&mut game, late_ticks, walk([1, 0]));
        hold(&mut game, 10, IDLE);
        assert!(game.mario.body.facing.distance(facing) < 1e-6);
    }
}

#[test]
fn lock_lets_him_back_away_while_shining_and_he_slides_along_walls() {
    let mut game = custom(NO_SPAWNS);
    hold(&mut game, 1, walk([1, 0]));
    hold(
        &mut game,
        170,
        Command::keys([-1, -1], Buttons::LOCK.with(Buttons::LIGHT, true)),
    );
    assert_eq!(
        (game.mario.body.facing, game.mario.body.pos.y),
        (Vec2::X, FLOOR_MIN.y)
    );
    assert!(
        game.mario
            .beam
            .unwrap()
            .contains(game.mario.body.pos + Vec2::X * 199.0)
    );
    hold(&mut game, 200, walk([-1, -1]));
    assert_eq!(game.mario.body.pos, FLOOR_MIN);
}

#[test]
fn he_stays_off_the_top_wall_and_out_from_under_the_hud() {
    let mut game = duel("normal", vec2(600.0, 300.0));
    for (way, ticks) in [([0, -1], 150), ([-1, -1], 280)] {
        play_on(&mut game, ticks, walk(way));
        let mut scene = Scene::new(Art::built_in(), Viewport::usual(), Moment::LATEST_TICK);
        game.scene(&mut scene);
        let figure = Rect::around(game.mario.body.pos, vec2(28.0, 40.0));
        let hud = scene.overlay.extent(0).unwrap();
        assert!((48.0..=64.0).contains(&figure.min.y) && !hud.overlaps(figure));
    }
}

#[test]
fn random_play_breaks_no_invariant() {
    for seed in 0..40 {
        let mut game = preset(
            ["easy", "normal", "hard", "classic"][seed as usize % 4],
            seed,
        );
        let (mut random, mut scratch) = (Random::new(seed), Scratch::default());
        let mut command = IDLE;
        for _ in 0..2500 {
            if random.chance(0.1) {
                command = Command::random(&mut random);
            }
            // Play on past a catch, to reach the surges.
            game.caught = false;
            game.step(&[command], &mut scratch);
            let mario = &game.mario;
            assert_eq!(mario.body.pos, mario.body.pos.clamp(FLOOR_MIN, FLOOR_MAX));
            assert!(
                mario.body.last_step.length() <= per_tick(game.rules.mario.speed_px_per_s) + 0.001
            );
            assert!((mario.body.facing.length() - 1.0).abs() < 1e-5);
            assert!(mario.beam.is_none_or(|beam| beam.0[0] == mario.body.pos));
            for boo in game.swarm.iter() {
                assert!(
                    boo.mood.hold() > 0 || !mario.beam.is_some_and(|beam| beam.contains(boo.pos)),
                    "a lit boo is held"
                );
            }
        }
    }
}

#[test]
fn a_classic_boo_comes_straight_at_half_his_speed_and_catches_in_its_box() {
    let mut game = duel("classic", vec2(300.0, -160.0));
    hold(&mut game, 60, IDLE);
    let expected = FIELD / 2.0 + vec2(300.0, -160.0) * (1.0 - 40.0 / 340.0);
    assert!(game.swarm.get(0).pos.distance(expected) < 0.05);

    for (offset, is_caught) in [
        (vec2(11.5, 17.5), true),
        (vec2(-11.5, -17.5), true),
        (vec2(11.6, 0.0), false),
        (vec2(0.0, 17.6), false),
    ] {
        let mut game = duel("classic", offset);
        Arc::make_mut(&mut game.rules).boos.speed_px_per_s = 0.0;
        hold(&mut game, 1, IDLE);
        assert_eq!(game.caught, is_caught, "{offset}");
    }
}

#[test]
fn classic_light_stuns_for_five_seconds_and_a_stunned_boo_still_catches() {
    let mut game = duel("classic", vec2(0.0, 100.0));
    hold(&mut game, 60, LIGHT);
    let stunned_at = game.swarm.get(0).pos;
    hold(&mut game, 300, IDLE);
    assert_eq!(game.swarm.get(0).pos, stunned_at);
    hold(&mut game, 1, IDLE);
    assert_ne!(game.swarm.get(0).pos, stunned_at);
    hold(&mut game, 90, Command::keys([0, 1], Buttons::LIGHT));
    assert!(game.caught);
}

#[test]
fn classic_adds_a_boo_every_21_ticks_at_least_50_px_away_and_keeps_21() {
    let mut game = preset("classic", 5);
    for tick in 1..=900 {
        game.caught = false;
        let cues = hold(&mut game, 1, IDLE);
        assert_eq!(game.swarm.len(), (tick / 21).min(21));
        assert_eq!(
            cues.contains(&Cue::Vanished),
            tick % 21 == 0 && tick / 21 > 21
        );
        let newcomers = game.swarm.iter().filter(|boo| boo.mood.is_appearing());
        assert!(
            newcomers
                .into_iter()
                .all(|boo| boo.pos.distance(game.mario.body.pos) >= 50.0)
        );
    }
}

#[test]
fn nine_ticks_of_light_banish_a_boo_which_cannot_catch_meanwhile_and_feeds_the_battery() {
    let mut game = duel(VERSION_1, vec2(0.0, 8.0));
    assert!(!hold(&mut game, 8, LIGHT).contains(&Cue::Banished));
    assert!(hold(&mut game, 1, LIGHT).contains(&Cue::Banished));
    assert_eq!(
        (game.caught, game.swarm.len(), game.banished),
        (false, 0, 1)
    );
    assert!((game.mario.torch.battery.level() - (1.0 - 9.0 / 180.0 + 0.03)).abs() < 1e-4);
}

#[test]
fn a_new_boo_is_far_off_and_harmless_while_it_fades_in() {
    let mut game = duel("normal", Vec2::ZERO);
    game.swarm.remove([0]);
    game.swarm.push(Boo {
        pos: game.mario.body.pos,
        velocity: Vec2::ZERO,
        mood: Mood::appearing(0, 45),
    });
    hold(&mut game, 45, IDLE);
    assert!(!game.caught);
    hold(&mut game, 1, IDLE);
    assert!(game.caught);

    let mut game = preset(VERSION_1, 6);
    for tick in 0..7000 {
        game.caught = false;
        hold(&mut game, 1, walk(COMPASS[tick / 150 % 8]));
        let newcomers = game.swarm.iter().filter(|boo| boo.mood.hold() == 45);
        assert!(
            newcomers
                .into_iter()
                .all(|boo| boo.pos.distance(game.mario.body.pos) >= 150.0)
        );
    }
    assert!(game.swarm.len() > 500, "there is no cap");
}

#[test]
fn an_ambusher_heads_for_where_mario_is_going_and_others_for_where_he_is() {
    for way in [-1, 1] {
        let [plain, ambusher] = [0, PERSONAS - 1].map(|persona| {
            let mut game = custom(NO_SPAWNS);
            game.swarm.push(Boo {
                pos: game.mario.body.pos - vec2(0.0, 300.0),
                velocity: Vec2::ZERO,
                mood: Mood::awake(persona),
            });
            hold(&mut game, 60, walk([way, 0]));
            (game.swarm.get(0).pos.x - FIELD.x / 2.0) * f32::from(way)
        });
        assert!(0.0 < plain && 2.0 * plain < ambusher, "{plain}, {ambusher}");
    }
}

#[test]
fn a_crowd_spreads_out_rather_than_merging() {
    let mut game = Survival::new(&Setup {
        boos: 200,
        ..rules::preset(&INFO, "normal", 7).unwrap()
    })
    .unwrap();
    for _ in 0..800 {
        game.caught = false;
        hold(&mut game, 1, IDLE);
    }
    let spots: std::collections::BTreeSet<[i32; 2]> = game
        .swarm
        .iter()
        .map(|boo| (boo.pos / 12.0).as_ivec2().into())
        .collect();
    assert!(spots.len() > 100, "200 boos stand on {} spots", spots.len());
}

#[test]
fn a_charge_waits_where_its_boo_was_and_refills_the_battery() {
    let mut game = duel(VERSION_1, vec2(0.0, 150.0));
    Arc::make_mut(&mut game.rules).charges.drop_chance = 1.0;
    assert!(hold(&mut game, 170, LIGHT).contains(&Cue::ChargeDropped));
    assert!(game.mario.torch.battery.level() < 0.1);
    assert!(hold(&mut game, 50, walk([0, 1])).contains(&Cue::ChargeTaken));
    assert!(game.mario.torch.battery.level() > 0.8);
}

#[test]
fn pressing_on_a_flat_battery_blinks_and_the_battery_says_when_it_is_back() {
    let mut game = custom(NO_SPAWNS);
    assert_eq!(
        hold(&mut game, 181, LIGHT),
        [Cue::LightOn, Cue::BatteryEmpty]
    );
    hold(&mut game, 60, IDLE);
    assert_eq!(game.mario.torch.refusal_ticks, 0);
    assert_eq!(hold(&mut game, 1, LIGHT), [Cue::LightRefused]);
    assert!(game.mario.torch.refusal_ticks > 0 && game.mario.beam.is_none());
    assert_eq!(hold(&mut game, 60, IDLE), [Cue::BatteryReady]);
}

#[test]
fn a_thousand_boos_banished_at_once_make_a_few_events_that_count_them_all() {
    let mut game = Survival::new(&Setup {
        boos: 100_000,
        ..rules::preset(&INFO, "normal", 8).unwrap()
    })
    .unwrap();
    let mut scratch = Scratch::default();
    (0..9).for_each(|_| game.step(&[LIGHT], &mut scratch));
    let counts: Vec<u32> = scratch
        .events
        .iter()
        .filter(|event| event.cue == Cue::Banished)
        .map(|event| event.count)
        .collect();
    assert!(game.banished > 1000 && counts.len() <= 24);
    assert_eq!(u64::from(counts.iter().sum::<u32>()), game.banished);
}

#[test]
fn the_stress_swarm_keeps_its_number_and_covers_the_whole_field() {
    let setup = Setup {
        boos: 30_000,
        ..rules::preset(&stress::INFO, "stress", 9).unwrap()
    };
    let (mut game, mut scratch) = (setup.start().unwrap(), Scratch::default());
    let mut mind = Mind::default();
    for tick in 1..=6000 {
        game.step(&[game.bot(0, &mut mind)], &mut scratch);
        scratch.events.clear();
        if tick % 500 == 0 {
            let report = game.report();
            let mut counts = [0; 8 * 4];
            for boo in &report.boos {
                let cell = (boo.pos / vec2(160.01, 180.01)).as_uvec2();
                counts[(cell.y * 8 + cell.x) as usize] += 1;
            }
            assert_eq!(
                (report.boos.len(), report.outcome),
                (30_000, Outcome::Playing)
            );
            // The beam itself all but empties one cell.
            counts.sort_unstable();
            assert!(
                counts[1] > 30_000 / 32 / 3 && counts[31] < 30_000 / 32 * 2,
                "tick {tick}: {counts:?}"
            );
        }
    }
    assert!(game.report().extra["banished"].as_u64().unwrap() > 30_000);
}

#[test]
fn no_tick_brings_more_boos_than_it_made_room_for() {
    for version in ["version = 1", "version = 2\nshapes.overlap_from_surge = 2"] {
        let mut game = custom(&format!(
            "{version}\nboos.speed_px_per_s = 0\nspawns.every_s = 0.05\n\
             spawns.growth_per_min = 100\nsurges.first_at_s = 0\nsurges.every_s = 2\n\
             surges.boos = 300",
        ));
        for tick in 1..=900 {
            let most = game.swarm.len() + game.most_arrivals();
            hold(&mut game, 1, IDLE);
            assert!(
                game.ticks == tick && game.swarm.len() <= most,
                "tick {tick}"
            );
        }
    }
}
