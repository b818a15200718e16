//! The real binary in a real window, under Xvfb, by real key presses.

mod care;
#[cfg(debug_assertions)] // A release build cannot inject faults.
mod graphics;
mod keyboard;
mod sending;

use std::{thread::sleep, time::Duration};

use image::RgbImage;
use serde_json::Value;

use crate::desktop::{Desktop, eventually};

const ACCENT: [u8; 3] = [0xff, 0xd1, 0x66];
const PANEL: [u8; 3] = [0x24, 0x1a, 0x44];

fn count(
    picture: &RgbImage,
    [left, top, right, bottom]: [u32; 4],
    is_it: impl Fn([u8; 3]) -> bool,
) -> usize {
    (top..bottom)
        .flat_map(|y| (left..right).map(move |x| (x, y)))
        .filter(|&(x, y)| is_it(picture.get_pixel(x, y).0))
        .count()
}

pub fn is_title(picture: &RgbImage) -> bool {
    count(picture, [100, 40, 460, 220], |colour| {
        colour.iter().all(|&channel| channel > 220)
    }) > 5000
}

fn has_hud(picture: &RgbImage) -> bool {
    count(picture, [10, 10, 210, 40], |colour| colour == ACCENT) > 50 && !is_title(picture)
}

fn has_panel(picture: &RgbImage) -> bool {
    count(picture, [0, 200, 1280, 500], |colour| colour == PANEL) > 30_000
}

pub fn is_long_game_paused(picture: &RgbImage) -> bool {
    count(picture, [520, 200, 760, 500], |colour| colour == PANEL) > 50_000
}

fn has_beam(picture: &RgbImage) -> bool {
    count(picture, [0, 60, 1280, 720], |[red, green, blue]| {
        red > 90 && green > 80 && red > blue
    }) > 6000
}

/// Quits from the pause menu of a night in the mansion, and returns the game that this saves.
pub fn quit_and_suspend(desktop: &mut Desktop) -> Value {
    desktop.xdotool("key Up Return");
    assert_eq!(desktop.exit_code(), Some(0), "{}", desktop.text("stderr"));
    let progress: Value = serde_json::from_str(&desktop.text("progress.json")).unwrap();
    let replay = progress["modes"]["mansion"]["suspended"]["replay"].as_str();
    desktop
        .home
        .json(&format!("replay suspended/{}", replay.unwrap()))
}

#[test]
fn start_move_shine_pause_get_caught_and_play_again() {
    let mut desktop = Desktop::new("1280x720");
    // Half speed leaves a slow machine time to pause before the first boo arrives.
    desktop.home.write(
        "settings.toml",
        desktop.text("settings.toml") + "comfort.speed = 50\n",
    );
    desktop.start("", "");
    desktop.see("the title", is_title);
    desktop.xdotool("key Return");
    desktop.see("the game", has_hud);
    desktop.xdotool("keydown d keydown space");
    let is_right_of_the_middle = |picture: &RgbImage| {
        count(picture, [900, 200, 1280, 520], |[red, green, _]| {
            red > 90 && green > 80
        }) > 2000
    };
    desktop.see(
        "the beam, further right than it reaches from the middle",
        is_right_of_the_middle,
    );
    desktop.xdotool("keyup d keyup space key Escape");
    desktop.see("the pause menu", has_panel);
    eventually("an idle processor", || {
        let before = desktop.cpu_time();
        sleep(Duration::from_secs(1));
        (desktop.cpu_time() - before <= 3).then_some(())
    });
    desktop.xdotool("key Escape");
    desktop.see("the game again", |picture| !has_panel(picture));
    desktop.see("the game-over screen", |picture| {
        has_panel(picture) && !has_hud(picture)
    });

    let entry = desktop.home.json("scores survival")["scores"][0].clone();
    std::fs::copy(
        entry["replay"].as_str().unwrap(),
        desktop.home.path("run.replay"),
    )
    .unwrap();
    desktop.xdotool("key Return");
    desktop.see("a new game", |picture| {
        has_hud(picture) && !has_panel(picture)
    });
    desktop.xdotool("key Escape");
    let run = desktop.quit();
    assert_eq!(
        (&run["score"], run["outcome"].as_str()),
        (&entry["score"], Some("lost"))
    );
    assert!(run["players"][0]["pos"][0].as_f64().unwrap() > 700.0);
}

