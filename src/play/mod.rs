//! The one loop that a player, a script, a replay, a bot and the stress test all go through.

mod bot;
mod calendar;
mod clock;
mod effects;
mod game;
pub mod online;
mod recording;
pub mod stress;
#[cfg(test)]
mod tests;

pub use bot::Bot;
pub use calendar::{Date, fresh_seed};
pub use clock::TickClock;
pub use effects::Effects;
pub use game::{Game, Sample};
pub use recording::rescue;
