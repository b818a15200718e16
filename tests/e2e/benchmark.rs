//! `boo stress` as a benchmark: its scenes, the suite, the checks and a burn-in.

use serde_json::Value;

use crate::home::{Home, assert_refused};

const SCENES: [&str; 7] = [
    "swarm", "fill", "blend", "vertex", "upload", "draws", "lights",
];

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn text(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path(name)).unwrap()
}

#[test]
fn each_scene_draws_a_picture_of_its_own_and_reports_the_work_that_it_names() {
    let home = Home::new();
    let loads = [
        ("fill", 80, "parade", 80.0 * 640.0 * 360.0 / 16.0 / 1e9),
        ("blend", 80, "parade", 80.0 * 640.0 * 360.0 / 16.0 / 1e9),
        ("vertex", 20_000, "parade", 0.02),
        ("upload", 300_000, "parade", 300_000.0 * 24.0 / 1e9),
        ("draws", 500, "parade", 500.0),
        ("lights", 128, "lamps", 128.0),
    ];
    let mut pictures = Vec::new();
    for (scene, boos, pass, units) in loads {
        let report = home.json(&format!(
            "stress --scene {scene} --boos {boos} --frames 2 --size 640x360 --png s.png"
        ));
        let per_frame = number(&report["rate"]) * number(&report["frame_ms"]["median"]) / 1000.0;
        assert!((per_frame / units - 1.0).abs() < 0.01, "{report}");
        let passes = report["passes"].as_array().unwrap();
        assert!(
            passes
                .iter()
                .any(|timed| timed["name"] == pass && number(&timed["ms"]) > 0.0),
            "{report}"
        );
        assert!(report["scene"] == scene && (report["limit"] == "cpu" || report["limit"] == "gpu"));

        let picture = home.picture("s.png");
        let lit = picture.pixels().filter(|pixel| pixel[1] > 70).count();
        assert!(
            lit > 10_000 && !pictures.contains(&picture),
            "{scene}: {lit}"
        );
        pictures.push(picture);
    }
}

#[test]
fn the_suite_sizes_every_scene_and_its_score_follows_the_manuals_formula() {
    let home = Home::new();
    let report = home.json(
        "stress --suite --headless --frames 1 --repeat 1 --size 160x90 --csv s.csv --chart s.svg",
    );
    let scenes = report["scenes"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(scenes.iter().map(|scene| scene["name"].as_str().unwrap())),
        SCENES
    );
    let manual = include_str!("../../docs/benchmark.md");
    let points = scenes.iter().map(|scene| {
        let start = format!("| `{}` |", scene["name"].as_str().unwrap());
        let row = manual
            .lines()
            .find(|line| line.starts_with(&start))
            .unwrap();
        let (par, unit) = row
            .rsplit('|')
            .nth(1)
            .unwrap()
            .trim()
            .split_once(' ')
            .unwrap();
        assert!(scene["unit"] == unit && scene["cull"] == "off");
        1000.0 * number(&scene["rate"]) / par.replace(',', "").parse::<f64>().unwrap()
    });
    assert!((points.product::<f64>().powf(1.0 / 7.0) - number(&report["score"])).abs() <= 0.501);
    for fact in ["release", "date", "os", "processor", "driver"] {
        assert!(!report[fact].as_str().unwrap().is_empty(), "{fact}");
    }
    assert_eq!(text(&home, "s.csv").lines().count(), 8);
    assert!(
        SCENES
            .iter()
            .all(|scene| text(&home, "s.svg").contains(scene))
    );
    home.write("suite.json", report.to_string());
    assert!(home.run("check suite.json").contains("valid report"));
    assert!(
        home.run("compare suite.json suite.json --fail-over 0")
            .contains("score")
    );
}

#[test]
#[cfg(unix)]
fn a_burn_in_that_is_frozen_for_a_while_says_so_in_its_report_rows_and_chart() {
    use std::{
        process::{Command, Stdio},
        thread::sleep,
        time::Duration,
    };

    let home = Home::new();
    let mut command =
        home.command("stress --sim-only --boos 50k --duration 4s --csv s.csv --chart s.svg --json");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    // Again and again, so that one freeze falls in the measuring however late that starts.
    while child.try_wait().unwrap().is_none() {
        for (signal, ms) in [("-STOP", 700), ("-CONT", 500)] {
            Command::new("kill")
                .args([signal, &child.id().to_string()])
                .status()
                .unwrap();
            sleep(Duration::from_millis(ms));
        }
    }
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        number(&report["frame_ms"]["max"]) > 600.0 && number(&report["hitches"]) >= 1.0,
        "{report}"
    );
    assert!((0.0..=1.0).contains(&number(&report["stability"])));
    let seconds = number(&report["duration_s"]) as usize;
    assert!(seconds >= 4 && text(&home, "s.csv").lines().count() == seconds + 1);
    let chart = text(&home, "s.svg");
    let points = chart
        .split("points=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    assert_eq!(points.split_whitespace().count(), seconds);
}

#[test]
fn verify_passes_here_and_repeats_are_listed() {
    let report = Home::new().json("stress --verify --boos 100 --frames 2 --repeat 2 --size 160x90");
    let checks = report["checks"].as_array().unwrap();
    assert!(
        checks.len() == 6 && checks.iter().all(|check| check["passed"] == true),
        "{report}"
    );
    assert!(report["frames"] == 4 && report["repeats_ms"].as_array().unwrap().len() == 2);
}

#[test]
#[cfg(debug_assertions)] // A release build cannot break its shaders.
fn a_driver_that_draws_black_fails_verify_by_name_with_a_picture() {
    let home = Home::new();
    let mut command =
        home.command("stress --verify --boos 100 --frames 1 --size 160x90 --json --trace t.json");
    let output = command
        .env("BOO_EDIT_SHADERS", "+ dither,=>* 0.0,")
        .output()
        .unwrap();
    let (report, said): (Value, _) = (
        serde_json::from_slice(&output.stdout).unwrap(),
        String::from_utf8_lossy(&output.stderr),
    );
    let failed = report["checks"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|check| check["passed"] == false);
    assert_eq!(
        Vec::from_iter(failed.map(|check| &check["name"])),
        ["low", "medium", "high"]
    );
    assert!(
        output.status.code() == Some(1) && said.contains("the check `low` failed"),
        "{said}"
    );
    assert!(home.picture("boo-verify-low.png").width() > 100);
    let trace: Value = serde_json::from_str(&text(&home, "t.json")).unwrap();
    assert!(
        trace
            .as_array()
            .unwrap()
            .iter()
            .any(|event| event["name"] == "tick")
    );
}

#[test]
fn flags_that_cannot_go_together_are_refused() {
    for (flags, words) in [
        ("--scene fill --suite", "cannot be used with"),
        ("--scene fill --ramp", "only for --scene swarm"),
        ("--scene lights --boos 1M", "from 1 to 32768"),
        ("--scene smoke", "choose from: swarm, fill"),
        ("--duration 5s --frames 5", "cannot be used with"),
        ("--duration 9d", "from 1s to 7d"),
        ("--repeat 0", "from 1 to 100"),
    ] {
        assert_refused(
            &mut Home::new().command(&format!("stress --headless {flags}")),
            2,
            words,
        );
    }
}
