//! `scores.json`: a top ten for each mode and rules, each entry with its replay.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Saved, clean_name, saved::path_in, tuning};
use crate::modes;

const PLACES: usize = 10;
const MOST_PRACTICE_BESTS: usize = 1000;

/// One top ten.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub mode: String,
    /// A preset, or [`Board::DAILY`].
    pub rules: String,
    pub players: usize,
    /// Only the daily challenge has a board for each date.
    pub date: String,
    /// Which [tuning] of the rules it is for.
    pub tuning: String,
}

impl Board {
    pub const DAILY: &str = "daily";

    fn holds(&self, score: &Score) -> bool {
        self.mode == score.mode
            && self.rules == score.rules
            && self.players == score.players
            && self.tuning == score.tuning
            && (self.rules != Self::DAILY || self.date == score.date)
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Score {
    pub mode: String,
    pub rules: String,
    /// Version 1 has none.
    #[serde(default)]
    pub tuning: String,
    #[serde(default = "one")]
    pub players: usize,
    /// The level's title, where the player chooses one for the whole game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    pub name: String,
    pub score: u64,
    pub ticks: u32,
    /// In UTC, as `2026-12-25`.
    pub date: String,
    /// The lowest game speed of the run, in percent.
    pub speed: u32,
    /// The replay's file name. Empty if there was room for the score alone.
    pub replay: String,
}

fn one() -> usize {
    1
}

impl Score {
    pub const NAME_LENGTH: usize = 12;

    pub fn board(&self) -> Board {
        Board {
            mode: self.mode.clone(),
            rules: self.rules.clone(),
            players: self.players,
            date: self.date.clone(),
            tuning: self.tuning.clone(),
        }
    }

    pub fn has_replay(&self) -> bool {
        !self.replay.is_empty()
    }

    pub fn replay_path(&self) -> String {
        path_in("replays", &self.replay)
    }

    /// Whatever it has been named since, and whether or not its replay was kept.
    pub fn is_of_same_run(&self, other: &Self) -> bool {
        (self.score, self.ticks) == (other.score, other.ticks)
            && self.board().holds(other)
            && (self.replay == other.replay || !self.has_replay() || !other.has_replay())
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Scores {
    /// Best first, and the earlier first among equals.
    scores: Vec<Score>,
    /// The best of each unranked setup, such as a chosen seed.
    practice: BTreeMap<String, u64>,
}

impl Saved for Scores {
    const FILE: &str = "scores.json";
    const VERSION: u64 = 2;

    fn tidy(&mut self) {
        for entry in &mut self.scores {
            if entry.tuning.is_empty()
                && let Ok(mode) = modes::find(&entry.mode)
            {
                // A daily challenge had no twist then.
                let is_daily = entry.rules == Board::DAILY;
                let preset = if is_daily {
                    mode.default_preset
                } else {
                    &entry.rules
                };
                entry.tuning = tuning::first(mode, preset);
            }
        }
        self.scores
            .sort_by_key(|entry| std::cmp::Reverse(entry.score));
    }

    fn replay_paths(&self) -> BTreeSet<String> {
        let entries = self.scores.iter().filter(|entry| entry.has_replay());
        entries.map(Score::replay_path).collect()
    }

    fn go_without(&mut self, replay_path: &str) -> bool {
        for entry in &mut self.scores {
            if entry.replay_path() == replay_path {
                entry.replay.clear();
            }
        }
        true
    }
}

impl Scores {
    pub fn all(&self) -> &[Score] {
        &self.scores
    }

    pub fn on<'a>(&'a self, board: &Board) -> impl Iterator<Item = &'a Score> {
        self.scores.iter().filter(|score| board.holds(score))
    }

    /// Adding the same run twice only gives it back its replay.
    pub fn add(&mut self, score: Score) {
        let (board, mut places) = (score.board(), 0..PLACES);
        if let Some(entry) = self
            .scores
            .iter_mut()
            .find(|entry| entry.is_of_same_run(&score))
        {
            entry.replay = score.replay;
            return;
        }
        let scores = &mut self.scores;
        let index = scores.partition_point(|entry| entry.score >= score.score);
        scores.insert(index, score);
        scores.retain(|entry| !board.holds(entry) || places.next().is_some());
    }

    /// The entry of the same run, with its place on its board, from 0.
    pub fn find(&self, score: &Score) -> Option<(usize, &Score)> {
        let board = score.board();
        let mut entries = self
            .scores
            .iter()
            .filter(|entry| board.holds(entry))
            .enumerate();
        entries.find(|(_, entry)| entry.is_of_same_run(score))
    }

    pub fn rename(&mut self, score: &Score, name: &str) {
        for entry in &mut self.scores {
            if entry.is_of_same_run(score) {
                entry.name = clean_name(name);
            }
        }
    }

    pub fn practice_best(&self, setup_key: &str) -> Option<u64> {
        self.practice.get(setup_key).copied()
    }

    pub fn add_practice(&mut self, setup_key: &str, score: u64) {
        if self.practice.len() < MOST_PRACTICE_BESTS || self.practice.contains_key(setup_key) {
            let best = self.practice.entry(setup_key.to_owned()).or_default();
            *best = score.max(*best);
        }
    }
}
