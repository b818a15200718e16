//! A snapshot of each screen.

use super::*;

#[test]
fn every_screen_looks_as_it_should_on_a_desktop_and_on_a_phone() {
    let gpu = shared_gpu();
    let phone = |width, height| Display {
        page_pixel_ratio: Some(2.0),
        ..Display::plain(uvec2(width, height) * 2)
    };
    let displays = [
        (
            "desktop",
            Display::plain(uvec2(1280, 720)),
            Device::Keyboard,
        ),
        ("upright", phone(390, 844), Device::Touch),
        ("sideways", phone(844, 390), Device::Touch),
    ];
    for (shape, display, device) in displays {
        let mut offscreen = Offscreen::new(gpu.clone(), display.size).unwrap();
        let store = MemoryStore::default();
        let scores = std::fs::read(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/samples/scores-v1.json"
        ))
        .unwrap();
        crate::files::Store::write(&store, Scores::FILE, &scores).unwrap();
        let mut player = Player::new(store, device, Opening::Title(Some(launch(2, true))));
        player.shell.resize(Viewport::new(display));
        let mut check = |player: &mut Player, keys: &str, name: &str| {
            keys.split_whitespace().for_each(|key| player.tap(key));
            // Back to the device under test, with a touch that does nothing.
            player.point(
                (device == Device::Touch).then_some(0),
                &[Phase::Down, Phase::Cancelled],
                vec2(-9.0, -9.0),
            );
            player.wait(if name == "over" { 80 } else { 20 });
            let (scene, options) = player.shell.scene();
            assert_matches_snapshot(
                &format!("{shape}-{name}"),
                &shoot(&mut offscreen, &scene, options),
            );
        };
        check(&mut player, "", "title");
        check(&mut player, "Down Down Down Enter", "scores");
        check(&mut player, "Escape Up Up Up Enter", "first-run");
        check(&mut player, "Escape", "paused");
        check(
            &mut player,
            "Down Down Enter Down Down Down Enter Down Down Enter Down Down",
            "controls",
        );
        player.tap("Escape Escape Escape Escape");
        player.get_caught();
        check(&mut player, "", "over");
        if device == Device::Keyboard {
            check(&mut player, "Down Enter", "replay");
            check(
                &mut player,
                "Escape Escape Down Down Down Down Enter",
                "options",
            );
            check(&mut player, "Down Enter", "picture");
            check(&mut player, "Escape Escape Up Enter Right", "no-scores");
            let mut player = Player::playing();
            player.get_caught();
            player.wait(70);
            check(&mut player, "Down Enter", "name");
        }
    }
}
