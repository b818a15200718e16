//! What stands between a frame's work and its measured time: the clock's step, and the display.

use web_time::{Duration, Instant};

use super::series::ms;

/// A group of frames lasts this many of the clock's steps, which makes its mean good to 0.5%.
const STEPS_PER_GROUP: u32 = 200;
/// Under vsync a frame takes a whole number of refreshes, so it takes several to tell its cost.
const PACED_GROUP: Duration = Duration::from_millis(200);
/// Empty frames that show the display's rate. The first few are still settling.
const PROBE_FRAMES: usize = 30;
const SETTLING_FRAMES: usize = 6;
/// Displays and power savers that run under 60 Hz. Any other slow probe is only a slow machine.
const SLOW_RATES_HZ: [f32; 4] = [24.0, 30.0, 48.0, 50.0];

/// A display is really a little under its rate.
pub const PACED_SLACK: f32 = 60.0 / 59.0;

pub struct Pacing {
    clock_step: Duration,
    pub vsync: bool,
    probe_ms: Vec<f32>,
    pub refresh_hz: Option<f32>,
}

impl Pacing {
    pub fn new(clock_step: Duration, vsync: bool) -> Self {
        Self {
            clock_step,
            vsync,
            probe_ms: Vec::new(),
            refresh_hz: None,
        }
    }

    /// The least that this machine's clock is seen to move by. A browser makes it coarse on purpose.
    pub fn clock_step() -> Duration {
        let step = |_| {
            let start = Instant::now();
            // Bounded, since a clock may also stand still until the next frame.
            let mut readings = (0..1_000_000).map(|_| start.elapsed());
            readings.find(|elapsed| !elapsed.is_zero())
        };
        (0..3)
            .filter_map(step)
            .min()
            .unwrap_or(Duration::from_millis(1))
    }

    pub fn group_time(&self) -> Duration {
        let for_clock = self.clock_step * STEPS_PER_GROUP;
        if self.vsync {
            for_clock.max(PACED_GROUP)
        } else {
            for_clock
        }
    }

    /// Whether empty frames are wanted, for [`Pacing::probe`].
    pub fn is_probing(&self) -> bool {
        self.vsync && self.refresh_hz.is_none()
    }

    pub fn probe(&mut self, frame: Duration) {
        self.probe_ms.push(ms(frame));
        if self.probe_ms.len() == PROBE_FRAMES {
            let frames = &mut self.probe_ms[SETTLING_FRAMES..];
            frames.sort_by(f32::total_cmp);
            let late_ms = 1.5 * frames[frames.len() / 2] + ms(self.clock_step);
            let on_time = &frames[..frames.partition_point(|&frame| frame <= late_ms)];
            self.refresh_hz =
                Some(1000.0 * on_time.len() as f32 / on_time.iter().sum::<f32>().max(1.0));
        }
    }

    /// The longest median frame that counts as 60 a second, or as all that a slower display shows.
    pub fn budget_ms(&self) -> f32 {
        let Some(measured) = self.refresh_hz.filter(|_| self.vsync) else {
            return 1000.0 / 60.0;
        };
        let slow_rate = SLOW_RATES_HZ
            .into_iter()
            .find(|rate| (measured / rate - 1.0).abs() < 0.02);
        1000.0 / slow_rate.unwrap_or(60.0) * PACED_SLACK
    }

    /// `None` until the display's rate is known.
    pub fn is_waiting_for_display(&self, frame_ms: f32) -> Option<bool> {
        match self.vsync {
            true => self.refresh_hz.map(|rate| frame_ms * rate < 1050.0),
            false => Some(false),
        }
    }
}
