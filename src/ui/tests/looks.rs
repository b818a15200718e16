//! A snapshot of each screen, on a desktop and on a phone held either way.

use super::*;
use crate::render::Gpu;

struct Studio {
    shape: &'static str,
    display: Display,
    device: Device,
    offscreen: Offscreen,
}

fn studios(gpu: &Gpu) -> [Studio; 3] {
    let phone = |width, height| Display {
        page_pixel_ratio: Some(2.0),
        ..Display::plain(uvec2(width, height) * 2)
    };
    [
        (
            "desktop",
            Display::plain(uvec2(1280, 720)),
            Device::Keyboard,
        ),
        ("upright", phone(390, 844), Device::Touch),
        ("sideways", phone(844, 390), Device::Touch),
    ]
    .map(|(shape, display, device)| Studio {
        shape,
        display,
        device,
        offscreen: Offscreen::new(gpu.clone(), display.size).unwrap(),
    })
}

impl Studio {
    fn player(&self, opening: Opening) -> Player {
        let store = MemoryStore::default();
        let sample = include_bytes!("../../../tests/samples/scores-v1.json");
        let (sample, mut scores) = (Scores::parse(sample).ok().unwrap(), Scores::default());
        scores.add(Score {
            tuning: crate::files::tuning::current(MAIN_MODE, "normal"),
            ..sample.all()[0].clone()
        });
        scores.write(&store).unwrap();
        let mut player = Player::new(store, self.device, opening);
        player.shell.resize(Viewport::new(self.display));
        player
    }

    fn check(&mut self, player: &mut Player, keys: &str, name: &str) {
        keys.split_whitespace().for_each(|key| player.tap(key));
        // Back to the device under test, with a touch that does nothing.
        player.point(
            (self.device == Device::Touch).then_some(0),
            &[Phase::Down, Phase::Cancelled],
            vec2(-9.0, -9.0),
        );
        match player.shell.screen() {
            ScreenId::Over => player.settle(),
            _ => player.wait(20),
        }
        let (scene, options) = player.shell.scene();
        let picture = shoot(&mut self.offscreen, &scene, options);
        assert_matches_snapshot(&format!("{}-{name}", self.shape), &picture);
    }
}

#[test]
fn the_modes_screens_look_as_they_should() {
    let mode = modes_that(|mode| mode.presets_unlock && mode.max_players > 1)
        .next()
        .unwrap();
    for mut studio in studios(&shared_gpu()) {
        let mut player = studio.player(Opening::Title(None));
        studio.check(&mut player, "Down Down Down Enter Right", "modes");
        player.click(mode.name);
        if studio.device == Device::Keyboard {
            player.pad(0, PadEvent::Plugged);
            player.click("Players");
            player.click("Players");
        }
        player.click("Difficulty");
        studio.check(&mut player, "", "mode-page");

        let mut player = studio.player(Opening::Play(launch_of(hurried(mode))));
        studio.check(&mut player, "", "mode-start");
        player.get_caught();
        studio.check(&mut player, "", "won");
    }
}

#[test]
fn an_arena_is_whole_on_every_screen_with_its_cards_and_buttons_around_it() {
    let mode = modes_that(|mode| mode.seats > 1).next().unwrap();
    for mut studio in studios(&shared_gpu()) {
        let mut player = studio.player(Opening::Play(launch_of(mode)));
        player.wait(60);
        studio.check(&mut player, "", "arena");
    }
}

#[test]
fn the_first_frame_is_the_menu_alone_and_the_demo_fades_in_from_it() {
    let [mut studio, ..] = studios(&shared_gpu());
    let mut player = studio.player(Opening::Title(Some(launch(2, true))));
    let mut frame = |player: &Player| {
        let (scene, options) = player.shell.scene();
        (
            scene.has_world,
            shoot(&mut studio.offscreen, &scene, options),
        )
    };
    let (has_world, first) = frame(&player);
    assert!(!has_world);
    let lettering = first.pixels().filter(|pixel| pixel[0] > 180).count();
    assert!(lettering > 10_000, "{lettering}");

    let mut mean_change = |frames| {
        player.wait(frames);
        let (has_world, picture) = frame(&player);
        assert!(has_world);
        let changes = first
            .iter()
            .zip(picture.iter())
            .map(|(a, b)| a.abs_diff(*b));
        changes.map(f64::from).sum::<f64>() / first.len() as f64
    };
    let (at_once, later) = (mean_change(1), mean_change(30));
    assert!(at_once < later / 3.0, "{at_once} and then {later}");
}

