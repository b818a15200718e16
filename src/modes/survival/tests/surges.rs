use std::collections::BTreeSet;

use super::*;
use crate::modes::survival::surges::{HEARTH, Shape};

fn key(shape: Shape) -> String {
    format!("{shape:?}").to_lowercase()
}

/// The first tick of a room with one surge of this shape, and no other boos.
pub fn only(shape: Shape, toml: &str) -> Survival {
    let flags = Shape::ALL.map(|other| format!("shapes.{} = {}\n", key(other), other == shape));
    let mut game = custom(&format!(
        "version = 2\n{}spawns.every_s = 3600\nsurges.first_at_s = 0\nsurges.every_s = 3600\n\
         surges.boos = 120\n{toml}",
        flags.concat()
    ));
    assert!(hold(&mut game, 1, IDLE).contains(&Cue::SurgeBegan));
    game
}

fn marchers(game: &Survival) -> usize {
    let marchers = &game.named.as_ref().unwrap().marchers;
    let marches = |&index: &usize| marchers.course_of(index, &game.swarm).is_some();
    (0..game.swarm.len()).filter(marches).count()
}

/// The shapes of a game's first 1:45.
fn order(seed: u64, command: Command) -> Vec<Shape> {
    let (mut game, mut shapes) = (preset("normal", seed), Vec::new());
    for _ in 0..105 * 60 {
        if play_on(&mut game, 1, command).contains(&Cue::SurgeBegan) {
            assert!(!shapes.is_empty() || game.ticks == 8 * 60);
            shapes.push(game.waves().last().unwrap().layout.shape);
            assert_eq!(game.report().extra["surge"], key(shapes[shapes.len() - 1]));
        }
    }
    shapes
}

#[test]
fn the_seed_orders_the_shapes_with_easy_ones_first_and_all_nine_by_1_45() {
    let orders = [1, 2, 3].map(|seed| order(seed, IDLE));
    for shapes in &orders {
        for (tier, came) in Shape::ALL.chunks(3).zip(shapes[..9].chunks(3)) {
            assert!(tier.iter().all(|shape| came.contains(shape)), "{shapes:?}");
        }
        assert!(shapes.len() > 9, "later ones overlap");
    }
    assert!(orders[0] != orders[1] && orders[1] != orders[2]);
    assert_eq!(orders[0], order(1, Command::keys([1, 1], Buttons::LIGHT)));
}

#[test]
fn every_shape_is_struck_by_lightning_keeps_its_distance_and_ends_as_hunters() {
    for shape in Shape::ALL {
        let mut game = only(shape, "");
        let strikes = game.waves()[0].layout.strikes();
        assert!(!strikes.is_empty());
        for strike in strikes {
            let is_near = |boo: Boo| boo.pos.distance(strike.pos) < 140.0;
            assert!(game.swarm.iter().any(is_near), "{shape:?}");
        }
        for _ in 0..20 * 60 {
            for boo in game.swarm.iter().filter(|boo| boo.mood.is_appearing()) {
                assert!(boo.pos.distance(FIELD / 2.0) >= 130.0);
            }
            play_on(&mut game, 1, IDLE);
        }
        assert_eq!((game.swarm.len(), marchers(&game)), (120, 0), "{shape:?}");
    }
}

#[test]
fn a_wall_catches_him_where_he_stands_and_passes_him_by_in_its_gap() {
    let mut game = only(Shape::Wall, "");
    let mut heights: Vec<f32> = game.swarm.iter().map(|boo| boo.pos.y).collect();
    heights.sort_by(f32::total_cmp);
    let gap = heights.windows(2).find(|pair| pair[1] - pair[0] > 100.0);
    let gap_y = gap.unwrap().iter().sum::<f32>() / 2.0;
    let mut in_the_gap = game.clone();
    in_the_gap.mario.body.pos.y = gap_y;
    for game in [&mut game, &mut in_the_gap] {
        hold(game, 9 * 60, IDLE);
    }
    assert!(game.caught && !in_the_gap.caught);
    assert!(in_the_gap.swarm.iter().all(|boo| boo.pos.x < FIELD.x / 2.0));
}

#[test]
fn a_stampede_runs_straight_a_spiral_winds_in_and_a_stream_leaves_the_fireplace() {
    let mut game = only(Shape::Stampede, "");
    let places = [70, 30, 30].map(|ticks| {
        play_on(&mut game, ticks, walk([0, 1]));
        game.swarm.get(0).pos
    });
    let [first, second] = [places[1] - places[0], places[2] - places[1]];
    assert!(first.distance(second) < 0.1 && first.length() > 100.0);

    let mut game = only(Shape::Spiral, "");
    let [before, after] = [60, 60].map(|ticks| {
        play_on(&mut game, ticks, IDLE);
        (game.swarm.get(119).pos - FIELD / 2.0) / vec2(1.85, 1.0)
    });
    assert!(after.length() < before.length() && before.angle_to(after).abs() > 0.25);

    let game = only(Shape::Fireplace, "");
    assert!(game.swarm.iter().all(|boo| boo.pos.distance(HEARTH) < 30.0));
}

#[test]
fn the_beam_and_the_burst_banish_marchers_and_the_rest_keep_their_courses() {
    let mut game = only(Shape::Ring, "");
    hold(&mut game, 124, IDLE);
    hold(&mut game, 40, LIGHT);
    let by_beam = game.banished as usize;
    assert!(by_beam > 10 && game.swarm.len() == 120 - by_beam);
    game.mario.body.pos.x -= 100.0;
    hold(&mut game, 15, IDLE);
    assert!(game.banished as usize > by_beam && marchers(&game) > 50);
    let ring = game.swarm.iter().rev().take(marchers(&game));
    for boo in ring {
        assert!(boo.velocity.angle_to(FIELD / 2.0 - boo.pos).abs() < 0.02);
    }
}

#[test]
fn a_cap_holds_for_marchers_that_have_joined_the_hunt() {
    let mut game = only(Shape::Ring, "spawns.max_boos = 30");
    play_on(&mut game, 600, IDLE);
    assert_eq!(game.swarm.len(), 30);
}

#[test]
fn with_every_new_rule_off_version_2_plays_as_version_1() {
    let mut games = [custom("version = 1"), custom("version = 2")];
    let off = custom(
        "version = 2\nmario.stays_on_floor = false\nrefunds.limited = false\n\
         chains.enabled = false\nshapes.enabled = false\nblackouts.every_surges = 0",
    );
    let rules = Rules {
        battery: games[0].rules.battery.clone(),
        boos: games[0].rules.boos.clone(),
        spawns: games[0].rules.spawns.clone(),
        surges: games[0].rules.surges.clone(),
        charges: games[0].rules.charges.clone(),
        ..(*off.rules).clone()
    };
    games[1] = off;
    games[1].rules = Arc::new(rules);
    let mut seen = BTreeSet::new();
    for step in 0..80 {
        let command = Command::keys(COMPASS[(step / 4 + 6) % 8], Buttons::LIGHT);
        let [first, second] = games.each_mut().map(|game| {
            let cues = play_on(game, 45, command);
            (cues, game.mario.body.pos, Vec::from_iter(game.swarm.iter()))
        });
        assert_eq!(first, second);
        seen.extend(games[1].latest_surge().map(|(_, number)| number));
    }
    assert_eq!(seen.len(), 3);
}
