//! The best on the HUD, medals, the looks that they unlock, and scores from before a retuning.

use super::*;
use crate::{
    files::{Replay, Store, Suspended, medals, tuning},
    play::board,
    scene::{clock_text, looks::Looks},
};

fn needed() -> [u64; 5] {
    medals::of_preset(MAIN_MODE, "normal").unwrap().0
}

fn with_best(preset: &str, best: u64) -> MemoryStore {
    let store = MemoryStore::default();
    add_score(&store, board(MAIN_MODE, preset, 1), best);
    store
}

/// It scores 1,200 at once.
fn lucky(keeps_seed: bool) -> Launch {
    assert!((needed()[0]..needed()[1]).contains(&1200));
    Launch::new(rules::usual(hurried(MAIN_MODE), 1).unwrap(), keeps_seed)
}

impl Player {
    fn medals(&self) -> usize {
        self.shell.parts().1.profile.medals()
    }
}

#[test]
fn the_hud_shows_the_best_cheers_when_it_is_passed_and_then_shows_the_next_medal() {
    let mut player = Player::opening(&with_best("normal", 30), launch(1, false));
    let mut shown = Vec::new();
    for _ in 0..200 {
        player.wait(1);
        shown.push((player.ticks(), player.fact("mark")));
    }
    shown.dedup_by(|later, earlier| later.1 == earlier.1);
    let bronze = format!("Bronze {}", clock_text(needed()[0]));
    assert_eq!(
        shown,
        [
            (1, "Best 0:00.5".into()),
            (31, "New best!".into()),
            (181, bronze)
        ]
    );
}

#[test]
fn every_modes_hud_shows_the_score_to_beat_once() {
    for mode in MODES {
        let trophies = [None, Some(900)].map(|beat| {
            let launch = Launch {
                beat,
                keeps_seed: true,
                ..launch_of(mode)
            };
            let player = Player::opening(&MemoryStore::default(), launch);
            let (scene, _) = player.shell.scene();
            let trophy = scene
                .art
                .sprite(scene.art.flipbooks.trophy_icon.nth(0), Vec2::ZERO);
            let sprites = scene.overlay.sprites.iter();
            sprites
                .filter(|it| (it.sheet, it.source) == (trophy.sheet, trophy.source))
                .count()
        });
        assert_eq!(trophies[1], trophies[0] + 1, "{}", mode.name);
    }
}

#[test]
fn the_end_says_how_far_the_next_medal_was() {
    let mut player = Player::opening(&with_best("normal", needed()[0]), launch(1, false));
    player.get_caught();
    let tenths = (needed()[1] - u64::from(player.ticks())).div_ceil(6);
    let short = format!("{}.{} s short of silver", tenths / 10, tenths % 10);
    assert_eq!(player.verdicts()[0], short);
}

#[test]
fn a_medal_is_kept_as_it_is_passed_and_unlocks_a_look_that_can_be_chosen_for_good() {
    let store = MemoryStore::default();
    let mut player = Player::opening(&store, lucky(false));
    player.wait(3);
    assert_eq!(player.fact("mark"), "Bronze!");
    assert_eq!(
        player.saved_progress().of("survival").unwrap().medals["normal"],
        1
    );
    player.get_caught();
    player.settle();
    assert!(player.verdicts()[0].starts_with("Bronze! "));
    assert_eq!(player.verdicts()[1], "★ The moonbeam torch is unlocked");

    player.click("Try the new look");
    player.tap("Right Right Down Right");
    assert_eq!(player.shell.scene().0.looks, Looks { torch: 2, room: 1 });
    let hint = player.row("Room").unwrap().hint;
    assert_eq!(hint, "Locked: it takes 2 medals, and you have 1");
    player.tap("Escape");
    assert_eq!(player.shell.scene().0.looks, Looks { torch: 1, room: 0 });

    store.remove(Scores::FILE);
    let mut player = Player::opening(&store, lucky(false));
    assert_eq!(player.shell.scene().0.looks, Looks { torch: 1, room: 0 });
    player.get_caught();
    assert!(player.verdicts()[0].ends_with("short of silver") && player.medals() == 1);
    assert!(player.row("Try the new look").is_none());
}

