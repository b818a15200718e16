//! Rounds, wins and the end of a match.

use super::*;
use crate::modes::Shared;

/// Plays a round in which one flame takes the last lives of all but `winner`.
fn decide_round(game: &mut Blast, winner: Option<usize>) -> Vec<Cue> {
    wait_until(game, |game| game.contest.phase == Phase::Playing);
    for seat in 0..SEATS {
        let far = if Some(seat) == winner { 15 } else { 1 };
        stand(game, seat, far, far);
        game.round.players[seat].lives = 1;
    }
    put_bomb(game, 3, 1, 1, 1);
    hold(game, IDLE, 1)
}

fn wins(game: &Blast) -> [u32; SEATS] {
    game.contest.tallies.map(|tally| tally.wins)
}

#[test]
fn nobody_moves_during_the_countdown() {
    let mut game = new_match("normal", 1, 1);
    let cues = hold(&mut game, Command::keys([1, 0], Buttons::ACTION), 144);
    assert_eq!(cues, [cues::COUNT, cues::COUNT, cues::COUNT, cues::GO]);
    assert_eq!(game.round.players[0].body, Body::at(STARTS[0]));
    assert_eq!(game.contest.phase, Phase::Playing);
}

#[test]
fn the_last_one_standing_wins_and_is_shown_before_a_fresh_round() {
    let mut game = new_match("normal", 1, SEATS);
    let first_cellar = game.round.cellar;
    assert_eq!(game.outcome_of(2), Outcome::Playing);
    assert!(decide_round(&mut game, Some(2)).contains(&cues::ROUND_WON));
    assert_eq!((game.contest.winner, wins(&game)), (Some(2), [0, 0, 1, 0]));
    assert_eq!(
        [1, 2].map(|seat| game.outcome_of(seat)),
        [Outcome::Lost, Outcome::Won]
    );
    assert_eq!((game.rounds_finished(), game.round_number()), (1, 1));

    let shown = wait_until(&mut game, |game| game.contest.phase == Phase::Countdown);
    assert_eq!(
        (shown, game.round_number(), lives(&game)),
        (210, 2, [3; SEATS])
    );
    assert_eq!([0, 1, 2, 3].map(|seat| cell_of(&game, seat)), STARTS);
    assert_ne!(game.round.cellar, first_cellar);
}

#[test]
fn the_last_falling_together_is_a_draw_and_play_goes_on() {
    let mut game = new_match("normal", 1, SEATS);
    assert!(decide_round(&mut game, None).contains(&cues::ROUND_LOST));
    assert_eq!((game.contest.winner, wins(&game)), (None, [0; SEATS]));
    assert!((0..SEATS).all(|seat| game.outcome_of(seat) == Outcome::Lost));
    wait_until(&mut game, |game| game.round_number() == 2);
}

#[test]
fn three_wins_take_the_match_which_is_won_if_a_person_has_them() {
    for (people, champion, outcome, heading) in [
        (1, 0, Outcome::Won, "You win!"),
        (1, 1, Outcome::Lost, "Jade wins!"),
        (2, 1, Outcome::Won, "Jade wins!"),
        (4, 2, Outcome::Won, "Snow wins!"),
    ] {
        let mut game = new_match("normal", 1, people);
        for winner in [champion, 3, champion, 3, champion] {
            assert_eq!(game.champion(), None);
            decide_round(&mut game, Some(winner));
        }
        assert_eq!(game.status().outcome, Outcome::Playing);
        wait_until(&mut game, |game| game.contest.phase == Phase::Over);
        assert_eq!(
            (game.status().outcome, game.summary().heading),
            (outcome, heading)
        );
        assert_eq!(game.outcome_of(champion), Outcome::Won);
        let expected = if champion < people { 3 * 600 + 1000 } else { 0 };
        assert_eq!(game.status().score, expected);

        let hash = game.hash();
        hold(&mut game, BOMB, 10);
        assert_eq!(game.hash(), hash);
    }
}

#[test]
fn a_quick_match_is_one_round_even_if_that_is_drawn() {
    for (people, outcome) in [(1, Outcome::Lost), (SEATS, Outcome::Won)] {
        let mut game = new_match("quick", 1, people);
        decide_round(&mut game, None);
        wait_until(&mut game, |game| game.contest.phase != Phase::Result);
        assert_eq!(
            (game.status().outcome, game.summary().heading),
            (outcome, "A draw")
        );
    }
}
