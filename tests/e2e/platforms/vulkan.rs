//! Vulkan's validation layers, with their checks of synchronisation, find no fault.

use std::{fs, process::Command};

use super::{VERIFY, assert_verified, given, json_of};
use crate::{
    desktop::{Desktop, eventually},
    home::Home,
};

fn validated(home: &Home, arguments: &str) -> Command {
    let (mut command, layers) = (home.command(arguments), given("BOO_VULKAN_LAYERS"));
    command.env(
        "VK_LAYER_PATH",
        format!("{layers}/share/vulkan/explicit_layer.d"),
    );
    command.env("LD_LIBRARY_PATH", format!("{layers}/lib"));
    command.envs([
        ("WGPU_BACKEND", "vulkan"),
        // Or wgpu would take the layer's messages, and drop some.
        ("WGPU_VALIDATION", "0"),
        ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"),
        ("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true"),
        ("VK_KHRONOS_VALIDATION_REPORT_FLAGS", "error,warn,info"),
        (
            "VK_KHRONOS_VALIDATION_DEBUG_ACTION",
            "VK_DBG_LAYER_ACTION_LOG_MSG",
        ),
        ("VK_KHRONOS_VALIDATION_LOG_FILENAME", "validation.log"),
    ]);
    command
}

fn assert_no_fault(home: &Home) {
    let log = fs::read_to_string(home.path("validation.log")).expect("the layer was not loaded");
    assert!(log.contains("SYNCHRONIZATION_VALIDATION"), "{log}");
    assert!(!log.contains("Validation Error"), "{log}");
    fs::remove_file(home.path("validation.log")).unwrap();
}

#[test]
#[ignore = "scripts/test vulkan"]
fn in_the_checks_and_in_each_mode_at_each_quality() {
    let home = Home::new();
    assert_verified(&json_of(validated(&home, VERIFY)), "vulkan");
    assert_no_fault(&home);
    for mode in boo::Game::modes() {
        for quality in ["low", "medium", "high"] {
            let run =
                format!("run {mode} --bot --ticks 200 --png a.png --quality {quality} --json");
            json_of(validated(&home, &run));
            assert_no_fault(&home);
        }
    }
}

#[test]
#[ignore = "scripts/test vulkan"]
fn in_a_window_that_is_resized() {
    let mut desktop = Desktop::new("640x360");
    desktop
        .home
        .write("settings.toml", "picture.quality = 'high'");
    let command = validated(&desktop.home, "play mansion");
    desktop.start_by(command, "5:outdated,10:timeout,15:timeout");
    for (faults, size) in [(1, "300 200"), (2, "200 340"), (3, "640 360")] {
        eventually("more frames", || {
            (desktop.text("stderr").matches("injected").count() >= faults).then_some(())
        });
        desktop.xdotool(&format!("windowsize --sync WINDOW {size}"));
    }
    desktop.xdotool("key Escape Up Return");
    assert_eq!(desktop.exit_code(), Some(0), "{}", desktop.text("stderr"));
    assert_no_fault(&desktop.home);
}
