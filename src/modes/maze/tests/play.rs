//! Mario's running, the score, and the course of a game.

use glam::{UVec2, uvec2};

use super::*;
use crate::{
    assets,
    modes::{
        Mind, Outcome,
        maze::{
            cues,
            game::{CAUGHT_TICKS, CLEARED_TICKS, READY_TICKS},
        },
    },
    scene::{Art, Display, Moment, Scene, Viewport},
};

const CROSSROADS: &str = "
    #########
    #####.###
    #####.###
    _M......_
    #####H###
    #########";

#[test]
fn he_runs_smoothly_on_after_a_tap_and_through_the_tunnel() {
    let mut game = quiet_game(CROSSROADS, "normal");
    let start = game.mario_pos();
    hold(&mut game, IDLE, 10);
    assert_eq!(game.mario_pos(), start);
    hold(&mut game, press(Way::West), 1);
    assert!((start.x - game.mario_pos().x - 160.0 / 60.0).abs() < 1e-4);
    hold(&mut game, IDLE, 14);
    assert_eq!(game.mario_pos().x, 170.0);
}

#[test]
fn an_early_turn_is_remembered_a_late_one_forgiven_and_reversing_is_instant() {
    // The opening is 30 ticks away.
    for (ticks_before_the_tap, is_taken) in [(1, true), (29, true), (32, true), (34, false)] {
        let mut game = quiet_game(CROSSROADS, "normal");
        hold(&mut game, press(Way::East), ticks_before_the_tap);
        hold(&mut game, press(Way::North), 1);
        hold(&mut game, IDLE, 50 - ticks_before_the_tap);
        assert_eq!(marios_cell(&game) == ivec2(5, 1), is_taken);
    }
    let mut game = quiet_game(CROSSROADS, "normal");
    hold(&mut game, press(Way::East), 4);
    hold(&mut game, press(Way::West), 1);
    assert_eq!(game.mario.mover.moved, ivec2(-160, 0));
}

#[test]
fn a_diagonal_takes_the_turn_and_the_house_is_shut_to_him() {
    let mut game = quiet_game(CROSSROADS, "normal");
    hold(&mut game, Command::keys([1, -1], Buttons::NONE), 60);
    assert_eq!(marios_cell(&game), ivec2(5, 1));
    hold(&mut game, press(Way::South), 60);
    assert_eq!(marios_cell(&game), ivec2(5, 3));
}

#[test]
fn dots_pellets_and_ghosts_score_and_only_normal_doubles() {
    let drawing = "############## #M.o________.# ############H# ##############";
    for (preset, for_ghosts) in [("normal", 200 + 400 + 800 + 1600), ("classic", 4 * 200)] {
        let mut game = quiet_game(drawing, preset);
        for ghost in 0..4 {
            release(&mut game, ghost, ivec2(7 + ghost as i32, 1), Way::West);
        }
        hold(&mut game, press(Way::East), 12);
        assert_eq!((game.score, game.treats_left, game.fright), (60, 1, 600));
        wait_until(&mut game, |game| game.ghosts_eaten == 4);
        assert_eq!((game.score, game.lives), (60 + for_ghosts, 3));
    }
}

#[test]
fn three_catches_end_the_game_and_eaten_dots_stay_eaten() {
    let mut game = Maze::new(&setup("normal", 1)).unwrap();
    hold(&mut game, press(Way::East), 20);
    assert!(game.score > 0);
    wait_until(&mut game, |game| game.lives == 2);
    let dots = game.treats_left;
    hold(&mut game, press(Way::East), CAUGHT_TICKS + READY_TICKS - 1);
    assert_eq!(
        (marios_cell(&game), game.treats_left),
        (game.board.start, dots)
    );
    wait_until(&mut game, |game| game.lives == 1);
    assert_eq!(game.outcome, Outcome::Playing);
    wait_until(&mut game, |game| game.lives == 0);
    assert_eq!(game.outcome, Outcome::Lost);
}

