//! Playing on a server: a seat in a room, and requests to the leaderboards.

mod invitation;
#[cfg(not(target_arch = "wasm32"))]
mod keeper;
#[cfg(target_arch = "wasm32")]
#[path = "web_keeper.rs"]
mod keeper;
mod online_game;
mod pacing;
mod prediction;
mod room_client;
mod scores_request;
mod shown_events;
mod smoothing;
mod ticket;

pub use invitation::{Invitation, Wanted};
pub use online_game::OnlineGame;
pub use room_client::RoomClient;
pub use scores_request::{ScoresRequest, score_of};
