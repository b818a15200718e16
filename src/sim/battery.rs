//! The flashlight's battery: it drains while the light is on and recharges while it is off.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct BatteryRules {
    pub drains_in_s: f32,
    pub refills_in_s: f32,
    /// Recharging starts only after this long, so flickering the light saves nothing.
    pub rests_for_s: f32,
    /// The level that an emptied battery must reach before it works again.
    pub restarts_at: f32,
    pub gain_per_banished_boo: f32,
}

/// Charge is counted in whole units, so a battery lasts an exact number of ticks.
const FULL: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Battery {
    charge: u32,
    /// It ran empty and has not yet recovered.
    flat: bool,
    /// Ticks until it begins to recharge.
    resting: u32,
}

impl Battery {
    pub const FULL: Self = Self {
        charge: FULL,
        flat: false,
        resting: 0,
    };

    /// From 0 to 1.
    pub fn level(&self) -> f32 {
        self.charge as f32 / FULL as f32
    }

    pub fn is_flat(&self) -> bool {
        self.flat
    }

    /// Runs one tick, and says whether the light shines in it.
    pub fn step(&mut self, wants_light: bool, rules: &BatteryRules) -> bool {
        let units_per_tick = |seconds: f32| FULL.div_ceil(super::ticks(seconds).max(1));
        let shines = wants_light && !self.flat;
        if shines {
            let drain = units_per_tick(rules.drains_in_s);
            self.charge = self.charge.saturating_sub(drain);
            self.flat = self.charge == 0;
            self.resting = super::ticks(rules.rests_for_s);
        } else if self.resting > 0 {
            self.resting -= 1;
        } else {
            self.add(units_per_tick(rules.refills_in_s), rules);
        }
        shines
    }

    /// Adds a share of a full charge.
    pub fn gain(&mut self, share: f32, rules: &BatteryRules) {
        self.add((share * FULL as f32) as u32, rules);
    }

    /// Takes a share of a full charge away.
    pub fn lose(&mut self, share: f32) {
        self.charge = self.charge.saturating_sub((share * FULL as f32) as u32);
        self.flat |= self.charge == 0;
    }

    fn add(&mut self, units: u32, rules: &BatteryRules) {
        self.charge = self.charge.saturating_add(units).min(FULL);
        self.flat &= self.level() < rules.restarts_at;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;

    const RULES: BatteryRules = BatteryRules {
        drains_in_s: 1.7,
        refills_in_s: 5.6,
        rests_for_s: 0.0,
        restarts_at: 0.5,
        gain_per_banished_boo: 0.0,
    };

    #[test]
    fn a_held_light_lasts_its_time_then_waits_for_half_a_charge() {
        let mut battery = Battery::FULL;
        let shone: Vec<bool> = (0..400).map(|_| battery.step(true, &RULES)).collect();
        let spans: Vec<usize> = shone.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        assert_eq!(spans[..2], [102, 168]);
    }

    #[test]
    fn any_use_keeps_the_level_in_range_and_a_flat_battery_dark() {
        for seed in 0..100 {
            let mut random = Random::new(seed);
            let mut battery = Battery::FULL;
            let (mut wants_light, mut emptied) = (false, false);
            for _ in 0..3000 {
                wants_light ^= random.chance(0.02);
                let before = battery.level();
                emptied = before == 0.0 || (emptied && before < 0.5);
                let shines = battery.step(wants_light, &RULES);
                assert_eq!(shines, wants_light && !emptied);
                assert_eq!(shines, battery.level() < before);
                assert!((0.0..=1.0).contains(&battery.level()));
            }
        }
    }
}
