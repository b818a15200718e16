//! What a person is about to play, and whether its score will count.

use anyhow::Result;

use super::{Date, fresh_seed};
use crate::{
    files::{Board, Scores, tuning, twists},
    modes::{self, ModeInfo, Setup, state_hash},
};

/// What to play, and play again.
#[derive(Clone, Debug)]
pub struct Launch {
    pub setup: Setup,
    /// The player chose the seed, so a retry keeps it.
    pub keeps_seed: bool,
    /// The date of the daily challenge that it is.
    pub daily: Option<String>,
    /// The score that someone has dared the player to beat.
    pub beat: Option<u64>,
}

/// Whether a run counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ranking {
    Ranked(Board),
    Practice { key: String, because: &'static str },
}

/// Under today's tuning. For the daily challenge, it is today's.
pub fn board(mode: &'static ModeInfo, rules: &str, players: usize) -> Board {
    board_on(Date::today(), mode, rules, players)
}

pub fn board_on(day: Date, mode: &'static ModeInfo, rules: &str, players: usize) -> Board {
    let name = match rules {
        Board::DAILY => day.rules_name(mode),
        preset => preset,
    };
    Board {
        mode: mode.name.to_owned(),
        rules: rules.to_owned(),
        players,
        date: day.to_string(),
        tuning: tuning::current(mode, name),
    }
}

/// Whether this release would put a new score on it. If not, its scores are no best to beat.
pub fn is_current(board: &Board) -> bool {
    let day = Date::parse(&board.date).unwrap_or_else(Date::today);
    modes::find(&board.mode)
        .is_ok_and(|mode| board_on(day, mode, &board.rules, board.players).tuning == board.tuning)
}

impl Launch {
    pub fn new(setup: Setup, keeps_seed: bool) -> Self {
        Self {
            setup,
            keeps_seed,
            daily: None,
            beat: None,
        }
    }

    /// What a command or a link names. Today's twist with today's seed is the daily challenge.
    pub fn asked_for(setup: Setup, keeps_seed: bool, beat: Option<u64>) -> Self {
        let today = Date::today();
        let is_twisted = twists::named(setup.mode, &setup.rules_name).is_some();
        let is_daily = is_twisted
            && today.challenge(setup.mode).is_ok_and(|daily| {
                (daily.seed, &daily.rules_name, daily.first_level, daily.boos)
                    == (setup.seed, &setup.rules_name, setup.first_level, setup.boos)
            });
        Self {
            daily: is_daily.then(|| today.to_string()),
            beat,
            ..Self::new(setup, keeps_seed)
        }
    }

    /// Today's challenge.
    pub fn daily(mode: &'static ModeInfo, players: usize) -> Result<Self> {
        let today = Date::today();
        Ok(Self {
            daily: Some(today.to_string()),
            ..Self::new(today.challenge(mode)?.with_players(players), true)
        })
    }

    /// After a daily challenge it is today's, which may be a new one by now. After a game that was
    /// suspended under an earlier tuning, it is under today's.
    pub fn again(&self) -> Result<Self> {
        let Setup { mode, players, .. } = self.setup;
        if self.daily.is_some() {
            let today = Self::daily(mode, players)?;
            let beat = self.beat.filter(|_| today.daily == self.daily);
            return Ok(Self { beat, ..today });
        }
        let mut again = self.clone();
        if !self.keeps_seed {
            again.setup.seed = fresh_seed();
        }
        if !tuning::is_current(&self.setup)
            && let Ok(mut history) = tuning::history(mode, &self.setup.rules_name)
            && history.contains(&self.setup.rules)
            && let Some(current) = history.pop()
        {
            (again.setup.rules, again.beat) = (current, None);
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
        let board = |name| Board {
            tuning: tuning::of(rules),
            ..board(mode, name, *players)
        };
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
            None if self.keeps_seed && self.beat.is_some() => "a challenge",
            None if twists::named(mode, rules_name).is_some() => "a twist out of its day",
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
