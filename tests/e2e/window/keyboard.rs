//! Keys as systems and layouts really send them.

use std::process::Command;

use super::{has_hud, has_panel, is_title};
use crate::desktop::{Desktop, Killed, eventually};

#[test]
fn alt_enter_is_fullscreen_and_caps_lock_remapped_to_esc_pauses() {
    let mut desktop = Desktop::new("1280x720");
    desktop.tool("setxkbmap -option caps:escape");
    desktop.start("", "");
    desktop.see("the title", is_title);
    desktop.xdotool("key alt+Return");
    eventually("fullscreen", || {
        desktop
            .text("settings.toml")
            .contains("fullscreen = true")
            .then_some(())
    });
    desktop.see("the title still", is_title);
    desktop.game = None;

    desktop.start("play --rules empty.toml", "");
    desktop.see("the game", has_hud);
    // The key code of Caps Lock.
    desktop.xdotool("key 66");
    desktop.see("the pause menu", has_panel);
}

#[test]
fn a_text_field_takes_a_paste_and_a_dead_key() {
    let mut desktop = Desktop::new("1280x720");
    desktop.tool("setxkbmap de");
    desktop.home.write("clip", "Łódź\n");
    let mut xclip = Command::new("xclip");
    xclip
        .args(["-quiet", "-selection", "clipboard"])
        .arg(desktop.home.path("clip"));
    let _clipboard = Killed(
        xclip
            .env("DISPLAY", &desktop.display)
            .stderr(std::process::Stdio::null())
            .spawn()
            .expect("xclip is missing; scripts/test installs it"),
    );
    desktop.start("play --rules hard", "");
    desktop.see("the game", has_hud);
    desktop.see("the game-over screen", |picture| {
        has_panel(picture) && !has_hud(picture)
    });
    desktop.xdotool("key --delay 200 Down Return ctrl+v dead_acute e Return");
    let name = eventually("a new name", || {
        let name = desktop.home.json("scores survival")["scores"][0]["name"].take();
        (name != "Watchman").then_some(name)
    });
    assert_eq!(name, "Łódźé");
}
