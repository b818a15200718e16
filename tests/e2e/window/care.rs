//! What people do to a window, which must not cost them their game.

use serde_json::Value;

use super::{has_hud, has_panel};
use crate::desktop::{Desktop, eventually};

/// The ticks of the latest suspended game of a mode, by its replay.
fn suspended_ticks(desktop: &Desktop, mode: &str) -> Option<u64> {
    let text = std::fs::read_to_string(desktop.home.path("progress.json")).ok()?;
    let progress: Value = serde_json::from_str(&text).unwrap();
    let replay = progress["modes"][mode]["suspended"]["replay"].as_str()?;
    desktop.home.json(&format!("replay suspended/{replay}"))["ticks"].as_u64()
}

#[test]
fn a_game_outlives_its_x_server() {
    let mut desktop = Desktop::new("640x360");
    desktop.start("play putt", "");
    let ticks = eventually("a save during play", || suspended_ticks(&desktop, "putt"));
    desktop.server.0.kill().unwrap();
    desktop.exit_code();
    assert!(ticks >= 300 && suspended_ticks(&desktop, "putt") >= Some(ticks));
}

#[test]
fn after_another_window_a_pointer_at_rest_leaves_enter_to_resume() {
    let mut desktop = Desktop::new("1280x720");
    desktop.start("play --rules empty.toml --record run.replay", "");
    desktop.see("the game", has_hud);
    // Where the pause menu will have its way to the title.
    desktop.xdotool("mousemove 640 420");
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("windowfocus {root}"));
    desktop.see("the pause menu", has_panel);
    desktop.xdotool("windowfocus --sync WINDOW key Return");
    let picture = desktop.see("the menu gone", |picture| !has_panel(picture));
    assert!(!super::is_title(&picture) && !desktop.home.path("run.replay").exists());
}
