//! The window in sway, which is itself a window under Xvfb, where keys are pressed.

use std::{
    fs,
    os::unix::fs::{MetadataExt, chown},
    process::{Command, Stdio},
};

use serde_json::Value;

use super::{VERIFY, assert_verified, json_of, play_for_a_score};
use crate::{
    desktop::{Desktop, Killed, eventually},
    home::assert_refused,
    window::is_title,
};

const NOBODY: u32 = 65534;

struct Sway {
    _process: Killed,
    desktop: Desktop,
    folder: tempfile::TempDir,
    /// What it gives to the programs that it starts.
    variables: String,
}

impl Sway {
    fn new(size: &str, more_config: &str) -> Self {
        let (desktop, folder) = (Desktop::new(size), tempfile::tempdir().unwrap());
        let config = format!(
            "output * resolution {size}\ndefault_border none\nswaybg_command -\n{more_config}\n\
             exec env > variables.part && mv variables.part variables\n"
        );
        fs::write(folder.path().join("config"), config).unwrap();
        let mut sway = Command::new("setpriv");
        // sway does not run as root.
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
            sway.args([format!("--reuid={NOBODY}"), format!("--regid={NOBODY}")]);
            sway.arg("--clear-groups");
        }
        sway.args(["sway", "--config", "config"])
            .current_dir(&folder);
        sway.envs([("HOME", folder.path()), ("XDG_RUNTIME_DIR", folder.path())]);
        sway.envs([("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman")]);
        sway.env("DISPLAY", &desktop.display).stderr(Stdio::null());
        let process = Killed(sway.spawn().unwrap());
        let variables = eventually("sway, which scripts/test installs", || {
            fs::read_to_string(folder.path().join("variables")).ok()
        });
        Self {
            _process: process,
            desktop,
            folder,
            variables,
        }
    }

    fn variable(&self, name: &str) -> &str {
        let mut pairs = self
            .variables
            .lines()
            .filter_map(|line| line.split_once('='));
        pairs.find(|(key, _)| *key == name).unwrap().1
    }

    /// With no way to X11.
    fn boo(&self, arguments: &str) -> Command {
        let mut command = self.desktop.home.command(arguments);
        let socket = self.folder.path().join(self.variable("WAYLAND_DISPLAY"));
        // With no bus there is no portal, and so the file picker is zenity.
        command
            .env("WAYLAND_DISPLAY", socket)
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    /// Waits for the window with this title or of this program, and gives what sway knows of it.
    fn window(&self, title: &str) -> Value {
        fn find(node: &Value, title: &str) -> Option<Value> {
            let lists = ["nodes", "floating_nodes"].map(|list| node[list].as_array());
            let mut children = lists.into_iter().flatten().flatten();
            let itself = (node["name"] == title || node["app_id"] == title).then(|| node.clone());
            itself.or_else(|| children.find_map(|child| find(child, title)))
        }
        eventually(title, || {
            let mut ask = Command::new("swaymsg");
            ask.args(["--socket", self.variable("SWAYSOCK"), "--type", "get_tree"]);
            find(&json_of(ask), title)
        })
    }
}

#[test]
#[ignore = "scripts/test wayland"]
fn the_window_takes_keys_and_saves_a_score() {
    let mut sway = Sway::new("1280x720", "");
    let mut command = sway.boo("");
    command.env("DISPLAY", sway.variable("DISPLAY"));
    sway.desktop.spawn(command, "");
    assert_eq!(sway.window("Boo")["shell"], "xdg_shell");
    play_for_a_score(&sway.desktop);
}

#[test]
#[ignore = "scripts/test wayland"]
fn it_draws_correctly_in_fullscreen() {
    let sway = Sway::new("640x360", "");
    let report = json_of(sway.boo(&format!("{VERIFY} --fullscreen")));
    assert_verified(&report, "vulkan");
}

#[test]
#[ignore = "scripts/test wayland"]
fn frames_go_on_after_a_device_is_lost_with_a_frame_unshown() {
    let mut sway = Sway::new("640x360", "");
    sway.desktop.spawn(sway.boo("play"), "5:present,20:crash");
    assert_eq!(sway.desktop.exit_code(), Some(101));
    assert!(
        sway.desktop
            .text("stderr")
            .contains("starting the graphics again")
    );
}

#[test]
#[ignore = "scripts/test wayland"]
fn without_vulkan_it_goes_through_xwayland_or_says_that_it_needs_to() {
    // sway may be another user than the game.
    let mut sway = Sway::new("1280x720", "exec xhost +si:localuser:root && touch allowed");
    eventually("XWayland", || {
        sway.folder.path().join("allowed").metadata().ok()
    });
    let mut command = sway.boo("");
    command.env("VK_ICD_FILENAMES", "none.json");
    assert_refused(&mut command, 1, "XWayland");
    command.env("DISPLAY", sway.variable("DISPLAY"));
    sway.desktop.spawn(command, "");
    assert_eq!(sway.window("Boo")["shell"], "xwayland");
    sway.desktop.see("the title", is_title);
}

#[test]
#[ignore = "scripts/test wayland"]
fn the_window_fits_a_small_screen() {
    let mut sway = Sway::new("933x600", "for_window [app_id=boo] floating enable");
    sway.desktop.spawn(sway.boo(""), "");
    let asked = &sway.window("Boo")["geometry"];
    assert!(
        (800..933).contains(&asked["width"].as_u64().unwrap()),
        "{asked}"
    );
}

#[test]
#[ignore = "scripts/test wayland"]
fn the_options_open_a_file_by_the_systems_picker() {
    let mut sway = Sway::new("1280x720", "");
    let sheet = sway.folder.path().join("boo.png");
    let green = image::RgbaImage::from_fn(224, 288, |x, _| image::Rgba([0, 255, 0, x as u8]));
    green.save(&sheet).unwrap();
    sway.desktop.spawn(sway.boo(""), "");
    sway.desktop.see("the title", is_title);
    sway.desktop.open_options();
    sway.desktop.xdotool("key Up Up Return");
    sway.window("zenity");
    // The dialog drops keys for a while after it shows, and again while it completes a name.
    eventually("the skin among the player's files", || {
        let keys = "key --delay 100 ctrl+l ctrl+a type --delay 30";
        sway.desktop.xdotool(&format!("{keys} {}", sheet.display()));
        sway.desktop.xdotool("sleep 1 key Return sleep 3");
        sway.desktop
            .home
            .path("skin/boo.png")
            .exists()
            .then_some(())
    });
}
