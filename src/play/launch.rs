//! What a person is about to play, and whether its score will count.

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
pub enum Standing {
    Ranked(Board),
    Practice { key: String, because: &'static str },
}

/// The board for one player. For the daily challenge, that is today's.
pub fn board(mode: &ModeInfo, rules: &str) -> Board {
    Board {
        mode: mode.name.to_owned(),
        rules: rules.to_owned(),
        players: 1,
        date: Date::today().to_string(),
    }
}

impl Launch {
    pub fn again(&self) -> Self {
        let seed = if self.keeps_seed {
            self.setup.seed
        } else {
            fresh_seed()
        };
        Self {
            setup: Setup {
                seed,
                ..self.setup.clone()
            },
            ..self.clone()
        }
    }

    pub fn standing(&self) -> Standing {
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
        let board = |rules| Board {
            players: *players,
            ..board(mode, rules)
        };
        let because = match self.daily.clone() {
            Some(date) => {
                return Standing::Ranked(Board {
                    date,
                    ..board(Board::DAILY)
                });
            }
            None if rules_name == Setup::CUSTOM_RULES => "custom rules",
            None if first_level.is_none() => "a single level",
            None if *boos > 0 => "extra boos",
            None if self.keeps_seed => "chosen seed",
            None => return Standing::Ranked(board(rules_name)),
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
        Standing::Practice { key, because }
    }
}

impl Standing {
    pub fn best(&self, scores: &Scores) -> Option<u64> {
        match self {
            Self::Ranked(board) => scores.on(board).next().map(|entry| entry.score),
            Self::Practice { key, .. } => scores.practice_best(key),
        }
    }
}
