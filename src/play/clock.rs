//! Turns real time into ticks. Pause, hit-stop and game speed all happen here: they change when
//! ticks run, and never what a tick does.

use std::time::Duration;

use crate::sim::TICKS_PER_SECOND;

/// A longer wait is a stall, and nobody wants to be shown what they missed.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct TickClock {
    /// Time that has passed and not yet been played, in ticks. Hit-stop takes it below zero.
    owed: f64,
}

impl TickClock {
    pub fn advance(&mut self, elapsed: Duration, speed: f32) {
        self.owed += match elapsed > LONGEST_FRAME {
            true => 1.0,
            false => elapsed.as_secs_f64() * f64::from(TICKS_PER_SECOND) * f64::from(speed),
        };
    }

    /// Says whether a tick is due, and if so counts it as run.
    pub fn take_tick(&mut self) -> bool {
        let is_due = self.owed >= 1.0;
        self.owed -= f64::from(u8::from(is_due));
        is_due
    }

    /// Holds the game still for a moment.
    pub fn stop_for(&mut self, ticks: u32) {
        self.owed -= f64::from(ticks);
    }

    pub fn drop_backlog(&mut self) {
        self.owed = self.owed.fract();
    }

    /// How far the frame lies between the last two ticks.
    pub fn blend(&self) -> f32 {
        if self.owed < 0.0 {
            1.0
        } else {
            self.owed.min(1.0) as f32
        }
    }
}
