//! A build for 64-bit ARM, with NEON, in qemu.

use std::process::Command;

use super::{assert_same_hashes, given};
use crate::home::Home;

#[test]
#[ignore = "scripts/test arm"]
fn replays_end_on_the_same_hashes() {
    let home = Home::new();
    let libraries = format!("LD_LIBRARY_PATH={}", given("BOO_ARM_LIBRARIES"));
    assert_same_hashes(&home, |arguments| {
        let mut qemu = Command::new("qemu-aarch64");
        qemu.args(["-L", "/usr/aarch64-linux-gnu", "-E", &libraries]);
        qemu.arg(given("BOO_ARM"));
        home.prepare(qemu, arguments)
    });
}
