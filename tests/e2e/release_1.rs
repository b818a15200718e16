//! What the first release made and promised still holds. `tests/release-1/README.md` says what is
//! kept there.

#[path = "../release-1/program.rs"]
mod program;

use std::{
    fs,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use serde_json::Value;

use crate::home::Home;

const MODES: [&str; 6] = ["survival", "mansion", "maze", "rooftops", "putt", "blast"];

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/release-1")
        .join(name)
}

fn kept_json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(kept(name)).unwrap()).unwrap()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Keeps {
    Values,
    /// For what is measured, and so differs from run to run.
    Types,
}

/// Every field of `then` is still in `now`, which may have more.
fn assert_keeps(keeps: Keeps, now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (name, then) in then {
                let place = format!("{place}.{name}");
                let now = now.get(name).unwrap_or_else(|| panic!("{place} is gone"));
                // A hash holds within one release, and a replay's path within one folder.
                let is_local = ["hash", "replay"].contains(&name.as_str());
                assert_keeps(
                    if is_local { Keeps::Types } else { keeps },
                    now,
                    then,
                    &place,
                );
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            match keeps {
                Keeps::Values => assert_eq!(now.len(), then.len(), "{place}"),
                Keeps::Types => assert_eq!(now.is_empty(), then.is_empty(), "{place}"),
            }
            for (nth, (now, then)) in now.iter().zip(then).enumerate() {
                assert_keeps(keeps, now, then, &format!("{place}[{nth}]"));
            }
        }
        _ if keeps == Keeps::Values => assert_eq!(now, then, "{place}"),
        // Only some adapters have a clock.
        _ if place.ends_with(".gpu_ms") => assert!(now.is_null() || now.is_object(), "{place}"),
        _ => assert_eq!(
            std::mem::discriminant(now),
            std::mem::discriminant(then),
            "{place}"
        ),
    }
}

#[test]
fn each_modes_long_replays_end_as_they_did_with_the_same_report() {
    let names = MODES.map(|mode| ["bot", "random"].map(|player| format!("{mode}-{player}")));
    names.as_flattened().par_iter().for_each(|name| {
        let home = Home::new();
        fs::copy(kept(&format!("{name}.replay")), home.path("old.replay")).unwrap();
        let then = kept_json(&format!("{name}.json"));
        assert_keeps(Keeps::Values, &home.json("replay old.replay"), &then, name);
    });
}

#[test]
fn the_short_samples_end_as_they_were_recorded() {
    let home = Home::new();
    for mode in ["", "-mansion", "-maze", "-rooftops", "-putt", "-blast"] {
        fs::copy(
            kept(&format!("../samples/v1{mode}.replay")),
            home.path("old.replay"),
        )
        .unwrap();
        // The command itself fails on other ticks, another score or another outcome.
        assert!(
            home.json("replay old.replay")["score"].as_u64() > Some(0),
            "{mode}"
        );
    }
}

#[test]
fn every_command_still_has_each_of_its_flags_with_or_without_a_value() {
    let (home, flags) = (Home::new(), kept_json("flags.json"));
    let commands = flags.as_object().unwrap();
    assert_eq!(commands.len(), 13);
    for (command, flags) in commands {
        if command == "serve" && !cfg!(feature = "server") {
            continue;
        }
        let help = home.run(&format!("{command} --help"));
        for (flag, takes_value) in flags.as_object().unwrap() {
            let listed = help
                .lines()
                .filter(|line| line.trim_start().starts_with('-'));
            let now = listed.map(str::split_whitespace).find_map(|words| {
                let mut from_flag = words.take(3).skip_while(|word| word != flag);
                from_flag.next()?;
                Some(from_flag.next().is_some_and(|next| next.starts_with('<')))
            });
            assert_eq!(now, takes_value.as_bool(), "boo {command} {flag}");
        }
    }
}

#[test]
fn the_stress_test_plays_the_same_swarm_and_reports_the_same_fields() {
    let home = Home::new();
    let (now, then) = (
        home.json("stress --headless --boos 3000 --frames 3 --csv stress.csv"),
        kept_json("stress.json"),
    );
    assert_keeps(Keeps::Types, &now, &then, "stress");
    for field in [
        "boos",
        "frames",
        "cull",
        "size",
        "sprite_size",
        "quality",
        "seed",
    ] {
        assert_eq!(now[field], then[field], "{field}");
    }
    let [now, then] = [home.path("stress.csv"), kept("stress.csv")].map(|path| {
        fs::read_to_string(path)
            .unwrap()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    });
    assert!(now.starts_with(&then), "{now}");

    let ramp = home.json("stress --headless --ramp --frames 1 --sprite-size 84 --quality high");
    assert_keeps(Keeps::Types, &ramp, &kept_json("ramp.json"), "ramp");
}

#[test]
fn a_data_folder_keeps_its_scores_and_each_plays_back_to_its_score() {
    let home = Home::new();
    copy_folder(&kept("home"), &home.path(""));
    home.run("check settings.toml scores.json");
    let listed = home.json("scores");
    assert_keeps(Keeps::Values, &listed, &kept_json("scores.json"), "scores");
    let scores = listed["scores"].as_array().unwrap();
    assert!(scores.len() >= 2);
    for entry in scores {
        fs::copy(entry["replay"].as_str().unwrap(), home.path("old.replay")).unwrap();
        assert_eq!(home.json("replay old.replay")["score"], entry["score"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_suspended_game_resumes_in_the_window_and_no_progress_is_lost() {
    use crate::window::{is_long_game_paused, is_title, quit_and_suspend};

    let mut desktop = crate::desktop::Desktop::new("1280x720");
    copy_folder(&kept("home"), &desktop.home.path(""));
    desktop.start("", "");
    desktop.see("the title", is_title);
    desktop.xdotool("key Down Down Return");
    desktop.see("the pause menu", is_long_game_paused);
    let game = quit_and_suspend(&mut desktop);
    assert_keeps(Keeps::Values, &game, &kept_json("suspended.json"), "game");
    let progress: Value = serde_json::from_str(&desktop.text("progress.json")).unwrap();
    let modes = &kept_json("home/progress.json")["modes"];
    assert_keeps(Keeps::Values, &progress["modes"], modes, "progress");
}

#[test]
#[cfg(all(feature = "server", feature = "tls", unix))]
fn the_server_takes_an_old_replay_and_answers_with_the_same_fields() {
    let home = Home::new();
    let server = crate::server::Server::start(&home, "");
    fs::copy(kept("survival-bot.replay"), home.path("old.replay")).unwrap();
    let then = kept_json("server.json");
    let placed = home.json(&format!("submit {} old.replay --name Ada", server.url));
    assert_keeps(Keeps::Values, &placed, &then["submit"], "submit");
    let listed = home.json(&format!("scores --server {}", server.url));
    assert_keeps(Keeps::Types, &listed, &then["scores"], "scores");
    for route in ["/health", "/scores.json"] {
        assert_keeps(Keeps::Types, &server.json(route), &then[route], route);
    }
}
