//! The command line's contract, through the real binary.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use serde_json::json;

use crate::home::{Home, assert_refused};

#[test]
fn run_prints_the_last_tick_of_a_script() {
    let home = Home::new();
    home.write("moves.txt", "99 idle\n1 light\n");
    let report = home.json("run survival --seed 1 --boos 12 --rules classic --script moves.txt");
    for (field, value) in [
        ("mode", json!("survival")),
        ("seed", json!(1)),
        ("ticks", json!(100)),
        ("score", json!(100)),
        ("outcome", json!("playing")),
        ("camera", json!([0, 0])),
    ] {
        assert_eq!(report[field], value, "{field}");
    }
    let mario = &report["players"][0];
    assert_eq!(
        (&mario["pos"], &mario["facing"], &mario["lives"]),
        (&json!([640.0, 360.0]), &json!([0.0, 1.0]), &json!(1))
    );
    assert!(
        (mario["beam"][1][0].as_f64().unwrap() - 557.16).abs() < 0.01
            && mario["beam"][2][1] == 560.0
    );
    assert_eq!(
        (
            report["boos"].as_array().unwrap().len(),
            report["hash"].as_str().unwrap().len()
        ),
        (16, 16)
    );

    let lost = home.json("run survival");
    assert_eq!(
        (&lost["outcome"], &lost["players"][0]["beam"]),
        (&json!("lost"), &json!(null))
    );
    assert_ne!(lost["seed"], home.json("run survival")["seed"]);
    assert_eq!(home.json("scores"), json!({ "scores": [] }));
}

#[test]
fn lit_in_the_json_is_white_in_the_beam_view() {
    let home = Home::new();
    home.write("moves.txt", "5 up+left+light\n");
    let report = home
        .json("run survival --seed 2 --boos 5000 --script moves.txt --png mask.png --view beam");
    let mask = home.picture("mask.png");
    let (mut lit, mut disagreeing) = (0, 0);
    for boo in report["boos"].as_array().unwrap() {
        let [x, y] = [(0, 1279.0), (1, 719.0)]
            .map(|(axis, last)| boo["pos"][axis].as_f64().unwrap().min(last) as u32);
        lit += u32::from(boo["lit"] == true);
        disagreeing += u32::from((mask.get_pixel(x, y)[0] == 255) != (boo["lit"] == true));
    }
    assert!(lit > 40 && disagreeing <= 2, "{disagreeing} of {lit}");
}

#[test]
fn a_replay_gives_the_same_report_picture_and_a_gif_without_its_rules_file() {
    let home = Home::new();
    home.write("mine.toml", "[mario]\nspeed_px_per_s = 133.3\n");
    let recorded = home.json("run survival --bot --ticks 400 --boos 30 --rules mine.toml --record a.replay --png a.png --size 640x480");
    std::fs::remove_file(home.path("mine.toml")).unwrap();
    assert_eq!(
        home.json("replay a.replay --headless --png b.png --size 640x480"),
        recorded
    );
    assert!(
        home.picture("a.png") == home.picture("b.png")
            && home.picture("a.png").dimensions() == (640, 480)
    );

    let output = home
        .command("replay a.replay --gif a.gif --from 10 --to 40 --size 320x180")
        .output()
        .unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("100%"));
    let mut gif = gif::Decoder::new(std::fs::File::open(home.path("a.gif")).unwrap()).unwrap();
    let frames = std::iter::from_fn(|| {
        gif.read_next_frame()
            .unwrap()
            .map(|frame| (frame.width, frame.delay))
    });
    assert_eq!(frames.collect::<Vec<_>>(), [(320, 5); 11]);
}

#[test]
fn wav_is_the_runs_sound_and_thousands_of_boos_at_once_do_not_clip() {
    let home = Home::new();
    home.write("moves.txt", "1 left\n30 light\n");
    let report = home.json("run survival --seed 1 --boos 200000 --script moves.txt --wav a.wav");
    assert!(report["banished"].as_u64().unwrap() > 2000);
    let samples: Vec<i16> = hound::WavReader::open(home.path("a.wav"))
        .unwrap()
        .samples()
        .map(Result::unwrap)
        .collect();
    let energy = |side: usize| {
        samples
            .iter()
            .skip(side)
            .step_by(2)
            .map(|&sample| f64::from(sample).abs())
            .sum::<f64>()
    };
    assert_eq!(samples.len(), 31 * 800 * 2);
    assert!(
        (4000..32_700).contains(
            &samples
                .iter()
                .map(|sample| sample.unsigned_abs())
                .max()
                .unwrap()
        )
    );
    assert!(energy(0) > energy(1), "the boos are on the left");
}

