//! Fuses, flames and hits.

use super::*;

fn burning(game: &Blast) -> Vec<[i32; 2]> {
    let burns = |cell: &IVec2| game.round.flames.iter().any(|it| it.cross.covers(*cell));
    all_cells().filter(burns).map(Into::into).collect()
}

#[test]
fn a_fuse_burns_for_two_seconds_and_a_flame_for_one() {
    let mut game = bare_round();
    assert_eq!(hold(&mut game, BOMB, 1), [cues::DROPPED]);
    assert_eq!(wait_until(&mut game, |game| !burning(game).is_empty()), 120);
    assert!(game.round.bombs.is_empty());
    assert_eq!(wait_until(&mut game, |game| burning(game).is_empty()), 60);
}

#[test]
fn a_bomb_blocks_the_way_once_you_have_stepped_off_it_and_blocks_others_at_once() {
    let mut game = bare_round();
    stand(&mut game, 0, 5, 1);
    stand(&mut game, 1, 4, 1);
    hold(&mut game, BOMB, 1);
    for _ in 0..25 {
        step(&mut game, [press(1, 0), press(1, 0), IDLE, IDLE]);
    }
    hold(&mut game, press(-1, 0), 60);
    assert_eq!([0, 1].map(|seat| cell_of(&game, seat).x), [6, 4]);
}

#[test]
fn each_press_puts_down_one_bomb_while_there_is_one_to_spare() {
    let mut game = bare_round();
    game.round.players[0].bombs = 2;
    let running = Command::keys([1, 0], Buttons::ACTION);
    hold(&mut game, running, 25);
    assert_eq!(game.round.bombs.len(), 1);
    for _ in 0..30 {
        hold(&mut game, press(1, 0), 1);
        hold(&mut game, running, 1);
    }
    let cells: Vec<i32> = game.round.bombs.iter().map(|bomb| bomb.cell.x).collect();
    assert_eq!(cells, [1, 2]);
}

#[test]
fn a_cross_stops_at_pillars_and_at_its_range_and_breaks_only_the_first_crate() {
    let mut game = bare_round();
    put_crate(&mut game, 7, 5, None);
    put_crate(&mut game, 8, 5, None);
    put_bomb(&mut game, 0, 6, 5, 1);
    put_bomb(&mut game, 0, 11, 11, 1);
    hold(&mut game, IDLE, 1);
    let between_pillars = [[4, 5], [5, 5], [6, 5]];
    let above = [[11, 9], [11, 10]];
    let across = [9, 10, 11, 12, 13].map(|x| [x, 11]);
    let below = [[11, 12], [11, 13]];
    assert_eq!(
        burning(&game),
        [&between_pillars[..], &above, &across, &below].concat()
    );
    hold(&mut game, IDLE, 60);
    assert_eq!(game.round.cellar[ivec2(7, 5)], Tile::Floor);
    assert!(is_crate(game.round.cellar[ivec2(8, 5)]));
}

#[test]
fn two_bombs_at_once_do_not_reach_through_one_crate() {
    let mut game = bare_round();
    put_crate(&mut game, 7, 5, None);
    put_crate(&mut game, 8, 5, None);
    put_bomb(&mut game, 0, 5, 5, 1);
    put_bomb(&mut game, 0, 6, 5, 1);
    hold(&mut game, IDLE, 70);
    assert!(is_crate(game.round.cellar[ivec2(8, 5)]));
    assert_eq!(game.contest.tallies[0].crates, 1);
}

#[test]
fn a_flame_sets_off_other_bombs_in_a_chain() {
    let mut game = bare_round();
    for (x, y, fuse) in [(5, 5, 1), (7, 5, 120), (7, 7, 120), (11, 7, 120)] {
        put_bomb(&mut game, 1, x, y, fuse);
    }
    let cues = hold(&mut game, IDLE, 7);
    assert_eq!(cues, [cues::EXPLODED; 3]);
    assert_eq!(game.round.bombs[0].cell, ivec2(11, 7));
}

#[test]
fn a_hit_costs_a_life_and_gives_three_seconds_of_safety() {
    let mut game = bare_round();
    let mut hurt_at = Vec::new();
    for tick in 0..400 {
        if tick % 30 == 0 {
            put_bomb(&mut game, 1, 2, 1, 1);
        }
        let before = lives(&game)[0];
        let cues = hold(&mut game, IDLE, 1);
        if lives(&game)[0] < before {
            assert!(cues.contains(&if before > 1 { cues::HURT } else { cues::OUT }));
            hurt_at.push(tick);
        }
    }
    assert_eq!((hurt_at, lives(&game)), (vec![0, 180, 360], [0, 3, 3, 3]));
    assert_eq!(game.contest.tallies[1].points, 300);

    assert_eq!(
        hold(&mut game, Command::keys([0, 1], Buttons::ACTION), 5),
        []
    );
    assert_eq!(game.round.players[0].body.offset(), IVec2::ZERO);
}

#[test]
fn the_rim_of_a_flame_is_safe_but_the_seam_between_two_burning_cells_is_not() {
    for (way, expected) in [((0, 1), 3), ((1, 0), 2)] {
        let mut game = bare_round();
        stand(&mut game, 0, 3, 1);
        hold(&mut game, press(way.0, way.1), 9);
        put_bomb(&mut game, 1, 2, 1, 1);
        hold(&mut game, IDLE, 60);
        assert_eq!(
            (cell_of(&game, 0), lives(&game)[0]),
            (ivec2(3, 1), expected)
        );
    }
}
