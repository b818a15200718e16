//! The maze's rules. `assets/rules/maze/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{Limit, Preset},
    sim::{BatteryRules, FlashlightRules, ticks},
};

/// With Mario's own limit, slow enough that no two can pass each other between ticks.
const FASTEST_GHOST_PX_PER_S: f32 = 680.0;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Rules {
    pub mario: MarioRules,
    pub flashlight: FlashlightRules,
    pub battery: BatteryRules,
    pub ghosts: GhostRules,
    pub fright: FrightRules,
    pub each_board: BoardRules,
    pub points: PointRules,
    pub goal: GoalRules,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct MarioRules {
    pub speed_px_per_s: f32,
    pub late_turn_px: f32,
    pub lives: u32,
    pub has_flashlight: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct GhostRules {
    pub cruise_share: f32,
    pub chase_times: f32,
    pub warning_s: f32,
    pub whim: f32,
    pub ambush_cells: u32,
    pub hunt_s: f32,
    pub lull_s: f32,
    pub leave_every_s: f32,
    pub rest_s: f32,
    pub eaten_share: f32,
    pub daze_s: f32,
    pub catch_px: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct FrightRules {
    pub lasts_s: f32,
    pub blinks_for_s: f32,
    pub flee_share: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct BoardRules {
    pub more_cruise_share: f32,
    pub most_cruise_share: f32,
    pub less_fright_s: f32,
    pub least_fright_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct PointRules {
    pub dot: u32,
    pub pellet: u32,
    pub ghost: u32,
    pub ghosts_double: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct GoalRules {
    pub boards: u32,
    pub points: u32,
}

/// What the rules come to on one board. Speeds are in a mover's units a tick.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pace {
    pub mario: i32,
    pub cruise: i32,
    pub chase: i32,
    pub flee: i32,
    pub eaten: i32,
    pub fright_ticks: u32,
}

impl Rules {
    pub fn pace(&self, difficulty: u32) -> Pace {
        let (ghosts, each, boards) = (&self.ghosts, &self.each_board, (difficulty - 1) as f32);
        let cruise = (ghosts.cruise_share + each.more_cruise_share * boards)
            .min(each.most_cruise_share.max(ghosts.cruise_share));
        let fright_s = (self.fright.lasts_s - each.less_fright_s * boards)
            .max(each.least_fright_s.min(self.fright.lasts_s));
        let speed = |share: f32| {
            let px_per_s = self.mario.speed_px_per_s * share;
            px_per_s.min(FASTEST_GHOST_PX_PER_S).round() as i32
        };
        Pace {
            mario: speed(1.0),
            cruise: speed(cruise),
            chase: speed(cruise * ghosts.chase_times),
            flee: speed(self.fright.flee_share),
            eaten: speed(ghosts.eaten_share),
            fright_ticks: ticks(fright_s),
        }
    }
}

pub const NORMAL: &str = include_str!("../../../assets/rules/maze/normal.toml");

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "normal",
        blurb: "Board after board, each harder than the last",
        toml: NORMAL,
    },
    Preset {
        name: "classic",
        blurb: "One board, no light, and 3,500 points to win",
        toml: include_str!("../../../assets/rules/maze/classic.toml"),
    },
];

pub const LIMITS: &[Limit] = &[
    Limit("mario.speed_px_per_s", 20.0, 400.0),
    Limit("mario.late_turn_px", 0.0, 9.0),
    Limit("mario.lives", 1.0, 99.0),
    Limit("flashlight.angle_degrees", 1.0, 170.0),
    Limit("flashlight.depth_px", 1.0, 480.0),
    Limit("flashlight.halo_px", 0.0, 480.0),
    Limit("ghosts.cruise_share", 0.05, 2.0),
    Limit("ghosts.chase_times", 1.0, 4.0),
    Limit("ghosts.warning_s", 0.0, 5.0),
    // With no whim at all, a ghost could circle for ever.
    Limit("ghosts.whim", 0.01, 1.0),
    Limit("ghosts.ambush_cells", 0.0, 50.0),
    Limit("ghosts.hunt_s", 0.1, 3600.0),
    Limit("ghosts.lull_s", 0.0, 3600.0),
    Limit("ghosts.leave_every_s", 0.0, 600.0),
    Limit("ghosts.rest_s", 0.0, 600.0),
    Limit("ghosts.eaten_share", 0.1, 4.0),
    Limit("ghosts.daze_s", 0.0, 60.0),
    // Over half of what two can close in a tick, and under a cell.
    Limit("ghosts.catch_px", 9.5, 19.0),
    Limit("fright.lasts_s", 0.0, 600.0),
    Limit("fright.blinks_for_s", 0.0, 600.0),
    Limit("fright.flee_share", 0.05, 2.0),
    Limit("each_board.more_cruise_share", 0.0, 1.0),
    Limit("each_board.most_cruise_share", 0.05, 2.0),
    Limit("each_board.less_fright_s", 0.0, 600.0),
    Limit("each_board.least_fright_s", 0.0, 600.0),
    Limit("points.dot", 0.0, 1_000_000.0),
    Limit("points.pellet", 0.0, 1_000_000.0),
    Limit("points.ghost", 0.0, 1_000_000.0),
    Limit("goal.boards", 0.0, 1000.0),
    Limit("goal.points", 0.0, 1_000_000_000.0),
];
