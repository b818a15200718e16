//! The game on the platforms that Linux can stand in for. Each needs tools of its own, so these
//! are ignored but by `scripts/test NAME`, which installs them.

mod arm;
mod sound;
mod vulkan;
mod wayland;
mod windows;

use std::{fs, path::Path, process::Command};

use serde_json::Value;

use crate::{
    desktop::{Desktop, eventually},
    home::Home,
    window::is_title,
};

fn given(variable: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| panic!("scripts/test sets {variable}"))
}

fn json_of(mut command: Command) -> Value {
    let output = command.output().expect("scripts/test installs its tool");
    let [printed, said] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?}: {printed}{said}");
    // Vulkan's validation layer adds a line of its own.
    let mut values = serde_json::Deserializer::from_str(&printed).into_iter();
    values.next().unwrap().unwrap()
}

/// The first release's long replays, a game of each mode by today's rules, and a swarm so large
/// that threads share it.
fn assert_same_hashes(home: &Home, foreign: impl Fn(&str) -> Command) {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-1");
    let mut names = Vec::new();
    for entry in fs::read_dir(kept).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name.ends_with(".replay") {
            fs::copy(entry.path(), home.path(&name)).unwrap();
            names.push(name);
        }
    }
    assert_eq!(names.len(), 12);
    let games = boo::Game::modes().map(|mode| format!("{mode} --ticks 1200"));
    for (nth, game) in games
        .chain(["survival --boos 70000 --ticks 20".into()])
        .enumerate()
    {
        home.run(&format!("run {game} --seed 1 --bot --record {nth}.replay"));
        names.push(format!("{nth}.replay"));
    }
    for name in names {
        let native = home.json(&format!("replay {name}"));
        let there = json_of(foreign(&format!("replay {name} --json")));
        assert!(native["hash"].is_string());
        assert_eq!(there["hash"], native["hash"], "{name}");
    }
}

const VERIFY: &str = "stress --verify --boos 1000 --frames 2 --json";

fn assert_verified(report: &Value, backend: &str) {
    let checks = report["checks"].as_array().unwrap();
    let has_passed = !checks.is_empty() && checks.iter().all(|check| check["passed"] == true);
    assert!(has_passed && report["backend"] == backend, "{report}");
}

/// From the title, walks to the right until caught. The replay must then give that score here.
fn play_for_a_score(desktop: &Desktop) {
    desktop.see("the title", is_title);
    desktop.xdotool("key Return keydown d");
    eventually("a score", || {
        fs::metadata(desktop.home.path("scores.json")).ok()
    });
    desktop.xdotool("keyup d");
    let entry = &desktop.home.json("scores survival")["scores"][0];
    let replay = entry["replay"].as_str().unwrap();
    fs::copy(replay, desktop.home.path("run.replay")).unwrap();
    let run = desktop.home.json("replay run.replay");
    assert_eq!(run["score"], entry["score"]);
    assert!(run["players"][0]["pos"][0].as_f64().unwrap() > 700.0);
}
