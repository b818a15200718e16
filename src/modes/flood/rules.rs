//! The flood's rules. `assets/rules/flood/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{presets, rule_tables},
    sim::{BatteryRules, FlashlightRules, swarm::SwarmRules},
};

/// So that a server can check a replay in a minute.
pub const MOST_ALIVE: usize = 2_000_000;
pub const MOST_LIT_LAMPS: usize = 6;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Rules {
    pub mario: MarioRules,
    pub flashlight: FlashlightRules,
    pub battery: BatteryRules,
    pub refunds: RefundRules,
    pub boos: SwarmRules,
    pub sea: SeaRules,
    pub tides: TideRules,
    pub lamps: LampRules,
    pub rings: RingRules,
    pub dawn: DawnRules,
    pub endless: EndlessRules,
}

rule_tables! {
    mario: MarioRules {
        speed_px_per_s: f32 = 0.0..=2000.0,
        hearts: u32 = 1.0..=9.0,
        safe_after_a_hit_s: f32 = 0.5..=3600.0,
        swamped_at: f32 = 0.0..=10.0,
    }

    refunds: RefundRules {
        most_of_the_drain: f32 = 0.0..=1.0,
    }

    sea: SeaRules {
        spacing_px: f32 = 8.0..=64.0,
        spray_pace: f32 = 0.0..=1.0,
        jams_at: f32 = 1.1..=100.0,
        eddies: f32 = 0.0..=2.0,
        eddy_px: f32 = 64.0..=2000.0,
        hill: f32 = 0.0..=1.0,
        hill_px: f32 = 1.0..=1000.0,
    }

    tides: TideRules {
        first_at_s: f32 = 0.0..=3600.0,
        every_s: f32 = 2.0..=3600.0,
        warning_s: f32 = 1.0..=60.0,
        rolls_in_s: f32 = 1.0..=3600.0,
        boos: u32 = 0.0..=MOST_ALIVE as f64,
        growth_each_time: f32 = 0.0..=4.0,
        faster_each_time: f32 = 0.0..=1.0,
        most_alive: u32 = 1.0..=MOST_ALIVE as f64,
    }

    lamps: LampRules {
        most_lit: u32 = 0.0..=MOST_LIT_LAMPS as f64,
        waits_s: f32 = 1.0..=3600.0,
        reach_px: f32 = 1.0..=2000.0,
        burns_s: f32 = 1.0..=3600.0,
        turns_in_s: f32 = 1.0..=600.0,
        angle_degrees: f32 = 1.0..=170.0,
        depth_px: f32 = 1.0..=2000.0,
    }

    rings: RingRules {
        speed_px_per_s: f32 = 100.0..=3000.0,
        hit_clears_px: f32 = 20.0..=2000.0,
        flash_clears_px: f32 = 20.0..=2000.0,
        flash_takes_boos: f32 = 1.0..=1_000_000.0,
    }

    dawn: DawnRules {
        at_s: f32 = 1.0..=7200.0,
        lasts_s: f32 = 1.0..=60.0,
        rest_s: f32 = 0.0..=600.0,
    }

    endless: EndlessRules {
        sooner_each_time: f32 = 0.0..=0.9,
        faster_each_time: f32 = 0.0..=1.0,
    }
}

pub const NORMAL: &str = include_str!("../../../assets/rules/flood/normal.toml");

presets! { "flood":
    "easy" => "A slower sea and a longer battery",
    "normal" => "Twenty tides, each larger than the last",
    "hard" => "A faster sea and a shorter battery",
}
