//! What each evolution's light reaches that its parts' does not, and the dawn.

use super::{
    super::{evolutions::Evolution, game::dawn::DAWN_TICKS},
    *,
};

/// Whether `is_better` holds with the evolution, and not with its parts alone.
fn assert_needs(evolution: Evolution, level: Level, is_better: impl Fn(&mut Mansion) -> bool) {
    for is_evolved in [false, true] {
        let rules = format!(
            "[boos]\nspeed_px_per_s = 0\n[wisps]\nfirst_upgrade = 9999\n\
             [upgrades]\nafterglow_chance = 1\n[kit]\n{} = {}",
            evolution.key(),
            u8::from(is_evolved)
        );
        let mut game = start(level.clone(), 1, &rules);
        evolution.grant_parts(&mut game.loadout);
        assert_eq!(is_better(&mut game), is_evolved, "{evolution:?}");
    }
}

/// Of the boos that are left, from where he started.
fn places(game: &Mansion) -> Vec<[i32; 2]> {
    let places = game.swarm.iter().map(|boo| boo.pos - game.floor.start);
    places.map(|pos| pos.round().as_ivec2().into()).collect()
}

#[test]
fn a_beam_bounces_off_a_wall_at_the_angle_that_it_struck_and_only_once() {
    let walls: Vec<_> = (-9..=9).flat_map(|y| [(3, y, '#'), (-3, y, '#')]).collect();
    assert_needs(Evolution::LookingGlass, hall([41, 41], &walls), |game| {
        // On the bounced line, behind the wall, where a second bounce would go, and behind him.
        for [x, y] in [[-60.0, 228.0], [150.0, 150.0], [40.0, 400.0], [0.0, -120.0]] {
            game.boo_at(x, y);
        }
        game.hold(40, &[shining([1, 1])]);
        places(game) == [[150, 150], [40, 400], [0, -120]]
    });
}

#[test]
fn a_lighthouse_sweeps_far_never_burns_out_casts_shadows_and_moves_with_the_next_lantern() {
    let level = hall([81, 61], &[(0, -3, '#')]);
    assert_needs(Evolution::Lighthouse, level, |game| {
        game.hold(1, &[pressing(Buttons::FIRE)]);
        game.hold(700, &[IDLE]);
        game.boo_at(0.0, 380.0);
        game.boo_at(0.0, -200.0);
        game.hold(210, &[walking(RIGHT)]);
        game.hold(1, &[pressing(Buttons::FIRE)]);
        places(game) == [[0, -200]]
            && game.lighthouses().eq([game.mario()])
            && game.lights.lanterns[0].pos == game.floor.start
    });
}

#[test]
fn a_burst_leaps_along_a_line_of_boos_but_not_through_a_wall() {
    let level = hall([81, 61], &[(18, 0, '#')]);
    assert_needs(Evolution::ChainLightning, level, |game| {
        for x in [150.0, 330.0, 510.0, 690.0] {
            game.boo_at(x, 0.0);
        }
        game.hold(90, &[shining(RIGHT)]).contains(&cues::ARC) && places(game) == [[690, 0]]
    });
}

#[test]
fn a_banished_boo_shatters_its_frozen_neighbours_and_freezes_the_others() {
    assert_needs(Evolution::Shatter, hall([81, 61], &[]), |game| {
        // The beam freezes two in passing, and then stays on a third. It never has the fourth.
        for [x, y] in [[180.0, 0.0], [120.0, 50.0], [60.0, 110.0], [260.0, 0.0]] {
            game.boo_at(x, y);
        }
        game.hold(2, &[shining(RIGHT)]);
        game.hold(14, &[shining([1, 3])]);
        game.hold(30, &[IDLE]);
        places(game) == [[260, 0]] && game.swarm.get(0).mood.hold() > 0
    });
}

#[test]
fn a_carousel_lights_every_side_with_the_torch_off() {
    assert_needs(Evolution::Carousel, hall([81, 61], &[]), |game| {
        for [x, y] in [[120.0, 0.0], [0.0, 120.0], [0.0, -120.0]] {
            game.boo_at(x, y);
        }
        game.hold(200, &[facing(RIGHT)]);
        places(game).is_empty()
    });
}

