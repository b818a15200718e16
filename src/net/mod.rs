//! What the game and `boo serve` say to each other, and the game's end of the wire.
//! `docs/architecture.md` explains how a room keeps its players in step.

mod address;
mod protocol;
mod rooms;
mod scores;
#[cfg(not(target_arch = "wasm32"))]
mod socket;
#[cfg(target_arch = "wasm32")]
#[path = "web_socket.rs"]
mod socket;
#[cfg(test)]
mod tests;

pub use address::{Address, RoomCode};
pub use protocol::*;
pub use rooms::*;
pub use scores::*;
pub use socket::Socket;

/// Why a [`Socket`] has ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disconnect {
    /// The server has said why, and would say the same again.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Lost(String),
}

impl From<anyhow::Error> for Disconnect {
    fn from(error: anyhow::Error) -> Self {
        Self::Refused(format!("{error:#}"))
    }
}

impl Disconnect {
    /// A refusal is a text frame, so that every version of the game can read it.
    fn refused(words: &str) -> Self {
        let printable = words.chars().filter(|letter| !letter.is_control());
        Self::Refused(printable.take(300).collect())
    }
}
