//! The scores that a run is out to pass, and when it passed each.

use super::MedalHunt;
use crate::{
    modes::Status,
    scene::to_beat::{CHEER_TICKS, Mark, ToBeat},
};

#[derive(Clone)]
struct Entry {
    mark: Mark,
    score: u64,
    passed_on_tick: Option<u32>,
}

/// In the order in which they are shown.
#[derive(Clone)]
pub struct Marks(Vec<Entry>);

impl Marks {
    pub fn new(challenge: Option<u64>, best: Option<u64>, medals: Option<MedalHunt>) -> Self {
        let mut marks = Vec::from_iter(challenge.map(|score| (Mark::Challenge, score)));
        let best = best.filter(|&best| Some(best) > challenge);
        marks.extend(best.map(|score| (Mark::Best, score)));
        if let Some(hunt) = medals {
            let unwon = (0..).zip(hunt.scores.0).skip(hunt.held);
            marks.extend(unwon.map(|(medal, score)| (Mark::Medal(medal), score)));
        }
        let entry = |(mark, score)| Entry {
            mark,
            score,
            passed_on_tick: None,
        };
        Self(marks.into_iter().map(entry).collect())
    }

    /// Says whether one has just been passed. A medal takes its score, and the others one more.
    pub fn note(&mut self, score: u64, tick: u32) -> bool {
        let mut has_passed = false;
        for entry in &mut self.0 {
            let is_past = match entry.mark {
                Mark::Medal(_) => score >= entry.score,
                _ => score > entry.score,
            };
            if is_past && entry.passed_on_tick.is_none() {
                (entry.passed_on_tick, has_passed) = (Some(tick), true);
            }
        }
        has_passed
    }

    /// The one just passed, or else the next, or else the last. The run may have gone on since
    /// `status`, and `overtime` is the ticks since its end.
    pub fn shown(&self, status: Status, overtime: u32) -> Option<ToBeat> {
        let all = self.0.iter().map(|entry| ToBeat {
            mark: entry.mark,
            score: entry.score,
            passed_ticks: (entry.passed_on_tick)
                .and_then(|tick| Some(status.ticks.checked_sub(tick)? + overtime)),
        });
        let is_fresh = |one: &ToBeat| one.passed_ticks.is_some_and(|ticks| ticks < CHEER_TICKS);
        let cheered = all
            .clone()
            .rev()
            .filter(is_fresh)
            .min_by_key(|one| one.passed_ticks);
        let next = all.clone().find(|one| one.passed_ticks.is_none());
        cheered.or(next).or(all.clone().next_back())
    }
}
