//! Coins, blocks, power-ups, pipes and platforms.

use super::*;
use crate::modes::rooftops::{terrain::Kind, things::Setting};

fn under(block: &str) -> Trial {
    Trial::new(&[
        &format!(".{block}...."),
        "......",
        "......",
        ".M....",
        "######",
    ])
}

#[test]
fn a_coin_is_worth_50_once_and_a_hundred_are_a_life() {
    let mut trial = Trial::new(&["Mooo.", "#####"]);
    trial.inventory.coins = 98;
    trial.hold(60, "right").hold(60, "left");
    assert_eq!(
        (
            trial.inventory.score,
            trial.inventory.coins,
            trial.inventory.lives
        ),
        (150, 101, 4)
    );
}

#[test]
fn a_block_gives_its_coin_once_and_only_from_below() {
    let mut trial = under("?");
    trial.drop_onto(ivec2(48, top_of(0)));
    assert_eq!(trial.hold(30, "").inventory.score, 0);
    let mut trial = under("?");
    trial.hold(40, "action").hold(20, "").hold(40, "action");
    assert_eq!((trial.inventory.score, trial.heard(cues::JUMPED)), (50, 2));
}

#[test]
fn only_big_mario_breaks_a_brick() {
    for (power, left) in [
        (Power::Small, Kind::Brick),
        (Power::Big, Kind::Air),
        (Power::Fire, Kind::Air),
    ] {
        let mut trial = under("B").with(power);
        assert_eq!(
            trial
                .hold(40, "action")
                .terrain
                .kind(ivec2(1, HEADROOM as i32)),
            left
        );
    }
}

#[test]
fn a_knock_from_below_defeats_what_stands_on_the_block() {
    let mut trial = Trial::new(&[".r.", ".B.", "...", ".M.", "###"]);
    assert_eq!(trial.hold(20, "action").inventory.score, 100);
}

#[test]
fn a_mushroom_walks_off_and_makes_him_big_and_a_flower_waits_and_gives_fire() {
    let mut trial = under("P");
    trial
        .hold(40, "action")
        .until("right", |trial| trial.mario.power == Power::Big);
    assert_eq!(trial.hold(1, "").mario.body.size.y, 46);

    let mut trial = under("P").with(Power::Big);
    trial.hold(200, "action").drop_onto(ivec2(48, top_of(-1)));
    assert_eq!(trial.hold(20, "").mario.power, Power::Fire);
}

#[test]
fn fireballs_bounce_two_at_a_time_and_defeat_enemies() {
    let rows = ["M.................r.", "####################"];
    assert!(
        Trial::new(&rows)
            .with(Power::Big)
            .hold(1, "fire")
            .fireballs
            .is_empty()
    );
    let mut trial = Trial::new(&rows).with(Power::Fire);
    assert_eq!(trial.hold(5, "fire").fireballs.len(), 1);
    for _ in 0..3 {
        trial.hold(1, "").hold(1, "fire");
    }
    assert_eq!(trial.fireballs.len(), 2);
    trial.until("", |trial| trial.fireballs[0].velocity.y > 0.0);
    trial.until("", |trial| trial.fireballs[0].velocity.y < 0.0);
    trial.until("", |trial| trial.fireballs.is_empty());
    assert_eq!(trial.inventory.score, 100);
}

#[test]
fn spikes_hurt_and_a_false_wall_hides_a_moonstone_worth_a_life() {
    assert_eq!(
        Trial::new(&["M.^.", "####"])
            .hold(40, "right")
            .inventory
            .lives,
        2
    );
    let mut trial = Trial::new(&["M.%%*.", "######"]);
    trial.hold(60, "right").hold(60, "left");
    assert_eq!(
        (
            trial.inventory.moonstones,
            trial.inventory.lives,
            trial.inventory.score
        ),
        (1, 4, 2000)
    );
}

#[test]
fn pressing_down_on_a_pipe_leads_underground_with_the_camera() {
    let mut level = level(&[".M..", "####", "....", "....", "....", "####"]);
    add(&mut level, "underground", vec2(0.0, 10.0), vec2(4.0, 4.0));
    add(&mut level, "exit", vec2(2.0, 12.0), Vec2::ONE).name = "cellar".to_owned();
    set(
        add(&mut level, "pipe", vec2(1.0, 8.0), Vec2::ONE),
        "to",
        "cellar",
    );
    let mut trial = Trial::on(level);
    assert_eq!(trial.hold(60, "").area.setting, Setting::Roofs);
    trial.hold(1, "down").hold(60, "");
    assert_eq!(
        (trial.area.setting, trial.phase),
        (Setting::Underground, Phase::Running)
    );
    assert_eq!(trial.feet(), ivec2(80, top_of(5)));
    assert!(trial.view().contains(trial.feet()));
}

#[test]
fn a_lift_carries_him_any_way_without_a_slip_and_he_can_jump_off() {
    for way in [vec2(200.0, 0.0), vec2(0.0, -150.0), vec2(150.0, 100.0)] {
        let mut level = level(&[
            "..M.........",
            "............",
            "............",
            "............",
            "............",
            "............",
        ]);
        let from = vec2(80.0, top_of(1) as f32);
        let lift = add(&mut level, "lift", Vec2::ONE, Vec2::ZERO);
        lift.shape = Shape::Polyline(vec![from, from + way]);
        set(lift, "speed", "150");
        let mut trial = Trial::on(level);
        let mut furthest = 0.0_f32;
        for _ in 0..400 {
            let lift = trial.hold(1, "").platforms[0];
            assert_eq!(trial.feet(), lift.body.feet.with_y(lift.top()));
            furthest = furthest.max(trial.feet().as_vec2().distance(from));
            assert!(!trial.clone().hold(4, "action").mario.is_standing());
        }
        assert!((furthest - way.length()).abs() < 2.0);
    }
}

#[test]
fn a_ghostly_platform_is_solid_only_while_lit() {
    let mut level = level(&["M...........", "###......###"]);
    add(&mut level, "ghost-platform", vec2(3.0, 9.0), vec2(6.0, 0.5));
    let mut trial = Trial::on(level);
    assert_eq!(trial.clone().hold(80, "right").inventory.lives, 2);
    assert_eq!(
        trial.clone().hold(100, "right+light").feet(),
        ivec2(12 * TILE - 9, top_of(1))
    );

    trial.hold(45, "right+light").hold(100, "light");
    assert!(trial.mario.is_standing());
    assert_eq!(
        trial.clone().until("", |trial| !trial.mario.is_standing()),
        23
    );
    trial.until("light", |trial| !trial.mario.is_standing());
    assert!(trial.mario.torch.battery.is_flat());
}
