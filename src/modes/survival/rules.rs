//! Survival's rules. `assets/rules/survival/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{Limit, Preset},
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

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct MarioRules {
    pub speed_px_per_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct SpawnRules {
    pub every_s: f32,
    pub growth_per_min: f32,
    pub min_distance_px: f32,
    pub max_boos: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct SurgeRules {
    pub first_at_s: f32,
    pub every_s: f32,
    pub lasts_s: f32,
    pub boos: u32,
    pub more_boos_each_time: u32,
    pub growth_each_time: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ChargeRules {
    pub drop_chance: f32,
    pub gain: f32,
    pub lasts_s: f32,
    pub reach_px: f32,
}

pub const NORMAL: &str = include_str!("../../../assets/rules/survival/normal.toml");

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "easy",
        blurb: "Slower boos and a longer battery",
        toml: include_str!("../../../assets/rules/survival/easy.toml"),
    },
    Preset {
        name: "normal",
        blurb: "Light banishes boos, and each feeds the battery",
        toml: NORMAL,
    },
    Preset {
        name: "hard",
        blurb: "Faster boos in larger surges",
        toml: include_str!("../../../assets/rules/survival/hard.toml"),
    },
    Preset {
        name: "classic",
        blurb: "Light only stuns, and stunned boos still catch",
        toml: include_str!("../../../assets/rules/survival/classic.toml"),
    },
];

pub const LIMITS: &[Limit] = &[
    Limit("mario.speed_px_per_s", 0.0, 2000.0),
    Limit("flashlight.angle_degrees", 1.0, 170.0),
    Limit("flashlight.depth_px", 1.0, 2000.0),
    Limit("flashlight.halo_px", 0.0, 2000.0),
    // Twice this speed must fit a packed heading.
    // These three must fit their bits of a boo's mood.
    Limit("spawns.every_s", 0.01, 3600.0),
    Limit("spawns.growth_per_min", 0.0, 100.0),
    Limit("spawns.min_distance_px", 20.0, 600.0),
    Limit("spawns.max_boos", 0.0, 1_000_000.0),
    Limit("surges.first_at_s", 0.0, 3600.0),
    // Each surge is a flash of lightning.
    Limit("surges.every_s", 2.0, 3600.0),
    Limit("surges.lasts_s", 0.05, 60.0),
    Limit("surges.boos", 0.0, 100_000.0),
    Limit("surges.more_boos_each_time", 0.0, 100_000.0),
    Limit("surges.growth_each_time", 0.0, 1.0),
    Limit("charges.drop_chance", 0.0, 1.0),
    Limit("charges.gain", 0.0, 1.0),
    Limit("charges.lasts_s", 0.5, 3600.0),
    Limit("charges.reach_px", 1.0, 200.0),
];
