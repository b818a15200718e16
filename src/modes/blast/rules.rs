//! Blast's rules. `assets/rules/blast/normal.toml` explains each one.

use serde::Deserialize;

use crate::{
    modes::{Limit, presets, rule_tables},
    sim::{BatteryRules, FlashlightRules},
};

/// No rules give one player more bombs than this.
pub const MOST_BOMBS_EACH: usize = 8;

#[derive(Clone, Debug, Deserialize)]
pub struct Rules {
    pub contest: ContestRules,
    pub cellar: CellarRules,
    pub gifts: GiftRules,
    pub players: PlayerRules,
    pub bombs: BombRules,
    pub flashlight: FlashlightRules,
    pub battery: BatteryRules,
    pub boos: BooRules,
    pub points: PointRules,
    pub bots: BotRules,
}

rule_tables! {
    contest: ContestRules {
        wins_needed: u32 = 1.0..=99.0,
        most_rounds: u32 = 1.0..=999.0,
        countdown_s: f32 = 0.0..=10.0,
        result_s: f32 = 0.0..=30.0,
    }

    cellar: CellarRules {
        crate_share: f32 = 0.0..=0.85,
        gift_share: f32 = 0.0..=1.0,
        shown_for_s: f32 = 0.05..=600.0,
    }

    gifts: GiftRules {
        bomb: u32 = 0.0..=1000.0,
        speed: u32 = 0.0..=1000.0,
        range: u32 = 0.0..=1000.0,
        life: u32 = 0.0..=1000.0,
    }

    players: PlayerRules {
        lives: u8 = 1.0..=9.0,
        most_lives: u8 = 1.0..=9.0,
        safe_for_s: f32 = 0.1..=10.0,
        // At the most of these three, a tick's step is still under half a cell.
        speed_cells_per_s: f32 = 1.0..=10.0,
        faster_cells_per_s: f32 = 0.0..=2.0,
        most_speed_gifts: u8 = 0.0..=8.0,
        corner_cells: f32 = 0.5..=0.95,
    }

    bombs: BombRules {
        at_first: u8 = 1.0..=MOST_BOMBS_EACH as f64,
        most: u8 = 1.0..=MOST_BOMBS_EACH as f64,
        range_cells: u8 = 1.0..=14.0,
        most_range_cells: u8 = 1.0..=14.0,
        fuse_s: f32 = 0.5..=10.0,
        chain_s: f32 = 0.02..=1.0,
        flame_s: f32 = 0.2..=3.0,
        burn_cells: f32 = 0.25..=0.5,
    }

    boos: BooRules {
        come_after_s: f32 = 0.0..=3600.0,
        warning_s: f32 = 0.1..=60.0,
        cross_in_s: f32 = 1.0..=600.0,
        lit_share: f32 = 0.0..=1.0,
        most_delay_s: f32 = 0.0..=600.0,
        hurry_times: f32 = 1.0..=20.0,
    }

    points: PointRules {
        #[serde(rename = "crate")]
        broken_crate: u32,
        gift: u32 = 0.0..=1_000_000.0,
        hit: u32 = 0.0..=1_000_000.0,
        round: u32 = 0.0..=1_000_000.0,
        life_left: u32 = 0.0..=1_000_000.0,
        contest: u32 = 0.0..=1_000_000.0,
    }

    bots: BotRules {
        thinks_every_s: f32 = 0.02..=2.0,
        notices_after_s: f32 = 0.0..=10.0,
        overlooks_share: f32 = 0.0..=1.0,
        boldness: f32 = 0.0..=1.0,
        dawdles_share: f32 = 0.0..=1.0,
        bombs_at_most_every_s: f32 = 0.0..=3600.0,
    }
}

/// Apart from the others, since no field can have this name.
pub const CRATE_LIMIT: &[Limit] = &[Limit("points.crate", 0.0, 1_000_000.0)];

/// A duration as the state counts it down. The limits keep every one within range.
pub fn timer(seconds: f32) -> u16 {
    crate::sim::ticks(seconds) as u16
}

pub const NORMAL: &str = include_str!("../../../assets/rules/blast/normal.toml");

presets! { "blast":
    "easy" => "Three wins, against slow and careless bots",
    "normal" => "The first to win three rounds",
    "hard" => "Three wins, against bots that miss little",
    "quick" => "One round decides it",
}
