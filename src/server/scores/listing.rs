//! A board as `/scores.json` gives it, and as the page `/scores`, which has no script in it.

use askama::Template;
use serde::Serialize;

use super::verify::Board;
use crate::{
    files,
    modes::{self, MAIN_MODE, MODES},
    net::Entry,
};

#[derive(Serialize, Template)]
#[template(path = "scores.html")]
pub struct Listing {
    #[serde(flatten)]
    pub board: Board,
    pub scores: Vec<Entry>,
    /// Those under which this board has entries too.
    pub other_versions: Vec<String>,
}

impl Listing {
    fn modes(&self) -> impl Iterator<Item = &str> {
        let with_boards = MODES.iter().filter(|mode| mode.is_solitary());
        with_boards.map(|mode| mode.name)
    }

    fn presets(&self) -> impl Iterator<Item = &str> {
        let mode = modes::find(self.board.mode).unwrap_or(MAIN_MODE);
        let names = mode.presets.iter().map(|preset| preset.name);
        names.chain([files::Board::DAILY])
    }
}
