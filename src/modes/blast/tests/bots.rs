//! The bots: each habit by itself, and then whole rounds. `scripts/soak` runs the survey.

use std::sync::Arc;

use super::*;
use crate::{modes::blast::rules::Rules, play::Bot};

fn tune(game: &mut Blast, change: impl FnOnce(&mut Rules)) {
    change(Arc::make_mut(&mut game.rules));
}

/// A bare round in which the bots miss nothing and waste no time.
fn watchful_round() -> Blast {
    let mut game = bare_round();
    tune(&mut game, |rules| {
        (rules.bots.overlooks_share, rules.bots.dawdles_share) = (0.0, 0.0);
    });
    game
}

/// A bot plays the first seat, and the others stand still.
fn play_alone(game: &mut Blast, mut bot: Bot, ticks: u32) -> Vec<Cue> {
    let tick = |_| hold(game, bot.command(game), 1);
    (0..ticks).flat_map(tick).collect()
}

#[test]
fn a_bot_flees_a_bomb_and_the_chain_that_it_sets_off() {
    let mut game = watchful_round();
    stand(&mut game, 0, 7, 5);
    game.round.players[0].bombs = 0;
    put_bomb(&mut game, 1, 5, 5, 100);
    put_bomb(&mut game, 1, 5, 3, 75);
    put_bomb(&mut game, 1, 7, 7, 100);
    assert!(play_alone(&mut game, Bot::new(0), 200).contains(&cues::EXPLODED));
    assert_eq!(lives(&game)[0], 3);
}

#[test]
fn a_bot_digs_and_collects_and_never_burns_itself_even_when_it_reacts_late() {
    for seed in seeds(4) {
        let mut game = new_match("normal", seed, SEATS);
        let bot = Bot::new(0).reacting_in(15 * (seed % 2) as u32);
        let cues = play_alone(&mut game, bot, 45 * 60);
        let tally = game.contest.tallies[0];
        assert!(
            tally.crates >= 8 && tally.own_hits == 0,
            "seed {seed}: {tally:?}"
        );
        assert!(cues.iter().any(|cue| cues::GIFT_TAKEN.contains(cue)));
        assert!(cues.contains(&cues::GIFT_SEEN));
    }
}

#[test]
fn even_a_timid_bot_shuts_a_rival_into_a_dead_end() {
    let mut game = watchful_round();
    tune(&mut game, |rules| rules.bots.boldness = 0.0);
    stand(&mut game, 0, 7, 1);
    stand(&mut game, 1, 1, 1);
    game.round.cellar[ivec2(1, 2)] = Tile::Stone;
    let mut bots = Bots::default();
    while game.round.bombs.is_empty() {
        let command = bots.commands(&game)[0];
        hold(&mut game, command, 1);
        assert!(game.round.ticks < 600);
    }
    game.round.players[1].bombs = 0;
    for _ in 0..130 {
        bots.play(&mut game);
    }
    assert_eq!(lives(&game)[..2], [3, 2]);
}

#[test]
fn a_bot_goes_by_what_the_screen_shows_and_not_by_what_dark_crates_hold() {
    let games = [Some(Gift::Life), None].map(|holds| {
        let mut game = watchful_round();
        put_crate(&mut game, 1, 5, holds);
        put_crate(&mut game, 5, 1, holds.xor(Some(Gift::Life)));
        let mut bot = Bot::new(0);
        bot.mind.uses_light = false;
        play_alone(&mut game, bot, 100);
        (game.round.players[0].body, game.round.bombs)
    });
    assert!(games[0] == games[1] && !games[0].1.is_empty());
}

#[test]
fn a_bot_backs_away_from_the_boos_and_turns_its_light_on_them() {
    let mut game = watchful_round();
    game.round.boos.come_at = 0;
    game.round.players[0].bombs = 0;
    stand(&mut game, 1, 7, 8);
    stand(&mut game, 2, 9, 8);
    let cues = play_alone(&mut game, Bot::new(0), 26 * 60);
    assert!(cues.contains(&Cue::Startled));
    assert_eq!(lives(&game), [3, 3, 3, 0]);
}

#[test]
fn a_fresh_mind_can_take_over_a_seat_that_stands_on_its_own_bomb() {
    let mut game = watchful_round();
    hold(&mut game, BOMB, 30);
    play_alone(&mut game, Bot::new(0), 160);
    assert_eq!(game.contest.tallies[0].own_hits, 0);
}

#[derive(Debug, Default)]
struct Survey {
    wins: [u32; SEATS],
    draws: u32,
    ended_among_boos: u32,
    hits: u32,
    own_hits: u32,
    /// Of the shortest round, the median and the longest.
    seconds: [u32; 3],
}

/// One round for each seed, with each seat played as the bots of its preset would.
fn survey(presets: [&str; SEATS], seeds: impl Iterator<Item = u64>) -> Survey {
    let skills = presets.map(|preset| new_match(preset, 1, SEATS).rules);
    let (mut survey, mut seconds) = (Survey::default(), Vec::new());
    for seed in seeds {
        let (mut game, mut bots) = (new_match("normal", seed, SEATS), Bots::default());
        while game.contest.rounds_finished == 0 {
            let commands = std::array::from_fn(|seat| {
                game.rules = Arc::clone(&skills[seat]);
                game.bot(seat, &mut bots.0[seat])
            });
            step(&mut game, commands);
        }
        match game.contest.winner {
            Some(seat) => survey.wins[seat] += 1,
            None => survey.draws += 1,
        }
        survey.ended_among_boos += u32::from(game.round.boos.have_come());
        for tally in game.contest.tallies {
            survey.hits += tally.hits;
            survey.own_hits += tally.own_hits;
        }
        seconds.push(game.round.ticks / 60);
    }
    seconds.sort_unstable();
    let last = seconds.len() - 1;
    survey.seconds = [0, last / 2, last].map(|nth| seconds[nth]);
    println!("{presets:?}: {survey:?}");
    survey
}

#[test]
fn bots_hit_each_other_far_more_than_themselves() {
    let survey = survey(["normal"; SEATS], 1..=6);
    assert!(survey.hits > 2 * survey.own_hits && survey.hits > 30);
}

#[test]
#[ignore = "takes minutes"]
fn no_seat_is_favoured_and_the_presets_differ_in_strength() {
    const ROUNDS: u32 = 400;
    for preset in ["easy", "normal", "hard"] {
        let survey = survey([preset; SEATS], 1..=ROUNDS.into());
        let fair = ROUNDS * 18 / 100..ROUNDS * 32 / 100;
        assert!(survey.wins.iter().all(|wins| fair.contains(wins)));
        assert!(survey.draws < ROUNDS / 10 && survey.seconds[2] < 180);
    }
    for [better, worse] in [["normal", "easy"], ["hard", "normal"]] {
        let survey = survey([better, worse, worse, worse], 1..=ROUNDS.into());
        assert!(survey.wins[0] > ROUNDS * 35 / 100);
    }
}
