//! Choosing an adapter, doing without one that fails, and the limit on frames.

use serde_json::Value;

use super::is_title;
use crate::{
    desktop::{Desktop, eventually},
    home::{Home, assert_refused},
};

const ONE_FRAME: &str = "stress --headless --boos 10 --frames 1 --size 160x90 --json";

#[test]
fn an_adapter_that_will_not_start_gives_way_unless_it_was_asked_for() {
    let home = Home::new();
    let mut command = home.command(ONE_FRAME);
    let output = command.env("BOO_SPOIL_ADAPTER", "vulkan").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        said.contains("vulkan would not start") && said.contains("gl instead"),
        "{said}"
    );
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["backend"], "gl");
    assert_refused(command.args(["--backend", "vulkan"]), 1, "would not start");
}

#[test]
fn a_driver_without_wgpus_own_shaders_will_do() {
    let home = Home::new();
    let mut command = home.command("info");
    command.env("WGPU_BACKEND", "gl");
    let output = command.env("GALLIUM_DRIVER", "softpipe").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("softpipe"));
}

#[test]
fn an_adapter_that_keeps_failing_gives_way_and_frames_keep_to_their_limit() {
    let mut desktop = Desktop::new("320x180");
    let settings = desktop.text("settings.toml") + "picture.frame_limit = 30\n";
    desktop.home.write("settings.toml", settings);
    desktop.start(
        "play --rules empty.toml",
        "2:device,4:present,6:device,40:crash",
    );
    assert_eq!(desktop.exit_code(), Some(101));
    let said = desktop.text("stderr");
    assert!(
        said.contains("vulkan has stopped working") && said.contains("gl instead"),
        "{said}"
    );
    let (_, path) = said.trim_end().rsplit_once("so far is ").expect(&said);
    std::fs::copy(path, desktop.home.path("run.replay")).unwrap();
    // Two ticks to a frame, or more on a slow machine.
    assert!(desktop.home.json("replay run.replay")["ticks"].as_u64() > Some(60));
}

#[test]
fn the_options_and_the_command_line_choose_an_adapter() {
    let mut desktop = Desktop::new("1280x720");
    let mut command = desktop.home.command("play --backend gl --adapter vulkan");
    assert_refused(
        command.env("DISPLAY", &desktop.display),
        1,
        "no adapter is named",
    );

    // The last adapter is OpenGL's, whose refusal shows that it was tried.
    let mut command = desktop.home.command("");
    command.env("BOO_SPOIL_ADAPTER", ", gl");
    desktop.start_by(command, "");
    desktop.see("the title", is_title);
    desktop.open_options();
    desktop.xdotool("key Down Return Up Up Left");
    eventually("the other adapter", || {
        desktop
            .text("stderr")
            .contains("gl would not start")
            .then_some(())
    });
    assert!(desktop.text("settings.toml").contains(", gl\""));
}
