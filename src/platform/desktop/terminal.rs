//! Where errors go on Linux and macOS: a program there always has its standard error.

use std::io::Write;

pub struct Terminal;

impl Terminal {
    pub fn attach() -> Self {
        Self
    }

    pub fn is_read(&self) -> bool {
        true
    }

    pub fn show_error(&self, message: &str) {
        let _ = writeln!(std::io::stderr(), "boo: {message}");
    }
}
