//! Events in, sound out. The [`Director`] decides on the game's thread what is to be heard, and
//! the mixer synthesises it wherever samples are wanted: for speakers, a WAV file or a test.

mod director;
mod effects;
mod hum;
mod mixer;
mod music;
mod score;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
mod wav;

#[cfg(not(target_arch = "wasm32"))]
pub use speaker::device_name;
#[cfg(not(target_arch = "wasm32"))]
pub use wav::WavRecorder;

use std::sync::{Arc, Mutex};

use crate::sim::{Ambience, Event};
use director::Director;
use speaker::Speaker;

/// Slider positions from 0 to 1. Half way sounds about half as loud.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            master: 0.8,
            music: 0.7,
            effects: 1.0,
        }
    }
}

/// A menu's sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chime {
    Move,
    Select,
    Back,
    NewBest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The quiet layer of the score.
    Menu,
    Playing,
    /// Chimes only.
    Paused,
    /// The score falls away, and effects ring out.
    Over,
    /// Nothing at all, for a window that is out of focus or hidden.
    Silent,
}

/// The game's sound, on the default output device. It starts in [`Stage::Menu`].
pub struct Audio {
    director: Option<Arc<Mutex<Director>>>,
    _speaker: Option<Speaker>,
}

impl Audio {
    /// Opens nothing and ignores every call.
    pub fn silent() -> Self {
        Self {
            director: None,
            _speaker: None,
        }
    }

    /// Returns at once, and is silent for as long as there is no device. A browser lets sound
    /// start only after a key or a tap.
    pub fn open(volumes: Volumes) -> Self {
        let director = Arc::new(Mutex::new(Director::new(volumes, Stage::Menu)));
        let speaker = Speaker::open(Arc::clone(&director));
        Self {
            director: speaker.is_some().then_some(director),
            _speaker: speaker,
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.direct(|director| director.set_volumes(volumes));
    }

    /// Setting the same stage again changes nothing.
    pub fn set_stage(&mut self, stage: Stage) {
        self.direct(|director| director.set_stage(stage));
    }

    /// Call once per game tick.
    pub fn tick(&mut self, events: &[Event], ambience: &Ambience) {
        self.direct(|director| director.tick(events, ambience));
    }

    pub fn chime(&mut self, chime: Chime) {
        self.direct(|director| director.chime(chime));
    }

    fn direct(&self, change: impl FnOnce(&mut Director)) {
        if let Some(director) = &self.director
            && let Ok(mut director) = director.lock()
        {
            change(&mut director);
        }
    }
}