#[test]
fn practice_wins_no_medal() {
    let mut player = Player::opening(&MemoryStore::default(), lucky(true));
    player.get_caught();
    assert_eq!(player.medals(), 0);
}

#[test]
fn an_old_time_is_kept_on_a_board_of_its_own_and_counts_only_where_the_rules_are_the_same() {
    let entry = |rules| {
        serde_json::json!({ "mode": "survival", "rules": rules, "name": "Zoë", "score": 90_000,
            "ticks": 90_000, "date": "2026-12-25", "speed": 100, "replay": "" })
    };
    let mut scores = vec![entry("normal"); 10];
    scores.push(entry("classic"));
    let file = serde_json::json!({ "version": 1, "scores": scores, "practice": {} });
    let store = MemoryStore::default();
    store
        .write(Scores::FILE, file.to_string().as_bytes())
        .unwrap();

    let mut player = Player::opening(&store, launch(1, false));
    assert!(player.fact("mark").starts_with("Bronze"));
    assert_eq!(player.medals(), 5, "those of classic, and none of normal");
    player.get_caught();
    assert!(player.verdicts().contains(&"Number 1 on Normal".to_owned()));
    assert_eq!(player.saved_scores().all().len(), 12);

    let mut player = Player::new(store, Device::Keyboard, Opening::Title(None));
    player.click("Scores");
    assert!(player.row("1. Watchman").is_some());
    player.tap("Left Left");
    assert!(
        player.row("10. Zoë (old)").is_some(),
        "{:?}",
        player.labels()
    );
}

#[test]
fn a_game_suspended_under_old_rules_ends_on_the_old_board_and_its_retry_is_under_todays() {
    let bytes = include_bytes!("../../../tests/release-1/survival-bot.replay");
    let whole = Replay::from_bytes(bytes).unwrap();
    let mut game = Game::start(whole.setup.clone()).unwrap();
    while !game.catch_up(&whole.tracks, needed()[0] as u32) {}
    let suspended = serde_json::json!({ "replay": "old.replay", "ticks": needed()[0], "level": "",
        "speed": 100, "keeps_seed": false, "daily": null });
    let suspended: Suspended = serde_json::from_value(suspended).unwrap();
    let (store, mut progress) = (MemoryStore::default(), Progress::default());
    progress.suspend("survival", &suspended);
    progress.write(&store).unwrap();
    store
        .write(&suspended.replay_path(), &game.replay().to_bytes())
        .unwrap();

    let mut player = Player::new(store, Device::Keyboard, Opening::Title(None));
    player.click("Resume Survival");
    player.settle();
    assert_eq!(player.hash(), game.mode().hash());
    player.tap("Escape");
    player.get_caught();
    assert_eq!(player.verdicts()[0], "Number 1 on Old normal");
    assert_eq!(player.medals(), 0);
    assert!(player.row("Copy a challenge command").is_none());
    player.tap("Enter");
    assert!(tuning::is_current(player.game().setup()));
}

#[test]
fn the_fullest_end_screen_fits_every_screen_with_rows_that_a_finger_can_hit() {
    for size in [uvec2(360, 640), uvec2(844, 390), uvec2(1280, 720)] {
        let store = MemoryStore::default();
        let server = b"online.server = 'https://boo.example'";
        store.write(Settings::FILE, server).unwrap();
        let mut player = Player::opening(&store, lucky(false));
        let viewport = Viewport::new(Display {
            page_pixel_ratio: Some(1.0),
            ..Display::plain(size)
        });
        player.shell.resize(viewport);
        player.get_caught();
        let menu = player.menu();
        assert_eq!(menu.items.len(), 9);
        for row in (0..9).map(|index| menu.row(index)) {
            assert!(row.size().y * viewport.overlay_scale >= 25.0, "{size}");
            let frame = menu.extent();
            assert!(frame.contains(row.min) && frame.contains(row.max), "{size}");
        }
    }
}
