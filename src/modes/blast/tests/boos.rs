//! The boos that end a round.

use super::*;
use crate::modes::blast::cellar::{MIDDLE_PX, centre_px};

const TWO_MINUTES: u32 = 120 * 60;
const THREE_MINUTES: u32 = 180 * 60;

#[test]
fn they_are_announced_and_then_leave_every_wall_after_two_minutes() {
    let mut game = bare_round();
    assert_eq!(hold(&mut game, IDLE, TWO_MINUTES), [cues::BOOS_WAKE]);
    assert!(game.report().boos.is_empty());
    assert_eq!(hold(&mut game, IDLE, 1), [Cue::SurgeBegan]);
    let from_middle = |game: &Blast| -> Vec<f32> {
        let boos = game.report().boos.into_iter();
        boos.map(|boo| (boo.pos - MIDDLE_PX).abs().max_element())
            .collect()
    };
    assert_eq!(from_middle(&game).len(), 60);
    assert!(from_middle(&game).iter().all(|&px| px > 319.0));

    for seat in 0..SEATS {
        stand(&mut game, seat, 7, 8);
    }
    hold(&mut game, IDLE, 16 * 60);
    assert!(
        from_middle(&game)
            .iter()
            .all(|px| (159.0..169.0).contains(px))
    );
    assert_eq!(lives(&game), [3; SEATS]);
}

#[test]
fn light_slows_them_and_flames_crates_and_bombs_do_not() {
    let after = |command: Command, prepare: fn(&mut Blast)| {
        let mut game = bare_round();
        game.round.boos.come_at = 0;
        stand(&mut game, 0, 7, 13);
        hold(&mut game, IDLE, 180);
        prepare(&mut game);
        hold(&mut game, command, 120);
        game.round.boos.nearest(centre_px(ivec2(7, 13))).1
    };
    let unhindered = after(IDLE, |_| {});
    assert!(after(SHINE, |_| {}) > unhindered + 15.0);
    assert_eq!(after(IDLE, |game| put_bomb(game, 0, 8, 15, 1)), unhindered);
    assert_eq!(
        after(IDLE, |game| put_bomb(game, 0, 7, 15, 200)),
        unhindered
    );
    assert_eq!(
        after(SHINE, |game| put_crate(game, 7, 14, None)),
        unhindered
    );
}

/// More than any four could do: every boo is lit all the time, and they all have the most lives.
#[test]
fn nobody_outlasts_three_minutes_in_any_cell_even_if_every_boo_is_always_lit() {
    let mut game = bare_round();
    let (rules, boos) = (&game.rules, &mut game.round.boos);
    let last_lives_s = f32::from(rules.players.most_lives - 1) * rules.players.safe_for_s;
    for tick in 1..THREE_MINUTES - crate::sim::ticks(last_lives_s) {
        boos.step(tick, &rules.boos, |_| true, &mut Scratch::default());
    }
    assert!(all_cells().all(|cell| boos.have_taken(centre_px(cell))));
}

#[test]
fn four_who_hold_the_middle_with_their_lights_are_done_within_three_minutes() {
    let mut game = bare_round();
    for (seat, (x, y)) in [(9, 8), (8, 9), (7, 8), (8, 7)].into_iter().enumerate() {
        stand(&mut game, seat, x, y);
        game.round.players[seat].body.facing = ivec2(x - 8, y - 8);
        game.round.players[seat].lives = 5;
    }
    while game.contest.phase == Phase::Playing {
        step(&mut game, [SHINE; SEATS]);
        assert!(game.round.ticks < THREE_MINUTES);
    }
    assert!(game.round.ticks > TWO_MINUTES + 40 * 60);
}

#[test]
fn with_only_bots_left_the_round_is_over_in_seconds() {
    for seed in seeds(3) {
        let (mut game, mut bots) = (new_match("normal", seed, 1), Bots::default());
        wait_until(&mut game, |game| game.round.ticks == 60);
        assert!(!game.round.boos.have_come());
        game.round.players[0].lives = 0;
        while game.contest.phase == Phase::Playing {
            bots.play(&mut game);
        }
        assert!(game.round.ticks < 12 * 60, "seed {seed}");
    }
}
