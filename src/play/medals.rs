//! Which medals a player holds, and which a run can win.

use super::{Ranking, board, is_current};
use crate::{
    files::{
        Progress, Scores,
        medals::{self, MedalScores},
    },
    modes::{MODES, ModeInfo},
};

/// Those that progress has, which outlast a retuning, or that the best under today's tuning earns.
pub fn medals_on(
    mode: &'static ModeInfo,
    preset: &str,
    scores: &Scores,
    progress: &Progress,
) -> usize {
    let Some(needed) = medals::of_preset(mode, preset) else {
        return 0;
    };
    let kept = progress
        .of(mode.name)
        .and_then(|done| done.medals.get(preset));
    let best = scores.on(&board(mode, preset, 1)).next();
    let earned = best.map_or(0, |best| needed.won_by(best.score));
    kept.map_or(earned, |&kept| kept.clamp(earned, needed.0.len()))
}

pub fn medals_in_all(scores: &Scores, progress: &Progress) -> usize {
    let of_mode = |&mode: &&'static ModeInfo| -> usize {
        let presets = medals::of_mode(mode).iter();
        presets
            .map(|(preset, _)| medals_on(mode, preset, scores, progress))
            .sum()
    };
    MODES.iter().map(of_mode).sum()
}

/// The medals of a run that can win any.
#[derive(Clone, Copy, Debug)]
pub struct MedalHunt {
    pub scores: MedalScores,
    /// Before the run: on its own preset, and in the whole game.
    pub held: usize,
    pub held_in_all: usize,
}

impl MedalHunt {
    /// Only a ranked game for one, under a preset's current tuning, wins medals.
    pub fn of(
        mode: &'static ModeInfo,
        ranking: &Ranking,
        scores: &Scores,
        progress: &Progress,
    ) -> Option<Self> {
        let Ranking::Ranked(board) = ranking else {
            return None;
        };
        let needed = medals::of_preset(mode, &board.rules)?;
        (board.players == 1 && is_current(board)).then(|| Self {
            scores: needed,
            held: medals_on(mode, &board.rules, scores, progress),
            held_in_all: medals_in_all(scores, progress),
        })
    }

    /// On its preset, once it has scored this much.
    pub fn held_at(&self, score: u64) -> usize {
        self.held.max(self.scores.won_by(score))
    }
}
