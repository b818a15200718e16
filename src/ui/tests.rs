//! The menus and the controls, driven through the inputs that a platform would send.

use std::time::Duration;

use glam::{Vec2, uvec2, vec2};

use super::{
    screens::{
        Choice, Screen,
        options::{Section, Setting},
    },
    *,
};
use crate::{
    files::{Action, MemoryStore, Scores, Settings, rules},
    modes::{MAIN_MODE, PlayerReport, Setup},
    render::{
        Offscreen,
        tests::{assert_matches_snapshot, shared_gpu, shoot},
    },
    scene::Display,
};

/// A hair over a tick, so that every frame runs one.
const FRAME: Duration = Duration::from_micros(16_667);

struct Player {
    shell: Shell,
    store: MemoryStore,
}

fn launch(seed: u64, keeps_seed: bool) -> Launch {
    Launch {
        setup: rules::preset(MAIN_MODE, "normal", seed).unwrap(),
        keeps_seed,
        daily: None,
    }
}

impl Player {
    fn new(store: MemoryStore, device: Device, opening: Opening) -> Self {
        let host = Host {
            store: Box::new(store.clone()),
            is_page: device == Device::Touch,
            device,
            skin: None,
            recorder: None,
        };
        let mut player = Self {
            shell: Shell::new(host, opening).unwrap(),
            store,
        };
        player.wait(1);
        player
    }

    fn at_title() -> Self {
        Self::new(
            MemoryStore::default(),
            Device::Keyboard,
            Opening::Title(None),
        )
    }

    fn playing() -> Self {
        Self::new(
            MemoryStore::default(),
            Device::Keyboard,
            Opening::Play(launch(1, false)),
        )
    }

    fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.shell.advance(FRAME));
    }

    fn down(&mut self, name: &str) {
        self.shell.input(Input::Press {
            key: Key::named(name).unwrap(),
            is_repeat: false,
        });
    }

    fn up(&mut self, name: &str) {
        self.shell.input(Input::Release(Key::named(name).unwrap()));
    }

    fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.down(name);
            self.up(name);
        }
    }

    fn point(&mut self, finger: Option<u64>, phases: &[Phase], pos: Vec2) {
        for &phase in phases {
            self.shell
                .input(Input::Pointer(Pointer { finger, phase, pos }));
        }
    }

    /// Clicks the right end of a row, with the mouse.
    fn click(&mut self, choice: Choice) {
        let (_, menu) = self.shell.menu().unwrap();
        let row = menu.row(
            menu.items
                .iter()
                .position(|item| item.choice == choice)
                .unwrap(),
        );
        self.point(
            None,
            &[Phase::Moved, Phase::Down, Phase::Up],
            vec2(row.max.x - 20.0, row.centre().y),
        );
    }

    fn get_caught(&mut self) {
        for _ in 0..2000 {
            if self.shell.screen() == Screen::Over {
                return;
            }
            self.wait(1);
        }
        panic!("standing still went unpunished");
    }

    fn mario(&self) -> PlayerReport {
        self.shell.game().unwrap().mode().report().players.remove(0)
    }

    fn ticks(&self) -> u32 {
        self.shell.game().unwrap().status().ticks
    }

    fn saved_scores(&self) -> Scores {
        Scores::load(&self.store, &mut Vec::new()).unwrap()
    }

    fn saved_settings(&self) -> Settings {
        Settings::load(&self.store, &mut Vec::new())
    }
}

#[test]
fn enter_starts_the_chosen_difficulty_with_a_fresh_seed_each_time() {
    let mut player = Player::at_title();
    player.tap("Right Enter");
    let first = player.shell.game().unwrap().setup().clone();
    player.tap("Escape Down Enter");
    let second = player.shell.game().unwrap().setup();
    assert_eq!(
        (
            player.shell.screen(),
            first.rules_name.as_str(),
            second.rules_name.as_str()
        ),
        (Screen::Playing, "hard", "hard")
    );
    assert_ne!(first.seed, second.seed);
    assert_eq!(player.saved_settings().player.difficulty, "hard");
}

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
fn losing_focus_pauses_releases_the_keys_and_nothing_is_caught_up() {
    let mut player = Player::playing();
    player.down("D");
    player.wait(10);
    player.shell.input(Input::Focus(false));
    let (ticks, pos) = (player.ticks(), player.mario().pos);
    player.wait(60);
    assert_eq!(
        (player.shell.screen(), player.shell.wishes().pace),
        (Screen::Paused, Pace::Idle)
    );
    player.shell.input(Input::Focus(true));
    player.tap("Escape");
    player.shell.advance(Duration::from_millis(200));
    player.wait(5);
    assert_eq!((player.ticks(), player.mario().pos), (ticks + 5, pos));
}

