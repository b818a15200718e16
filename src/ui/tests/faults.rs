//! What goes wrong in other games, tried on every mode.

use super::*;
use crate::sim::{Buttons, Command};

fn in_each_mode(test: impl Fn(Player, &str)) {
    for mode in MODES {
        let mut player = Player::playing_mode(mode);
        player.get_past_questions();
        test(player, mode.name);
    }
}

impl Player {
    fn latest_command(&self) -> Command {
        *self.commands_of(0).last().unwrap()
    }
}

#[test]
fn losing_focus_pauses_lets_go_of_the_keys_idles_and_catches_nothing_up() {
    in_each_mode(|mut player, mode| {
        player.down("D");
        player.wait(10);
        player.shell.input(Input::Focus(false));
        let ticks = player.ticks();
        player.wait(60);
        assert_eq!(
            (player.shell.screen(), player.shell.window_state().redraw),
            (ScreenId::Paused, RedrawMode::Idle),
            "{mode}"
        );
        player.shell.input(Input::Focus(true));
        player.tap("Escape");
        player.shell.advance(Duration::from_millis(200));
        player.wait(5);
        assert_eq!(
            (player.ticks(), player.latest_command()),
            (ticks + 5, Command::default()),
            "{mode}"
        );
    });
}

#[test]
fn a_game_is_as_fast_at_any_frame_rate_and_a_stall_is_dropped() {
    in_each_mode(|mut player, mode| {
        for rate in [30, 144, 240] {
            let before = player.ticks();
            (0..rate / 2).for_each(|_| player.shell.advance(Duration::from_secs(1) / rate));
            assert!(
                (player.ticks() - before).abs_diff(30) <= 1,
                "{mode} at {rate}"
            );
        }
        let before = player.ticks();
        player.shell.advance(Duration::from_secs(9));
        assert_eq!(player.ticks(), before + 1, "{mode}");
    });
}

#[test]
fn a_tap_shorter_than_a_tick_counts_once_and_the_light_has_a_second_key() {
    in_each_mode(|mut player, mode| {
        for key in ["Space", "X"] {
            player.tap(key);
            player.wait(1);
            let pressed = player.latest_command().buttons;
            assert!(
                pressed != Buttons::NONE && (key == "Space" || pressed == Buttons::LIGHT),
                "{mode}: {key}"
            );
            player.wait(1);
            assert_eq!(
                player.latest_command().buttons,
                Buttons::NONE,
                "{mode}: {key}"
            );
        }
    });
}

#[test]
fn opposite_keys_lose_neither_the_place_nor_the_facing() {
    in_each_mode(|mut player, mode| {
        for key in ["A", "D", "S", "W"] {
            player.down(key);
        }
        player.wait(200);
        let mario = player.mario();
        assert!(
            mario.pos.is_finite() && mario.facing.is_normalized(),
            "{mode}"
        );
    });
}

#[test]
fn a_pad_that_comes_during_play_works_and_one_that_goes_pauses() {
    in_each_mode(|mut player, mode| {
        player.pad(3, PadEvent::Plugged);
        player.pad(
            3,
            PadEvent::Sticks {
                left: Vec2::X,
                right: Vec2::ZERO,
            },
        );
        player.wait(1);
        assert_eq!(player.latest_command().movement, [127, 0], "{mode}");
        player.pad(3, PadEvent::Unplugged);
        assert_eq!(player.shell.screen(), ScreenId::Paused, "{mode}");
    });
}

#[test]
fn every_window_shows_the_same_field_and_no_size_panics() {
    in_each_mode(|mut player, mode| {
        let field = |scene: Scene| (scene.camera, scene.viewport.picture);
        let usual = field(player.shell.scene().0);
        for size in [
            uvec2(3440, 1440),
            uvec2(1600, 900),
            uvec2(720, 1280),
            uvec2(1, 1),
            uvec2(9000, 2),
        ] {
            player.shell.resize(Viewport::new(Display::plain(size)));
            assert_eq!(field(player.shell.scene().0), usual, "{mode} at {size}");
        }
    });
}

#[test]
fn an_empty_board_has_a_friendly_line() {
    for mode in MODES {
        let mut player = Player::on_page(MemoryStore::default(), mode);
        player.click("Scores");
        assert!(
            player
                .row("Back")
                .unwrap()
                .hint
                .starts_with("No scores yet")
        );
    }
}