#[test]
fn the_main_modes_screens_look_as_they_should() {
    for mut studio in studios(&shared_gpu()) {
        let mut player = studio.player(Opening::Title(Some(launch(2, true))));
        studio.check(&mut player, "", "title");
        player.click("Scores");
        studio.check(&mut player, "", "scores");
        studio.check(&mut player, "Down Enter", "score");
        player.tap("Down Enter");
        assert!(matches!(player.shell.screen(), ScreenId::TextEntry(_)));
        player.type_in("Дима 森");
        studio.check(&mut player, "", "name");
        player.tap("Escape Escape Escape");
        player.click(&player.labels()[0]);
        studio.check(&mut player, "", "first-run");
        studio.check(&mut player, "Escape", "paused");
        studio.check(
            &mut player,
            "Down Down Enter Down Down Down Enter Down Down Enter Down Down",
            "controls",
        );
        player.tap("Escape Escape Escape Escape");
        player.get_caught();
        studio.check(&mut player, "", "over");
        if studio.device == Device::Keyboard {
            studio.check(&mut player, "Down Enter", "replay");
            player.tap("Escape Escape");
            player.click("Options");
            studio.check(&mut player, "", "options");
            studio.check(&mut player, "Down Enter", "picture");
            player.tap("Escape Escape");
            player.click("Scores");
            studio.check(&mut player, "Right", "no-scores");
        }
    }
}

#[test]
fn the_screens_of_medals_look_as_they_should() {
    for mut studio in studios(&shared_gpu()) {
        let mut player = studio.player(Opening::Title(Some(launch(2, true))));
        add_score(
            &player.store,
            crate::play::board(MAIN_MODE, "normal", 1),
            4500,
        );
        player.click("Medals and looks");
        studio.check(&mut player, "", "medals");
        if studio.device == Device::Touch {
            studio.check(&mut player, "Enter Right Right", "looks");
        }
    }
}

#[test]
fn the_screens_that_keep_games_look_as_they_should() {
    for mut studio in studios(&shared_gpu()) {
        let mut player = studio.player(Opening::Title(Some(launch(2, true))));
        let progress = include_bytes!("../../../tests/samples/progress-v2.json");
        crate::files::Store::write(&player.store, Progress::FILE, progress).unwrap();
        player.click("Options");
        player.tap("Escape");
        player.click("Resume");
        studio.check(&mut player, "", "suspended");
        player.tap("Escape");
        player.click("Press Enter to play");
        player.wait(100);
        player.shell.context_mut().session.run_mut().unwrap().best = Some(1);
        studio.check(&mut player, "Escape Down Enter", "giving-up");
    }
}

#[test]
fn the_benchmarks_results_look_as_they_should_and_give_a_link_to_themselves() {
    use crate::play::stress::{Program, Summary, tests::imagined_report};

    for mut studio in studios(&shared_gpu()) {
        let theirs = Summary::of(&imagined_report(Program::Suite, 0.05)).unwrap();
        let mut player = studio.player(Opening::Benchmark(theirs));
        player.click("Run yours beside it");
        assert_eq!(
            player.shell.begin_benchmark().unwrap().program,
            Program::Suite
        );
        for (program, name) in [(Program::Suite, "suite"), (Program::Ramp, "ramp")] {
            let report = imagined_report(program, 0.6);
            player.shell.end_benchmark(Ok(report.clone()));
            studio.check(&mut player, "", name);
            if studio.device == Device::Touch {
                player.click("Copy a link to it");
                let link = format!("benchmark={}", Summary::of(&report).unwrap().to_link());
                assert_eq!(player.shell.take_requests(), [Request::CopyLink(link)]);
                player.tap("Up");
            }
        }
    }
}

#[cfg(feature = "server")]
#[test]
fn the_online_screens_look_as_they_should() {
    let server = online::Hosted::start();
    for mut studio in studios(&shared_gpu()) {
        let mut player = studio.player(Opening::Title(None));
        player.go_online(&server);
        player.enter_text("Server", "https://boo.example");
        studio.check(&mut player, "", "online");
        player.enter_text("Server", &server.url);
        player.enter_text("Join by code", studio.shape);
        online::until(&mut [&mut player], |player| player.fact("seats") == "1");
        player.tap("Enter Down Right");
        online::until(&mut [&mut player], |player| player.fact("seats") == "2");
        // The port of a test's server differs each time.
        let room = player.shell.context_mut().session.room_mut().unwrap();
        room.client.invitation.server =
            crate::net::Address::parse("https://boo.example").unwrap().0;
        studio.check(&mut player, "", "lobby");
    }
}
