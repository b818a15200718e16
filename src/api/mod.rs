//! The public API. Its types are its own, so that the game's can change behind it.

mod game;
mod map;
#[cfg(not(target_arch = "wasm32"))]
mod screen;
mod swarm;

pub use game::{Boo, Command, Game, GameBuilder, Outcome, Player};
pub use map::Map;
#[cfg(not(target_arch = "wasm32"))]
pub use screen::Screen;
pub use swarm::{Swarm, SwarmTick};

/// A sentence that says what is wrong. Its wording may change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// Not a `From`, which would make `anyhow` a part of the API.
    fn of(error: anyhow::Error) -> Self {
        Self(format!("{error:#}"))
    }
}
