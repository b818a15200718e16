//! The messages to the leaderboards and from them. A variant travels as its place in the list, so
//! new ones go last. Those marked `V1` are the first release's, which knows no later answer.

use serde::{Deserialize, Serialize};

/// Those whose questions a server can answer. A replay plays alike in all, which a room's snapshot does not.
pub const SCORES_RELEASES: &[&str] = &["0.1.0", super::RELEASE];
pub const MOST_REPLAY_BYTES: usize = 1 << 20;

/// A connection to the leaderboards carries one of these, and its answer.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum ToScores {
    TopV1 {
        mode: String,
        rules: String,
    },
    SubmitV1 {
        name: String,
        replay: Vec<u8>,
    },
    /// Of the entry with this id.
    Replay(i64),
    /// As `Listing`, from a release before any retuning.
    Top {
        mode: String,
        rules: String,
        date: Option<String>,
        name: Option<String>,
    },
    Submit {
        name: String,
        replay: Vec<u8>,
    },
    /// The best of a board, and then the best under `name` if that is not among them.
    Listing {
        mode: String,
        /// A preset, or `daily`.
        rules: String,
        /// Of a daily challenge. `None` is today.
        date: Option<String>,
        name: Option<String>,
    },
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum FromScores {
    TopV1(Vec<Entry>),
    AcceptedV1 {
        mode: String,
        rules: String,
        name: String,
        score: u64,
        place: u64,
    },
    Replay(Vec<u8>),
    Top(Vec<Standing>),
    /// The replay has arrived, and is waiting its turn or being played. Repeated until the verdict.
    Checking,
    Accepted(Placing),
    Listing {
        standings: Vec<Standing>,
        /// If not, today's tuning has no entries yet, and these are an earlier one's.
        is_current: bool,
    },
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

/// An entry as it stands on its board today.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Standing {
    /// From 1.
    pub place: u64,
    pub has_replay: bool,
    pub entry: Entry,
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
    /// The day whose challenge it is, on a daily board.
    pub date: Option<String>,
}

/// A daily board's date, in the one spelling that boards go by.
#[cfg(not(target_arch = "wasm32"))]
pub fn parse_date(typed: &str) -> anyhow::Result<String> {
    match typed.trim().parse::<jiff::civil::Date>() {
        Ok(date) => Ok(date.to_string()),
        Err(_) => anyhow::bail!("a date is a day of the calendar, written as YYYY-MM-DD"),
    }
}
