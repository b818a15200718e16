//! What a person is about to play, and whether its score will count.

use anyhow::Result;

use super::{Date, fresh_seed};
use crate::{
    files::{Board, Scores},
    modes::{ModeInfo, Setup, state_hash},
};

/// What to play, and play again.
#[derive(Clone, Debug)]
pub struct Launch {
    pub setup: Setup,
    /// The player chose the seed, so a retry keeps it.
    pub keeps_seed: bool,
    /// The date of the daily challenge that it is.
    pub daily: Option<String>,
}

/// Whether a run counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ranking {
    Ranked(Board),
    Practice { key: String, because: &'static str },
}

/// For the daily challenge, it is today's.
pub fn board(mode: &ModeInfo, rules: &str, players: usize) -> Board {
    Board {
        mode: mode.name.to_owned(),
        rules: rules.to_owned(),
        players,
        date: Date::today().to_string(),
    }
}

impl Launch {
    pub fn new(setup: Setup, keeps_seed: bool) -> Self {
        Self {
            setup,
            keeps_seed,
            daily: None,
        }
    }

    /// Today's challenge.
    pub fn daily(mode: &'static ModeInfo, players: usize) -> Result<Self> {
        let today = Date::today();
        Ok(Self {
            setup: today.challenge(mode)?.with_players(players),
            keeps_seed: true,
            daily: Some(today.to_string()),
        })
    }

    /// After a daily challenge it is today's, which may be a new one by now.
    pub fn again(&self) -> Result<Self> {
        if self.daily.is_some() {
            return Self::daily(self.setup.mode, self.setup.players);
        }
        let mut again = self.clone();
        if !self.keeps_seed {
            again.setup.seed = fresh_seed();
        }
        Ok(again)
    }

    /// A link or a command can ask for a preset that `is_locked` in the menus.
    pub fn ranking(&self, is_locked: bool) -> Ranking {
        let Setup {
            mode,
            seed,
            rules_name,
            rules,
            boos,
            players,
            levels,
            first_level,
        } = &self.setup;
        let board = |rules| board(mode, rules, *players);
        let because = match self.daily.clone() {
            Some(date) => {
                return Ranking::Ranked(Board {
                    date,
                    ..board(Board::DAILY)
                });
            }
            None if rules_name == Setup::CUSTOM_RULES => "custom rules",
            None if first_level.is_none() => "a single level",
            None if is_locked => "not unlocked yet",
            None if *boos > 0 => "extra boos",
            None if self.keeps_seed => "chosen seed",
            None => return Ranking::Ranked(board(rules_name)),
        };
        let key = state_hash(&(
            mode.name,
            self.keeps_seed.then_some(seed),
            rules.to_string(),
            *boos as u64,
        ));
        let key = match levels.first() {
            Some(level) => state_hash(&(key, *players as u64, first_level.is_some(), level)),
            None => key,
        };
        Ranking::Practice { key, because }
    }
}

impl Ranking {
    pub fn best(&self, scores: &Scores) -> Option<u64> {
        match self {
            Self::Ranked(board) => scores.on(board).next().map(|entry| entry.score),
            Self::Practice { key, .. } => scores.practice_best(key),
        }
    }
}
