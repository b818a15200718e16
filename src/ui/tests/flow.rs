//! From the title to a run, its score and its replay.

use super::*;

#[test]
fn enter_starts_the_chosen_difficulty_with_a_fresh_seed_each_time() {
    let mut player = Player::at_title();
    player.tap("Right Enter");
    let first = player.game().setup().clone();
    player.tap("Escape Down Enter");
    let second = player.game().setup();
    assert_eq!(
        (
            player.shell.screen(),
            first.rules_name.as_str(),
            second.rules_name.as_str()
        ),
        (ScreenId::Playing, "hard", "hard")
    );
    assert_ne!(first.seed, second.seed);
    assert_eq!(player.saved_settings().player.difficulty, "hard");
}

#[test]
fn menus_are_idle_and_the_titles_demo_rests_when_nobody_is_there() {
    let mut player = Player::at_title();
    player.wait(1);
    let first = player.ticks();
    player.wait(60);
    assert!(player.ticks() > first + 50);
    player.wait(31 * 60);
    assert_eq!(player.shell.window_state().redraw, RedrawMode::Idle);
    player.click("Scores");
    player.wait(30);
    assert!(matches!(player.shell.screen(), ScreenId::Scores(_)));
    assert_eq!(player.shell.window_state().redraw, RedrawMode::Idle);
}

#[test]
fn keys_from_play_never_skip_the_score_and_enter_retries_at_once() {
    let mut player = Player::playing();
    player.get_caught();
    for _ in 0..120 {
        for name in ["Enter", "Down"] {
            player.shell.input(Input::Press {
                key: Key::named(name).unwrap(),
                is_repeat: true,
            });
        }
        player.tap("Space");
        player.wait(1);
    }
    assert_eq!(player.shell.screen(), ScreenId::Over);
    player.tap("Enter");
    player.get_caught();
    player.tap("Enter");
    assert_eq!(
        (
            player.shell.screen(),
            player.ticks(),
            player.saved_scores().all().len()
        ),
        (ScreenId::Playing, 0, 2)
    );
}

#[test]
fn a_score_is_saved_at_once_takes_a_name_and_can_be_watched_with_pause_speed_and_seek() {
    let mut player = Player::playing();
    player.get_caught();
    let (ticks, hash) = (player.ticks(), player.game().mode().hash());
    assert_eq!(player.saved_scores().all()[0].name, "Watchman");
    player.wait(70);
    player.tap("Down Enter");
    for character in "Zoë <b>\" far too long".chars() {
        player.shell.input(Input::Typed(character));
    }
    player.tap("Backspace Enter");
    assert_eq!(
        (
            player.saved_scores().all()[0].name.as_str(),
            player.shell.screen()
        ),
        ("Zoë <b>\" fa", ScreenId::Over)
    );

    let mut player = Player::new(player.store, Device::Keyboard, Opening::Title(None));
    player.click("Scores");
    player.click(r#"1. Zoë <b>" fa"#);
    player.click("Watch the replay");
    player.wait(11);
    player.tap("Up");
    player.wait(10);
    player.tap("Space");
    player.wait(10);
    assert_eq!(player.ticks(), 30);
    for (keys, tick) in [
        ("Right", 330.min(ticks)),
        ("Left Left", 0),
        ("Right Right Right Right", ticks),
    ] {
        player.tap(keys);
        player.settle();
        assert_eq!(player.ticks(), tick);
    }
    assert_eq!(player.game().mode().hash(), hash);
}

#[test]
fn practice_is_not_ranked_the_daily_is_and_a_slow_run_is_marked() {
    let extra_boos = Launch {
        setup: Setup {
            boos: 5,
            ..launch(1, false).setup
        },
        ..launch(1, false)
    };
    let custom = Launch {
        setup: Setup {
            rules_name: Setup::CUSTOM_RULES.into(),
            ..launch(1, false).setup
        },
        ..launch(1, false)
    };
    for practice in [launch(1, true), extra_boos, custom] {
        let mut player = Player::new(
            MemoryStore::default(),
            Device::Keyboard,
            Opening::Play(practice.clone()),
        );
        player.get_caught();
        assert!(player.saved_scores().all().is_empty());
        assert_eq!(
            practice.ranking(false).best(&player.saved_scores()),
            Some(player.ticks().into())
        );
    }

    let mut player = Player::at_title();
    player.click("Daily challenge");
    player.click("Play");
    player.tap("Escape Down Down Enter Down Down Enter Left Left Escape Escape Escape");
    player.wait(101);
    assert_eq!(player.ticks(), 80);
    player.get_caught();
    let entry = player.saved_scores().all()[0].clone();
    assert_eq!((entry.rules.as_str(), entry.speed), ("daily", 80));
    assert_eq!(
        player.game().setup().seed.to_string(),
        entry.date.replace('-', "")
    );
}

#[test]
fn with_a_full_disk_the_game_plays_on_and_says_that_it_could_not_save() {
    let store = MemoryStore::full();
    let mut player = Player::new(store, Device::Touch, Opening::Play(launch(1, false)));
    player.get_caught();
    assert!(
        player
            .shell
            .window_state()
            .facts
            .iter()
            .any(|(_, fact)| fact.contains("Could not save the score"))
    );
    player.wait(70);
    player.point(Some(1), &[Phase::Down, Phase::Up], vec2(5.0, 5.0));
    assert_eq!(player.shell.screen(), ScreenId::Playing);
}

#[test]
fn the_first_run_teaches_until_each_lesson_is_done() {
    let mut player = Player::playing();
    for (key, frames) in [("D", 40), ("Space", 70), ("S", 200)] {
        assert!(!player.saved_settings().player.taught);
        player.down(key);
        player.wait(frames);
        player.up(key);
    }
    assert!(player.saved_settings().player.taught);
}

#[test]
fn a_score_that_could_not_be_saved_is_saved_with_the_next() {
    let mut player = Player::playing();
    crate::files::Store::write(&player.store, Scores::FILE, b"{\"version\": 3}").unwrap();
    player.get_caught();
    crate::files::Store::remove(&player.store, Scores::FILE);
    player.tap("Enter");
    player.get_caught();
    assert_eq!(player.saved_scores().all().len(), 2);
}

#[test]
fn hammering_the_pads_light_never_skips_the_score_and_esc_keeps_the_old_name() {
    let mut player = Player::playing();
    player.get_caught();
    for _ in 0..20 {
        player.tap("PadSouth");
        player.wait(12);
    }
    player.wait(30);
    player.tap("Down Enter");
    player.shell.input(Input::Typed('z'));
    player.tap("Escape");
    assert_eq!(
        (
            player.shell.screen(),
            player.saved_scores().all()[0].name.as_str()
        ),
        (ScreenId::Over, "Watchman")
    );
}
