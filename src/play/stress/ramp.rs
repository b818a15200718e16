//! The search for the largest swarm that holds 60 frames a second, culled and then not.
//!
//! It doubles the swarm until a frame is far too slow, and then halves the gap above the largest
//! swarm that held. It does not stop at the first miss, because with culling a larger swarm can
//! be the faster one: it hides the floor.

use serde::Serialize;

use super::{Figures, pacing::PACED_SLACK};

const FIRST_BOOS: usize = 250;
/// Doubling ends once a frame takes this many times its budget.
const HOPELESS: f32 = 2.0;
/// Halving ends once the gap is under one part in this many.
const PRECISION: usize = 16;

#[derive(Clone, Debug, Serialize)]
pub struct Ramp {
    /// The longest median frame that counts as 60 a second.
    pub budget_ms: f32,
    /// The largest swarm that held, or 0.
    pub cull_on: usize,
    pub cull_off: usize,
    pub steps: Vec<Figures>,
    #[serde(skip)]
    most_boos: usize,
    #[serde(skip)]
    may_cull: bool,
}

impl Ramp {
    pub fn new(budget_ms: f32, most_boos: usize, may_cull: bool) -> Self {
        Self {
            budget_ms,
            cull_on: 0,
            cull_off: 0,
            steps: Vec::new(),
            most_boos,
            may_cull,
        }
    }

    /// What the budget stands for: 60, or a slower display's own rate.
    pub fn frame_rate(&self) -> u32 {
        (1000.0 / self.budget_ms * PACED_SLACK).round().min(60.0) as u32
    }

    pub fn record(&mut self, step: Figures) {
        if step.frame_ms.median <= self.budget_ms {
            let best = if step.cull == "on" {
                &mut self.cull_on
            } else {
                &mut self.cull_off
            };
            *best = step.boos.max(*best);
        }
        self.steps.push(step);
    }

    /// The step with the largest swarm that held.
    pub fn best(&self, cull: &str) -> Option<&Figures> {
        let held = self
            .steps
            .iter()
            .filter(|step| step.cull == cull && step.frame_ms.median <= self.budget_ms);
        held.max_by_key(|step| step.boos)
    }

    /// The next swarm to try and whether to cull it, or `None` when done.
    pub fn next(&self) -> Option<(usize, bool)> {
        let culled = self.next_with("on", self.cull_on).filter(|_| self.may_cull);
        culled.map(|boos| (boos, true)).or_else(|| {
            self.next_with("off", self.cull_off)
                .map(|boos| (boos, false))
        })
    }

    fn next_with(&self, cull: &str, best: usize) -> Option<usize> {
        let steps = self.steps.iter().filter(|step| step.cull == cull);
        let Some(largest) = steps.clone().max_by_key(|step| step.boos) else {
            return Some(FIRST_BOOS.min(self.most_boos));
        };
        if largest.frame_ms.median < HOPELESS * self.budget_ms && largest.boos < self.most_boos {
            return Some((largest.boos * 2).min(self.most_boos));
        }
        let missed = steps
            .map(|step| step.boos)
            .filter(|&boos| boos > best)
            .min()?;
        (best > 0 && missed - best > (best / PRECISION).max(1)).then_some((best + missed) / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::stress::Spread;

    fn climb(most_boos: usize, frame_ms: impl Fn(f32, bool) -> f32) -> Ramp {
        let mut ramp = Ramp::new(16.0, most_boos, true);
        while let Some((boos, cull)) = ramp.next() {
            assert!(ramp.steps.len() < 60 && boos <= most_boos);
            let frame_ms = Spread {
                median: frame_ms(boos as f32, cull),
                ..Default::default()
            };
            ramp.record(Figures {
                boos,
                cull: if cull { "on" } else { "off" },
                frame_ms,
                ..Default::default()
            });
        }
        ramp
    }

    #[test]
    fn it_finds_both_limits_past_a_hump() {
        let ramp = climb(64_000_000, |boos, cull| match cull {
            true if (4e3..2e4).contains(&boos) => 20.0,
            true => 10.0 + boos / 500_000.0,
            false => 6.0 + boos / 300.0,
        });
        assert!(
            (2_800_000..=3_000_000).contains(&ramp.cull_on),
            "{}",
            ramp.cull_on
        );
        assert!((2800..=3000).contains(&ramp.cull_off), "{}", ramp.cull_off);
    }

    #[test]
    fn it_ends_on_a_machine_too_slow_for_any_swarm_or_too_fast_for_all() {
        assert_eq!(climb(1_000_000, |_, _| 50.0).cull_on, 0);
        assert_eq!(climb(1_000_000, |_, _| 1.0).cull_off, 1_000_000);
    }
}
