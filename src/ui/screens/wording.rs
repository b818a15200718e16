//! How the screens write names, scores and errors.

use anyhow::anyhow;

use crate::{
    files::Board,
    modes::ModeInfo,
    play::{Date, is_current},
    scene::grouped_digits,
    sim::TICKS_PER_SECOND,
};

pub fn score_text(mode: &ModeInfo, score: u64) -> String {
    mode.score_writer()(score)
}

/// The difference between two scores: `4.2 s`, or `1,200`. Any time at all is a tenth or more.
pub fn margin_text(mode: &ModeInfo, margin: u64) -> String {
    let tenths = margin.div_ceil(u64::from(TICKS_PER_SECOND / 10));
    match mode.scores_time {
        true => format!("{}.{} s", tenths / 10, tenths % 10),
        false => grouped_digits(margin),
    }
}

pub fn streak_text(days: u32) -> String {
    format!("{days}-day streak")
}

pub fn board_name(board: &Board) -> String {
    let name = match is_current(board) {
        true => capitalised(&board.rules),
        false => format!("Old {}", board.rules),
    };
    match board.players {
        1 => name,
        players => format!("{name} for {players}"),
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