#[test]
fn stress_gives_one_hash_at_any_thread_count_with_or_without_a_picture() {
    let home = Home::new();
    let culled = home.json("stress --headless --boos 100000 --frames 4 --threads 2");
    assert_eq!(
        (
            &culled["boos"],
            &culled["frames"],
            &culled["cull"],
            &culled["threads"],
            &culled["size"]
        ),
        (
            &json!(100_000),
            &json!(4),
            &json!("on"),
            &json!(2),
            &json!([1280, 720])
        )
    );
    assert!((1000..20_000).contains(&culled["drawn"].as_u64().unwrap()));
    assert!(culled["frame_ms"]["median"].as_f64() > culled["sim_ms"]["median"].as_f64());
    for other in [
        "--sim-only --threads 1",
        "--sim-only --threads 5",
        "--headless --cull off --sprite-size 4x4",
    ] {
        assert_eq!(
            home.json(&format!("stress --boos 100000 --frames 4 {other}"))["hash"],
            culled["hash"]
        );
    }
    let words = home.run("stress --headless --boos 10 --frames 1 --backend gl");
    assert!(
        words.contains("back end gl") && words.contains("10 drawn"),
        "{words}"
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_in_a_ramp_prints_and_saves_what_was_measured() {
    let home = Home::new();
    let mut command =
        home.command("stress --headless --ramp --frames 20 --json --csv a.csv --chart a.svg");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap().starts_with("cull on")));
    assert!(
        Command::new("kill")
            .args(["-INT", &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["stopped"], "interrupted");
    let rows = std::fs::read_to_string(home.path("a.csv"))
        .unwrap()
        .lines()
        .count();
    assert_eq!(rows, report["ramp"]["steps"].as_array().unwrap().len() + 1);
    assert!(
        std::fs::read_to_string(home.path("a.svg"))
            .unwrap()
            .contains("<circle")
    );
}

#[test]
fn the_template_skin_is_the_built_in_look_and_an_edited_sheet_shows() {
    let home = Home::new();
    home.run("skin mine");
    let picture = |skin: &str| {
        home.run(&format!(
            "run survival --seed 1 --boos 50 --ticks 5 --quality low --png a.png {skin}"
        ));
        home.picture("a.png")
    };
    let plain = picture("");
    assert!(picture("--skin mine") == plain);
    image::RgbImage::from_pixel(224, 288, [0, 255, 0].into())
        .save(home.path("mine/boo.png"))
        .unwrap();
    home.run("skin mine");
    assert!(picture("--skin mine") != plain);
}

#[test]
fn check_knows_each_kind_of_file() {
    let home = Home::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples")).unwrap() {
        let path = entry.unwrap().path();
        // Only a server opens the one, and only tests the other.
        if path
            .extension()
            .is_some_and(|end| end == "sqlite" || end == "hash")
        {
            continue;
        }
        std::fs::copy(&path, home.path("unnamed")).unwrap();
        let said = home.run("check unnamed");
        let kind = said.split_whitespace().nth(2).unwrap();
        assert!(
            path.file_name().unwrap().to_string_lossy().contains(kind),
            "{} is no {kind}",
            path.display()
        );
    }
    assert!(home.run("info").contains("data folder"));
}

#[test]
fn check_judges_a_misspelt_rule_by_the_mode_that_has_its_table() {
    let home = Home::new();
    home.write("mine.toml", "[putter]\nlength = 1\n");
    assert_refused(&mut home.command("check mine.toml"), 1, "rules for putt");
    home.write("mine.toml", "[battery]\n");
    assert_eq!(
        home.run("check mine.toml --mode maze"),
        "mine.toml: valid rules for maze\n"
    );
}

#[test]
fn scores_show_a_clock_only_where_the_score_is_a_time() {
    let home = Home::new();
    let sample = include_str!("../samples/scores-v1.json");
    home.write("scores.json", sample);
    assert!(home.run("scores survival").contains(':'));
    home.write("scores.json", sample.replace("survival", "maze"));
    let listed = home.run("scores maze");
    assert!(
        listed.contains("  1. ") && !listed.contains(':'),
        "{listed}"
    );
}

#[test]
fn wrong_usage_exits_2_and_a_bad_file_exits_1_naming_its_line() {
    let home = Home::new();
    home.write("bad.txt", "1 up\n2 sideways\n");
    home.write("bad.toml", "\n[boos]\nspeed_px_per_s = -4\n");
    home.run("run survival --record whole.replay");
    home.write(
        "cut.replay",
        &std::fs::read(home.path("whole.replay")).unwrap()[..200],
    );
    let refusals = [
        ("run chess", 2, "survival"),
        (
            "run survival --bot --script bad.txt",
            2,
            "cannot be used with",
        ),
        ("run survival --players 2", 2, "takes 1 player"),
        ("replay whole.replay --png ./whole.replay", 2, "overwritten"),
        (
            "run survival --rules impossible",
            2,
            "easy, normal, hard, classic",
        ),
        ("run survival --size 0x9", 2, "from 1 to 8192"),
        ("stress --boos 64000001", 2, "64000000"),
        ("stress --boos -1", 2, "whole number"),
        ("run survival --script bad.txt", 1, "bad.txt, line 2"),
        ("run survival --rules bad.toml", 1, "bad.toml, line 3"),
        ("run survival --rules gone.toml", 1, "gone.toml"),
        ("run survival --record no/such/folder", 1, "no/such/folder"),
        ("run survival --skin .", 1, "no sheets"),
        ("check bad.toml", 1, "bad.toml, line 3"),
        (
            "replay cut.replay --headless",
            1,
            "cut.replay: the replay is cut short",
        ),
        ("stress --headless --adapter abacus", 1, "abacus"),
    ];
    for (arguments, code, words) in refusals {
        assert_refused(&mut home.command(arguments), code, words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_or_no_adapter_a_sentence_says_what_to_do_and_run_still_works() {
    let home = Home::new();
    for arguments in ["", "play", "stress"] {
        assert_refused(&mut home.command(arguments), 1, "no display");
    }
    assert_refused(
        home.command("run survival --png a.png")
            .env("WGPU_BACKEND", "metal"),
        1,
        "no graphics adapter",
    );
    assert_refused(
        &mut home.command("run survival --script /dev/zero"),
        1,
        "over the limit",
    );
    for arguments in ["run survival", "stress --sim-only --frames 1"] {
        assert!(
            home.command(arguments)
                .env("WGPU_BACKEND", "metal")
                .output()
                .unwrap()
                .status
                .success()
        );
    }
}

#[test]
fn submit_and_join_stop_at_settings_that_hide_the_name_and_leave_them_as_they_are() {
    let home = Home::new();
    home.run("run survival --record a.replay");
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = server.local_addr().unwrap();
    for (settings, words) in [
        ("[player]\nname = \"Ann\n", "settings.toml, line 2"),
        ("[player]\nname = [1]\n", "settings.toml, line 2"),
        ("version = 99\n", "--name"),
    ] {
        home.write("settings.toml", settings);
        for arguments in [
            format!("submit {url} a.replay"),
            format!("join {url} --headless"),
        ] {
            assert_refused(&mut home.command(&arguments), 1, words);
        }
        assert_eq!(
            std::fs::read_to_string(home.path("settings.toml")).unwrap(),
            settings
        );
    }
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err(), "nothing is sent");
}

#[test]
fn wgpu_logs_only_when_rust_log_asks() {
    let home = Home::new();
    let said = |command: &mut std::process::Command| {
        let output = command.output().unwrap();
        assert!(output.status.success());
        let texts = [output.stdout, output.stderr];
        texts.map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let picture = || home.command("run survival --seed 1 --ticks 1 --png a.png --size 64x36");
    let [result, usual] = said(&mut picture());
    let [same_result, log] = said(picture().env("RUST_LOG", "wgpu=debug"));
    assert!(log.contains("DEBUG wgpu_"), "{log}");
    assert!(!usual.contains("wgpu"), "{usual}");
    assert_eq!(result, same_result);

    let [_, warning] = said(home.command("levels maze").env("RUST_LOG", "wgpu=loud"));
    assert!(warning.contains("RUST_LOG was ignored"), "{warning}");
}

#[cfg(unix)]
#[test]
fn an_output_follows_a_link_and_has_a_plain_files_permissions() {
    let home = Home::new();
    home.write("plain", "");
    home.write("target", "old");
    std::os::unix::fs::symlink("target", home.path("link")).unwrap();
    let permissions = |name| std::fs::metadata(home.path(name)).unwrap().permissions();
    for name in ["new", "link"] {
        home.run(&format!("run survival --ticks 1 --record {name}"));
        assert_eq!(permissions(name), permissions("plain"));
    }
    assert!(home.path("link").is_symlink() && home.run("check target").contains("valid replay"));
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 4);
}
