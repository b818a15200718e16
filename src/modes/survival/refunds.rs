//! The limit on what banished boos give back, so that no crowd keeps the light on for ever.

use serde::Serialize;

use super::rules::Rules;
use crate::sim::ticks;

/// The share of a battery that may yet come back, of what the light has used since it went on.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Refunds {
    allowance: f32,
    per_tick: f32,
}

impl Refunds {
    /// `None` if the rules set no limit.
    pub fn under(rules: &Rules) -> Option<Self> {
        let limit = rules.refunds.as_ref().filter(|refunds| refunds.limited)?;
        Some(Self {
            allowance: 0.0,
            per_tick: limit.share_of_drain / ticks(rules.battery.drains_in_s).max(1) as f32,
        })
    }

    pub fn pass(&mut self, ticks: f32, shines: bool) {
        self.allowance = match shines {
            true => self.allowance + self.per_tick * ticks,
            false => 0.0,
        };
    }

    /// As much of `wanted` as is allowed.
    pub fn take(&mut self, wanted: f32) -> f32 {
        let given = wanted.min(self.allowance);
        self.allowance -= given;
        given
    }
}