fn clear_the_board(game: &mut Maze) {
    game.phase = Phase::Playing;
    game.treats_left = 0;
    hold(game, IDLE, 1 + CLEARED_TICKS);
}

#[test]
fn each_board_is_harder_and_the_seed_alone_decides_the_generated_ones() {
    let eighth = |seed, dawdle_ticks| {
        let mut game = Maze::new(&setup("normal", seed)).unwrap();
        hold(&mut game, IDLE, dawdle_ticks);
        for _ in 0..7 {
            let before = game.pace;
            clear_the_board(&mut game);
            assert!(
                game.pace.cruise > before.cruise && game.pace.fright_ticks < before.fright_ticks
            );
        }
        assert_eq!((game.board_number(), game.outcome), (8, Outcome::Playing));
        game.board.level.clone()
    };
    assert_eq!(eighth(1, 0), eighth(1, 300));
    assert_ne!(eighth(1, 0), eighth(2, 0));
}

#[test]
fn classic_is_won_by_points_or_an_empty_board_and_has_no_light() {
    let mut game = Maze::new(&setup("classic", 1)).unwrap();
    hold(&mut game, SHINE, 5);
    assert!(game.beam.is_none());
    let mut emptied = game.clone();
    clear_the_board(&mut emptied);
    assert_eq!(emptied.outcome, Outcome::Won);
    game.score = 3490;
    hold(&mut game, press(Way::East), 60);
    assert_eq!((game.score, game.outcome), (3500, Outcome::Won));
}

#[test]
fn the_bot_goes_into_dead_ends_for_their_dots() {
    let comb =
        "########### #.#.#.#.#.# #.#.#.#.#.# #M________# #_#######_# #_________# #####H#####";
    let (mut game, mut mind) = (quiet_game(comb, "normal"), Mind::default());
    for _ in 0..600 {
        mind.last = game.bot(0, &mut mind);
        hold(&mut game, mind.last, 1);
    }
    assert_eq!(game.outcome, Outcome::Won);
}

#[test]
fn every_cue_has_a_sound() {
    let sounds: toml::Table =
        assets::toml("maze", assets::file("sounds/effects/maze.toml").unwrap());
    let others = [
        cues::READY,
        cues::PELLET,
        cues::FRIGHT_FADING,
        cues::SPOTTED,
        cues::GHOST_EATEN,
        cues::CLEARED,
    ];
    let all = [&cues::DOTS[..], &others].concat();
    assert_eq!(all.len(), sounds.len());
    assert!(
        all.iter()
            .all(|cue| matches!(cue, Cue::Own(name, _) if sounds.contains_key(*name)))
    );
}

#[test]
fn mario_and_the_hud_stay_on_every_screen() {
    let phone = |size: UVec2| Display {
        page_pixel_ratio: Some(1.0),
        ..Display::plain(size)
    };
    let displays = [
        Display::plain(uvec2(1280, 720)),
        phone(uvec2(390, 844)),
        phone(uvec2(667, 320)),
    ];
    let (mut game, mut mind) = (Maze::new(&setup("normal", 1)).unwrap(), Mind::default());
    for tick in 0..3000 {
        mind.last = game.bot(0, &mut mind);
        hold(&mut game, mind.last, 1);
        for display in displays.into_iter().filter(|_| tick % 50 == 0) {
            let mut scene =
                Scene::new(Art::built_in(), Viewport::new(display), Moment::LATEST_TICK);
            game.scene(&mut scene);
            assert!(scene.view().contains(game.mario_pos()));
            let bounds = scene.overlay.bounds.shrunk(-24.0);
            for sprite in &scene.overlay.sprites {
                let [x, y, width, height] = sprite.place.map(f32::from);
                assert!(bounds.contains(glam::vec2(x + width / 2.0, y + height / 2.0)));
            }
        }
    }
}
