//! How the screens write names, scores and errors.

use anyhow::anyhow;

use crate::{
    files::Board,
    modes::ModeInfo,
    scene::{clock_text, grouped_digits},
};

pub fn score_text(mode: &ModeInfo, score: u64) -> String {
    match mode.scores_time {
        true => clock_text(score),
        false => grouped_digits(score),
    }
}

pub fn board_name(board: &Board) -> String {
    match board.players {
        1 => capitalised(&board.rules),
        players => format!("{} for {players}", capitalised(&board.rules)),
    }
}

pub fn capitalised(word: &str) -> String {
    let mut characters = word.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .collect()
}

pub fn as_sentence(error: anyhow::Error) -> anyhow::Error {
    anyhow!(capitalised(&format!("{error:#}")))
}
