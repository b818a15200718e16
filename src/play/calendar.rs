//! What the game takes from the wall clock: the date, and seeds.

use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use jiff::{SignedDuration, Timestamp, civil, tz::Offset};

use crate::{
    files::rules,
    modes::{ModeInfo, Setup},
    sim::scramble,
};

/// A new seed each time, short enough to type.
pub fn fresh_seed() -> u64 {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let now = Timestamp::now();
    let salt = scramble(now.as_second() as u32).wrapping_add(CALLS.fetch_add(1, Ordering::Relaxed));
    scramble(salt ^ now.subsec_nanosecond() as u32).into()
}

/// A day in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date(civil::Date);

impl Date {
    fn at(time: Timestamp) -> Self {
        Self(Offset::UTC.to_datetime(time).date())
    }

    pub fn today() -> Self {
        Self::at(Timestamp::now())
    }

    pub fn days_ago(days: u8) -> Self {
        Self::at(Timestamp::now() - SignedDuration::from_hours(24) * days.into())
    }

    #[cfg(test)]
    pub fn after_1970(days: i32) -> Self {
        Self::at(Timestamp::UNIX_EPOCH + SignedDuration::from_hours(24) * days)
    }

    /// The day's challenge, for one player.
    pub fn challenge(self, mode: &'static ModeInfo) -> Result<Setup> {
        rules::preset_by_seed(mode, mode.default_preset, self.seed())
    }

    /// The daily challenge's seed: the date's digits, as in 20261225.
    pub fn seed(self) -> u64 {
        self.0.year() as u64 * 10_000 + self.0.month() as u64 * 100 + self.0.day() as u64
    }
}

impl std::fmt::Display for Date {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(out)
    }
}
