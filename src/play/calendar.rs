//! What the game takes from the wall clock: the date, the day's challenge, and seeds.

use std::cell::Cell;

use anyhow::Result;
use jiff::{Timestamp, civil, tz::Offset};
use web_time::{Duration, UNIX_EPOCH};

use crate::{
    files::{
        rules,
        twists::{self, Twist},
    },
    modes::{ModeInfo, Setup},
    sim::scramble,
};

const DAY_SECONDS: u64 = 86_400;

/// `Timestamp::now` would add 39 kB to the page.
fn since_1970() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// As `2026-12-25T18:30:00Z`.
pub fn now_in_utc() -> String {
    let second = since_1970().as_secs() % DAY_SECONDS;
    format!(
        "{}T{:02}:{:02}:{:02}Z",
        Date::today(),
        second / 3600,
        second / 60 % 60,
        second % 60
    )
}

/// A new seed each time, short enough to type.
pub fn fresh_seed() -> u64 {
    thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });
    // A unit test has a thread to itself, and must play the same games every time that it runs.
    let now = if cfg!(test) {
        Duration::ZERO
    } else {
        since_1970()
    };
    let salt =
        scramble(now.as_secs() as u32).wrapping_add(CALLS.replace(CALLS.get().wrapping_add(1)));
    scramble(salt ^ now.subsec_nanos()).into()
}

/// A day in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(civil::Date);

impl Date {
    pub fn today() -> Self {
        Self::days_ago(0)
    }

    pub fn days_ago(days: u64) -> Self {
        Self::after_1970((since_1970().as_secs() / DAY_SECONDS).saturating_sub(days))
    }

    pub fn after_1970(days: u64) -> Self {
        let midnight = Timestamp::from_second((days * DAY_SECONDS) as i64).unwrap_or_default();
        Self(Offset::UTC.to_datetime(midnight).date())
    }

    /// As it is displayed. The library's own parser would add to the page.
    pub fn parse(text: &str) -> Option<Self> {
        let (year, rest) = text.split_once('-')?;
        let (month, day) = rest.split_once('-')?;
        let date = civil::Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?);
        date.ok().map(Self)
    }

    /// How many days after the first of 1970 it is.
    pub fn number(self) -> i64 {
        self.0.duration_since(civil::date(1970, 1, 1)).as_secs() / DAY_SECONDS as i64
    }

    pub fn until_tomorrow() -> Duration {
        Duration::from_secs(DAY_SECONDS - since_1970().as_secs() % DAY_SECONDS)
    }

    /// A mode's twists take turns, so none comes again until all the others have.
    pub fn twist(self, mode: &ModeInfo) -> Option<Twist> {
        let all = twists::all(mode);
        let turn = self.number().checked_rem_euclid(all.len() as i64)?;
        Some(all[turn as usize])
    }

    /// The name of the day's rules.
    pub fn rules_name(self, mode: &ModeInfo) -> &'static str {
        self.twist(mode)
            .map_or(mode.default_preset, |twist| twist.name)
    }

    /// The day's challenge, for one player.
    pub fn challenge(self, mode: &'static ModeInfo) -> Result<Setup> {
        let plain = rules::preset_by_seed(mode, mode.default_preset, self.seed())?;
        match self.twist(mode) {
            Some(twist) => twist.applied_to(plain),
            None => Ok(plain),
        }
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
