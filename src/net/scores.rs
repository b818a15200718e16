//! The messages to the leaderboards and from them.

use serde::{Deserialize, Serialize};

pub const MOST_REPLAY_BYTES: usize = 1 << 20;

/// A connection to the leaderboards carries one of these, and its answer.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum ToScores {
    /// `rules` is a preset, or `daily` for today's challenge.
    Top {
        mode: String,
        rules: String,
    },
    Submit {
        name: String,
        replay: Vec<u8>,
    },
    /// Of the entry with this id.
    Replay(i64),
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum FromScores {
    Top(Vec<Entry>),
    Accepted(Placing),
    Replay(Vec<u8>),
}

/// Its fields are also those of `/scores.json`, and so a promise.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub id: i64,
    pub name: String,
    pub score: u64,
    pub ticks: u32,
    /// The day on which it was sent, in UTC.
    pub date: String,
    /// The replay says that a bot played.
    pub bot: bool,
}

/// Its fields are also those of `boo submit --json`.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Placing {
    pub mode: String,
    pub rules: String,
    /// Whoever sent the replay first.
    pub name: String,
    pub score: u64,
    /// From 1.
    pub place: u64,
}
