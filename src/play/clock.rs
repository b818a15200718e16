//! Turns real time into whole ticks, and keeps the remainder for the next frame.

use std::time::Duration;

use crate::sim::TICKS_PER_SECOND;

/// A longer wait is a stall, and nobody wants to be shown what they missed.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct TickClock {
    /// The part of a tick that has passed and not been played.
    remainder: f64,
}

impl TickClock {
    pub fn ticks_due(&mut self, elapsed: Duration, speed: f32) -> u32 {
        self.add(match elapsed > LONGEST_FRAME {
            true => 1.0,
            false => elapsed.as_secs_f64() * f64::from(TICKS_PER_SECOND) * f64::from(speed),
        })
    }

    /// The same for a time that is in ticks already.
    pub fn add(&mut self, ticks: f64) -> u32 {
        let owed = self.remainder + ticks;
        self.remainder = owed.fract();
        owed as u32
    }

    /// How far the frame lies between the last two ticks.
    pub fn blend(&self) -> f32 {
        self.remainder as f32
    }
}
