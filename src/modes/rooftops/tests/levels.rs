//! The built-in levels.

use super::*;
use crate::modes::rooftops::{
    bot::search::{Objective, find_way},
    things::What,
};

#[test]
fn there_are_six_long_levels_each_with_a_checkpoint_and_the_last_has_boss_and_princess() {
    let levels = &whole_game().levels;
    assert_eq!(levels.len(), 6);
    for level in levels {
        let course = Trial::on(level.clone()).course.clone();
        let goal = course
            .things
            .iter()
            .find(|thing| matches!(thing.what, What::Goal | What::Princess));
        assert!(
            goal.unwrap().bounds.min.x - course.start.x >= 200 * TILE,
            "{}",
            level.name
        );
        assert!(level.objects_of("checkpoint").count() > 0, "{}", level.name);
    }
    assert_eq!(
        ["boss", "princess"].map(|class| levels[5].objects_of(class).count()),
        [1, 1]
    );
}

#[test]
fn each_secret_can_be_reached() {
    for level in &whole_game().levels {
        let way = find_way(&Trial::on(level.clone()), Objective::Moonstone, true);
        let mut trial = Trial::on(level.clone());
        way.unwrap()
            .into_iter()
            .for_each(|command| trial.press(command));
        assert_eq!(trial.inventory.moonstones, 1, "{}", level.name);
    }
}

#[test]
fn on_the_way_to_each_goal_every_landing_is_in_the_picture_before_the_jump() {
    for level in &whole_game().levels {
        let mut trial = Trial::on(level.clone());
        let (mut view, mut landings) = (trial.view(), 0);
        for command in find_way(&trial, Objective::Goal, true).unwrap() {
            let (was_standing, stomps) = (trial.mario.is_standing(), trial.heard(cues::STOMPED));
            trial.press(command);
            if trial.mario.is_standing()
                || trial.phase != Phase::Running
                || trial.heard(cues::STOMPED) > stomps
            {
                let is_landing = !was_standing && trial.phase == Phase::Running;
                assert!(
                    !is_landing || view.contains(trial.feet()),
                    "{} {}",
                    level.name,
                    trial.feet()
                );
                (view, landings) = (trial.view(), landings + u32::from(is_landing));
            }
        }
        assert!(
            landings > 15 && trial.phase == Phase::Finishing,
            "{}",
            level.name
        );
    }
}

#[test]
fn no_level_needs_a_perfect_jump() {
    for level in &whole_game().levels {
        let clumsy = Trial::on(level.clone()).tuned(|rules| {
            rules.run.top_px_per_s *= 0.8;
            let jump = &mut rules.jump;
            (jump.running_bonus_px_per_s, jump.grace_s, jump.ledge_px) = (0.0, 0.0, 0);
        });
        find_way(&clumsy, Objective::Goal, true).unwrap();
    }
}
