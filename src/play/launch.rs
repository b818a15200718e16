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

    pub fn again(&self) -> Self {
        let mut again = self.clone();
        if !self.keeps_seed {
            again.setup.seed = fresh_seed();
        }
        again
    }

    pub fn ranking(&self) -> Ranking {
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
