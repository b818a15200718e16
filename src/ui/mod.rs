//! Screens and menus. An [`App`] takes input and time and gives back scenes, and knows nothing
//! of the window or page that it runs in.
//!
//! The game's is the [`Shell`], which keeps a stack of screens. Start reading at `screen.rs`.

mod app;
mod auto_culling;
mod auto_quality;
mod benchmark;
mod charts;
mod context;
mod controls;
mod graphics;
mod input;
mod kept;
mod legend;
mod menu;
mod menu_screen;
mod notices;
mod profile;
mod prompt;
mod records;
mod rooms;
mod screen;
mod screens;
mod shell;
mod stress;
mod submissions;
mod suspension;
#[cfg(test)]
mod tests;
mod tuner;
mod wardrobe;

pub use app::{App, RedrawMode, Request, WindowState};
pub use benchmark::ShellAndBenchmark;
pub use input::{Device, Input, PadEvent, Phase, Pointer};
pub use rooms::RoomRequest;
pub use shell::{Host, Opening, Shell};
pub use stress::{Listener, StressApp};

pub use crate::play::Launch;
