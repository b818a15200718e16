//! Putt's rules. `assets/rules/putt/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{Limit, Preset},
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

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct RoundRules {
    pub lives: u32,
    pub strokes_over_par: u32,
    pub failure_costs_life: bool,
    pub points_per_stroke: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct PutterRules {
    pub fine_degrees_per_s: f32,
    pub fast_degrees_per_s: f32,
    pub speeds_up_in_s: f32,
    pub meter_s: f32,
    pub marks_rest: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct BallRules {
    pub top_speed_px_per_s: f32,
    pub wall_loss: f32,
    pub bumper_kick_px_per_s: f32,
    pub skips_above_px_per_s: f32,
    pub mouth_radius_px: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct FrictionRules {
    pub grass_px_per_s2: f32,
    pub mud: f32,
    pub ice: f32,
    pub paving: f32,
}

pub const NORMAL: &str = include_str!("../../../assets/rules/putt/normal.toml");

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "relaxed",
        blurb: "No lives to lose, and four strokes over par",
        toml: include_str!("../../../assets/rules/putt/relaxed.toml"),
    },
    Preset {
        name: "normal",
        blurb: "Using up par costs one of three lives",
        toml: NORMAL,
    },
    Preset {
        name: "classic",
        blurb: "Using up par ends the game",
        toml: include_str!("../../../assets/rules/putt/classic.toml"),
    },
];

pub const LIMITS: &[Limit] = &[
    Limit("round.lives", 1.0, 9.0),
    Limit("round.strokes_over_par", 0.0, 20.0),
    Limit("round.points_per_stroke", 0.0, 10_000.0),
    Limit("putter.fine_degrees_per_s", 1.0, 720.0),
    Limit("putter.fast_degrees_per_s", 1.0, 720.0),
    Limit("putter.speeds_up_in_s", 0.05, 10.0),
    Limit("putter.meter_s", 0.2, 20.0),
    // Any faster, and a ball could cross a grave between two ticks.
    Limit("ball.top_speed_px_per_s", 100.0, 1200.0),
    Limit("ball.wall_loss", 0.0, 0.9),
    Limit("ball.bumper_kick_px_per_s", 0.0, 1200.0),
    Limit("ball.skips_above_px_per_s", 20.0, 1200.0),
    Limit("ball.mouth_radius_px", 8.0, 40.0),
    Limit("friction.grass_px_per_s2", 20.0, 2000.0),
    Limit("friction.mud", 0.05, 20.0),
    Limit("friction.ice", 0.05, 20.0),
    Limit("friction.paving", 0.05, 20.0),
    Limit("flashlight.angle_degrees", 1.0, 170.0),
    Limit("flashlight.depth_px", 1.0, 2000.0),
    Limit("flashlight.halo_px", 0.0, 2000.0),
];
