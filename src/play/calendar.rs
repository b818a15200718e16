//! What the game takes from the wall clock: the date, and seeds.

use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use web_time::{Duration, SystemTime, UNIX_EPOCH};

use crate::{
    files::rules,
    modes::{ModeInfo, Setup},
    sim::scramble,
};

fn since_1970() -> Duration {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
}

/// A new seed each time, short enough to type.
pub fn fresh_seed() -> u64 {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let now = since_1970();
    let salt = scramble(now.as_secs() as u32).wrapping_add(CALLS.fetch_add(1, Ordering::Relaxed));
    scramble(salt ^ now.subsec_nanos()).into()
}

/// A day in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    year: u32,
    month: u32,
    day: u32,
}

impl Date {
    pub fn today() -> Self {
        Self::days_ago(0)
    }

    pub fn days_ago(days: u32) -> Self {
        Self::after_1970(((since_1970().as_secs() / 86_400) as u32).saturating_sub(days))
    }

    /// The day's challenge, for one player.
    pub fn challenge(self, mode: &'static ModeInfo) -> Result<Setup> {
        rules::preset_by_seed(mode, mode.default_preset, self.seed())
    }

    pub fn after_1970(mut days: u32) -> Self {
        let (mut year, mut month) = (1970_u32, 1);
        loop {
            let is_leap =
                year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
            let length = match month {
                2 => 28 + u32::from(is_leap),
                4 | 6 | 9 | 11 => 30,
                _ => 31,
            };
            if days < length {
                return Self {
                    year,
                    month,
                    day: days + 1,
                };
            }
            days -= length;
            (year, month) = (year + month / 12, month % 12 + 1);
        }
    }

    /// The daily challenge's seed: the date's digits, as in 20261225.
    pub fn seed(self) -> u64 {
        (self.year * 10_000 + self.month * 100 + self.day).into()
    }
}

impl std::fmt::Display for Date {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
