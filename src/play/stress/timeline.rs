//! A run second by second, from its start however long it lasts.

use std::time::Duration;

use serde::Serialize;

use super::{StressOptions, series::ms};

const MINUTE: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Second {
    /// Those that ended in it.
    pub frames: u32,
    /// Their mean and their worst. If none ended, the length of the one that held it up.
    pub frame_ms: f32,
    pub max_ms: f32,
}

#[derive(Default)]
pub struct Timeline {
    /// The last may be only begun.
    seconds: Vec<Second>,
    elapsed: Duration,
}

impl Timeline {
    pub fn add(&mut self, frame: Duration) {
        self.elapsed += frame;
        let (nth, frame_ms) = (self.elapsed.as_secs() as usize, ms(frame));
        if nth > StressOptions::LONGEST_SECONDS as usize {
            return;
        }
        let held_up = Second {
            frames: 0,
            frame_ms,
            max_ms: frame_ms,
        };
        self.seconds.resize(nth + 1, held_up);
        let second = &mut self.seconds[nth];
        second.frames += 1;
        second.frame_ms += (frame_ms - second.frame_ms) / second.frames as f32;
        second.max_ms = second.max_ms.max(frame_ms);
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The whole ones. A last frame that ran past the end counts in the last of them.
    pub fn seconds(&self) -> Vec<Second> {
        let mut seconds = self.seconds.clone();
        if let (Some(begun), Some(last)) = (seconds.pop(), seconds.last_mut()) {
            last.max_ms = last.max_ms.max(begun.max_ms);
        }
        seconds
    }

    /// The frames of the worst minute over those of the best. A run under two minutes has its halves.
    pub fn stability(&self) -> Option<f32> {
        let seconds = self.seconds();
        let span = MINUTE.min(seconds.len() / 2);
        let spans = seconds.chunks_exact(span.max(1)).filter(|_| span > 0);
        let frames = spans.map(|span| span.iter().map(|second| second.frames).sum::<u32>());
        let (worst, best) = frames.clone().min().zip(frames.max())?;
        (best > 0).then(|| worst as f32 / best as f32)
    }
}
