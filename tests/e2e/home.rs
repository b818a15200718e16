//! Running the real binary, in a home of its own.

use std::{
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;

pub struct Home(tempfile::TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("boo é ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn picture(&self, name: &str) -> image::RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    /// With no display.
    pub fn command(&self, arguments: &str) -> Command {
        self.prepare(Command::new(env!("CARGO_BIN_EXE_boo")), arguments)
    }

    /// Started by a shell that has first run `setup`, such as a `ulimit`.
    #[cfg(target_os = "linux")]
    pub fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        let script = format!(r#"{setup} && exec "$0" "$@""#);
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_boo")]);
        self.prepare(shell, arguments)
    }

    /// Any program, to be run in this home.
    pub fn prepare(&self, mut command: Command, arguments: &str) -> Command {
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path());
        command
            .env("BOO_HOME", self.0.path())
            .env("XDG_RUNTIME_DIR", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env_remove("RUST_LOG");
        command
    }

    /// Its standard output, after a success.
    pub fn run(&self, arguments: &str) -> String {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(arguments).output().unwrap();
        assert!(
            status.success(),
            "boo {arguments}: {}",
            String::from_utf8_lossy(&stderr)
        );
        String::from_utf8(stdout).unwrap()
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }
}

/// Asserts that the command ends with `code`, prints no result, and says `words`.
pub fn assert_refused(command: &mut Command, code: i32, words: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{command:?}: {said}");
    assert!(
        said.contains(words) && !said.contains("panicked") && output.stdout.is_empty(),
        "{command:?}: {said}"
    );
}
