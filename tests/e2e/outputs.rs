//! Every output is the old file or the whole new one, whatever ends the command.

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{PermissionsExt, symlink},
        process::ExitStatusExt,
    },
    process::{Command, Stdio},
};

use crate::{
    desktop::{Killed, eventually},
    home::{Home, assert_refused},
};

const HUP: i32 = 1;
const INT: i32 = 2;
const TERM: i32 = 15;
/// Hours of a room with no boos.
const LONG_RUN: &str = "run survival --rules empty.toml --ticks 1M";

fn home_with(old_files: &[&str]) -> Home {
    let home = Home::new();
    home.write(
        "empty.toml",
        "spawns.every_s = 3600\nsurges.first_at_s = 3600\nboos.speed_px_per_s = 0\n",
    );
    old_files.iter().for_each(|name| home.write(name, "old"));
    home
}

/// The sizes of the unfinished files.
fn parts(home: &Home) -> Vec<u64> {
    let entries = fs::read_dir(home.path("")).unwrap().flatten();
    let parts = entries.filter(|entry| entry.path().extension().is_some_and(|end| end == "part"));
    parts
        .flat_map(|part| part.metadata())
        .map(|part| part.len())
        .collect()
}

fn assert_untouched(home: &Home, names: &[&str]) {
    for name in names {
        assert!(fs::read(home.path(name)).unwrap() == b"old", "{name}");
    }
    assert_eq!(parts(home), [0; 0]);
}

/// Sends the signals once the command is well into a file, and gives the one that it died of.
/// Whatever runs the tests may ignore some signals, so `env` first puts them all back.
fn interrupt(home: &Home, ignored: &str, arguments: &str, signals: &[i32]) -> Option<i32> {
    let setup = format!(r#"exec env --default-signal {ignored} "$0" "$@""#);
    let mut child = Killed(home.command_after(&setup, arguments).spawn().unwrap());
    eventually("a file being written", || {
        parts(home).into_iter().find(|&size| size > 0)
    });
    for signal in signals {
        let arguments = [format!("-{signal}"), child.0.id().to_string()];
        assert!(
            Command::new("kill")
                .args(arguments)
                .status()
                .unwrap()
                .success()
        );
    }
    eventually("the end", || child.0.try_wait().unwrap()).signal()
}

#[test]
fn an_interrupted_run_saves_its_replay_so_far_and_keeps_the_old_sound_and_picture() {
    for signal in [INT, TERM, HUP] {
        let home = home_with(&["a.replay", "a.wav", "a.png"]);
        let arguments = format!("{LONG_RUN} --record a.replay --wav a.wav --png a.png");
        assert_eq!(interrupt(&home, "", &arguments, &[signal]), Some(signal));
        assert_untouched(&home, &["a.wav", "a.png"]);
        let ticks = home.json("replay a.replay")["ticks"].as_u64().unwrap();
        assert!((1..1_000_000).contains(&ticks));
    }
}

#[test]
fn an_interrupted_gif_leaves_the_old_one() {
    let home = home_with(&["a.gif"]);
    home.run("run survival --rules empty.toml --ticks 20000 --boos 200 --record a.replay");
    let arguments = "replay a.replay --gif a.gif --size 320x180 --quality low";
    assert_eq!(interrupt(&home, "", arguments, &[TERM]), Some(TERM));
    assert_untouched(&home, &["a.gif"]);
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let (home, arguments) = (home_with(&["a.wav"]), format!("{LONG_RUN} --wav a.wav"));
    let died_of = interrupt(
        &home,
        "--ignore-signal=HUP,INT",
        &arguments,
        &[HUP, INT, TERM],
    );
    assert_eq!(died_of, Some(TERM));
    assert_untouched(&home, &["a.wav"]);
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let home = home_with(&["old"]);
    home.run("run survival --ticks 5 --record a.replay");
    for arguments in [
        "run survival --wav old",
        "run survival --record old",
        "replay a.replay --size 64x36 --quality low --gif old",
        "replay a.replay --size 64x36 --quality low --png old",
    ] {
        assert_refused(
            &mut home.command_after("ulimit -f 0", arguments),
            1,
            "cannot write old",
        );
        assert_untouched(&home, &["old"]);
    }
}

#[test]
fn two_outputs_on_one_path_are_refused_by_whatever_names() {
    let home = home_with(&["old"]);
    home.run("run survival --ticks 5 --record a.replay");
    symlink("new", home.path("link")).unwrap();
    symlink(".", home.path("here")).unwrap();
    for arguments in [
        "run survival --record old --wav old",
        "run survival --record new --png ./new",
        "run survival --wav link --png here/new",
        "run survival --record /dev/stdout --json",
        "run survival --record /dev/stdout --wav /dev/fd/1",
        "replay a.replay --gif old --png old",
        "stress --ramp --headless --csv new --chart new",
    ] {
        assert_refused(&mut home.command(arguments), 2, "would both write");
    }
    assert_untouched(&home, &["old"]);
    assert!(!home.path("new").exists());
    home.run("run survival --ticks 5 --record /dev/null --wav /dev/null");

    home.run("skin mine");
    let over_a_sheet = "run survival --skin mine --png mine/boo.png";
    assert_refused(&mut home.command(over_a_sheet), 2, "is an input");
}

#[test]
fn a_file_sent_to_standard_output_has_it_alone() {
    let home = home_with(&[]);
    for flag in ["--record", "--wav"] {
        let to = |path| format!("run survival --seed 1 --ticks 30 {flag} {path}");
        let result = home.run(&to("file"));
        let file = fs::read(home.path("file")).unwrap();
        let piped = home.command(&to("/dev/stdout")).output().unwrap();
        assert!(piped.status.success() && piped.stdout == file, "{flag}");
        assert_eq!(piped.stderr, result.as_bytes());

        let mut redirected = home.command_after("exec >redirected", &to("/dev/stdout"));
        assert!(redirected.stderr(Stdio::null()).status().unwrap().success());
        assert!(fs::read(home.path("redirected")).unwrap() == file, "{flag}");
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_a_link_to_a_new_file_stays_a_link() {
    let home = home_with(&["a.replay", "a.wav"]);
    let modes = [("a.replay", 0o600), ("a.wav", 0o664)];
    for (name, mode) in modes {
        fs::set_permissions(home.path(name), Permissions::from_mode(mode)).unwrap();
    }
    home.run("run survival --ticks 5 --record a.replay --wav a.wav");
    for (name, mode) in modes {
        let file = fs::metadata(home.path(name)).unwrap();
        assert!(
            file.len() > 3 && file.permissions().mode() & 0o777 == mode,
            "{name}"
        );
    }

    let longest_name = "n".repeat(255);
    symlink(&longest_name, home.path("link")).unwrap();
    home.run("run survival --ticks 5 --record link");
    assert!(home.path("link").is_symlink() && home.path(&longest_name).is_file());
}

#[test]
fn a_folder_that_is_a_link_to_nowhere_or_a_file_is_called_that() {
    let home = home_with(&["old"]);
    symlink("drive/boo", home.path("data")).unwrap();
    for arguments in [
        "scores",
        "skin data/",
        "levels maze --save data/maze",
        "run survival --record data/a",
    ] {
        let mut command = home.command(arguments);
        command.env("BOO_HOME", home.path("data"));
        assert_refused(
            &mut command,
            1,
            "data is a link to drive/boo, which is not there",
        );
    }
    assert_refused(
        &mut home.command("skin old"),
        1,
        "old is a file, not a folder",
    );
}
