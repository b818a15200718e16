// Without this, Windows opens a console beside the game when it is double-clicked.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    boo::run()
}
