//! The days in a row on which a mode's daily challenge has been played. The scores say which those
//! are, by their dates in UTC, so no time zone and no second copy of the game can miscount them.

use std::collections::BTreeSet;

use super::Date;
use crate::{
    files::{Board, Scores},
    modes::ModeInfo,
};

pub struct Streak {
    /// By [`Date::number`].
    played: BTreeSet<i64>,
}

impl Streak {
    pub fn of(mode: &ModeInfo, scores: &Scores) -> Self {
        let all = scores.all().iter();
        let dailies = all.filter(|score| score.mode == mode.name && score.rules == Board::DAILY);
        let days = dailies.filter_map(|score| Date::parse(&score.date));
        Self {
            played: days.map(Date::number).collect(),
        }
    }

    pub fn includes(&self, day: Date) -> bool {
        self.played.contains(&day.number())
    }

    /// It stands until a whole day has gone unplayed.
    pub fn days_on(&self, today: Date) -> u32 {
        let latest = today.number() - i64::from(!self.includes(today));
        let played = (0..).take_while(|back| self.played.contains(&(latest - back)));
        played.count() as u32
    }
}
