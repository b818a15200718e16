//! The window or the canvas, and the devices. All that differs between the desktop and the web is
//! in `desktop` and `web`, which give the rest of this module the same few functions.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod faults;
mod frame_limit;
mod gamepad;
mod input;
mod presenter;
mod recovery;
mod runner;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
use desktop as host;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Terminal, interrupt, run_in_window};
#[cfg(target_arch = "wasm32")]
use web as host;
#[cfg(target_arch = "wasm32")]
pub use web::run;

pub use crate::render::GraphicsChoice;
