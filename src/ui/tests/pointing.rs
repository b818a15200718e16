//! The mouse and the finger in menus.

use super::*;
use crate::files::Store;

#[test]
fn a_mouse_at_rest_selects_nothing_and_one_that_is_moved_does() {
    for (path, is_resumed) in [(&[0.0, 1.0][..], true), (&[0.0, 30.0], false)] {
        let mut player = Player::playing();
        player.wait(30);
        player.shell.input(Input::Focus(false));
        let retry = player.end_of_row("Retry");
        player.point(None, &[Phase::Moved], retry - Vec2::X * 50.0);
        player.shell.input(Input::Focus(true));
        for &left in path {
            player.point(None, &[Phase::Moved], retry - Vec2::X * left);
        }
        player.tap("Enter");
        assert_eq!(player.ticks() > 0, is_resumed);
    }
}

#[test]
fn a_slider_keeps_a_drag_that_drifts_and_is_saved_once_at_its_end() {
    for finger in [None, Some(1)] {
        let mut player = Player::at_title();
        player.click("Options");
        player.click("Sound");
        let (start, usual) = (player.end_of_row("Volume"), Settings::default().sound);
        player.point(finger, &[Phase::Down], start);
        for step in 1..=8 {
            player.point(
                finger,
                &[Phase::Moved],
                start + vec2(-20.0, 5.0) * step as f32,
            );
        }
        assert_eq!(player.shell.parts().1.volumes().master, 0.0);
        assert_eq!(player.store.read(Settings::FILE).unwrap(), None);
        player.point(finger, &[Phase::Up], start + vec2(-160.0, 40.0));
        let sound = player.saved_settings().sound;
        assert_eq!((sound.master, sound.music), (0, usual.music));
    }
}

#[test]
fn a_press_that_slides_off_its_row_chooses_nothing() {
    let mut player = Player::playing();
    player.wait(30);
    player.tap("Escape");
    player.point(Some(1), &[Phase::Down], player.end_of_row("Resume"));
    player.point(
        Some(1),
        &[Phase::Moved, Phase::Up],
        player.end_of_row("Retry"),
    );
    assert_eq!(
        (player.shell.screen(), player.ticks()),
        (ScreenId::Paused, 30)
    );
}

#[test]
fn a_notice_covers_no_button() {
    let replay = include_bytes!("../../../tests/release-1/survival-bot.replay");
    let replay = crate::files::Replay::from_bytes(replay).unwrap();
    let with_buttons = modes_that(|mode| !mode.controls.touch_buttons.is_empty()).next();
    for opening in [
        Opening::Replay(replay),
        Opening::Play(launch_of(with_buttons.unwrap())),
        Opening::Title(None),
    ] {
        let mut player = Player::new(MemoryStore::default(), Device::Touch, opening);
        let sideways = Display {
            page_pixel_ratio: Some(1.0),
            ..Display::plain(uvec2(844, 390))
        };
        player.shell.resize(Viewport::new(sideways));
        let without = player.shell.scene().0.overlay.sprites.len();
        player.drop_file("notes.replay", b"notes");
        let (screen, cx) = player.shell.parts();
        let (buttons, scene) = (screen.buttons(cx).unwrap(), player.shell.scene().0);
        let places = scene.overlay.sprites[without..]
            .iter()
            .map(|sprite| sprite.place);
        for [_, top, _, height] in places {
            let (top, bottom) = (f32::from(top), f32::from(top + height));
            assert!(
                bottom <= buttons.min.y || top >= buttons.max.y,
                "{:?}",
                screen.id()
            );
        }
        assert!(scene.overlay.sprites.len() > without);
    }
}
