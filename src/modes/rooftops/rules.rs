//! The rules of rooftops. `assets/rules/rooftops/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{Limit, Preset},
    sim::{BatteryRules, FlashlightRules},
};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Rules {
    pub run: RunRules,
    pub jump: JumpRules,
    pub mario: MarioRules,
    pub points: PointRules,
    pub camera: CameraRules,
    pub flashlight: FlashlightRules,
    pub torch: TorchRules,
    pub enemies: EnemyRules,
    pub boss: BossRules,
    pub items: ItemRules,
    pub platforms: PlatformRules,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct RunRules {
    pub top_px_per_s: f32,
    pub gain_px_per_s2: f32,
    pub stop_px_per_s2: f32,
    pub skid_px_per_s2: f32,
    pub air_gain_px_per_s2: f32,
    pub air_stop_px_per_s2: f32,
    pub crawl_px_per_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct JumpRules {
    pub speed_px_per_s: f32,
    pub running_bonus_px_per_s: f32,
    pub rise_gravity_px_per_s2: f32,
    pub cut_gravity_px_per_s2: f32,
    pub fall_gravity_px_per_s2: f32,
    pub top_fall_px_per_s: f32,
    pub hang_below_px_per_s: f32,
    pub hang_gravity_px_per_s2: f32,
    pub grace_s: f32,
    pub buffer_s: f32,
    pub corner_px: i32,
    pub ledge_px: i32,
    pub bounce_px_per_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct MarioRules {
    pub lives: u32,
    pub safe_s: f32,
    pub level_s: f32,
    pub coins_per_life: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct PointRules {
    pub enemy: u32,
    pub coin: u32,
    pub power_up: u32,
    pub moonstone: u32,
    pub boss: u32,
    pub per_second_left: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct CameraRules {
    pub dead_zone_px: i32,
    pub look_ahead_px: f32,
    pub turn_share: f32,
    pub rise_px: i32,
    pub ease: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct TorchRules {
    pub dip_degrees: f32,
    pub falling_dip_degrees: f32,
    pub drains_in_s: f32,
    pub refills_in_s: f32,
    pub rests_for_s: f32,
    pub restarts_at: f32,
}

impl TorchRules {
    pub fn battery(&self) -> BatteryRules {
        BatteryRules {
            drains_in_s: self.drains_in_s,
            refills_in_s: self.refills_in_s,
            rests_for_s: self.rests_for_s,
            restarts_at: self.restarts_at,
            gain_per_banished_boo: 0.0,
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct EnemyRules {
    pub rat_px_per_s: f32,
    pub snail_px_per_s: f32,
    pub shell_px_per_s: f32,
    pub bat_px_per_s: f32,
    pub boo_px_per_s: f32,
    pub boo_notices_px: f32,
    pub imp_every_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct BossRules {
    pub stomps: u32,
    pub speed_px_per_s: f32,
    pub faster_per_stomp: f32,
    pub hovers_s: f32,
    pub spits_every_s: f32,
    pub petrified_by_s: f32,
    pub stone_s: f32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct ItemRules {
    pub mushroom_px_per_s: f32,
    pub fireball_px_per_s: f32,
    pub fireball_bounce_px_per_s: f32,
    pub fireballs_at_once: u32,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct PlatformRules {
    pub lift_px_per_s: f32,
    pub ghost_fades_s: f32,
}

pub const NORMAL: &str = include_str!("../../../assets/rules/rooftops/normal.toml");

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "easy",
        blurb: "Seven lives, slower enemies, kinder jumps",
        toml: include_str!("../../../assets/rules/rooftops/easy.toml"),
    },
    Preset {
        name: "normal",
        blurb: "Three lives to reach the princess",
        toml: NORMAL,
    },
    Preset {
        name: "hard",
        blurb: "Faster enemies and half the time",
        toml: include_str!("../../../assets/rules/rooftops/hard.toml"),
    },
];

pub const LIMITS: &[Limit] = &[
    Limit("run.top_px_per_s", 10.0, 3000.0),
    Limit("run.gain_px_per_s2", 10.0, 100_000.0),
    Limit("run.stop_px_per_s2", 0.0, 100_000.0),
    Limit("run.skid_px_per_s2", 10.0, 100_000.0),
    Limit("run.air_gain_px_per_s2", 0.0, 100_000.0),
    Limit("run.air_stop_px_per_s2", 0.0, 100_000.0),
    Limit("run.crawl_px_per_s", 10.0, 3000.0),
    Limit("jump.speed_px_per_s", 0.0, 3000.0),
    Limit("jump.running_bonus_px_per_s", 0.0, 1000.0),
    Limit("jump.rise_gravity_px_per_s2", 100.0, 100_000.0),
    Limit("jump.cut_gravity_px_per_s2", 100.0, 100_000.0),
    Limit("jump.fall_gravity_px_per_s2", 100.0, 100_000.0),
    Limit("jump.top_fall_px_per_s", 30.0, 6000.0),
    Limit("jump.hang_below_px_per_s", 0.0, 1000.0),
    Limit("jump.hang_gravity_px_per_s2", 100.0, 100_000.0),
    Limit("jump.grace_s", 0.0, 1.0),
    Limit("jump.buffer_s", 0.0, 1.0),
    Limit("jump.corner_px", 0.0, 15.0),
    Limit("jump.ledge_px", 0.0, 15.0),
    Limit("jump.bounce_px_per_s", 0.0, 3000.0),
    Limit("mario.lives", 1.0, 99.0),
    Limit("mario.safe_s", 0.0, 60.0),
    Limit("mario.level_s", 1.0, 3600.0),
    Limit("mario.coins_per_life", 1.0, 100_000.0),
    Limit("points.enemy", 0.0, 1_000_000.0),
    Limit("points.coin", 0.0, 1_000_000.0),
    Limit("points.power_up", 0.0, 1_000_000.0),
    Limit("points.moonstone", 0.0, 1_000_000.0),
    Limit("points.boss", 0.0, 1_000_000.0),
    Limit("points.per_second_left", 0.0, 1_000_000.0),
    Limit("camera.dead_zone_px", 0.0, 200.0),
    Limit("camera.look_ahead_px", 0.0, 300.0),
    Limit("camera.turn_share", 0.0, 4.0),
    Limit("camera.rise_px", 0.0, 300.0),
    Limit("camera.ease", 0.02, 1.0),
    Limit("flashlight.angle_degrees", 1.0, 170.0),
    Limit("flashlight.depth_px", 1.0, 480.0),
    Limit("flashlight.halo_px", 0.0, 480.0),
    Limit("torch.dip_degrees", 0.0, 80.0),
    Limit("torch.falling_dip_degrees", 0.0, 80.0),
    Limit("torch.drains_in_s", 0.05, 3600.0),
    Limit("torch.refills_in_s", 0.05, 3600.0),
    Limit("torch.rests_for_s", 0.0, 60.0),
    Limit("torch.restarts_at", 0.01, 1.0),
    Limit("enemies.rat_px_per_s", 0.0, 1500.0),
    Limit("enemies.snail_px_per_s", 0.0, 1500.0),
    Limit("enemies.shell_px_per_s", 0.0, 1500.0),
    Limit("enemies.bat_px_per_s", 0.0, 1500.0),
    Limit("enemies.boo_px_per_s", 0.0, 1500.0),
    Limit("enemies.boo_notices_px", 0.0, 2000.0),
    Limit("enemies.imp_every_s", 2.0, 60.0),
    Limit("boss.stomps", 1.0, 12.0),
    Limit("boss.speed_px_per_s", 20.0, 600.0),
    Limit("boss.faster_per_stomp", 0.0, 1.0),
    Limit("boss.hovers_s", 0.5, 60.0),
    Limit("boss.spits_every_s", 0.2, 60.0),
    Limit("boss.petrified_by_s", 0.02, 10.0),
    Limit("boss.stone_s", 0.5, 60.0),
    Limit("items.mushroom_px_per_s", 0.0, 1500.0),
    Limit("items.fireball_px_per_s", 30.0, 1500.0),
    Limit("items.fireball_bounce_px_per_s", 0.0, 1500.0),
    Limit("items.fireballs_at_once", 0.0, 16.0),
    Limit("platforms.lift_px_per_s", 5.0, 400.0),
    Limit("platforms.ghost_fades_s", 0.0, 10.0),
];
