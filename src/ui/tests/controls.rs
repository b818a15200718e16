//! Keys, pad and mouse, from the device to Mario.

use super::*;

#[test]
fn a_tap_shorter_than_a_tick_counts_once_on_either_light_key() {
    let mut player = Player::playing();
    for light in ["Space", "X"] {
        let before = player.mario().pos.x;
        player.tap(&format!("D {light}"));
        let lit: Vec<bool> = (0..3)
            .map(|_| {
                player.wait(1);
                player.mario().beam.is_some()
            })
            .collect();
        assert_eq!(lit, [true, false, false]);
        assert!((player.mario().pos.x - before - 170.0 / 60.0).abs() < 0.001);
    }
}

#[test]
fn opposite_keys_cancel_and_two_keys_for_one_way_need_both_released() {
    let mut player = Player::playing();
    player.down("Left");
    player.down("A");
    player.wait(2);
    player.down("D");
    player.wait(2);
    let stopped = player.mario().pos;
    player.up("A");
    player.wait(5);
    assert_eq!(
        (player.mario().pos, player.mario().facing),
        (stopped, Vec2::NEG_X)
    );
}

#[test]
fn rebinding_takes_a_key_from_its_old_action_and_reset_gives_it_back() {
    let mut player = Player::playing();
    player.tap("Escape");
    for row in ["Options", "Controls", "Keys and buttons", "Shine"] {
        player.click(row);
    }
    player.tap("W Enter");
    assert_eq!(
        player
            .saved_settings()
            .keys
            .actions_of(KeySet::Whole, Key::named("W").unwrap())
            .collect::<Vec<_>>(),
        [Action::Light]
    );
    player.tap("Escape");
    player.click("Light");
    player.tap("Escape Escape Escape W");
    player.wait(10);
    assert_eq!(
        (player.mario().beam.is_some(), player.mario().pos),
        (true, vec2(640.0, 360.0))
    );
    player.tap("W");
    player.wait(1);
    assert!(player.mario().beam.is_none());

    player.tap("Escape");
    for row in ["Options", "Controls", "Reset keys and buttons"] {
        player.click(row);
    }
    assert_eq!(player.saved_settings().keys, Settings::default().keys);
}

#[test]
fn a_pad_walks_at_any_speed_aims_anywhere_and_works_the_menus() {
    let mut player = Player::at_title();
    player.tap("PadSouth");
    player.down("PadRightTrigger");
    player.pad(
        0,
        PadEvent::Sticks {
            left: vec2(0.5, 0.0),
            right: vec2(-0.6, 0.8),
        },
    );
    player.wait(61);
    let mario = player.mario();
    assert!(
        (mario.pos.x - 640.0 - 85.0).abs() < 1.5
            && mario.facing.distance(vec2(-0.6, 0.8)) < 0.01
            && mario.beam.is_some()
    );
    player.pad(0, PadEvent::Unplugged);
    assert_eq!(player.shell.screen(), ScreenId::Paused);
    for tilt in [Vec2::Y, Vec2::Y * 0.9, Vec2::ZERO, Vec2::Y] {
        player.pad(
            0,
            PadEvent::Sticks {
                left: tilt,
                right: Vec2::ZERO,
            },
        );
    }
    player.tap("PadSouth");
    assert_eq!(player.shell.screen(), ScreenId::Options(Section::All));
    player.tap("PadEast PadStart");
    player.get_caught();
    player.wait(70);
    player.tap("PadDown PadSouth PadRight PadUp PadSouth PadUp PadUp PadSouth PadStart");
    assert_eq!(player.saved_scores().all()[0].name, "UA");
}

#[test]
fn the_mouse_aims_only_when_asked_to() {
    for is_on in [false, true] {
        let store = MemoryStore::default();
        crate::files::Store::write(
            &store,
            Settings::FILE,
            format!("controls.mouse_aim = {is_on}").as_bytes(),
        )
        .unwrap();
        let mut player = Player::new(store, Device::Keyboard, Opening::Play(launch(1, false)));
        player.point(None, &[Phase::Down], vec2(340.0, 360.0));
        player.wait(3);
        assert_eq!(
            (player.mario().facing, player.mario().beam.is_some()),
            (if is_on { Vec2::NEG_X } else { Vec2::Y }, is_on)
        );
    }
}

#[test]
fn a_stroke_that_is_interrupted_is_taken_back_and_the_next_one_plays() {
    const FROM: Vec2 = vec2(700.0, 300.0);
    const TO: Vec2 = vec2(600.0, 300.0);
    fn drag(player: &mut Player) {
        player.point(None, &[Phase::Down], FROM);
        player.point(None, &[Phase::Moved], TO);
    }
    let beginnings: [fn(&mut Player); 2] = [drag, |player| player.tap("Space")];
    let interruptions: [fn(&mut Player); 3] = [
        |player| player.tap("Escape"),
        |player| {
            player.shell.input(Input::Focus(false));
            player.shell.input(Input::Focus(true));
        },
        |player| {
            let name = player.game().setup().mode.name;
            player.shell.close().unwrap();
            *player = Player::new(player.store.clone(), Device::Keyboard, Opening::Title(None));
            player.click(&format!("Resume {name}"));
            player.settle();
        },
    ];
    let stroke = |player: &Player| {
        let report = player.game().mode().report().extra;
        (
            report["strokes"].as_u64(),
            report["power"].as_f64() > Some(0.0),
        )
    };
    for mode in modes_that(|mode| mode.controls.pointing == crate::modes::Pointing::Slingshot) {
        for players in [1, mode.max_players] {
            for (begin, interrupt) in beginnings
                .iter()
                .flat_map(|a| interruptions.map(|b| (a, b)))
            {
                let mut launch = launch_of(mode);
                launch.setup.players = players;
                let opening = Opening::Play(launch);
                let mut player = Player::new(MemoryStore::default(), Device::Keyboard, opening);
                begin(&mut player);
                player.wait(30);
                assert_eq!(stroke(&player), (Some(0), true));

                interrupt(&mut player);
                assert_eq!(player.shell.screen(), ScreenId::Paused);
                player.tap("Enter");
                player.point(None, &[Phase::Up], TO);
                player.wait(10);
                assert_eq!(player.shell.screen(), ScreenId::Playing);
                assert_eq!(stroke(&player), (Some(0), false));

                drag(&mut player);
                player.point(None, &[Phase::Up], TO);
                player.wait(3);
                assert_eq!(stroke(&player), (Some(1), true));
            }
        }
    }
}
