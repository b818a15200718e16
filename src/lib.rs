//! Boo: one flashlight against an endless swarm of ghosts.
//!
//! The crate is a game, and its supported interface is the `boo` command. To read the code,
//! start with `docs/architecture.md`.

// A page has no command line and no server, so it leaves unused what only those call. The full
// build, which has every caller, is the judge of dead code.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

mod assets;
mod audio;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod bench;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod files;
mod modes;
mod net;
mod platform;
mod play;
mod render;
mod scene;
#[cfg(feature = "server")]
mod server;
mod sim;
mod ui;
mod words;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;
#[cfg(target_arch = "wasm32")]
pub use platform::run;