#[test]
fn menus_are_idle_and_the_titles_demo_rests_when_nobody_is_there() {
    let mut player = Player::at_title();
    let first = player.ticks();
    player.wait(60);
    assert!(player.ticks() > first + 50);
    player.wait(31 * 60);
    assert_eq!(player.shell.wishes().pace, Pace::Idle);
    player.click(Choice::Open(Screen::Scores));
    player.wait(30);
    assert_eq!(
        (player.shell.screen(), player.shell.wishes().pace),
        (Screen::Scores, Pace::Idle)
    );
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
    assert_eq!(player.shell.screen(), Screen::Over);
    player.tap("Enter");
    player.get_caught();
    player.tap("Enter");
    assert_eq!(
        (
            player.shell.screen(),
            player.ticks(),
            player.saved_scores().all().len()
        ),
        (Screen::Playing, 0, 2)
    );
}

#[test]
fn a_score_is_saved_at_once_takes_a_name_and_can_be_watched_with_pause_speed_and_seek() {
    let mut player = Player::playing();
    player.get_caught();
    let (ticks, hash) = (player.ticks(), player.shell.game().unwrap().mode().hash());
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
        ("Zoë <b>\" fa", Screen::Over)
    );

    let mut player = Player::new(player.store, Device::Keyboard, Opening::Title(None));
    player.click(Choice::Open(Screen::Scores));
    player.click(Choice::WatchEntry(0));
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
        player.wait(1);
        assert_eq!(player.ticks(), tick);
    }
    assert_eq!(player.shell.game().unwrap().mode().hash(), hash);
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
            practice.standing().best(&player.saved_scores()),
            Some(player.ticks().into())
        );
    }

    let mut player = Player::at_title();
    player.click(Choice::Daily);
    player.tap("Escape Down Down Enter Down Down Enter Left Left Escape Escape Escape");
    player.wait(101);
    assert_eq!(player.ticks(), 80);
    player.get_caught();
    let entry = player.saved_scores().all()[0].clone();
    assert_eq!((entry.rules.as_str(), entry.speed), ("daily", 80));
    assert_eq!(
        player.shell.game().unwrap().setup().seed.to_string(),
        entry.date.replace('-', "")
    );
}

#[test]
fn rebinding_takes_a_key_from_its_old_action_and_reset_gives_it_back() {
    let mut player = Player::playing();
    player.tap("Escape");
    for choice in [
        Screen::Options(Section::All),
        Screen::Options(Section::Controls),
        Screen::Rebinding(Action::Light),
    ] {
        player.click(Choice::Open(choice));
    }
    player.tap("W");
    assert_eq!(
        player
            .saved_settings()
            .keys
            .actions_of(Key::named("W").unwrap())
            .collect::<Vec<_>>(),
        [Action::Light]
    );
    player.click(Choice::Change(Setting::ToggleLight));
    player.tap("Escape Escape Escape W");
    player.wait(10);
    assert_eq!(
        (player.mario().beam.is_some(), player.mario().pos),
        (true, vec2(640.0, 360.0))
    );
    player.tap("W");
    player.wait(1);
    assert!(player.mario().beam.is_none());

    player.tap("Escape Down Down Enter Up Up Enter");
    player.click(Choice::ResetKeys);
    assert_eq!(player.saved_settings().keys, Settings::default().keys);
}

#[test]
fn a_pad_walks_at_any_speed_aims_anywhere_and_works_the_menus() {
    let mut player = Player::at_title();
    player.tap("PadSouth");
    player.down("PadRightTrigger");
    player.shell.input(Input::Sticks {
        left: vec2(0.5, 0.0),
        right: vec2(-0.6, 0.8),
    });
    player.wait(61);
    let mario = player.mario();
    assert!(
        (mario.pos.x - 640.0 - 85.0).abs() < 1.5
            && mario.facing.distance(vec2(-0.6, 0.8)) < 0.01
            && mario.beam.is_some()
    );
    player.shell.input(Input::PadUnplugged);
    assert_eq!(player.shell.screen(), Screen::Paused);
    for tilt in [Vec2::Y, Vec2::Y * 0.9, Vec2::ZERO, Vec2::Y] {
        player.shell.input(Input::Sticks {
            left: tilt,
            right: Vec2::ZERO,
        });
    }
    player.tap("PadSouth");
    assert_eq!(player.shell.screen(), Screen::Options(Section::All));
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
fn with_a_full_disk_the_game_plays_on_and_says_that_it_could_not_save() {
    let store = MemoryStore {
        is_full: true,
        ..Default::default()
    };
    let mut player = Player::new(store, Device::Touch, Opening::Play(launch(1, false)));
    player.get_caught();
    assert!(
        player
            .shell
            .wishes()
            .facts
            .iter()
            .any(|(_, fact)| fact.contains("Could not save the score"))
    );
    player.wait(70);
    player.point(Some(1), &[Phase::Down, Phase::Up], vec2(5.0, 5.0));
    assert_eq!(player.shell.screen(), Screen::Playing);
}

#[test]
fn the_first_run_teaches_until_each_lesson_is_done() {
    let mut player = Player::playing();
    for (key, frames) in [("D", 40), ("Space", 70), ("W", 200)] {
        assert!(!player.saved_settings().player.taught);
        player.down(key);
        player.wait(frames);
        player.up(key);
    }
    assert!(player.saved_settings().player.taught);
}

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
            "Down Down Enter Down Down Down Enter Down Down",
            "controls",
        );
        player.tap("Escape Escape Escape");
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
