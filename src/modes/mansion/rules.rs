//! The mansion's rules. `assets/rules/mansion/dusk.toml` explains each one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    modes::Preset,
    sim::{BatteryRules, FlashlightRules, swarm::SwarmRules},
};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Rules {
    pub night: NightRules,
    pub mario: MarioRules,
    pub flashlight: FlashlightRules,
    pub battery: BatteryRules,
    pub boos: SwarmRules,
    pub spawns: SpawnRules,
    pub lurker: LurkerRules,
    pub glutton: GhostRules,
    pub morsel: GhostRules,
    pub dasher: DasherRules,
    pub mirror: MirrorRules,
    pub leech: LeechRules,
    pub snuffer: GhostRules,
    pub giant: GiantRules,
    pub wisps: WispRules,
    pub candles: CandleRules,
    pub upgrades: UpgradeRules,
    pub kit: BTreeMap<String, u8>,
}

/// What every kind of ghost has.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct GhostRules {
    /// A morsel has none, since it comes only from a glutton.
    pub from_s: Option<f32>,
    pub speed_px_per_s: f32,
    pub light_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct NightRules {
    pub begins_at_s: f32,
    pub giant_at_s: f32,
    pub toughness_per_min: f32,
    pub idle_choice_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct MarioRules {
    pub speed_px_per_s: f32,
    pub hearts: u32,
    pub safe_after_hit_s: f32,
    pub flare_px: f32,
    pub revived_after_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct SpawnRules {
    pub boos_per_s: f32,
    pub growth_per_min: f32,
    pub share_per_friend: f32,
    pub nearest_px: f32,
    pub furthest_px: f32,
    pub max_boos: u32,
    pub restless_after_s: f32,
    pub surge_every_s: f32,
    pub surge_boos: u32,
    pub more_each_surge: u32,
    pub ghost_every_s: f32,
    pub ghosts_growth_per_min: f32,
    pub max_ghosts: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct LurkerRules {
    #[serde(flatten)]
    pub ghost: GhostRules,
    pub watched_within_degrees: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct DasherRules {
    #[serde(flatten)]
    pub ghost: GhostRules,
    pub aims_from_px: f32,
    pub aims_for_s: f32,
    pub dash_px_per_s: f32,
    pub dash_px: f32,
    pub dizzy_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct MirrorRules {
    #[serde(flatten)]
    pub ghost: GhostRules,
    pub turns_degrees_per_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct LeechRules {
    #[serde(flatten)]
    pub ghost: GhostRules,
    pub reach_px: f32,
    pub drain_per_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct GiantRules {
    pub speed_px_per_s: f32,
    pub light_per_phase_s: f32,
    pub attacks_every_s: f32,
    pub summons: u32,
    pub orb_px_per_s: f32,
    pub charge_px_per_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct WispRules {
    pub first_upgrade: u32,
    pub more_each_time: u32,
    pub growth_each_time: f32,
    pub reach_px: f32,
    pub charge_each: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct CandleRules {
    pub burn_s: f32,
    pub recharge_per_s: f32,
    pub room_wisps: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct UpgradeRules {
    pub wide_lens_degrees: f32,
    pub long_lens_px: f32,
    pub bright_bulb_share: f32,
    pub rear_lamp_share: f32,
    pub prism_degrees: f32,
    pub strobe_px: f32,
    pub strobe_charges_in_s: f32,
    pub crank_per_s: f32,
    pub lantern_burns_s: f32,
    pub lantern_px: f32,
    pub big_battery_share: f32,
    pub soft_boots_share: f32,
    pub soft_boots_safe_s: f32,
    pub magnet_px: f32,
    pub matches_px: f32,
    pub afterglow_chance: f32,
    pub frost_lens_s: f32,
}

pub const DUSK: &str = include_str!("../../../assets/rules/mansion/dusk.toml");

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "dusk",
        blurb: "The house is only stirring",
        toml: DUSK,
    },
    Preset {
        name: "evening",
        blurb: "More boos, and quicker ones",
        toml: include_str!("../../../assets/rules/mansion/evening.toml"),
    },
    Preset {
        name: "midnight",
        blurb: "The rarer ghosts come often",
        toml: include_str!("../../../assets/rules/mansion/midnight.toml"),
    },
    Preset {
        name: "witching",
        blurb: "Every surge is a flood",
        toml: include_str!("../../../assets/rules/mansion/witching.toml"),
    },
    Preset {
        name: "abyss",
        blurb: "The darkest night that the house has",
        toml: include_str!("../../../assets/rules/mansion/abyss.toml"),
    },
];
