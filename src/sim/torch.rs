//! The flashlight's switch and battery, with the cues that they give.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Battery, BatteryRules, Cue, Scratch};

/// A press on a flat battery blinks the gauge for this long.
const REFUSAL_TICKS: u8 = 40;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Torch {
    pub battery: Battery,
    pub is_on: bool,
    /// Counts down from a press that the battery refused.
    pub refusal_ticks: u8,
    wanted_light: bool,
}

impl Torch {
    pub const FULL: Self = Self {
        battery: Battery::FULL,
        is_on: false,
        refusal_ticks: 0,
        wanted_light: false,
    };

    /// Runs one tick for a torch at `pos`, and says whether it shines.
    pub fn step(
        &mut self,
        wants_light: bool,
        rules: &BatteryRules,
        pos: Vec2,
        scratch: &mut Scratch,
    ) -> bool {
        let (was_on, was_flat) = (self.is_on, self.battery.is_flat());
        let pressed = wants_light && !self.wanted_light;
        self.wanted_light = wants_light;
        self.is_on = self.battery.step(wants_light, rules);
        self.refusal_ticks = match (wants_light, self.is_on) {
            (true, false) => REFUSAL_TICKS,
            (_, true) => 0,
            _ => self.refusal_ticks.saturating_sub(1),
        };

        let cue = match (was_on, self.is_on) {
            (false, true) => Cue::LightOn,
            (true, false) if was_flat => Cue::BatteryEmpty,
            (true, false) => Cue::LightOff,
            _ if was_flat && !self.battery.is_flat() => Cue::BatteryReady,
            _ if was_flat && pressed => Cue::LightRefused,
            _ => return self.is_on,
        };
        scratch.cue(cue, pos);
        self.is_on
    }
}
