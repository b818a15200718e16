//! How the screens write names, scores and errors.

use anyhow::anyhow;

use crate::{
    files::Board,
    modes::ModeInfo,
    play::Date,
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

/// With its day, if it is an earlier day's challenge.
pub fn dated_board_name(board: &Board) -> String {
    match board.rules == Board::DAILY && board.date != Date::today().to_string() {
        true => format!("{} of {}", board_name(board), board.date),
        false => board_name(board),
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
