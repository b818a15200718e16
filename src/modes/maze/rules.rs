//! The maze's rules. `assets/rules/maze/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{presets, rule_tables},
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

rule_tables! {
    mario: MarioRules {
        speed_px_per_s: f32 = 20.0..=400.0,
        late_turn_px: f32 = 0.0..=9.0,
        lives: u32 = 1.0..=99.0,
        has_flashlight: bool,
    }

    ghosts: GhostRules {
        cruise_share: f32 = 0.05..=2.0,
        chase_times: f32 = 1.0..=4.0,
        warning_s: f32 = 0.0..=5.0,
        // With no whim at all, a ghost could circle for ever.
        whim: f32 = 0.01..=1.0,
        ambush_cells: u32 = 0.0..=50.0,
        hunt_s: f32 = 0.1..=3600.0,
        lull_s: f32 = 0.0..=3600.0,
        leave_every_s: f32 = 0.0..=600.0,
        rest_s: f32 = 0.0..=600.0,
        eaten_share: f32 = 0.1..=4.0,
        daze_s: f32 = 0.0..=60.0,
        // Over half of what two can close in a tick, and under a cell.
        catch_px: f32 = 9.5..=19.0,
    }

    fright: FrightRules {
        lasts_s: f32 = 0.0..=600.0,
        blinks_for_s: f32 = 0.0..=600.0,
        flee_share: f32 = 0.05..=2.0,
    }

    each_board: BoardRules {
        more_cruise_share: f32 = 0.0..=1.0,
        most_cruise_share: f32 = 0.05..=2.0,
        less_fright_s: f32 = 0.0..=600.0,
        least_fright_s: f32 = 0.0..=600.0,
    }

    points: PointRules {
        dot: u32 = 0.0..=1_000_000.0,
        pellet: u32 = 0.0..=1_000_000.0,
        ghost: u32 = 0.0..=1_000_000.0,
        ghosts_double: bool,
    }

    goal: GoalRules {
        boards: u32 = 0.0..=1000.0,
        points: u32 = 0.0..=1_000_000_000.0,
    }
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

presets! { "maze":
    "normal" => "Board after board, each harder than the last",
    "classic" => "One board, no light, and 3,500 points to win",
}
