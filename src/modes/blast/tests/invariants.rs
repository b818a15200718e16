//! What holds whatever is pressed, and whatever a snapshot says.

use serde_json::json;

use super::*;
use crate::{
    modes::{Limit, Shared, blast::body::UNITS},
    scene::{Art, Display, Moment, Scene, Viewport},
};

/// Each seat keeps a random command for a random while.
fn mash(held: &mut [Command; SEATS], random: &mut Random) -> [Command; SEATS] {
    for command in held.iter_mut() {
        if random.chance(0.08) {
            *command = Command::random(random);
        }
    }
    *held
}

fn assert_sound(before: &Blast, game: &Blast) {
    let round = &game.round;
    for (seat, player) in round.players.iter().enumerate() {
        assert!(player.body.is_sound(), "{player:?}");
        assert!(!round.cellar[player.body.cell()].is_solid());
        let own = round
            .bombs
            .iter()
            .filter(|it| usize::from(it.owner) == seat);
        assert!(own.count() <= player.bombs.into());
        if round.ticks > before.round.ticks {
            let was = before.round.players[seat];
            let moved = player.body.place.manhattan_distance(was.body.place) as i32;
            assert!(moved <= was.gait(&game.rules).speed && moved < UNITS / 2);
            assert!(player.lives.abs_diff(was.lives) <= 1);
            assert!(was.is_standing() || !player.is_standing());
        }
    }
    for (index, bomb) in round.bombs.iter().enumerate() {
        assert!(round.bombs[..index].iter().all(|it| it.cell != bomb.cell));
    }
    let mut burning = round.flames.iter().flat_map(|flame| flame.cross.cells());
    assert!(burning.all(|cell| round.cellar[cell] == Tile::Floor));
}

#[test]
fn random_play_keeps_every_invariant_and_ends_every_round_in_time() {
    for seed in seeds(8) {
        let mut game = new_match("normal", seed, 1 + seed as usize % SEATS);
        let (mut random, mut held) = (Random::new(seed), [IDLE; SEATS]);
        while game.contest.rounds_finished < 2 {
            let before = game.clone();
            step(&mut game, mash(&mut held, &mut random));
            assert_sound(&before, &game);
            assert!(game.round.ticks <= 180 * 60, "seed {seed}");
        }
    }
}

#[test]
fn any_rules_within_the_limits_can_be_played_and_drawn() {
    let viewport = Viewport::new(Display::plain(glam::uvec2(1280, 720)));
    for seed in seeds(30) {
        let (mut random, mut held) = (Random::new(seed), [IDLE; SEATS]);
        let mut setup = rules::preset(&INFO, "normal", seed).unwrap();
        for Limit(name, least, most) in INFO.all_limits() {
            let (table, key) = name.split_once('.').unwrap();
            let rule = &mut setup.rules[table][key];
            *rule = match [least, most].get(random.below(3) as usize) {
                Some(&end) if rule.is_u64() => json!(end as u64),
                Some(&end) => json!(end),
                None => continue,
            };
        }
        setup.check().unwrap();
        let (mut game, mut bots) = (Blast::new(&setup).unwrap(), Bots::default());
        for tick in 0..1500 {
            let (before, mut commands) = (game.clone(), bots.commands(&game));
            commands[1] = mash(&mut held, &mut random)[1];
            step(&mut game, commands);
            assert_sound(&before, &game);
            if tick % 50 == 0 {
                game.scene(&mut Scene::new(
                    Art::built_in(),
                    viewport,
                    Moment::LATEST_TICK,
                ));
            }
        }
    }
}

#[test]
fn a_snapshot_is_small_and_plays_on_exactly_as_the_match_does() {
    for seed in seeds(2) {
        let (mut game, mut bots) = (new_match("normal", seed, SEATS), Bots::default());
        let mut scratch = Scratch::default();
        while game.contest.rounds_finished < 2 {
            let snapshot = game.snapshot();
            assert!(snapshot.len() < 2000, "{} bytes", snapshot.len());
            let mut copies = [game.restored(&snapshot).unwrap(), Box::new(game.clone())];
            for _ in 0..97 {
                let commands = bots.commands(&game);
                step(&mut game, commands);
                for copy in &mut copies {
                    copy.step(&commands, &mut scratch);
                }
            }
            assert!(copies.iter().all(|copy| copy.hash() == game.hash()));
        }
    }
}

#[test]
fn a_damaged_snapshot_is_refused_or_else_plays_without_a_panic() {
    let viewport = Viewport::new(Display::plain(glam::uvec2(1280, 720)));
    for seed in seeds(2) {
        let (mut game, mut bots) = (new_match("hard", seed, SEATS), Bots::default());
        game.round.boos.come_at = 600;
        while game.round.ticks < 700 || game.round.flames.is_empty() {
            bots.play(&mut game);
        }
        let (whole, mut random, mut accepted) = (game.snapshot(), Random::new(seed), 0);
        assert!(game.restored(&whole[..whole.len() - 1]).is_none());
        for at in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[at] = random.bits() as u8;
            let Some(mut copy) = game.restored(&damaged) else {
                continue;
            };
            accepted += 1;
            for _ in 0..30 {
                copy.step(&bots.commands(&*copy), &mut Scratch::default());
            }
            copy.scene(&mut Scene::new(
                Art::built_in(),
                viewport,
                Moment::LATEST_TICK,
            ));
            assert_eq!(copy.report().players.len(), SEATS);
        }
        assert!(accepted > 0 && accepted < whole.len());
    }
}
