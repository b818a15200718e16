//! Holds frames back where the display does not: with vsync off, or with a driver that ignores it.

use std::time::Duration;

use web_time::Instant;

/// For a display that does not say.
const ASSUMED_HZ: u32 = 120;

pub struct FrameLimit {
    /// That of the fastest display.
    pub display_hz: Option<u32>,
    due: Instant,
}

impl FrameLimit {
    pub fn new(now: Instant) -> Self {
        Self {
            display_hz: None,
            due: now,
        }
    }

    /// When to come back, or `None` if a frame may begin `now`, which is then counted. A limit of 0
    /// is twice the display's rate, which never gets in the way of a vsync that works.
    pub fn wait_until(&mut self, now: Instant, per_second: u32) -> Option<Instant> {
        if now < self.due {
            return Some(self.due);
        }
        let per_second = match per_second {
            0 => 2 * self.display_hz.filter(|&hz| hz > 0).unwrap_or(ASSUMED_HZ),
            chosen => chosen,
        };
        // From when it was due, so that a timer that wakes late costs no frames.
        self.due = now.max(self.due + Duration::from_secs(1) / per_second);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In ten seconds, where a frame takes `frame_us` and every timer is 0.7 ms late.
    fn rate(display_hz: Option<u32>, per_second: u32, frame_us: u64) -> u32 {
        let start = Instant::now();
        let (mut now, mut frames) = (start, 0);
        let mut limit = FrameLimit::new(start);
        limit.display_hz = display_hz;
        while now < start + Duration::from_secs(10) {
            match limit.wait_until(now, per_second) {
                Some(due) => now = due + Duration::from_micros(700),
                None => (now, frames) = (now + Duration::from_micros(frame_us), frames + 1),
            }
        }
        frames / 10
    }

    #[test]
    fn quick_frames_keep_to_the_limit_and_those_that_vsync_paces_are_left_alone() {
        assert_eq!(rate(Some(60), 30, 200), 30);
        assert_eq!(rate(Some(60), 0, 200), 120);
        assert_eq!(rate(Some(0), 0, 200), 240);
        assert_eq!(rate(Some(360), 0, 2777), 360);
        assert_eq!(rate(Some(60), 60, 16_666), 60);
    }
}
