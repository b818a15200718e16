//! How far ahead of the server a client runs: just enough for its commands to arrive before
//! their ticks. All times are in ticks, and `now` is on the client's own clock.

use std::collections::VecDeque;

use crate::{net::Echo, play::TickClock};

/// The slowest trip of this long a time sets the lead, which is how jitter is allowed for.
const MEMORY_TICKS: f64 = 180.0;
const MARGIN_TICKS: f64 = 1.5;
/// A small error is made up by running this much faster or slower, which nobody sees.
const MOST_STRETCH: f64 = 0.08;
const STRETCH_PER_TICK_OFF: f64 = 0.03;
const JUMPS_FROM_TICKS: f64 = 12.0;

#[derive(Default)]
pub struct Pacing {
    /// When each echo came, and what must be added to the clock to give the server's tick at the
    /// arrival of a message sent now.
    offsets: VecDeque<(f64, f64)>,
    /// The same from the first ticks heard, which leaves the trip out.
    first_offset: Option<f64>,
    last_now: Option<f64>,
    clock: TickClock,
}

impl Pacing {
    pub fn receive(&mut self, now: f64, server_tick: u32, echo: Option<Echo>) {
        self.first_offset
            .get_or_insert(f64::from(server_tick) - now);
        if let Some(Echo {
            sent_at,
            arrived_at,
        }) = echo
        {
            self.offsets
                .retain(|&(heard_at, _)| now - heard_at < MEMORY_TICKS);
            self.offsets
                .push_back((now, f64::from(arrived_at) - f64::from(sent_at)));
        }
    }

    /// How many ticks a game that has reached `tick` should run now.
    pub fn ticks_due(&mut self, now: f64, tick: u32) -> u32 {
        let elapsed = now - self.last_now.replace(now).unwrap_or(now);
        let slowest = self
            .offsets
            .iter()
            .map(|&(_, offset)| offset)
            .reduce(f64::max);
        let Some(offset) = slowest.or(self.first_offset) else {
            return 0;
        };
        let behind =
            now + offset + MARGIN_TICKS - (f64::from(tick) + f64::from(self.blend()) + elapsed);
        self.clock.add(match behind {
            JUMPS_FROM_TICKS.. => elapsed + behind,
            _ if behind < -JUMPS_FROM_TICKS => elapsed / 2.0,
            _ => {
                elapsed * (1.0 + (behind * STRETCH_PER_TICK_OFF).clamp(-MOST_STRETCH, MOST_STRETCH))
            }
        })
    }

    /// How far the frame lies between the last two ticks.
    pub fn blend(&self) -> f32 {
        self.clock.blend()
    }
}
