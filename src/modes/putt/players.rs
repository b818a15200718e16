//! Each player's lives and card, and whose turn it is.

use serde::Serialize;

use super::rules::RoundRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub strokes: u32,
    pub points: u32,
    pub is_fed: bool,
}

impl Entry {
    pub fn new(strokes: u32, par: Option<u32>, is_fed: bool, rules: &RoundRules) -> Self {
        let spare = par
            .filter(|_| is_fed)
            .map_or(0, |par| (par + 1).saturating_sub(strokes));
        Self {
            strokes,
            points: spare * rules.points_per_stroke,
            is_fed,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Player {
    pub lives: u32,
    /// An entry for each hole that is behind them.
    pub card: Vec<Entry>,
}

impl Player {
    pub fn score(&self) -> u64 {
        self.card.iter().map(|entry| u64::from(entry.points)).sum()
    }
}

/// The first player from `first` on, round the group, who has yet to finish `hole` and still can.
pub fn next_up(players: &[Player], first: usize, hole: usize) -> Option<usize> {
    let mut in_turn = (first..first + players.len()).map(|nth| nth % players.len());
    in_turn.find(|&nth| players[nth].lives > 0 && players[nth].card.len() <= hole)
}
