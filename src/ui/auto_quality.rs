//! Quality `auto`: it starts high, and steps down while frames keep running late.

use std::{ops::RangeInclusive, time::Duration};

use crate::{files::QualitySetting, render::Quality};

/// Under 45 frames a second.
const LATE: Duration = Duration::from_millis(22);
/// Late frames must outweigh punctual ones by this long, so that one hitch changes nothing.
const TIMEOUT: Duration = Duration::from_millis(750);
/// A frame of a 30 Hz display, such as a phone that is saving power.
const SLOW_DISPLAY: RangeInclusive<Duration> =
    Duration::from_millis(31)..=Duration::from_millis(36);
const LONGEST_COUNTED: Duration = Duration::from_millis(250);

pub struct AutoQuality {
    level: Quality,
    lateness: Duration,
    /// How long a frame took when high quality was given up.
    frame_at_high: Duration,
    /// The display itself is slow, so there is nothing to gain.
    is_settled: bool,
}

impl Default for AutoQuality {
    fn default() -> Self {
        Self {
            level: Quality::High,
            lateness: Duration::ZERO,
            frame_at_high: Duration::ZERO,
            is_settled: false,
        }
    }
}

impl AutoQuality {
    pub fn resolve(&self, setting: QualitySetting) -> Quality {
        match setting {
            QualitySetting::Auto => self.level,
            QualitySetting::Low => Quality::Low,
            QualitySetting::Medium => Quality::Medium,
            QualitySetting::High => Quality::High,
        }
    }

    /// Notes the time between two frames of play.
    pub fn observe(&mut self, frame: Duration) {
        self.lateness = match frame > LATE {
            true => self.lateness + frame.min(LONGEST_COUNTED),
            false => self.lateness.saturating_sub(frame),
        };
        if self.lateness <= TIMEOUT || self.is_settled {
            return;
        }
        self.lateness = Duration::ZERO;
        match self.level {
            Quality::High => (self.level, self.frame_at_high) = (Quality::Medium, frame),
            Quality::Low
                if SLOW_DISPLAY.contains(&frame) && SLOW_DISPLAY.contains(&self.frame_at_high) =>
            {
                (self.level, self.is_settled) = (Quality::High, true);
            }
            _ => self.level = Quality::Low,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hitches_change_nothing_and_slow_frames_step_down_a_level_at_a_time() {
        let mut auto = AutoQuality::default();
        for frame in 0..6000 {
            auto.observe(Duration::from_millis(if frame % 60 == 0 {
                900
            } else {
                16
            }));
        }
        let mut levels = vec![auto.resolve(QualitySetting::Auto)];
        for _ in 0..120 {
            auto.observe(Duration::from_millis(50));
            levels.push(auto.resolve(QualitySetting::Auto));
        }
        levels.dedup();
        assert_eq!(levels, [Quality::High, Quality::Medium, Quality::Low]);
        assert_eq!(auto.resolve(QualitySetting::High), Quality::High);
    }

    #[test]
    fn a_30_hz_display_ends_up_back_at_high() {
        let mut auto = AutoQuality::default();
        (0..600).for_each(|_| auto.observe(Duration::from_millis(33)));
        assert_eq!(auto.resolve(QualitySetting::Auto), Quality::High);
    }
}
