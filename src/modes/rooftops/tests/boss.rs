//! The fight in the last castle.

use super::*;
use crate::modes::rooftops::boss::Act;

fn arena() -> Trial {
    let mut level = level(&[
        "..........................|...",
        "M.........................|.Q.",
        "##############################",
    ]);
    add(&mut level, "boss", vec2(2.0, 0.0), vec2(24.0, 10.0));
    Trial::on(level)
}

fn act(trial: &Trial) -> Option<Act> {
    trial.boss.as_ref().map(|boss| boss.act)
}

fn wait_for(wanted: Act, trial: &mut Trial, actions: &str) {
    trial.mario.safe_ticks = 10_000;
    trial.until(actions, |trial| act(trial) == Some(wanted));
}

fn drop_onto_boss(trial: &mut Trial) {
    let boss = trial.boss.as_ref().unwrap().body.bounds();
    trial.mario.safe_ticks = 0;
    trial.drop_onto(boss.feet().with_y(boss.min.y));
    trial.hold(8, "");
}

#[test]
fn he_sleeps_until_mario_comes_in_and_his_embers_find_one_who_stands_still() {
    let mut trial = arena();
    assert_eq!(act(trial.hold(300, "")), Some(Act::Asleep));
    trial
        .hold(70, "right")
        .until("", |trial| trial.phase == Phase::Dying);
    assert_eq!(act(&trial), Some(Act::Hovering));
    trial.until("", |trial| trial.phase == Phase::Running);
    assert_eq!(act(&trial), Some(Act::Asleep));
}

#[test]
fn without_light_he_never_turns_to_stone_and_landing_on_him_hurts() {
    let mut trial = arena();
    trial.hold(70, "right");
    wait_for(Act::Swooping, &mut trial, "");
    trial.clone().until("", |trial| {
        assert_ne!(act(trial), Some(Act::Stone));
        act(trial) == Some(Act::Hovering)
    });
    wait_for(Act::Crouching, &mut trial, "");
    drop_onto_boss(&mut trial);
    assert_eq!(
        (trial.phase, trial.boss.as_ref().unwrap().stomps_left),
        (Phase::Dying, 3)
    );
}

#[test]
fn three_stomps_on_the_stone_open_the_gate_to_the_princess() {
    let mut trial = arena();
    for _ in 0..3 {
        assert!(!trial.terrain.gates_are_open);
        trial.drop_onto(ivec2(8 * TILE, top_of(2)));
        trial.mario.facing = 1;
        wait_for(Act::Swooping, &mut trial, "");
        wait_for(Act::Stone, &mut trial, "light");
        drop_onto_boss(trial.hold(20, ""));
    }
    assert_eq!(
        (act(&trial), trial.inventory.score),
        (Some(Act::Crumbling), 5000)
    );
    trial.until("right", |trial| trial.game.status().outcome == Outcome::Won);
}
