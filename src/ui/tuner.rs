//! Chooses how to draw, by how long the frames take.

use std::time::Duration;

use super::{auto_culling::AutoCulling, auto_quality::AutoQuality};
use crate::{
    files::QualitySetting,
    render::{RenderOptions, Shortcuts},
};

pub struct Tuner {
    pub quality: AutoQuality,
    pub culling: AutoCulling,
    frame_seconds: f32,
}

impl Default for Tuner {
    fn default() -> Self {
        Self {
            quality: AutoQuality::default(),
            culling: AutoCulling::default(),
            frame_seconds: 1.0 / 60.0,
        }
    }
}

impl Tuner {
    /// For each frame of a moving game. Only one that someone `is_playing` may lower the quality.
    pub fn observe(&mut self, elapsed: Duration, boos: usize, is_playing: bool) {
        if is_playing {
            self.quality.observe(elapsed);
        }
        self.culling.observe(elapsed, boos);
        self.frame_seconds += (elapsed.as_secs_f32() - self.frame_seconds) * 0.05;
    }

    pub fn options(&self, setting: QualitySetting) -> RenderOptions {
        RenderOptions {
            shortcuts: Shortcuts::ALL.with(Shortcuts::CULLING, self.culling.is_on()),
            ..RenderOptions::at(self.quality.resolve(setting))
        }
    }

    pub fn frame_rate(&self, setting: QualitySetting) -> String {
        let (fps, quality) = (
            1.0 / self.frame_seconds.max(1e-4),
            self.quality.resolve(setting),
        );
        format!("{fps:.0} fps, {quality:?}").to_lowercase()
    }
}
