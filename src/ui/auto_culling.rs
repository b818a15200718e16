//! Whether to cull in play. Culling spends the CPU's time to spare the GPU's, so it is on only
//! where that wins.
//!
//! On a software adapter it always does. On a GPU it is off until frames run late; then it is tried
//! for a moment, and kept if frames get a tenth shorter. That verdict stands until the swarm has
//! halved, or doubled if culling lost. It changes no pixel, so the trial ends before quality `auto` steps down.

use std::time::Duration;

/// Under 55 frames a second.
const LATE: Duration = Duration::from_millis(18);
/// Frames are judged by the median of a spell this long, so that one hitch decides nothing.
const SPELL: Duration = Duration::from_millis(250);
const LEAST_FRAMES_IN_A_SPELL: usize = 3;

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Off,
    /// With the frame time that it has to beat.
    OnTrial(Duration),
    Decided {
        culls: bool,
        at_boos: usize,
    },
    Always,
}

#[derive(Default)]
pub struct AutoCulling {
    state: State,
    spell: Vec<Duration>,
}

impl AutoCulling {
    pub fn for_adapter(is_software: bool) -> Self {
        Self {
            state: if is_software {
                State::Always
            } else {
                State::Off
            },
            spell: Vec::new(),
        }
    }

    pub fn is_on(&self) -> bool {
        matches!(
            self.state,
            State::Always | State::OnTrial(_) | State::Decided { culls: true, .. }
        )
    }

    /// Notes the time between two frames of a game with this many boos.
    pub fn observe(&mut self, frame: Duration, boos: usize) {
        self.spell.push(frame);
        if self.spell.len() < LEAST_FRAMES_IN_A_SPELL || self.spell.iter().sum::<Duration>() < SPELL
        {
            return;
        }
        self.spell.sort_unstable();
        let median = self.spell[self.spell.len() / 2];
        self.spell.clear();
        self.state = match self.state {
            State::Off if median > LATE => State::OnTrial(median),
            State::OnTrial(without) => State::Decided {
                culls: median < without * 9 / 10,
                at_boos: boos,
            },
            // Culling that won can only win by more over a larger swarm.
            State::Decided {
                culls: false,
                at_boos,
            } if boos > 2 * at_boos => State::Off,
            State::Decided { at_boos, .. } if boos < at_boos / 2 => State::Off,
            unchanged => unchanged,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of ten seconds' frames that are culled, where frames take so long without and with.
    fn share_culled(auto: &mut AutoCulling, boos: usize, frame_ms: [u64; 2]) -> f32 {
        let culled = (0..600).filter(|frame| {
            let is_on = auto.is_on();
            let ms = if frame % 100 == 99 {
                400
            } else {
                frame_ms[usize::from(is_on)]
            };
            auto.observe(Duration::from_millis(ms), boos);
            is_on
        });
        culled.count() as f32 / 600.0
    }

    #[test]
    fn a_gpu_culls_only_where_frames_are_late_and_culling_shortens_them() {
        let on_a_gpu =
            |frame_ms| share_culled(&mut AutoCulling::for_adapter(false), 500_000, frame_ms);
        assert_eq!(on_a_gpu([16, 16]), 0.0);
        assert!(on_a_gpu([40, 16]) > 0.97);
        assert!(on_a_gpu([33, 33]) < 0.03);
        assert!(on_a_gpu([20, 30]) < 0.03);
        assert_eq!(
            share_culled(&mut AutoCulling::for_adapter(true), 10, [5, 50]),
            1.0
        );
    }

    #[test]
    fn the_verdict_is_made_anew_once_the_swarm_has_doubled_or_halved() {
        let mut auto = AutoCulling::for_adapter(false);
        assert!(share_culled(&mut auto, 1000, [33, 33]) < 0.03);
        assert_eq!(share_culled(&mut auto, 1900, [60, 33]), 0.0);
        assert!(share_culled(&mut auto, 900_000, [60, 33]) > 0.95);
        assert!(share_culled(&mut auto, 1000, [16, 16]) < 0.05);
    }
}
