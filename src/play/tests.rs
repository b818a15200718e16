use std::time::Duration;

use glam::uvec2;

use super::*;
use crate::{
    files::{Replay, medals, rules, tuning, twists},
    modes::{self, MAIN_MODE, Mode, Setup},
    scene::{Art, Display, Moment, Scene, Viewport},
    sim::{Ambience, Buttons, Command, Cue, Event, Random},
};

fn ticks_in(frames: impl Iterator<Item = Duration>, speed: f32) -> u32 {
    let mut clock = TickClock::default();
    frames.map(|elapsed| clock.ticks_due(elapsed, speed)).sum()
}

#[test]
fn every_refresh_rate_gives_the_same_speed() {
    for hertz in [30, 60, 75, 144, 240] {
        let minute = || std::iter::repeat_n(Duration::from_secs(1) / hertz, 60 * hertz as usize);
        assert!(ticks_in(minute(), 1.0).abs_diff(3600) <= 1, "{hertz} Hz");
        assert!(ticks_in(minute(), 0.5).abs_diff(1800) <= 1, "{hertz} Hz");
    }
}

#[test]
fn a_stall_is_dropped_rather_than_caught_up() {
    assert_eq!(ticks_in([Duration::from_secs(30)].into_iter(), 1.0), 1);
}

#[test]
fn mario_and_his_beam_move_evenly_between_ticks() {
    let mut game = Game::start(rules::preset(MAIN_MODE, "normal", 1).unwrap()).unwrap();
    let (mut clock, mut apexes) = (TickClock::default(), Vec::new());
    for _ in 0..144 {
        for _ in 0..clock.ticks_due(Duration::from_secs(1) / 144, 1.0) {
            game.step(&[Command::keys([1, 0], Buttons::LIGHT)]);
        }
        let moment = Moment {
            blend: clock.blend(),
            ..Moment::LATEST_TICK
        };
        let mut scene = Scene::new(
            Art::built_in(),
            Viewport::new(Display::plain(uvec2(1280, 720))),
            moment,
        );
        game.draw(&mut scene);
        apexes.extend(scene.lighting.beams.first().map(|beam| beam.0[0].x));
    }
    assert!(apexes.len() > 140);
    assert!(
        apexes
            .windows(2)
            .all(|pair| (pair[1] - pair[0] - 170.0 / 144.0).abs() < 0.01)
    );
}

#[test]
fn a_recording_replays_to_the_same_hash() {
    for seed in 0..24 {
        let setup =
            rules::preset(MAIN_MODE, MAIN_MODE.presets[seed as usize % 4].name, seed).unwrap();
        let mut game = Game::start(Setup {
            boos: seed as usize % 3 * 70,
            ..setup
        })
        .unwrap();
        let (mut random, mut command) = (Random::new(seed), Command::default());
        for _ in 0..600 {
            command = if random.chance(0.2) {
                Command::random(&mut random)
            } else {
                command
            };
            game.step(&[command]);
        }
        let replay = Replay::from_bytes(&game.replay().to_bytes()).unwrap();
        let mut again = Game::start(replay.setup.clone()).unwrap();
        while again.follow(&replay.tracks) {}
        replay.check_ending(again.status()).unwrap();
        assert_eq!(again.mode().hash(), game.mode().hash());
    }
}

/// Counts the peaks of everything bright that changes fast, through the worst of a game.
#[test]
fn nothing_flashes_more_than_three_times_a_second_and_calm_has_no_flash() {
    let toml = "surges.first_at_s = 0\nsurges.every_s = 2\nboos.speed_px_per_s = 0\nbattery.restarts_at = 0.2\nbattery.drains_in_s = 9";
    let rules = rules::parse(MAIN_MODE, toml.as_bytes()).unwrap();
    let mut game = Game::start(Setup {
        rules,
        ..rules::preset(MAIN_MODE, "normal", 1).unwrap()
    })
    .unwrap();
    let mut levels = Vec::new();
    for _ in 0..1200 {
        game.step(&[Command::keys([0, 0], Buttons::LIGHT)]);
        let [usual, calm] = [false, true].map(|calm| {
            let mut scene = Scene::new(
                Art::built_in(),
                Viewport::new(Display::plain(uvec2(1280, 720))),
                Moment {
                    calm,
                    ..Moment::LATEST_TICK
                },
            );
            game.draw(&mut scene);
            scene.lighting
        });
        levels.push([usual.lightning, usual.beam_brightness, calm.lightning]);
    }
    for light in 0..2 {
        let peaks: Vec<bool> = levels
            .windows(3)
            .map(|near| near[1][light] > near[0][light] && near[1][light] >= near[2][light])
            .collect();
        let most = peaks
            .windows(60)
            .map(|second| second.iter().filter(|&&peak| peak).count())
            .max()
            .unwrap();
        assert!((1..=3).contains(&most), "light {light} peaks {most} times");
    }
    assert!(
        levels
            .windows(2)
            .all(|pair| (pair[1][2] - pair[0][2]).abs() < 0.01)
    );
}

