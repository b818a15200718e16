//! Blast's rules. `assets/rules/blast/normal.toml` explains each one.

use serde::Deserialize;

use crate::{
    modes::{Limit, Preset},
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

#[derive(Clone, Debug, Deserialize)]
pub struct ContestRules {
    pub wins_needed: u32,
    pub most_rounds: u32,
    pub countdown_s: f32,
    pub result_s: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct CellarRules {
    pub crate_share: f32,
    pub gift_share: f32,
    pub shown_for_s: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct GiftRules {
    pub bomb: u32,
    pub speed: u32,
    pub range: u32,
    pub life: u32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct PlayerRules {
    pub lives: u8,
    pub most_lives: u8,
    pub safe_for_s: f32,
    pub speed_cells_per_s: f32,
    pub faster_cells_per_s: f32,
    pub most_speed_gifts: u8,
    pub corner_cells: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct BombRules {
    pub at_first: u8,
    pub most: u8,
    pub range_cells: u8,
    pub most_range_cells: u8,
    pub fuse_s: f32,
    pub chain_s: f32,
    pub flame_s: f32,
    pub burn_cells: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct BooRules {
    pub come_after_s: f32,
    pub warning_s: f32,
    pub cross_in_s: f32,
    pub lit_share: f32,
    pub most_delay_s: f32,
    pub hurry_times: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct PointRules {
    #[serde(rename = "crate")]
    pub broken_crate: u32,
    pub gift: u32,
    pub hit: u32,
    pub round: u32,
    pub life_left: u32,
    pub contest: u32,
}

#[derive(Clone, Debug, Deserialize)]
pub struct BotRules {
    pub thinks_every_s: f32,
    pub notices_after_s: f32,
    pub overlooks_share: f32,
    pub boldness: f32,
    pub dawdles_share: f32,
    pub bombs_at_most_every_s: f32,
}

/// A duration as the state counts it down. The limits keep every one within range.
pub fn timer(seconds: f32) -> u16 {
    crate::sim::ticks(seconds) as u16
}

pub const NORMAL: &str = include_str!("../../../assets/rules/blast/normal.toml");

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "easy",
        blurb: "Three wins, against slow and careless bots",
        toml: include_str!("../../../assets/rules/blast/easy.toml"),
    },
    Preset {
        name: "normal",
        blurb: "The first to win three rounds",
        toml: NORMAL,
    },
    Preset {
        name: "hard",
        blurb: "Three wins, against bots that miss little",
        toml: include_str!("../../../assets/rules/blast/hard.toml"),
    },
    Preset {
        name: "quick",
        blurb: "One round decides it",
        toml: include_str!("../../../assets/rules/blast/quick.toml"),
    },
];

pub const LIMITS: &[Limit] = &[
    Limit("contest.wins_needed", 1.0, 99.0),
    Limit("contest.most_rounds", 1.0, 999.0),
    Limit("contest.countdown_s", 0.0, 10.0),
    Limit("contest.result_s", 0.0, 30.0),
    Limit("cellar.crate_share", 0.0, 0.85),
    Limit("cellar.gift_share", 0.0, 1.0),
    Limit("cellar.shown_for_s", 0.05, 600.0),
    Limit("gifts.bomb", 0.0, 1000.0),
    Limit("gifts.speed", 0.0, 1000.0),
    Limit("gifts.range", 0.0, 1000.0),
    Limit("gifts.life", 0.0, 1000.0),
    Limit("players.lives", 1.0, 9.0),
    Limit("players.most_lives", 1.0, 9.0),
    Limit("players.safe_for_s", 0.1, 10.0),
    // At the most of these three, a tick's step is still under half a cell.
    Limit("players.speed_cells_per_s", 1.0, 10.0),
    Limit("players.faster_cells_per_s", 0.0, 2.0),
    Limit("players.most_speed_gifts", 0.0, 8.0),
    Limit("players.corner_cells", 0.5, 0.95),
    Limit("bombs.at_first", 1.0, MOST_BOMBS_EACH as f64),
    Limit("bombs.most", 1.0, MOST_BOMBS_EACH as f64),
    Limit("bombs.range_cells", 1.0, 14.0),
    Limit("bombs.most_range_cells", 1.0, 14.0),
    Limit("bombs.fuse_s", 0.5, 10.0),
    Limit("bombs.chain_s", 0.02, 1.0),
    Limit("bombs.flame_s", 0.2, 3.0),
    Limit("bombs.burn_cells", 0.25, 0.5),
    Limit("flashlight.angle_degrees", 1.0, 170.0),
    Limit("flashlight.depth_px", 1.0, 480.0),
    Limit("flashlight.halo_px", 0.0, 480.0),
    Limit("boos.come_after_s", 0.0, 3600.0),
    Limit("boos.warning_s", 0.1, 60.0),
    Limit("boos.cross_in_s", 1.0, 600.0),
    Limit("boos.lit_share", 0.0, 1.0),
    Limit("boos.most_delay_s", 0.0, 600.0),
    Limit("boos.hurry_times", 1.0, 20.0),
    Limit("points.crate", 0.0, 1_000_000.0),
    Limit("points.gift", 0.0, 1_000_000.0),
    Limit("points.hit", 0.0, 1_000_000.0),
    Limit("points.round", 0.0, 1_000_000.0),
    Limit("points.life_left", 0.0, 1_000_000.0),
    Limit("points.contest", 0.0, 1_000_000.0),
    Limit("bots.thinks_every_s", 0.02, 2.0),
    Limit("bots.notices_after_s", 0.0, 10.0),
    Limit("bots.overlooks_share", 0.0, 1.0),
    Limit("bots.boldness", 0.0, 1.0),
    Limit("bots.dawdles_share", 0.0, 1.0),
    Limit("bots.bombs_at_most_every_s", 0.0, 3600.0),
];
