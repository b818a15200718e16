//! The rules of rooftops. `assets/rules/rooftops/normal.toml` explains each one.

use serde::{Deserialize, Serialize};

use crate::{
    modes::{presets, rule_tables},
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

rule_tables! {
    run: RunRules {
        top_px_per_s: f32 = 10.0..=3000.0,
        gain_px_per_s2: f32 = 10.0..=100_000.0,
        stop_px_per_s2: f32 = 0.0..=100_000.0,
        skid_px_per_s2: f32 = 10.0..=100_000.0,
        air_gain_px_per_s2: f32 = 0.0..=100_000.0,
        air_stop_px_per_s2: f32 = 0.0..=100_000.0,
        crawl_px_per_s: f32 = 10.0..=3000.0,
    }

    jump: JumpRules {
        speed_px_per_s: f32 = 0.0..=3000.0,
        running_bonus_px_per_s: f32 = 0.0..=1000.0,
        rise_gravity_px_per_s2: f32 = 100.0..=100_000.0,
        cut_gravity_px_per_s2: f32 = 100.0..=100_000.0,
        fall_gravity_px_per_s2: f32 = 100.0..=100_000.0,
        top_fall_px_per_s: f32 = 30.0..=6000.0,
        hang_below_px_per_s: f32 = 0.0..=1000.0,
        hang_gravity_px_per_s2: f32 = 100.0..=100_000.0,
        grace_s: f32 = 0.0..=1.0,
        buffer_s: f32 = 0.0..=1.0,
        corner_px: i32 = 0.0..=15.0,
        ledge_px: i32 = 0.0..=15.0,
        bounce_px_per_s: f32 = 0.0..=3000.0,
    }

    mario: MarioRules {
        lives: u32 = 1.0..=99.0,
        safe_s: f32 = 0.0..=60.0,
        level_s: f32 = 1.0..=3600.0,
        coins_per_life: u32 = 1.0..=100_000.0,
    }

    points: PointRules {
        enemy: u32 = 0.0..=1_000_000.0,
        coin: u32 = 0.0..=1_000_000.0,
        power_up: u32 = 0.0..=1_000_000.0,
        moonstone: u32 = 0.0..=1_000_000.0,
        boss: u32 = 0.0..=1_000_000.0,
        per_second_left: u32 = 0.0..=1_000_000.0,
    }

    camera: CameraRules {
        dead_zone_px: i32 = 0.0..=200.0,
        look_ahead_px: f32 = 0.0..=300.0,
        turn_share: f32 = 0.0..=4.0,
        rise_px: i32 = 0.0..=300.0,
        ease: f32 = 0.02..=1.0,
    }

    torch: TorchRules {
        dip_degrees: f32 = 0.0..=80.0,
        falling_dip_degrees: f32 = 0.0..=80.0,
        drains_in_s: f32 = 0.05..=3600.0,
        refills_in_s: f32 = 0.05..=3600.0,
        rests_for_s: f32 = 0.0..=60.0,
        restarts_at: f32 = 0.01..=1.0,
    }

    enemies: EnemyRules {
        rat_px_per_s: f32 = 0.0..=1500.0,
        snail_px_per_s: f32 = 0.0..=1500.0,
        shell_px_per_s: f32 = 0.0..=1500.0,
        bat_px_per_s: f32 = 0.0..=1500.0,
        boo_px_per_s: f32 = 0.0..=1500.0,
        boo_notices_px: f32 = 0.0..=2000.0,
        imp_every_s: f32 = 2.0..=60.0,
    }

    boss: BossRules {
        stomps: u32 = 1.0..=12.0,
        speed_px_per_s: f32 = 20.0..=600.0,
        faster_per_stomp: f32 = 0.0..=1.0,
        hovers_s: f32 = 0.5..=60.0,
        spits_every_s: f32 = 0.2..=60.0,
        petrified_by_s: f32 = 0.02..=10.0,
        stone_s: f32 = 0.5..=60.0,
    }

    items: ItemRules {
        mushroom_px_per_s: f32 = 0.0..=1500.0,
        fireball_px_per_s: f32 = 30.0..=1500.0,
        fireball_bounce_px_per_s: f32 = 0.0..=1500.0,
        fireballs_at_once: u32 = 0.0..=16.0,
    }

    platforms: PlatformRules {
        lift_px_per_s: f32 = 5.0..=400.0,
        ghost_fades_s: f32 = 0.0..=10.0,
    }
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

pub const NORMAL: &str = include_str!("../../../assets/rules/rooftops/normal.toml");

presets! { "rooftops":
    "easy" => "Seven lives, slower enemies, kinder jumps",
    "normal" => "Three lives to reach the princess",
    "hard" => "Faster enemies and half the time",
}
