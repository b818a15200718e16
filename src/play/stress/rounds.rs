//! Measuring one scene or several, each as often as it is to be repeated.
//!
//! Scenes take turns, a repeat at a time, so that a bad minute on the machine falls on all alike.

use std::time::Duration;

use super::{Load, Program, StressOptions, StressScene, Timings, sizing::Sizing};

const SIZING_FRAMES: usize = 3;
/// Where no length is given, a repeat has this much time and at least this many frames.
const REPEAT_TIME: Duration = Duration::from_millis(400);
const LEAST_FRAMES: usize = 6;
/// A 32-bit page must hold the swarm, and no GPU needs more for a long enough frame.
const MOST_SIZED_SWARM: usize = 16_000_000;

pub struct Entry {
    pub load: Load,
    pub timings: Timings,
    /// `None` once its load is settled.
    sizing: Option<Sizing>,
}

pub struct Rounds {
    pub entries: Vec<Entry>,
    turn: usize,
    repeats: usize,
}

/// What a frame has led to.
pub enum Step {
    GoOn,
    /// The trial must be started afresh, with the current entry's load.
    NewTrial,
    Done,
}

impl Rounds {
    pub fn new(options: &StressOptions) -> Self {
        let (scenes, repeats) = match options.program {
            Program::Scene(scene) => (vec![scene], 1),
            _ => (
                StressScene::NAMES.map(|(_, scene)| scene).to_vec(),
                StressOptions::SIZED_REPEATS,
            ),
        };
        let entry = |scene: StressScene| Entry {
            load: Load::new(
                scene,
                options.boos.unwrap_or(scene.info().least_boos),
                options.cull && !options.plain,
            ),
            timings: Timings::default(),
            sizing: options.boos.is_none().then(Sizing::default),
        };
        Self {
            entries: scenes.into_iter().map(entry).collect(),
            turn: 0,
            repeats: options.repeats.unwrap_or(repeats),
        }
    }

    pub fn current(&self) -> &Entry {
        &self.entries[self.turn]
    }

    pub fn current_mut(&mut self) -> &mut Entry {
        &mut self.entries[self.turn]
    }

    /// The repeats that are done, and how many there are in all.
    pub fn progress(&self) -> (usize, usize) {
        let done = self.entries.iter().map(|entry| entry.timings.repeats());
        (done.sum(), self.entries.len() * self.repeats)
    }

    pub fn after_frame(&mut self, options: &StressOptions) -> Step {
        let entry = self.current_mut();
        let (frames, time) = entry.timings.progress();
        if let Some(sizing) = &mut entry.sizing {
            if frames < SIZING_FRAMES {
                return Step::GoOn;
            }
            let Load { scene, boos, cull } = entry.load;
            let most = match scene {
                StressScene::Swarm => options.most_boos.min(MOST_SIZED_SWARM),
                // The driver holds a few frames' copies of it, which come to an unculled boo's bytes.
                StressScene::Upload => scene.info().most_boos.min(options.most_boos),
                _ => scene.info().most_boos,
            };
            match sizing.next(boos, entry.timings.median_ms(), most) {
                Some(boos) => entry.load = Load::new(scene, boos, cull),
                None => entry.sizing = None,
            }
            entry.timings = Timings::default();
            return Step::NewTrial;
        }
        let has_ended = match (options.frames, options.duration) {
            (Some(wanted), _) => frames >= wanted,
            (_, Some(wanted)) => time >= wanted,
            _ => !options.is_free_play() && time >= REPEAT_TIME && frames >= LEAST_FRAMES,
        };
        if !has_ended {
            return Step::GoOn;
        }
        entry.timings.end_repeat();
        let (done, all) = self.progress();
        if done == all {
            return Step::Done;
        }
        self.turn = done % self.entries.len();
        Step::NewTrial
    }
}

impl Entry {
    pub fn is_sizing(&self) -> bool {
        self.sizing.is_some()
    }

    /// Forgets what was measured, and takes a load that the player has chosen.
    pub fn take_load(&mut self, load: Load) {
        (self.load, self.timings, self.sizing) = (load, Timings::default(), None);
    }
}
