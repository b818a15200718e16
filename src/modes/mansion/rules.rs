//! The mansion's rules. `assets/rules/mansion/dusk.toml` explains each one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    modes::{Limit, presets, rule_tables},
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
    /// Rules of version 1 have none of these three.
    pub build: Option<BuildRules>,
    pub dawn: Option<DawnRules>,
    pub bot: Option<BTreeMap<String, bool>>,
}

rule_tables! {
    night: NightRules {
        begins_at_s: f32 = 0.0..=3600.0,
        giant_at_s: f32 = 0.0..=3600.0,
        toughness_per_min: f32 = 0.0..=10.0,
        idle_choice_s: f32 = 1.0..=3600.0,
    }

    mario: MarioRules {
        speed_px_per_s: f32 = 0.0..=380.0,
        hearts: u32 = 1.0..=12.0,
        safe_after_hit_s: f32 = 0.0..=3600.0,
        flare_px: f32 = 0.0..=600.0,
        revived_after_s: f32 = 0.0..=3600.0,
    }

    spawns: SpawnRules {
        boos_per_s: f32 = 0.0..=500.0,
        growth_per_min: f32 = 0.0..=10.0,
        share_per_friend: f32 = 0.0..=10.0,
        nearest_px: f32 = 40.0..=1000.0,
        furthest_px: f32 = 40.0..=1000.0,
        max_boos: u32 = 0.0..=100_000.0,
        restless_after_s: f32 = 0.0..=3600.0,
        surge_every_s: f32 = 2.0..=3600.0,
        surge_boos: u32 = 0.0..=5000.0,
        more_each_surge: u32 = 0.0..=5000.0,
        ghost_every_s: f32 = 0.5..=3600.0,
        ghosts_growth_per_min: f32 = 0.0..=10.0,
        max_ghosts: u32 = 0.0..=200.0,
    }

    lurker: LurkerRules {
        #[serde(flatten)]
        ghost: GhostRules,
        watched_within_degrees: f32 = 0.0..=180.0,
    }

    dasher: DasherRules {
        #[serde(flatten)]
        ghost: GhostRules,
        aims_from_px: f32 = 0.0..=2000.0,
        aims_for_s: f32 = 0.0..=3600.0,
        dash_px_per_s: f32 = 50.0..=1200.0,
        dash_px: f32 = 0.0..=2000.0,
        dizzy_s: f32 = 0.0..=3600.0,
    }

    mirror: MirrorRules {
        #[serde(flatten)]
        ghost: GhostRules,
        turns_degrees_per_s: f32 = 0.0..=360.0,
    }

    leech: LeechRules {
        #[serde(flatten)]
        ghost: GhostRules,
        reach_px: f32 = 0.0..=2000.0,
        drain_per_s: f32 = 0.0..=10.0,
    }

    giant: GiantRules {
        speed_px_per_s: f32 = 0.0..=600.0,
        light_per_phase_s: f32 = 0.02..=3600.0,
        attacks_every_s: f32 = 1.5..=3600.0,
        summons: u32 = 0.0..=200.0,
        orb_px_per_s: f32 = 20.0..=600.0,
        charge_px_per_s: f32 = 50.0..=1200.0,
    }

    wisps: WispRules {
        first_upgrade: u32 = 1.0..=1_000_000.0,
        more_each_time: u32 = 0.0..=10_000.0,
        growth_each_time: f32 = 0.0..=1.0,
        reach_px: f32 = 0.0..=2000.0,
        charge_each: f32 = 0.0..=1.0,
    }

    candles: CandleRules {
        burn_s: f32 = 0.0..=3600.0,
        recharge_per_s: f32 = 0.0..=10.0,
        room_wisps: u32 = 0.0..=1000.0,
    }

    upgrades: UpgradeRules {
        wide_lens_degrees: f32 = 0.0..=17.0,
        long_lens_px: f32 = 0.0..=600.0,
        bright_bulb_share: f32 = 0.0..=10.0,
        rear_lamp_share: f32 = 0.0..=10.0,
        prism_degrees: f32 = 0.0..=20.0,
        strobe_px: f32 = 0.0..=600.0,
        strobe_charges_in_s: f32 = 1.0..=3600.0,
        crank_per_s: f32 = 0.0..=10.0,
        lantern_burns_s: f32 = 0.0..=3600.0,
        lantern_px: f32 = 0.0..=600.0,
        big_battery_share: f32 = 0.0..=10.0,
        soft_boots_share: f32 = 0.0..=0.12,
        soft_boots_safe_s: f32 = 0.0..=60.0,
        magnet_px: f32 = 0.0..=600.0,
        matches_px: f32 = 0.0..=600.0,
        afterglow_chance: f32 = 0.0..=1.0,
        frost_lens_s: f32 = 0.0..=10.0,
    }

    // No light is longer than those that get all their shadows.
    build: BuildRules {
        slots: u32 = 1.0..=15.0,
        rerolls: u32 = 0.0..=99.0,
        polish_share: f32 = 0.0..=10.0,
        looking_glass_px: f32 = 0.0..=460.0,
        looking_glass_power: f32 = 0.0..=100.0,
        lighthouse_px: f32 = 0.0..=460.0,
        lighthouse_power: f32 = 0.0..=100.0,
        chain_lightning_px: f32 = 0.0..=460.0,
        chain_lightning_leaps: u32 = 0.0..=100.0,
        chain_lightning_power: f32 = 0.0..=100.0,
        shatter_px: f32 = 0.0..=460.0,
        shatter_power: f32 = 0.0..=100.0,
        carousel_px: f32 = 0.0..=460.0,
        carousel_power: f32 = 0.0..=100.0,
        afterimage_s: f32 = 0.0..=60.0,
        afterimage_power: f32 = 0.0..=100.0,
    }

    dawn: DawnRules {
        boos: u32 = 0.0..=100_000.0,
        boos_in_a_room: u32 = 0.0..=100_000.0,
    }
}

