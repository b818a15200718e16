//! Boo: one flashlight against an endless swarm of ghosts.
//!
//! The crate is mainly a game, played with the `boo` command. Programs can use two parts of it:
//!
//! - [`Game`] plays any mode with no window, for writing a bot. See `examples/bot.rs`, and
//!   `examples/look_ahead.rs` for one that searches and saves a picture.
//! - [`Swarm`] is the swarm alone, for embedding. See `examples/swarm.rs`.
//!
//! ```
//! let mut game = boo::Game::builder("survival").seed(7).start()?;
//! let mut command = boo::Command::default();
//! command.light = true;
//! while game.outcome() == boo::Outcome::Playing {
//!     game.step(&[command])?;
//! }
//! assert_eq!(game.score(), u64::from(game.ticks()));
//! # Ok::<(), boo::Error>(())
//! ```
//!
//! To read the code, start with `docs/architecture.md`.
#![warn(missing_docs)]
// A page has no command line and no server, so it leaves unused what only those call. The full
// build, which has every caller, is the judge of dead code.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

mod api;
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
#[cfg(test)]
mod tests;
mod ui;
mod words;

pub use api::{Boo, Command, Error, Game, GameBuilder, Map, Outcome, Player, Swarm, SwarmTick};
#[cfg(target_arch = "wasm32")]
pub use platform::run;
#[cfg(not(target_arch = "wasm32"))]
pub use {api::Screen, cli::run};
