//! A board as `/scores.json` gives it, and as the page `/scores`, which has no script in it.

use askama::Template;
use serde::{Serialize, Serializer};

use super::verify::Board;
use crate::{
    files::{self, twists::Twist},
    modes::{self, MAIN_MODE, MODES},
    net::{Entry, Standing},
    play::Date,
};

#[derive(Serialize, Template)]
#[template(path = "scores.html")]
pub struct Listing {
    #[serde(flatten)]
    pub board: Board,
    #[serde(serialize_with = "flat_entries")]
    pub scores: Vec<Standing>,
    /// Those under which this board has entries too.
    pub other_versions: Vec<String>,
    /// The nearest days before and after a daily board's that have entries.
    pub earlier_date: Option<String>,
    pub later_date: Option<String>,
    /// Its version is the one that this release's games go under.
    pub current: bool,
}

fn flat_entries<S: Serializer>(scores: &[Standing], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Flat<'a> {
        #[serde(flatten)]
        entry: &'a Entry,
        has_replay: bool,
    }
    out.collect_seq(scores.iter().map(|standing| Flat {
        entry: &standing.entry,
        has_replay: standing.has_replay,
    }))
}

impl Listing {
    fn modes(&self) -> impl Iterator<Item = &str> {
        let with_boards = MODES.iter().filter(|mode| mode.is_solitary());
        with_boards.map(|mode| mode.name)
    }

    fn today(&self) -> String {
        Date::today().to_string()
    }

    /// The challenge of another day than today.
    fn is_another_day(&self) -> bool {
        (self.board.date.as_ref()).is_some_and(|date| *date != self.today())
    }

    /// Of a daily board.
    fn twist(&self) -> Option<Twist> {
        let day = Date::parse(self.board.date.as_ref().filter(|_| self.current)?)?;
        day.twist(modes::find(self.board.mode).ok()?)
    }

    fn presets(&self) -> impl Iterator<Item = &str> {
        let mode = modes::find(self.board.mode).unwrap_or(MAIN_MODE);
        let names = mode.presets.iter().map(|preset| preset.name);
        names.chain([files::Board::DAILY])
    }
}
