//! Ten minutes of random keys, clicks, sizes and changes of focus in the real window.
//! `scripts/soak` runs it, with no network, since it may type any server's address.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::Value;

use crate::desktop::Desktop;

const MINUTES: usize = 10;
/// These go on loading each mode for the first time.
const FIRST_MINUTES: usize = 3;
const KEYS: [&str; 16] = [
    "w", "a", "s", "d", "Up", "Down", "Down", "Left", "Right", "space", "space", "x", "e", "f",
    "Return", "Escape",
];
/// From a game or a menu to the menu of modes, more often than not. It goes up from the title's
/// first row, since a suspended game adds one below that.
const TO_MODES: &str = "windowsize WINDOW 1280 720 key Escape Up Up Return Escape Escape Escape Escape \
    sleep 0.3 mousemove --window WINDOW 190 260 sleep 0.1 mousemove --window WINDOW 200 260 sleep 0.1 \
    key Up Up Up Up Up Up Up Up Return";

fn resident_mb(desktop: &Desktop) -> f64 {
    let id = desktop.game.as_ref().unwrap().0.id();
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS"));
    let line = line.unwrap_or_else(|| panic!("it has ended: {}", desktop.text("stderr")));
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1000.0
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A leak adds to most minutes. A driver's pool grows in a few steps, whenever chance first needs them.
fn keeps_growing(minutes: &[f64]) -> bool {
    let rises = minutes[FIRST_MINUTES..].windows(2);
    median(rises.map(|pair| pair[1] / pair[0]).collect()) > 1.02
}

#[test]
#[ignore = "ten minutes: scripts/soak runs it"]
fn random_use_brings_no_panic_no_validation_error_and_no_growth_in_memory() {
    let devices = std::fs::read_to_string("/proc/net/dev").unwrap();
    assert!(
        !devices.contains(" eth") && !devices.contains(" en") && !devices.contains(" wl"),
        "run it under `unshare -rn`"
    );
    let (mut desktop, mut random) = (
        Desktop::new("1280x720"),
        Xoshiro256PlusPlus::seed_from_u64(1),
    );
    // The quality that takes the most memory, so that a visit to the options cannot add any.
    desktop
        .home
        .write("settings.toml", "picture.quality = 'high'\n");
    let mut command = desktop.home.command("");
    // Otherwise glibc keeps large blocks that have been freed, and they count as in use.
    command.env("MALLOC_MMAP_THRESHOLD_", "131072");
    desktop.start_by(command, "0:stay");
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    let (began, mut below, mut memory) = (
        Instant::now(),
        |limit: u32| random.next_u32() % limit,
        Vec::new(),
    );
    // Their menu has two columns.
    let mut ways_to_modes = (0..boo::Game::modes().count())
        .map(|nth| "Down ".repeat(nth / 2) + &"Right ".repeat(nth % 2))
        .cycle();
    while began.elapsed() < Duration::from_mins(MINUTES as u64) {
        let key = KEYS[below(KEYS.len() as u32) as usize];
        desktop.xdotool(&match below(100) {
            0..2 => format!("{TO_MODES} {}Return Return", ways_to_modes.next().unwrap()),
            2..5 => format!("windowsize WINDOW {} {}", 1 + below(1280), 1 + below(720)),
            5..7 => format!("windowfocus {root} sleep 0.1 windowfocus WINDOW"),
            7..15 => format!(
                "mousemove {} {} mousedown 1 mousemove_relative -- -60 9 mouseup 1",
                below(1280),
                below(720)
            ),
            15..50 => format!("keydown {key} sleep 0.{} keyup {key}", below(4)),
            _ => format!("key {key}"),
        });
        memory.push(resident_mb(&desktop));
    }

    let said = desktop.text("stderr");
    assert!(
        !said.contains("panicked") && !said.contains("graphics"),
        "{said}"
    );
    let progress: Value = serde_json::from_str(&desktop.text("progress.json")).unwrap();
    let played = progress["modes"].as_object().unwrap();
    // Survival leaves progress only with a medal.
    for mode in boo::Game::modes().filter(|&mode| mode != "survival") {
        assert!(played.contains_key(mode), "it never played {mode}");
    }
    let minutes: Vec<f64> = memory
        .chunks(memory.len().div_ceil(MINUTES))
        .map(|minute| median(minute.to_vec()))
        .collect();
    println!("{} actions; MB by the minute: {minutes:.0?}", memory.len());
    assert!(!keeps_growing(&minutes));
}

#[test]
fn a_slow_leak_counts_as_growth_and_a_late_first_use_does_not() {
    let by_minute = |mb: fn(usize) -> usize| Vec::from_iter((0..MINUTES).map(|at| mb(at) as f64));
    assert!(keeps_growing(&by_minute(|at| 300 + 8 * at)));
    assert!(!keeps_growing(&by_minute(|at| 300 + 70 * (at / 4))));
}
