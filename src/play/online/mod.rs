//! Playing on a server: a seat in a room, and errands to the leaderboards.

mod errand;
mod forecast;
mod guest;
mod pacing;
mod shared_game;
mod shown_events;
mod slips;

pub use errand::{Errand, score_of};
pub use guest::{Guest, Invitation};
pub use shared_game::SharedGame;
