//! Survival's rules. `assets/rules/survival/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{presets, rule_tables},
    sim::{BatteryRules, FlashlightRules, swarm::SwarmRules},
};

/// Version 1 has none of the optional rules, which then add nothing to a state's hash.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Rules {
    pub mario: MarioRules,
    pub flashlight: FlashlightRules,
    pub battery: BatteryRules,
    pub boos: SwarmRules,
    pub spawns: SpawnRules,
    pub surges: SurgeRules,
    pub charges: ChargeRules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refunds: Option<RefundRules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chains: Option<ChainRules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shapes: Option<ShapeRules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blackouts: Option<BlackoutRules>,
}

impl Rules {
    pub fn chains(&self) -> Option<&ChainRules> {
        self.chains.as_ref().filter(|chains| chains.enabled)
    }

    pub fn shapes(&self) -> Option<&ShapeRules> {
        self.shapes.as_ref().filter(|shapes| shapes.enabled)
    }
}

rule_tables! {
    mario: MarioRules {
        speed_px_per_s: f32 = 0.0..=2000.0,
        #[serde(skip_serializing_if = "Option::is_none")]
        stays_on_floor: Option<bool>,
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

    refunds: RefundRules {
        limited: bool,
        share_of_drain: f32 = 0.0..=1.0,
    }

    chains: ChainRules {
        enabled: bool,
        gap_s: f32 = 0.05..=10.0,
        shortest: u32 = 1.0..=1000.0,
        burst_px: f32 = 0.0..=600.0,
        burst_px_per_root: f32 = 0.0..=100.0,
        largest_burst_px: f32 = 1.0..=1500.0,
    }

    shapes: ShapeRules {
        enabled: bool,
        warning_s: f32 = 0.0..=10.0,
        min_distance_px: f32 = 20.0..=600.0,
        march_speed: f32 = 0.25..=3.0,
        overlap_from_surge: u32 = 0.0..=1000.0,
        corners: bool,
        fireplace: bool,
        wall: bool,
        pincer: bool,
        ring: bool,
        downpour: bool,
        stampede: bool,
        spiral: bool,
        scythe: bool,
    }

    blackouts: BlackoutRules {
        every_surges: u32 = 0.0..=1000.0,
        lasts_s: f32 = 1.0..=3600.0,
        sight_s: f32 = 0.1..=10.0,
        lightning_every_s: f32 = 0.0..=3600.0,
    }
}

pub const VERSION_1: &str = include_str!("../../../assets/rules/survival/version-1.toml");
pub const NORMAL: &str = include_str!("../../../assets/rules/survival/normal.toml");

presets! { "survival":
    "easy" => "Slower boos and a longer battery",
    "normal" => "Chain banishings, then let go for a burst",
    "hard" => "Faster boos in larger surges",
    "classic" => "Light only stuns, and stunned boos still catch",
}
