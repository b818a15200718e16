//! Putt's rules. `assets/rules/putt/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{presets, rule_tables},
    sim::FlashlightRules,
};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Rules {
    pub round: RoundRules,
    pub putter: PutterRules,
    pub ball: BallRules,
    pub friction: FrictionRules,
    pub flashlight: FlashlightRules,
}

rule_tables! {
    round: RoundRules {
        lives: u32 = 1.0..=9.0,
        strokes_over_par: u32 = 0.0..=20.0,
        failure_costs_life: bool,
        points_per_stroke: u32 = 0.0..=10_000.0,
    }

    putter: PutterRules {
        fine_degrees_per_s: f32 = 1.0..=720.0,
        fast_degrees_per_s: f32 = 1.0..=720.0,
        speeds_up_in_s: f32 = 0.05..=10.0,
        meter_s: f32 = 0.2..=20.0,
        marks_rest: bool,
    }

    ball: BallRules {
        // Any faster, and a ball could cross a grave between two ticks.
        top_speed_px_per_s: f32 = 100.0..=1200.0,
        wall_loss: f32 = 0.0..=0.9,
        bumper_kick_px_per_s: f32 = 0.0..=1200.0,
        skips_above_px_per_s: f32 = 20.0..=1200.0,
        mouth_radius_px: f32 = 8.0..=40.0,
    }

    friction: FrictionRules {
        grass_px_per_s2: f32 = 20.0..=2000.0,
        mud: f32 = 0.05..=20.0,
        ice: f32 = 0.05..=20.0,
        paving: f32 = 0.05..=20.0,
    }
}

pub const NORMAL: &str = include_str!("../../../assets/rules/putt/normal.toml");

presets! { "putt":
    "relaxed" => "No lives to lose, and four strokes over par",
    "normal" => "Using up par costs one of three lives",
    "classic" => "Using up par ends the game",
}
