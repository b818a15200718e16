//! Survival's rules. `assets/rules/survival/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{presets, rule_tables},
    sim::{BatteryRules, FlashlightRules, swarm::SwarmRules},
};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Rules {
    pub mario: MarioRules,
    pub flashlight: FlashlightRules,
    pub battery: BatteryRules,
    pub boos: SwarmRules,
    pub spawns: SpawnRules,
    pub surges: SurgeRules,
    pub charges: ChargeRules,
}

rule_tables! {
    mario: MarioRules {
        speed_px_per_s: f32 = 0.0..=2000.0,
    }

    spawns: SpawnRules {
        every_s: f32 = 0.01..=3600.0,
        growth_per_min: f32 = 0.0..=100.0,
        min_distance_px: f32 = 20.0..=600.0,
        max_boos: u32 = 0.0..=1_000_000.0,
    }

    surges: SurgeRules {
        first_at_s: f32 = 0.0..=3600.0,
        // Each surge is a flash of lightning.
        every_s: f32 = 2.0..=3600.0,
        lasts_s: f32 = 0.05..=60.0,
        boos: u32 = 0.0..=100_000.0,
        more_boos_each_time: u32 = 0.0..=100_000.0,
        growth_each_time: f32 = 0.0..=1.0,
    }

    charges: ChargeRules {
        drop_chance: f32 = 0.0..=1.0,
        gain: f32 = 0.0..=1.0,
        lasts_s: f32 = 0.5..=3600.0,
        reach_px: f32 = 1.0..=200.0,
    }
}

pub const VERSION_1: &str = include_str!("../../../assets/rules/survival/version-1.toml");
pub const NORMAL: &str = include_str!("../../../assets/rules/survival/normal.toml");

presets! { "survival":
    "easy" => "Slower boos and a longer battery",
    "normal" => "Light banishes boos, and each feeds the battery",
    "hard" => "Faster boos in larger surges",
    "classic" => "Light only stuns, and stunned boos still catch",
}