/// For the tables that are not defined above, and for what every ghost has.
pub const OTHER_LIMITS: &[Limit] = &[
    Limit("flashlight.angle_degrees", 1.0, 100.0),
    Limit("flashlight.depth_px", 1.0, 600.0),
    Limit("flashlight.halo_px", 0.0, 400.0),
    Limit("lurker.from_s", 0.0, 3600.0),
    Limit("lurker.speed_px_per_s", 0.0, 600.0),
    Limit("lurker.light_s", 0.02, 3600.0),
    Limit("glutton.from_s", 0.0, 3600.0),
    Limit("glutton.speed_px_per_s", 0.0, 600.0),
    Limit("glutton.light_s", 0.02, 3600.0),
    Limit("morsel.speed_px_per_s", 0.0, 600.0),
    Limit("morsel.light_s", 0.02, 3600.0),
    Limit("dasher.from_s", 0.0, 3600.0),
    Limit("dasher.speed_px_per_s", 0.0, 600.0),
    Limit("dasher.light_s", 0.02, 3600.0),
    Limit("mirror.from_s", 0.0, 3600.0),
    Limit("mirror.speed_px_per_s", 0.0, 600.0),
    Limit("mirror.light_s", 0.02, 3600.0),
    Limit("leech.from_s", 0.0, 3600.0),
    Limit("leech.speed_px_per_s", 0.0, 600.0),
    Limit("leech.light_s", 0.02, 3600.0),
    Limit("snuffer.from_s", 0.0, 3600.0),
    Limit("snuffer.speed_px_per_s", 0.0, 600.0),
    Limit("snuffer.light_s", 0.02, 3600.0),
    Limit("kit.wide_lens", 0.0, 4.0),
    Limit("kit.long_lens", 0.0, 4.0),
    Limit("kit.bright_bulb", 0.0, 4.0),
    Limit("kit.rear_lamp", 0.0, 4.0),
    Limit("kit.prism", 0.0, 4.0),
    Limit("kit.strobe", 0.0, 4.0),
    Limit("kit.crank", 0.0, 4.0),
    Limit("kit.lantern", 0.0, 4.0),
    Limit("kit.big_battery", 0.0, 4.0),
    Limit("kit.soft_boots", 0.0, 4.0),
    Limit("kit.magnet", 0.0, 4.0),
    Limit("kit.locket", 0.0, 4.0),
    Limit("kit.matches", 0.0, 4.0),
    Limit("kit.afterglow", 0.0, 4.0),
    Limit("kit.frost_lens", 0.0, 4.0),
    Limit("kit.looking_glass", 0.0, 1.0),
    Limit("kit.lighthouse", 0.0, 1.0),
    Limit("kit.chain_lightning", 0.0, 1.0),
    Limit("kit.shatter", 0.0, 1.0),
    Limit("kit.carousel", 0.0, 1.0),
    Limit("kit.afterimage", 0.0, 1.0),
];

/// What every kind of ghost has.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct GhostRules {
    /// A morsel has none, since it comes only from a glutton.
    pub from_s: Option<f32>,
    pub speed_px_per_s: f32,
    pub light_s: f32,
}

pub const VERSION_1: &str = include_str!("../../../assets/rules/mansion/version-1.toml");
pub const DUSK: &str = include_str!("../../../assets/rules/mansion/dusk.toml");

presets! { "mansion":
    "dusk" => "The house is only stirring",
    "evening" => "More boos, and tougher ones",
    "midnight" => "The rarer ghosts come often",
    "witching" => "Every surge is a flood",
    "abyss" => "The darkest night that the house has",
}