#[test]
fn keys_are_places_on_azerty_with_caps_lock_and_losing_focus_pauses_and_lets_go() {
    let mut desktop = Desktop::new("1280x720");
    desktop.tool("setxkbmap fr");
    desktop.start("play --rules empty.toml --record run.replay", "");
    desktop.see("the game", has_hud);
    // Key code 25 is where a US keyboard has W and this one has Z, and 53 is X on both.
    desktop.xdotool("key Caps_Lock key 25 keydown 53");
    desktop.see("the beam", has_beam);
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {root}"));
    desktop.see("the pause menu", has_panel);
    desktop.xdotool("keyup 53 windowfocus --sync WINDOW key Escape");
    desktop.see("the game with the light off", |picture| {
        has_hud(picture) && !has_panel(picture) && !has_beam(picture)
    });
    desktop.xdotool("key Escape");
    let mario = desktop.quit()["players"][0].clone();
    assert!(
        mario["facing"][1] == -1.0
            && mario["beam"].is_null()
            && mario["battery"].as_f64().unwrap() > 0.0,
        "{mario}"
    );
}

#[test]
#[cfg(debug_assertions)] // A release build cannot inject faults.
fn the_run_goes_on_through_surface_faults_a_lost_device_and_any_window_size() {
    let mut desktop = Desktop::new("1280x720");
    desktop.start(
        "play --rules empty.toml --record run.replay",
        "5:timeout,8:outdated,11:lost,14:device,17:timeout",
    );
    eventually("all five faults", || {
        (desktop.text("stderr").matches("injected fault").count() == 5).then_some(())
    });
    for size in ["1 1", "300 700", "1280 200", "1280 720"] {
        desktop.xdotool(&format!("windowsize --sync WINDOW {size}"));
        sleep(Duration::from_millis(150));
    }
    desktop.xdotool("keydown space");
    desktop.see("the beam", |picture| has_hud(picture) && has_beam(picture));
    desktop.xdotool("keyup space key Escape");
    assert!(desktop.quit()["ticks"].as_u64().unwrap() > 17);
}

#[test]
fn under_a_window_manager_it_goes_fullscreen_survives_minimising_and_records_on_closing() {
    let mut desktop = Desktop::new("1600x900");
    desktop.add_window_manager();
    desktop.start("play --rules empty.toml --record run.replay", "");
    desktop.xdotool("key F11");
    desktop.see("the HUD in the screen's corner", has_hud);
    assert!(
        desktop
            .xdotool("getwindowgeometry WINDOW")
            .contains("1600x900")
            && desktop.text("settings.toml").contains("fullscreen = true")
    );
    desktop.xdotool("windowminimize --sync WINDOW");
    desktop.xdotool("windowactivate --sync WINDOW");
    desktop.see("the pause menu", has_panel);
    desktop.xdotool("key alt+F4");
    assert_eq!(desktop.exit_code(), Some(0), "{}", desktop.text("stderr"));
    assert_eq!(desktop.home.json("replay run.replay")["outcome"], "playing");
}

#[test]
#[cfg(debug_assertions)] // A release build cannot inject faults.
fn the_stress_windows_keys_work_and_a_lost_device_ends_it_naming_the_swarm() {
    let mut desktop = Desktop::new("1280x720");
    desktop.start("stress --boos 2000 --json", "");
    desktop.see("the overlay", |picture| {
        count(picture, [8, 8, 360, 200], |colour| colour == PANEL) > 30_000
    });
    desktop.xdotool("key equal");
    desktop.tool("setxkbmap de");
    desktop.xdotool("key plus plus minus minus c l v Escape");
    assert_eq!(desktop.exit_code(), Some(0));
    let report: Value = serde_json::from_str(&desktop.text("stdout")).unwrap();
    assert!(
        report["boos"] == 4000
            && report["cull"] == "off"
            && report["lighting"] == false
            && report["vsync"] == true,
        "{report}"
    );

    desktop.start("stress --boos 3000", "40:device");
    assert_eq!(desktop.exit_code(), Some(1));
    assert!(
        desktop.text("stderr").contains("at 3000 boos")
            && desktop.text("stdout").contains("3,000 simulated")
    );
}

#[test]
fn a_window_destroyed_from_outside_still_leaves_its_recording() {
    let mut desktop = Desktop::new("1280x720");
    desktop.start("play --rules empty.toml --record run.replay", "");
    desktop.see("the game", has_hud);
    desktop.xdotool("windowclose WINDOW");
    assert_eq!(desktop.exit_code(), Some(0), "{}", desktop.text("stderr"));
    assert_eq!(desktop.home.json("replay run.replay")["outcome"], "playing");
}

