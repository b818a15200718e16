//! Quality `auto`: it starts high, and steps down while frames keep running late.

use std::time::Duration;

use crate::{files::QualitySetting, render::Quality};

/// Under 45 frames a second.
const LATE: Duration = Duration::from_millis(22);
/// Late frames must outweigh punctual ones by this long, so that one hitch changes nothing.
const TIMEOUT: Duration = Duration::from_millis(750);
/// A frame of a 24 Hz display. A phone that is saving power has 30, and a handheld often 40.
const SLOWEST_DISPLAY: Duration = Duration::from_millis(43);
const LONGEST_COUNTED: Duration = Duration::from_millis(250);

pub struct AutoQuality {
    level: Quality,
    lateness: Duration,
    /// A running mean.
    usual_frame: Duration,
    /// What that was when high quality was given up.
    frame_at_high: Duration,
    /// Longer than [`LATE`] once the display itself has proved slow.
    late: Duration,
}

impl Default for AutoQuality {
    fn default() -> Self {
        Self {
            level: Quality::High,
            lateness: Duration::ZERO,
            frame_at_high: Duration::ZERO,
            usual_frame: Duration::ZERO,
            late: LATE,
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
        let frame = frame.min(LONGEST_COUNTED);
        self.usual_frame = (7 * self.usual_frame + frame) / 8;
        self.lateness = match frame > self.late {
            true => self.lateness + frame,
            false => self.lateness.saturating_sub(frame),
        };
        if self.lateness <= TIMEOUT {
            return;
        }
        self.lateness = Duration::ZERO;
        let usual = self.usual_frame;
        let has_gained_nothing = usual.abs_diff(self.frame_at_high) < usual / 10;
        match self.level {
            Quality::High => (self.level, self.frame_at_high) = (Quality::Medium, usual),
            Quality::Low if has_gained_nothing && usual <= SLOWEST_DISPLAY => {
                (self.level, self.late) = (Quality::High, usual * 5 / 4);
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
    fn a_slow_display_ends_up_back_at_high_and_frames_that_miss_it_still_step_down() {
        for hz in [24, 30, 40, 42, 44, 45] {
            let (mut auto, frame) = (AutoQuality::default(), Duration::from_secs(1) / hz);
            for share in [0.995, 1.03, 0.995, 0.98].repeat(500) {
                auto.observe(frame.mul_f32(share));
            }
            assert_eq!(auto.resolve(QualitySetting::Auto), Quality::High, "{hz} Hz");
            (0..200).for_each(|_| auto.observe(2 * frame));
            assert_eq!(auto.resolve(QualitySetting::Auto), Quality::Low, "{hz} Hz");
        }
    }

    #[test]
    fn low_is_kept_where_it_is_late_but_quicker() {
        let mut auto = AutoQuality::default();
        for _ in 0..600 {
            let is_low = auto.resolve(QualitySetting::Auto) == Quality::Low;
            auto.observe(Duration::from_millis(if is_low { 25 } else { 35 }));
        }
        assert_eq!(auto.resolve(QualitySetting::Auto), Quality::Low);
    }
}
