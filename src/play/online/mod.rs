//! Playing on a server: a seat in a room, and requests to the leaderboards.

mod online_game;
mod pacing;
mod prediction;
mod room_client;
mod scores_request;
mod shown_events;
mod smoothing;

pub use online_game::OnlineGame;
pub use room_client::{Invitation, RoomClient};
pub use scores_request::{ScoresRequest, score_of};
