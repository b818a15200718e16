//! Walking, and sliding round corners.

use super::*;
use crate::modes::blast::body::UNITS;

fn place(game: &Blast) -> IVec2 {
    game.round.players[0].body.place
}

#[test]
fn a_player_moves_three_cells_a_second_and_faster_with_a_gift() {
    let mut game = bare_round();
    hold(&mut game, press(1, 0), 60);
    assert_eq!(place(&game), ivec2(4, 1) * UNITS);
    game.round.players[0].speed_gifts = 2;
    hold(&mut game, press(1, 0), 60);
    assert_eq!(place(&game), ivec2(8, 1) * UNITS);
}

#[test]
fn walls_pillars_and_crates_stop_a_player_in_the_middle_of_a_cell() {
    let mut game = bare_round();
    put_crate(&mut game, 3, 1, None);
    for (x, y, stop) in [(-1, 0, 1), (0, -1, 1), (1, 0, 2), (0, 1, 2)] {
        hold(&mut game, press(x, y), 60);
        assert_eq!(place(&game), ivec2(stop, 1) * UNITS);
        assert_eq!(game.round.players[0].body.facing, ivec2(x.into(), y.into()));
    }
}

#[test]
fn a_player_slides_round_a_corner_from_either_side_at_full_speed() {
    for offset in (-14..=14).map(|ticks| ticks * 60) {
        let mut game = bare_round();
        game.round.players[0].body.place = ivec2(5 * UNITS + offset, UNITS);
        hold(&mut game, press(0, 1), 30);
        let expected = ivec2(5 * UNITS, UNITS + 30 * 60 - offset.abs());
        assert_eq!(place(&game), expected, "{offset}");
    }
}

#[test]
fn nobody_slides_toward_an_opening_that_is_shut() {
    let mut game = bare_round();
    put_crate(&mut game, 5, 2, None);
    let start = ivec2(5 * UNITS - 300, UNITS);
    game.round.players[0].body.place = start;
    hold(&mut game, press(0, 1), 30);
    assert_eq!(place(&game), start);
}

#[test]
fn of_two_keys_the_later_takes_the_next_opening_whether_early_or_a_little_late() {
    for ticks in 7..=46 {
        let mut game = bare_round();
        hold(&mut game, press(1, 0), ticks);
        hold(&mut game, press(1, 1), 80 - ticks);
        assert!(
            place(&game).x == 3 * UNITS && place(&game).y > 2 * UNITS,
            "{ticks}"
        );
    }
}

#[test]
fn two_keys_held_never_stick_short_of_the_far_corner() {
    let mut game = bare_round();
    hold(&mut game, press(1, 1), 28 * 20);
    assert_eq!(place(&game), ivec2(15, 15) * UNITS);
}

#[test]
fn a_stick_that_is_a_little_off_goes_straight_and_one_at_rest_goes_nowhere() {
    let mut game = bare_round();
    let tilted = |movement| Command { movement, ..IDLE };
    hold(&mut game, tilted([12, 20]), 20);
    hold(&mut game, tilted([100, 45]), 60);
    assert_eq!(place(&game), ivec2(4, 1) * UNITS);
}
