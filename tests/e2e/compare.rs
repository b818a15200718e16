//! `boo compare`, on a report of release 1 and on changed copies of it.

use serde_json::{Value, json};

use crate::home::{Home, assert_refused};

const FIRST: &str = include_str!("../release-1/stress.json");

/// With `first.json`, and `later.json`, which has these fields in place of its own.
fn home_with(changes: Value) -> Home {
    let (home, mut later) = (Home::new(), serde_json::from_str::<Value>(FIRST).unwrap());
    later
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    home.write("first.json", FIRST);
    home.write("later.json", later.to_string());
    home
}

fn frame(median: f64) -> Value {
    json!({"median": median, "p99": 99.0})
}

#[test]
fn it_fails_only_on_a_slowdown_past_both_the_limit_and_the_noise() {
    for (changes, passes, verdict) in [
        (
            json!({"frame_ms": frame(21.0), "threads": 64, "adapter": "Another"}),
            true,
            "slower",
        ),
        (json!({"frame_ms": frame(10.0)}), true, "faster"),
        (json!({"frame_ms": frame(24.0)}), false, "slower"),
        (
            json!({"frame_ms": frame(24.0), "repeats_ms": [23.9, 24.0, 24.1]}),
            false,
            "slower",
        ),
        (
            json!({"frame_ms": frame(24.0), "repeats_ms": [18.0, 24.0, 31.0]}),
            true,
            "same",
        ),
    ] {
        let home = home_with(changes);
        let output = home
            .command("compare first.json later.json --fail-over 10% --json")
            .output()
            .unwrap();
        let comparison: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            output.status.code(),
            Some(i32::from(!passes)),
            "{comparison}"
        );
        assert!(
            comparison["passed"] == passes
                && comparison["reports"][1]["measures"][0]["verdict"] == verdict
        );
        assert!(
            home.run("compare first.json later.json")
                .contains("frame ms")
        );
    }
}

#[test]
fn unlike_or_unfinished_workloads_and_files_that_are_no_reports_are_refused() {
    for (changes, code, words) in [
        (
            json!({"scene": "fill"}),
            2,
            "the scene is swarm in first.json, and fill in later.json",
        ),
        (json!({"boos": 3001}), 2, "the number of boos"),
        (json!({"size": [640, 360]}), 2, "1280x720"),
        (json!({"quality": "high"}), 2, "the quality"),
        (json!({"cull": "off"}), 2, "culling"),
        (json!({"adapter": "none"}), 2, "the simulation alone"),
        (
            json!({"stopped": "interrupted"}),
            2,
            "later.json is unfinished",
        ),
        (json!({"version": 3}), 1, "newer Boo"),
        (json!({"frame_ms": null}), 1, "no frame times"),
        (json!({"size": "large"}), 1, "not a report"),
    ] {
        assert_refused(
            &mut home_with(changes).command("compare first.json later.json"),
            code,
            words,
        );
    }
}

#[test]
fn todays_report_compares_with_release_1s_and_every_kept_one_is_known() {
    let home = home_with(json!({}));
    home.write(
        "later.json",
        home.run("stress --boos 3000 --frames 1 --headless --json"),
    );
    assert!(
        home.run("compare first.json later.json")
            .contains("the first")
    );

    let utf_16 = FIRST.encode_utf16().flat_map(u16::to_le_bytes);
    home.write(
        "powershell.json",
        Vec::from_iter([0xff, 0xfe].into_iter().chain(utf_16)),
    );
    home.write("ramp.json", include_str!("../release-1/ramp.json"));
    home.write("suite.json", include_str!("../samples/report-v2.json"));
    for name in ["powershell.json", "ramp.json", "suite.json"] {
        assert!(home.run(&format!("check {name}")).contains("valid report"));
        home.run(&format!("compare {name} {name} --fail-over 0"));
    }
}

#[test]
fn a_suite_is_held_to_its_score_and_to_a_large_loss_in_any_one_scene() {
    let home = Home::new();
    let mut first: Value = serde_json::from_str(include_str!("../samples/report-v2.json")).unwrap();
    for scene in first["scenes"].as_array_mut().unwrap() {
        scene["repeats_ms"] = json!([50.0, 50.5, 51.0, 90.0]);
    }
    home.write("first.json", first.to_string());
    for (place, share, code) in [
        ("/score", 0.8, 1),
        ("/scenes/2/rate", 0.8, 0),
        ("/scenes/2/rate", 0.5, 1),
    ] {
        let mut later = first.clone();
        let figure = later.pointer_mut(place).unwrap();
        *figure = json!(figure.as_f64().unwrap() * share);
        home.write("later.json", later.to_string());
        let output = home
            .command("compare first.json later.json --fail-over 10")
            .output();
        assert_eq!(
            output.unwrap().status.code(),
            Some(code),
            "{place} at {share}"
        );
    }
}
