//! When memory runs out, a command says so. It neither aborts nor plays a different game.

use std::process::Command;

use crate::home::{Home, assert_refused};

const ENDLESS_SURGES: &str = "boos.speed_px_per_s = 0\nsurges.first_at_s = 0\nsurges.every_s = 2\n\
                              surges.boos = 100000\nsurges.growth_each_time = 1\n";

/// Threads take address space too, so their number must not depend on the machine.
fn within(megabytes: u32, home: &Home, arguments: &str) -> Command {
    let mut command = home.command_after(&format!("ulimit -v {}", megabytes << 10), arguments);
    command
        .env("RAYON_NUM_THREADS", "1")
        .env("MALLOC_ARENA_MAX", "1");
    command
}

#[test]
fn a_swarm_that_outgrows_the_memory_stops_its_game_and_its_replay() {
    let home = Home::new();
    home.write("endless.toml", ENDLESS_SURGES);
    home.write("old.wav", "old");
    let endless = "run survival --seed 1 --rules endless.toml";
    let mut run = within(128, &home, &format!("{endless} --wav old.wav"));
    assert_refused(&mut run, 1, "ticks: there is not enough memory for");
    assert_eq!(std::fs::read(home.path("old.wav")).unwrap(), b"old");

    let played = home.run(&format!("{endless} --ticks 610 --record a.replay"));
    let replay = |megabytes| within(megabytes, &home, "replay a.replay --headless");
    assert_refused(&mut replay(128), 1, "ticks: there is not enough memory for");
    assert_eq!(replay(1024).output().unwrap().stdout, played.as_bytes());
}

#[test]
fn a_start_or_a_report_that_does_not_fit_is_refused() {
    let home = Home::new();
    home.write("old.wav", "old");
    let run = |options| within(300, &home, &format!("run survival --ticks 1 {options}"));
    assert_refused(&mut run("--boos 20M --wav old.wav"), 1, "memory for");
    assert_eq!(std::fs::read(home.path("old.wav")).unwrap(), b"old");
    assert_refused(
        &mut run("--boos 10M --json"),
        1,
        "not enough memory for the JSON",
    );
}

#[test]
fn a_script_that_does_not_fit_is_refused() {
    let home = Home::new();
    home.write("moves.txt", "1 up\n1 idle\n".repeat(2_500_000));
    let mut run = within(160, &home, "run survival --script moves.txt");
    assert_refused(&mut run, 1, "moves.txt: there is not enough memory");
}
