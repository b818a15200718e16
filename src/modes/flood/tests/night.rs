//! Hearts, lamps, the flash and the dawn.

use glam::vec2;

use super::*;
use crate::{
    modes::flood::{dawn::Hour, moor::FIELD},
    sim::Random,
};

const FROZEN: &str = "tides.boos = 0\nboos.speed_px_per_s = 0\n";

#[test]
fn a_touch_takes_a_heart_and_clears_a_ring_and_the_third_ends_the_game() {
    let mut game = flood(FROZEN);
    let reach = game.rules.rings.hit_clears_px;
    add_boos(&mut game, 50, |random| {
        SUMMIT + random.direction() * (reach + 20.0)
    });
    for hearts in [2, 1] {
        add_boos(&mut game, 200, |random| {
            SUMMIT + random.direction() * random.between(0.0, reach - 1.0)
        });
        play(&mut game, STILL, ticks(3.0));
        assert_eq!((game.mario.hearts, game.swarm.len()), (hearts, 50));
    }
    add_boos(&mut game, 1, |_| SUMMIT);
    play(&mut game, STILL, 1);
    assert_eq!(
        (game.status().outcome, game.status().score),
        (Outcome::Lost, 400)
    );
}

#[test]
fn from_afar_it_takes_a_crowd_to_hit_him() {
    let mut game = flood(FROZEN);
    game.zoom = crate::modes::flood::moor::Zoom::showing(1e6);
    let crowd = game.boos_to_a_hit().ceil() as usize;
    assert!(crowd > 50);
    add_boos(&mut game, crowd - 1, |_| SUMMIT);
    play(&mut game, STILL, 5);
    assert!(game.mario.hearts == 3 && game.mario.swamped > 0.9);
    add_boos(&mut game, 1, |_| SUMMIT);
    play(&mut game, STILL, 1);
    assert_eq!(game.mario.hearts, 2);
}

#[test]
fn banishing_charges_a_flash_that_clears_what_is_near_and_thins_the_rest() {
    let mut game = flood(&format!("{FROZEN}rings.flash_takes_boos = 100"));
    play(&mut game, holding(Buttons::ACTION), 2);
    assert!(game.ring.is_none());
    add_boos(&mut game, 101, |_| SUMMIT + vec2(0.0, 100.0));
    play(&mut game, holding(Buttons::LIGHT), 20);
    assert!(game.mario.can_flash());

    let clears = game.rules.rings.flash_clears_px;
    add_boos(&mut game, 1000, |random| {
        SUMMIT + random.direction() * (clears - 20.0)
    });
    add_boos(&mut game, 4000, |random| {
        SUMMIT + vec2(2.0 * clears, random.unit())
    });
    play(&mut game, holding(Buttons::ACTION), ticks(3.0));
    assert!(
        (2800..3200).contains(&game.swarm.len()),
        "{}",
        game.swarm.len()
    );
    assert!(
        game.swarm
            .iter()
            .all(|boo| boo.pos.distance(SUMMIT) > clears)
    );
    assert_eq!(game.mario.charge, 0.0);
}

#[test]
fn no_sea_pays_for_the_light() {
    let mut game = flood(FROZEN);
    let mut shone = 0;
    while !game.mario.torch.battery.is_flat() {
        add_boos(&mut game, 500, |_| SUMMIT + vec2(0.0, 100.0));
        play(&mut game, holding(Buttons::LIGHT), 1);
        shone += 1;
        assert!(shone < 2 * ticks(game.rules.battery.drains_in_s));
    }
    assert!(shone > ticks(game.rules.battery.drains_in_s) + 30);
}

#[test]
fn each_tide_leaves_a_lamp_and_at_most_six_turn_and_banish() {
    let rules =
        "tides.boos = 20\ntides.growth_each_time = 0\ntides.every_s = 4\nlamps.reach_px = 2000";
    let mut game = flood(&format!("{SAFE}{rules}"));
    play(&mut game, STILL, ticks(40.0));
    assert_eq!((game.lamps.ever_lit, game.lights().beams.len()), (10, 6));

    game.boos.speed_px_per_s = 0.0;
    game.tides.hold_until(u32::MAX);
    let (lamp, before) = (game.zoom.in_field(game.lamps.lit[5].on_land), game.banished);
    add_boos(&mut game, 300, |random| lamp + random.direction() * 40.0);
    let turn = ticks(game.rules.lamps.turns_in_s);
    play(&mut game, STILL, turn + 20);
    assert!(game.banished >= before + 300);
}

#[test]
fn a_lamp_that_is_not_reached_goes_out() {
    let mut game = flood(&format!("{SAFE}tides.boos = 1\ntides.every_s = 600"));
    play(&mut game, STILL, ticks(10.0));
    assert_eq!(game.lamps.waiting.len(), 1);
    play(&mut game, STILL, ticks(40.0));
    assert!(game.lamps.waiting.is_empty() && game.lamps.lit.is_empty());
}

#[test]
fn dawn_burns_every_boo_away_and_wins_and_the_endless_tide_then_ends_the_game() {
    let mut game = flood("dawn.at_s = 6\ntides.growth_each_time = 0");
    play(&mut game, STILL, ticks(6.0));
    add_boos(&mut game, 5000, |random| {
        random
            .point_in(-FIELD * 0.1, FIELD * 1.1)
            .clamp(Vec2::ZERO, FIELD)
    });
    while matches!(game.hour(), Hour::Dawn(_)) {
        play(&mut game, STILL, 1);
    }
    assert!(game.swarm.len() == 0 && game.banished > 5000 && game.mario.hearts == 3);
    assert_eq!(game.status().outcome, Outcome::Playing);

    let (mut mind, mut scratch, mut gaps) = (Mind::default(), Scratch::default(), Vec::new());
    while !game.is_over() {
        mind.last = game.bot(0, &mut mind);
        game.tick(mind.last, &mut scratch);
        gaps.extend(game.tides.latest.iter().map(|tide| tide.announced_at));
        assert!(game.ticks < ticks(600.0));
    }
    gaps.dedup();
    let gaps: Vec<u32> = gaps[1..].windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gaps.len() >= 2 && gaps[1] < gaps[0], "{gaps:?}");
    assert_eq!(game.status().outcome, Outcome::Won);
}

#[test]
fn any_rules_and_commands_keep_every_boo_counted_and_mario_on_the_floor() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let mut rules = "tides.most_alive = 3000\n".to_owned();
        for limit in INFO
            .all_limits()
            .filter(|limit| limit.0 != "tides.most_alive")
        {
            if random.chance(0.25) {
                rules += &format!(
                    "{} = {}\n",
                    limit.0,
                    [limit.1, limit.2][random.below(2) as usize]
                );
            }
        }
        let (mut game, mut scratch) = (flood(&rules), Scratch::default());
        let mut command = STILL;
        for _ in 0..500 {
            if random.chance(0.05) {
                command = Command::random(&mut random);
            }
            let before = game.swarm.len() as u64 + game.banished;
            scratch.events.clear();
            game.tick(command, &mut scratch);
            assert!(game.swarm.len() as u64 + game.banished >= before, "{rules}");
            assert!(
                game.swarm.len() <= 3000 && scratch.events.len() < 24,
                "{rules}"
            );
            assert!(
                crate::modes::flood::moor::FLOOR
                    .shrunk(-0.1)
                    .contains(game.mario.body.pos)
            );
        }
        game.bot(0, &mut Mind::default());
        assert!(game.report().boos.len() <= 1000);
    }
}
