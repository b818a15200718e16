//! Games being played. A [`Game`] is stepped by whoever has it, and a [`Session`] plays one in
//! real time.

mod bot;
mod calendar;
mod challenge;
mod clip;
mod clock;
mod coach;
mod effects;
mod game;
#[cfg(not(target_arch = "wasm32"))]
mod headless;
mod launch;
mod marks;
mod medals;
pub mod online;
mod recording;
mod session;
mod streak;
pub mod stress;
#[cfg(test)]
mod tests;
pub mod verify;

pub use bot::Bot;
pub use calendar::{Date, fresh_seed};
pub use challenge::Challenge;
pub use clip::{CLIP_SECONDS, Clip, ClipStyle};
pub use clock::TickClock;
pub use coach::Lesson;
pub use effects::Effects;
pub use game::{Game, Sample};
#[cfg(not(target_arch = "wasm32"))]
pub use headless::{Headless, LARGEST_SIDE_PX};
pub use launch::{Launch, Ranking, board, board_on, is_current};
pub use medals::{MedalHunt, medals_in_all, medals_on};
pub use recording::rescue;
pub use session::{Nobody, Playback, Players, Room, Run, Session};
pub use streak::Streak;