#[test]
fn a_mode_from_the_menu_is_suspended_by_quitting_and_resumed_from_the_title() {
    let mut desktop = Desktop::new("1280x720");
    desktop.start("", "");
    desktop.see("the title", is_title);
    // The mansion's page, and two players.
    desktop.xdotool("key Down Down Down Return Down Return Down Down Down Right Return");
    desktop.see("the game", has_hud);
    desktop.xdotool("keydown period");
    desktop.see("the second player's beam", has_beam);
    desktop.xdotool("key Escape keyup period");
    let first = quit_and_suspend(&mut desktop);
    let beams = [0, 1].map(|player| first["players"][player]["beam"].is_array());
    assert_eq!(beams, [false, true]);

    desktop.start("", "");
    desktop.see("the title", is_title);
    desktop.xdotool("key Down Down Return");
    desktop.see("the pause menu", is_long_game_paused);
    assert_eq!(quit_and_suspend(&mut desktop)["hash"], first["hash"]);
}

#[test]
fn saving_a_level_restarts_a_paused_game_on_it_and_a_fault_is_shown() {
    let mut desktop = Desktop::new("1280x720");
    let template = include_str!("../../../assets/levels/maze/template.tmx");
    let has_notice = |picture: &RgbImage| {
        count(picture, [200, 670, 1080, 710], |colour| colour == PANEL) > 10_000
    };
    desktop.home.write("mine.tmx", template);
    desktop.start("play maze --level mine.tmx", "");
    desktop.xdotool("key Escape");
    desktop.see("the pause menu", is_long_game_paused);
    desktop
        .home
        .write("mine.tmx", template.replace("orthogonal", "isometric"));
    desktop.see("the fault", |picture| {
        has_notice(picture) && is_long_game_paused(picture)
    });
    assert!(desktop.text("stderr").contains("isometric"));
    desktop.home.write("mine.tmx", template);
    desktop.see("the game", |picture| {
        !has_notice(picture) && !is_long_game_paused(picture)
    });
}

#[test]
#[cfg(debug_assertions)]
fn every_mode_outlives_a_lost_device_and_a_crash_saves_its_replay() {
    let mut desktop = Desktop::new("640x360");
    for mode in boo::Game::modes() {
        desktop.start(
            &format!("play {mode}"),
            "3:timeout,5:outdated,7:lost,9:device,40:crash",
        );
        assert_eq!(desktop.exit_code(), Some(101));
        let said = desktop.text("stderr");
        assert_eq!(said.matches("injected fault").count(), 5, "{said}");
        let (_, path) = said
            .trim_end()
            .rsplit_once("The replay so far is ")
            .expect(&said);
        std::fs::copy(path, desktop.home.path("run.replay")).unwrap();
        let run = desktop.home.json("replay run.replay");
        assert!(run["mode"] == mode && run["ticks"].as_u64() > Some(0));
    }
}

#[test]
fn the_titles_benchmark_runs_ends_on_its_result_and_leads_back() {
    let mut desktop = Desktop::new("1280x720");
    desktop.start("", "");
    desktop.see("the title", is_title);
    // Benchmark, and then free play.
    desktop.xdotool("key Up Up Return Down Down Return");
    desktop.see("the overlay", |picture| {
        count(picture, [8, 8, 360, 200], |colour| colour == PANEL) > 30_000
    });
    desktop.xdotool("key minus Escape");
    desktop.see("the result", has_panel);
    desktop.xdotool("key Down Return Escape Escape");
    desktop.see("the title again", is_title);
    let saved = std::fs::read_dir(desktop.home.path("reports"))
        .unwrap()
        .next();
    let report: Value =
        serde_json::from_slice(&std::fs::read(saved.unwrap().unwrap().path()).unwrap()).unwrap();
    assert_eq!(report["boos"], 50_000);
}

#[test]
fn a_report_says_that_vsync_is_on_where_it_cannot_be_turned_off() {
    let desktop = Desktop::new("640x360");
    for (backend, vsync) in [("vulkan", false), ("gl", true)] {
        let mut command = desktop.home.command(&format!(
            "stress --boos 10 --frames 2 --size 320x180 --backend {backend} --json"
        ));
        let output = command.env("DISPLAY", &desktop.display).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(
            report["vsync"] == vsync && report["size"][0] == 320,
            "{report}"
        );
    }
}
