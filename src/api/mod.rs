//! The public API. Its types are its own, so that the game's can change behind it.

mod game;
mod swarm;

use std::fmt;

pub use game::{Boo, Command, Game, GameBuilder, Outcome, Player};
pub use swarm::{Swarm, SwarmTick};

/// A sentence that says what is wrong. Its wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
