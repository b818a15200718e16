//! A score is kept whole, and can be found and used long after its game.

use super::*;
use crate::{files::Store, play::Date, scene::Rect};

impl Player {
    fn with_a_score(launch: Launch, store: MemoryStore) -> Self {
        let mut player = Self::new(store, Device::Keyboard, Opening::Play(launch));
        player.get_caught();
        player.settle();
        player
    }
}

#[test]
fn a_score_can_be_renamed_and_its_replay_saved_on_another_day() {
    let store = Player::with_a_score(launch(1, false), MemoryStore::default()).store;
    let mut player = Player::new(store, Device::Keyboard, Opening::Title(None));
    for row in ["Scores", "1. Watchman", "Rename"] {
        player.click(row);
    }
    player.type_in("Ann");
    player.tap("Enter");
    player.click("Save the replay");
    let entry = player.saved_scores().all()[0].clone();
    assert_eq!(
        (&*entry.name, &*player.saved_settings().player.name),
        ("Ann", "Watchman")
    );
    let saved = player
        .store
        .read(&format!("replays/saved/{}", entry.replay));
    assert_eq!(
        saved.unwrap(),
        player.store.read(&entry.replay_path()).unwrap()
    );
}

#[test]
fn however_little_room_is_left_no_score_names_a_missing_replay() {
    let outcomes = [0, 400, 1200, 100_000].map(|room| {
        let store = MemoryStore::default();
        store.room.set(Some(room));
        let mut player = Player::with_a_score(launch(1, false), store);
        let has_replays: Vec<bool> = (player.saved_scores().all().iter())
            .map(|entry| {
                let is_there = player.store.read(&entry.replay_path()).unwrap().is_some();
                assert_eq!(is_there, entry.has_replay());
                is_there
            })
            .collect();
        assert_eq!(player.notice().is_empty(), has_replays == [true]);
        player.click("Watch the replay");
        has_replays
    });
    assert!(
        outcomes[0].is_empty() && outcomes[1] == [false] && outcomes[3] == [true],
        "{outcomes:?}"
    );
}

#[test]
fn a_score_that_waited_for_room_gets_its_replay_too() {
    let mut player = Player::with_a_score(launch(1, false), MemoryStore::full());
    player.store.room.set(None);
    player.shell.close().unwrap();
    let path = player.saved_scores().all()[0].replay_path();
    assert!(player.store.read(&path).unwrap().is_some());
}

#[test]
fn a_challenge_that_ends_after_midnight_is_on_its_own_days_board_and_again_is_todays() {
    let yesterday = Date::days_ago(1);
    let daily = Launch {
        setup: yesterday.challenge(MAIN_MODE).unwrap(),
        keeps_seed: true,
        daily: Some(yesterday.to_string()),
        beat: None,
    };
    let mut player = Player::with_a_score(daily, MemoryStore::default());
    player.tap("Enter");
    assert!(player.game().setup().seed > yesterday.seed());

    let mut player = Player::new(player.store, Device::Keyboard, Opening::Title(None));
    player.click("Scores");
    player.click("Daily");
    assert!(player.row("1. Watchman").is_none());
    player.tap("Down Left");
    assert!(player.row("1. Watchman").is_some());
    assert!(
        matches!(player.shell.screen(), ScreenId::Scores(Board { date, .. }) if date == yesterday.to_string())
    );
}

#[test]
fn neither_a_tap_on_the_chart_nor_enter_as_the_light_leaves_the_score() {
    let store = MemoryStore::default();
    store
        .write(Settings::FILE, b"keys.light = ['Enter']")
        .unwrap();
    let mut player = Player::new(store, Device::Keyboard, Opening::Play(launch(1, false)));
    player.get_caught();
    for _ in 0..20 {
        player.tap("Enter");
        player.wait(12);
    }
    assert_eq!(player.shell.screen(), ScreenId::Over);
    player.settle();
    let chart = player.menu().row(0).centre() - Vec2::Y * 120.0;
    player.point(Some(1), &[Phase::Down, Phase::Up], chart);
    assert_eq!(player.shell.screen(), ScreenId::Over);
    player.tap("Enter");
    assert_eq!(player.shell.screen(), ScreenId::Playing);
}

#[test]
fn a_new_best_never_hides_who_won() {
    let mode = modes_that(|mode| mode.seats > 1).next().unwrap();
    let mut player = Player::playing_mode(mode);
    let cx = player.shell.context_mut();
    cx.session.run_mut().unwrap().best = Some(0);
    // One round won by a bot in the player's seat, and then nothing more.
    let game = &mut cx.session.run_mut().unwrap().game;
    let mut bot = crate::play::Bot::new(0);
    while game.status().score == 0 {
        game.step(&[bot.command(game.mode())]);
    }
    while player.shell.screen() != ScreenId::Over {
        player.wait(1);
    }
    assert_eq!(
        player.menu().panel.unwrap().heading,
        player.game().mode().summary().heading
    );
}

#[test]
fn a_full_boards_rows_can_be_hit_with_a_finger_and_none_covers_another() {
    let entry = Player::with_a_score(launch(1, false), MemoryStore::default())
        .saved_scores()
        .all()[0]
        .clone();
    let (store, mut scores) = (MemoryStore::default(), Scores::default());
    (1..=10).for_each(|score| {
        scores.add(crate::files::Score {
            score,
            ..entry.clone()
        })
    });
    scores.write(&store).unwrap();
    store
        .write(Settings::FILE, b"online.server = 'https://boo.example'")
        .unwrap();
    for size in [uvec2(360, 640), uvec2(844, 390), uvec2(1280, 720)] {
        let mut player = Player::new(store.clone(), Device::Touch, Opening::Title(None));
        let viewport = Viewport::new(Display {
            page_pixel_ratio: Some(1.0),
            ..Display::plain(size)
        });
        player.shell.resize(viewport);
        player.click("Scores");
        let menu = player.menu();
        assert_eq!(menu.items.len(), 14);
        for index in 0..menu.items.len() {
            let row @ Rect { min, max } = menu.row(index);
            assert!(row.size().y * viewport.overlay_scale >= 29.0, "{size}");
            assert!(
                menu.extent().contains(min) && menu.extent().contains(max),
                "{size}"
            );
            assert_eq!(menu.row_at(min + 1.0), Some(index));
        }
    }
}

#[test]
fn a_seek_back_starts_from_near_where_it_goes_and_gives_the_same_game() {
    let replay = include_bytes!("../../../tests/release-1/survival-bot.replay");
    let replay = crate::files::Replay::from_bytes(replay).unwrap();
    let (ticks, mut straight) = (replay.ticks(), Game::start(replay.setup.clone()).unwrap());
    while !straight.catch_up(&replay.tracks, ticks - 300) {}

    let mut player = Player::new(
        MemoryStore::default(),
        Device::Keyboard,
        Opening::Replay(replay),
    );
    player.tap("Space");
    (0..=ticks / 300).for_each(|_| player.tap("Right"));
    player.settle();
    player.tap("Left");
    assert!(
        ticks > 1000 && player.ticks() > ticks - 600,
        "{} of {ticks}",
        player.ticks()
    );
    player.settle();
    assert_eq!(player.hash(), straight.mode().hash());
}
