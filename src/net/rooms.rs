//! The messages to a room and from it.

use serde::{Deserialize, Serialize};

use super::RoomCode;
use crate::sim::Command;

pub const SEATS: usize = 4;
/// A dropped player's seat is kept for this long.
pub const REJOIN_SECONDS: u64 = 30;
pub const MOST_BYTES_TO_ROOM: usize = 1 << 10;

/// One tick's commands.
pub type Row = [Command; SEATS];

/// Nothing here names a seat, a position or a hit: a client has only its own commands to give.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum ToRoom {
    /// The first message, and only the first.
    Join(Join),
    Ready(bool),
    Rename(String),
    AddBot,
    RemoveBot,
    /// The name of a preset.
    Rules(String),
    Start,
    Input {
        /// On the client's clock, in ticks. It comes back in an [`Echo`].
        sent_at: u32,
        /// Each command, with the tick from which it is held.
        changes: Vec<(u32, Command)>,
    },
    /// The hashes differ, so a snapshot is wanted.
    Resync,
    Leave,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Join {
    pub name: String,
    /// For the room, if it is new.
    pub mode: String,
    /// Any public room of the mode will do. The code in the URL is for a new one, or else that of
    /// the token's room.
    pub is_public: bool,
    /// From the last [`Roster`]. Nothing else gives a seat back.
    pub token: Option<u64>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum FromRoom {
    Roster(Roster),
    /// A replay with no ticks in it, which holds the rules and the level.
    Begin(Vec<u8>),
    Snapshot {
        state: Vec<u8>,
        held: Row,
    },
    Ticks(Ticks),
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Roster {
    pub code: RoomCode,
    pub mode: String,
    pub rules: String,
    pub is_public: bool,
    pub is_playing: bool,
    /// Each name, by seat.
    pub names: Vec<String>,
    pub presences: Vec<Presence>,
    pub own_seat: usize,
    pub token: u64,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub enum Presence {
    Waiting,
    Ready,
    Bot,
    /// A bot stands in.
    Away,
}

/// The next few ticks, as the server has played them.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Ticks {
    /// For each tick, the commands that differ from those of the tick before.
    pub changes: Vec<[Option<Command>; SEATS]>,
    /// Of the state after them, now and then.
    pub hash: Option<String>,
    pub echo: Option<Echo>,
}

/// Tells a client how far ahead it must run for its commands to arrive in time.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Echo {
    pub sent_at: u32,
    /// The game's tick.
    pub arrived_at: u32,
}
