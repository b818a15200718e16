//! `boo.exe`, under Wine.

use std::{fs, process::Command};

use super::{VERIFY, assert_same_hashes, assert_verified, given, json_of, play_for_a_score};
use crate::desktop::{Desktop, eventually};

struct Wine(Desktop);

impl Wine {
    fn new() -> Self {
        // Its services belong to one display, so none may be left from before.
        stop_services();
        let desktop = Desktop::new("1280x720");
        // They would hold the first command's output open if it were the one to start them.
        for (program, argument) in [("wineserver", "--persistent"), ("wine", "hostname")] {
            let mut command = Command::new(program);
            let status = command
                .arg(argument)
                .env("DISPLAY", &desktop.display)
                .status();
            assert!(status.unwrap().success());
        }
        Self(desktop)
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut wine = Command::new("wine");
        wine.arg(program);
        let mut wine = self.0.home.prepare(wine, arguments);
        wine.env("DISPLAY", &self.0.display)
            .env("LC_ALL", "C.UTF-8");
        wine
    }

    fn boo(&self, arguments: &str) -> Command {
        self.command(&given("BOO_EXE"), arguments)
    }
}

/// Those of the tests' own prefix, and no others.
fn stop_services() {
    for action in ["--kill", "--wait"] {
        let mut server = Command::new("wineserver");
        let _ = server
            .arg(action)
            .env("WINEPREFIX", given("WINEPREFIX"))
            .status();
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        stop_services();
    }
}

#[test]
#[ignore = "scripts/test windows"]
fn replays_end_on_the_same_hashes() {
    let wine = Wine::new();
    assert_same_hashes(&wine.0.home, |arguments| wine.boo(arguments));
}

#[test]
#[ignore = "scripts/test windows"]
fn vulkan_and_opengl_draw_correctly() {
    let wine = Wine::new();
    for backend in ["vulkan", "gl"] {
        let report = json_of(wine.boo(&format!("{VERIFY} --backend {backend}")));
        assert_verified(&report, backend);
    }
}

#[test]
#[ignore = "scripts/test windows"]
fn the_window_takes_keys_and_saves_a_score() {
    let mut wine = Wine::new();
    let mut command = wine.boo("");
    command.env("WGPU_BACKEND", "vulkan");
    wine.0.start_by(command, "");
    play_for_a_score(&wine.0);
}

#[test]
#[ignore = "scripts/test windows"]
fn new_settings_leave_shift_to_sticky_keys() {
    let mut wine = Wine::new();
    fs::remove_file(wine.0.home.path("settings.toml")).unwrap();
    let mut command = wine.boo("");
    command.env("WGPU_BACKEND", "vulkan");
    wine.0.start_by(command, "");
    wine.0.xdotool("key F11");
    let settings = eventually("the settings", || {
        fs::read_to_string(wine.0.home.path("settings.toml")).ok()
    });
    assert!(settings.contains(r#"lock = ["KeyQ""#) && !settings.contains("Shift"));
}

#[test]
#[ignore = "scripts/test windows"]
fn a_crash_on_the_title_after_a_double_click_is_shown_in_a_box() {
    let wine = Wine::new();
    let mut start = wine.command("start", "/unix");
    start.arg(given("BOO_EXE")).env("BOO_FAULTS", "1:crash");
    assert!(
        start
            .env("WGPU_BACKEND", "vulkan")
            .status()
            .unwrap()
            .success()
    );
    eventually("a box beside the game's window", || {
        let windows = wine.0.xdotool("search --onlyvisible --name ^Boo$");
        (windows.lines().count() == 2).then_some(())
    });
}

#[test]
#[ignore = "scripts/test windows"]
#[cfg(all(feature = "server", feature = "tls"))]
fn a_score_reaches_a_server() {
    let wine = Wine::new();
    let server = crate::server::Server::start(&wine.0.home, "");
    let run = wine.0.home.json("run survival --record a.replay");
    json_of(wine.boo(&format!("submit {} a.replay --json", server.url)));
    let listed = json_of(wine.boo(&format!("scores --server {} --json", server.url)));
    assert_eq!(listed["scores"][0]["score"], run["score"]);
}

#[test]
#[ignore = "scripts/test windows"]
fn the_program_has_its_icon_and_version() {
    let program = fs::read(given("BOO_EXE")).unwrap();
    let has = |part: &[u8]| program.windows(part.len()).any(|bytes| bytes == part);
    let version = format!("ProductVersion\0{}", env!("CARGO_PKG_VERSION"));
    let wide: Vec<u8> = version.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let icon = include_bytes!("../../../packaging/icons/boo.ico");
    assert!(has(&wide) && has(&icon[icon.len() - 200..]));
}

mod dx12 {
    use super::*;

    #[test]
    #[ignore = "scripts/test windows, with BOO_FXC"]
    fn draws_correctly() {
        let wine = Wine::new();
        // Wine's own compiler cannot read wgpu's shaders.
        fs::copy(given("BOO_EXE"), wine.0.home.path("boo.exe")).unwrap();
        fs::copy(given("BOO_FXC"), wine.0.home.path("d3dcompiler_47.dll")).unwrap();
        let mut command = wine.command("boo.exe", &format!("{VERIFY} --backend dx12"));
        let overrides = given("WINEDLLOVERRIDES") + ";d3dcompiler_47=n";
        command.env("WINEDLLOVERRIDES", overrides);
        assert_verified(&json_of(command), "dx12");
    }
}