#[test]
fn dates_are_right_across_leap_years() {
    let dates = [
        (0, "1970-01-01"),
        (11_016, "2000-02-29"),
        (20_812, "2026-12-25"),
        (47_541, "2100-03-01"),
    ];
    for (days, text) in dates {
        assert_eq!(Date::after_1970(days).to_string(), text);
    }
    assert_eq!(Date::after_1970(20_812).seed(), 20_261_225);
}

#[test]
fn twists_take_turns_and_each_changes_the_rules_of_a_game_that_starts() {
    assert!(twists::all(MAIN_MODE).len() >= 10);
    for name in ["putt", "rooftops"] {
        assert!(twists::all(modes::find(name).unwrap()).len() >= 7);
    }
    for &mode in modes::MODES {
        let count = twists::all(mode).len() as u64;
        let mut seen = vec![rules::usual(mode, 0).unwrap().rules];
        for day in (20_800..20_800 + count).map(Date::after_1970) {
            let setup = day.challenge(mode).unwrap();
            setup.start().unwrap();
            assert!(!seen.contains(&setup.rules), "{}", setup.rules_name);
            assert!(mode.preset_named(&setup.rules_name).is_none());
            assert_eq!(Date::parse(&day.to_string()), Some(day));
            seen.push(setup.rules);
        }
    }
}

#[test]
fn each_medal_takes_more_than_the_one_before() {
    assert_eq!(medals::of_mode(MAIN_MODE).len(), MAIN_MODE.presets.len());
    for mode in modes::MODES {
        let with_medals = medals::of_mode(mode);
        assert!([0, mode.presets.len()].contains(&with_medals.len()));
        for (preset, needed) in with_medals {
            assert!(needed.0.is_sorted_by(|a, b| a < b), "{preset}");
        }
    }
}

/// If this fails, a preset has been retuned: keep what it was in `assets/rules/MODE/retired/`.
#[test]
fn every_preset_of_the_first_release_is_still_known() {
    let known = ["survival", "mansion", "maze", "rooftops", "putt", "blast"].map(|name| {
        let mode = modes::find(name).unwrap();
        let path = format!(
            "{}/tests/release-1/{name}-bot.replay",
            env!("CARGO_MANIFEST_DIR")
        );
        let setup = Replay::from_bytes(&std::fs::read(path).unwrap())
            .unwrap()
            .setup;
        assert_eq!(
            tuning::first(mode, &setup.rules_name),
            tuning::of(&setup.rules)
        );
        let firsts = mode
            .presets
            .iter()
            .map(|preset| tuning::first(mode, preset.name));
        modes::state_hash(&Vec::from_iter(firsts))
    });
    assert_eq!(
        known,
        [
            "02c8ffd45994701d",
            "b91d5917575dff91",
            "760fb88992842ceb",
            "39e0bf6324b7380c",
            "8ffb4970b911a93a",
            "0a32e7cfd9720bec"
        ]
    );
}

#[test]
fn passing_a_mark_is_heard_once() {
    struct Listener(Vec<u32>);
    impl Players for Listener {
        fn commands(&mut self, _: &dyn Mode, _: usize) -> Vec<Command> {
            vec![Command::default()]
        }

        fn after_tick(&mut self, mode: &dyn Mode, _: usize, events: &[Event], _: &Ambience) {
            let heard = events
                .iter()
                .filter(|event| matches!(event.cue, Cue::Own("mark_passed", _)));
            self.0.extend(heard.map(|_| mode.status().ticks));
        }
    }
    let launch = Launch::asked_for(rules::usual(MAIN_MODE, 1).unwrap(), true, Some(20));
    let run = Run::start(
        launch,
        &Default::default(),
        &Default::default(),
        true,
        false,
    );
    let (mut session, mut listener) =
        (Session::Local(Box::new(run.unwrap())), Listener(Vec::new()));
    (0..10).for_each(|_| session.advance(Duration::from_millis(100), 100, &mut listener));
    assert_eq!(listener.0, [21]);
    assert!(crate::assets::table::<toml::Value>("sounds/effects").contains_key("mark_passed"));
}
