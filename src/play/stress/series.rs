//! The spread of one kind of time over any number of frames, in a fixed amount of memory.

use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

/// In milliseconds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spread {
    pub median: f32,
    pub p99: f32,
    pub mean: f32,
    pub max: f32,
}

/// A clock that steps by a millisecond reads a frame of 16.7 as 16 or 17. So the median is taken
/// over groups of frames, by each group's mean. With a fine clock a group is one frame.
pub struct Series {
    /// In nanoseconds, to three digits.
    each: Histogram<u64>,
    groups: Histogram<u64>,
    group_sum: Duration,
    group_len: u32,
}

pub fn ms(time: Duration) -> f32 {
    time.as_secs_f32() * 1e3
}

fn ms_of(nanoseconds: u64) -> f32 {
    ms(Duration::from_nanos(nanoseconds))
}

fn record(histogram: &mut Histogram<u64>, time: Duration) {
    // It grows to fit, so nothing short of centuries is refused.
    let _ = histogram.record(time.as_nanos() as u64);
}

impl Default for Series {
    fn default() -> Self {
        let histogram = || Histogram::new(3).expect("three digits are allowed");
        Self {
            each: histogram(),
            groups: histogram(),
            group_sum: Duration::ZERO,
            group_len: 0,
        }
    }
}

impl Series {
    pub fn add(&mut self, time: Duration) {
        record(&mut self.each, time);
        self.group_sum += time;
        self.group_len += 1;
    }

    pub fn end_group(&mut self) {
        if let Some(mean) = self.group_sum.checked_div(self.group_len) {
            record(&mut self.groups, mean);
        }
        (self.group_sum, self.group_len) = (Duration::ZERO, 0);
    }

    /// By nearest rank, or `None` of nothing.
    pub fn spread(&self) -> Option<Spread> {
        let mean = (self.each.mean() / 1e6) as f32;
        (!self.each.is_empty()).then(|| Spread {
            median: match self.groups.is_empty() {
                true => mean,
                false => ms_of(self.groups.value_at_quantile(0.5)),
            },
            p99: ms_of(self.each.value_at_quantile(0.99)),
            mean,
            max: ms_of(self.each.max()),
        })
    }

    pub fn count_over(&self, limit_ms: f32) -> u64 {
        let over = self
            .each
            .iter_recorded()
            .filter(|bin| ms_of(bin.value_iterated_to()) > limit_ms);
        over.map(|bin| bin.count_at_value()).sum()
    }

    /// The mean of the slowest hundredth.
    pub fn worst_percent_ms(&self) -> Option<f32> {
        let worst = self.each.len().div_ceil(100);
        let (mut to_skip, mut sum_ms) = (self.each.len() - worst, 0.0);
        for bin in self.each.iter_recorded() {
            sum_ms += bin.count_at_value().saturating_sub(to_skip) as f32
                * ms_of(bin.value_iterated_to());
            to_skip = to_skip.saturating_sub(bin.count_at_value());
        }
        (worst > 0).then(|| sum_ms / worst as f32)
    }
}