#[test]
fn an_afterimage_banishes_where_the_beam_was_and_then_fades() {
    assert_needs(Evolution::Afterimage, hall([81, 61], &[]), |game| {
        game.hold(20, &[shining(RIGHT)]);
        game.boo_at(120.0, 0.0);
        game.hold(80, &[facing(LEFT)]);
        places(game).is_empty() && game.lights.shines.is_empty()
    });
}

/// Four bots with every evolution, in a crowd, just before a giant that is soon beaten.
fn last_minute(floor: usize) -> Mansion {
    let kit = Evolution::all().map(|it| format!("{} = 1\n", it.key()));
    let rules = format!(
        "version = 2\n[night]\nbegins_at_s = 538\n[giant]\nlight_per_phase_s = 0.1\n\
         [mario]\nhearts = 12\n[kit]\n{}",
        kit.collect::<String>()
    );
    Mansion::new(&Setup {
        rules: parse(&INFO, rules.as_bytes()).unwrap(),
        players: MOST_PLAYERS,
        boos: 1000,
        ..crate::files::rules::preset_from(&INFO, "dusk", floor, 1).unwrap()
    })
    .unwrap()
}

fn bots(game: &dyn Mode, minds: &mut [Mind; MOST_PLAYERS]) -> Vec<Command> {
    let seats = minds.iter_mut().enumerate();
    seats.map(|(seat, mind)| game.bot(seat, mind)).collect()
}

#[test]
fn the_dawn_raises_20_000_boos_that_hurt_nobody_and_its_light_burns_them_all() {
    let (mut game, mut minds) = (last_minute(0), Default::default());
    while game.dawn.is_none() {
        assert_eq!(game.outcome, Outcome::Playing);
        game.hold(1, &bots(&game, &mut minds));
    }
    game.swarm.remove(0..game.swarm.len());
    let hearts = |game: &Mansion| game.players.iter().map(|it| it.hearts).sum::<u32>();
    let before = (game.score, hearts(&game));
    game.hold(60, &[IDLE; MOST_PLAYERS]);
    assert!(game.swarm.len() > 15_000, "{}", game.swarm.len());
    game.hold(DAWN_TICKS - 61, &[IDLE; MOST_PLAYERS]);
    assert_eq!((game.outcome, game.swarm.len()), (Outcome::Playing, 0));
    game.hold(1, &[IDLE; MOST_PLAYERS]);
    assert_eq!((game.score, hearts(&game)), before);
    assert_eq!(game.outcome, Outcome::Won);
    assert_eq!(game.report().extra["dawn"]["burned"], 20_000);
}

#[test]
fn in_a_room_the_dawn_keeps_to_the_limit_and_every_snapshot_plays_on_the_same() {
    let (fresh, mut minds, mut scratch) = (last_minute(2), Default::default(), Scratch::default());
    let (mut game, mut most_boos) = (fresh.in_room(&[]), 0);
    let mut copy = game.clone();
    while game.status().outcome == Outcome::Playing {
        if game.status().ticks.is_multiple_of(37) {
            assert_eq!(copy.hash(), game.hash());
            copy = fresh.restored(&game.shared().unwrap().snapshot()).unwrap();
        }
        let commands = bots(&*game, &mut minds);
        game.step(&commands, &mut scratch);
        copy.step(&commands, &mut scratch);
        most_boos = most_boos.max(game.status().boos);
    }
    assert!(copy.hash() == game.hash() && most_boos <= fresh.most_boos());
    let burned = &game.report().extra["dawn"]["burned"];
    assert!(*burned == 2000 && fresh.most_boos() == 2000, "{burned}");
}

#[test]
fn the_sieve_loses_no_beam() {
    let (mut game, mut minds, mut lit) = (last_minute(1), Default::default(), 0);
    let (mut random, mut most_shines) = (Random::new(1), 0);
    for _ in 0..200 {
        game.hold(1, &bots(&game, &mut minds));
        let (shines, walls) = (&game.lights.shines, game.walls());
        let corners = shines.iter().map(|shine| shine.beam.0[1]);
        let around = (0..50).map(|_| random.point_in(game.mario() - 600.0, game.mario() + 600.0));
        for pos in around.chain(corners.step_by(8)) {
            let reaching = shines.iter().filter(|shine| shine.beam.reaches(pos, walls));
            let count = game.lights.reaching(pos, walls).count();
            assert_eq!(count, reaching.count());
            lit += count;
        }
        most_shines = most_shines.max(shines.len());
    }
    assert!(lit > 1000 && most_shines > 128, "{lit} {most_shines}");
}
