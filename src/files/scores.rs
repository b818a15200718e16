//! `scores.json`: a top ten for each mode and rules, each entry with its replay.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Replay, Store,
    text::{Unreadable, check_version, decode},
};

const VERSION: u64 = 1;
const MAX_BYTES: usize = 32 << 20;
const PLACES: usize = 10;
const MOST_PRACTICE_BESTS: usize = 1000;

/// A name as the scores keep it: one line of at most [`Score::NAME_LENGTH`] characters.
pub fn clean_name(typed: &str) -> String {
    let printable = typed
        .trim()
        .chars()
        .filter(|character| !character.is_control());
    printable
        .take(Score::NAME_LENGTH)
        .collect::<String>()
        .trim_end()
        .to_owned()
}

/// One top ten.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub mode: String,
    /// A preset, or [`Board::DAILY`].
    pub rules: String,
    /// Only the daily challenge has a board for each date.
    pub date: String,
}

impl Board {
    pub const DAILY: &str = "daily";

    fn holds(&self, score: &Score) -> bool {
        self.mode == score.mode
            && self.rules == score.rules
            && (self.rules != Self::DAILY || self.date == score.date)
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Score {
    pub mode: String,
    pub rules: String,
    pub name: String,
    pub score: u64,
    pub ticks: u32,
    /// In UTC, as `2026-12-25`.
    pub date: String,
    /// The lowest game speed of the run, in percent.
    pub speed: u32,
    /// The replay's file name, which also tells entries apart.
    pub replay: String,
}

impl Score {
    pub const NAME_LENGTH: usize = 12;

    pub fn board(&self) -> Board {
        Board {
            mode: self.mode.clone(),
            rules: self.rules.clone(),
            date: self.date.clone(),
        }
    }

    /// Only the file name counts, so a doctored scores file cannot reach outside the folder.
    pub fn replay_path(&self) -> String {
        Scores::replay_path(
            self.replay
                .rsplit(['/', '\\', ':'])
                .next()
                .unwrap_or_default(),
        )
    }

    pub fn load_replay(&self, store: &dyn Store) -> Result<Replay, String> {
        let place = store.locate(&self.replay_path());
        let bytes = store
            .read(&self.replay_path())?
            .ok_or_else(|| format!("{place} is gone"))?;
        Replay::from_bytes(&bytes).map_err(|error| format!("{place}: {error}"))
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Scores {
    version: u64,
    /// Best first, and the earlier first among equals.
    scores: Vec<Score>,
    /// The best of each unranked setup, such as a chosen seed.
    practice: BTreeMap<String, u64>,
}

impl Scores {
    pub const FILE: &str = "scores.json";

    pub fn replay_path(file_name: &str) -> String {
        format!("replays/{file_name}")
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let damaged = |error: serde_json::Error| Unreadable::Damaged(error.to_string().into());
        let text = decode(bytes, MAX_BYTES).map_err(Unreadable::Damaged)?;
        let Versioned { version } = serde_json::from_str(&text).map_err(damaged)?;
        check_version(version, VERSION).map_err(|why| Unreadable::Newer(why.into()))?;
        let mut scores: Self = serde_json::from_str(&text).map_err(damaged)?;
        scores
            .scores
            .sort_by_key(|entry| std::cmp::Reverse(entry.score));
        Ok(scores)
    }

    /// A damaged file is set aside with a notice. Any other that cannot be read is left alone.
    pub fn load(store: &dyn Store, notices: &mut Vec<String>) -> Result<Self, String> {
        let place = store.locate(Self::FILE);
        match store.read(Self::FILE)?.as_deref().map(Self::parse) {
            None => Ok(Self::default()),
            Some(Ok(scores)) => Ok(scores),
            Some(Err(Unreadable::Newer(why))) => Err(why.in_file(place)),
            Some(Err(Unreadable::Damaged(why))) => {
                notices.push(store.set_aside(Self::FILE, &why.in_file(place))?);
                Ok(Self::default())
            }
        }
    }

    /// Makes `change` to the file as it is now, which another copy of the game may have added to.
    /// If that fails, it is made in memory alone, so that the game can play on.
    pub fn update(
        &mut self,
        store: &dyn Store,
        notices: &mut Vec<String>,
        change: impl Fn(&mut Self),
    ) -> Result<(), String> {
        let mut save = || {
            let _lock = store.lock()?;
            let mut saved = Self::load(store, notices)?;
            let before = saved.scores.clone();
            change(&mut saved);
            saved.version = VERSION;
            store.write(
                Self::FILE,
                &serde_json::to_vec_pretty(&saved).unwrap_or_default(),
            )?;
            let kept: std::collections::BTreeSet<&String> =
                saved.scores.iter().map(|entry| &entry.replay).collect();
            for dropped in before.iter().filter(|entry| !kept.contains(&entry.replay)) {
                store.remove(&dropped.replay_path());
            }
            Ok(saved)
        };
        match save() {
            Ok(saved) => *self = saved,
            Err(error) => {
                change(self);
                return Err(error);
            }
        }
        Ok(())
    }

    pub fn all(&self) -> &[Score] {
        &self.scores
    }

    pub fn on<'a>(&'a self, board: &Board) -> impl Iterator<Item = &'a Score> {
        self.scores.iter().filter(|score| board.holds(score))
    }

    /// Where `score` would come on the board, counting from 0, if in the top ten.
    pub fn place_for(&self, board: &Board, score: u64) -> Option<usize> {
        Some(
            self.on(board)
                .take_while(|entry| entry.score >= score)
                .count(),
        )
        .filter(|&place| place < PLACES)
    }

    /// Adding the same run twice changes nothing.
    pub fn add(&mut self, score: Score) {
        if self
            .on(&score.board())
            .any(|entry| entry.replay == score.replay)
        {
            return;
        }
        let (board, mut places) = (score.board(), 0..PLACES);
        let index = self
            .scores
            .partition_point(|entry| entry.score >= score.score);
        self.scores.insert(index, score);
        self.scores
            .retain(|entry| !board.holds(entry) || places.next().is_some());
    }

    pub fn rename(&mut self, replay: &str, name: &str) {
        for entry in self
            .scores
            .iter_mut()
            .filter(|entry| entry.replay == replay)
        {
            entry.name = clean_name(name);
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
