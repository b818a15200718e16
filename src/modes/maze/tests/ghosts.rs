//! What a ghost does: leaving, seeing, being held, fleeing and coming back.

use super::*;
use crate::{
    modes::maze::{
        board::Treat,
        cues,
        ghost::{Ghost, Habit},
        hunt::Hunt,
        search::Search,
    },
    sim::Random,
};

const LOOP: &str = "
    ################
    #.____________.#
    #_############_#
    #_####HH######_#
    #______________#
    #M##############
    ################";

fn speed(ghost: &Ghost) -> i32 {
    ghost.mover.moved.abs().element_sum()
}

/// Mario faces east from the loop's lower left corner, and a ghost comes at him from `column`.
fn standoff(column: i32) -> Maze {
    let mut game = quiet_game(LOOP, "normal");
    game.mario.mover = Mover::at(ivec2(1, 4), Way::East);
    game.mario.facing = Way::East;
    release(&mut game, 0, ivec2(column, 4), Way::West);
    game
}

#[test]
fn they_leave_one_by_one() {
    let mut game = Maze::new(&setup("normal", 1)).unwrap();
    let out = |game: &Maze| game.status().boos;
    let waits = [1, 2, 3, 4].map(|count| wait_until(&mut game, |game| out(game) == count));
    assert!(waits[1..].iter().all(|ticks| (119..=120).contains(ticks)));
}

#[test]
fn one_that_sees_him_warns_then_doubles_its_pace_until_he_turns_a_corner() {
    let mut game = standoff(13);
    assert_eq!(hold(&mut game, IDLE, 10), [cues::SPOTTED]);
    assert_eq!(speed(&game.ghosts[0]), 160 * 55 / 100);
    assert_eq!(hold(&mut game, IDLE, 10), []);
    assert_eq!(speed(&game.ghosts[0]), 2 * 88);
    hold(&mut game, press(Way::North), 6);
    assert_eq!(speed(&game.ghosts[0]), 88);
}

#[test]
fn a_hedge_hides_him_and_stops_his_light() {
    let mut game = quiet_game("######## #M#___.# #_#_#### #___#### ########", "normal");
    game.mario.facing = Way::East;
    release(&mut game, 0, ivec2(5, 1), Way::West);
    assert_eq!(hold(&mut game, SHINE, 20), [Cue::LightOn]);
    let ghost = game.ghosts[0];
    assert!(game.beam.unwrap().contains(ghost.mover.pos(game.grid())));
    assert!(!game.is_lit(&ghost) && speed(&ghost) == 88);
}

#[test]
fn the_light_holds_one_while_the_battery_lasts_and_he_can_run_through_it() {
    let mut game = standoff(5);
    let pos = game.ghosts[0].mover.pos(game.grid());
    let mut daring = game.clone();
    hold(&mut game, SHINE, 90);
    assert_eq!(game.ghosts[0].mover.pos(game.grid()), pos);
    hold(&mut game, SHINE, 70);
    assert_eq!(game.lives, 2);

    hold(&mut daring, Command::keys([1, 0], Buttons::LIGHT), 60);
    assert!(daring.lives == 3 && daring.mario_pos().x > pos.x + 40.0);
}

#[test]
fn an_eaten_ghost_goes_home_rests_three_seconds_and_comes_out_dangerous() {
    let mut game = standoff(3);
    let index = game.grid().index(marios_cell(&game));
    game.treats[index] = Some(Treat::Pellet);
    wait_until(&mut game, |game| game.ghosts[0].doing == Doing::GoingHome);
    wait_until(&mut game, |game| game.ghosts[0].doing != Doing::GoingHome);
    assert_eq!(game.ghosts[0].mover.cell, game.board.homes[0]);
    assert_eq!(wait_until(&mut game, |game| game.ghosts[0].is_out()), 180);
    assert!(game.fright > 0 && game.ghosts[0].is_dangerous());
}

#[test]
fn scared_ghosts_keep_away_for_ten_seconds_and_blink_at_the_end() {
    for seed in 0..5 {
        let mut game = Maze::new(&setup("normal", seed)).unwrap();
        wait_until(&mut game, |game| game.status().boos == 2);
        let index = game.grid().index(marios_cell(&game));
        game.treats[index] = Some(Treat::Pellet);
        hold(&mut game, IDLE, 1);
        assert_eq!(wait_until(&mut game, Maze::is_fright_fading), 480);
        assert_eq!(wait_until(&mut game, |game| !game.ghosts[0].is_scared), 120);
        assert_eq!((game.ghosts_eaten, game.lives), (0, 3));
    }
}

/// Which way round a ring a ghost goes from the top, with Mario running east along the bottom,
/// a little nearer by the west.
fn way_round(habit: Habit, arrange: impl Fn(&mut Hunt)) -> Way {
    let ring =
        "########### #_________# #_#######_# #_#######_# #_#######_# #.__M_____# ###########";
    let mut game = quiet_game(ring, "normal");
    Arc::make_mut(&mut game.rules).ghosts.whim = 0.0;
    let mut hunt = Hunt {
        board: &game.board,
        rules: &game.rules.ghosts,
        pace: game.pace,
        mario: Mover {
            moved: IVec2::X,
            ..Mover::at(game.board.start, Way::East)
        },
        ghosts: game.ghosts,
        is_lull: false,
        random: &mut Random::new(1),
        search: &mut Search::default(),
    };
    arrange(&mut hunt);
    let (mut ghost, top) = (hunt.ghosts[habit as usize], ivec2(5, 1));
    let way = hunt.way_by_habit(&mut ghost, top, game.grid().exits(top));
    way.unwrap()
}

#[test]
fn each_has_its_habit_and_none_trails_another() {
    assert_eq!(way_round(Habit::Follow, |_| {}), Way::West);
    assert_eq!(way_round(Habit::Ambush, |_| {}), Way::East);
    for (side, way) in [(ivec2(1, 3), Way::West), (ivec2(9, 3), Way::East)] {
        let flank = way_round(Habit::Flank, |hunt| hunt.ghosts[0].mover.cell = side);
        assert_eq!(flank, way.back());
        assert_eq!(
            way_round(Habit::Wander, |hunt| hunt.ghosts[3].destination =
                Some(side)),
            way
        );
    }
    assert_eq!(
        way_round(Habit::Follow, |hunt| hunt.is_lull = true),
        Way::East
    );
    let behind_another = way_round(Habit::Follow, |hunt| {
        hunt.ghosts[1].doing = Doing::Roaming;
        hunt.ghosts[1].mover = Mover::at(ivec2(3, 1), Way::West);
    });
    assert_eq!(behind_another, Way::East);
}

#[test]
fn an_errand_ends_even_in_the_middle_of_a_long_corridor() {
    let mut game = quiet_game(LOOP, "normal");
    release(&mut game, 3, ivec2(2, 1), Way::East);
    game.ghosts[3].destination = Some(ivec2(8, 1));
    wait_until(&mut game, |game| game.ghosts[3].destination.is_none());
    assert_eq!(game.ghosts[3].mover.cell, ivec2(8, 1));
}
