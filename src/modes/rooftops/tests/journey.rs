//! Lives, checkpoints, the clock, the camera, and going from level to level.

use super::*;

#[test]
fn a_pit_costs_a_life_however_big_he_is_and_the_third_ends_the_game() {
    let mut trial = Trial::new(&["M.....", "##...."]).with(Power::Fire);
    for lives in [2, 1, 0] {
        trial.until("right", |trial| trial.phase == Phase::Dying);
        assert_eq!(
            (trial.inventory.lives, trial.game.status().outcome),
            (lives, Outcome::Playing)
        );
        trial.until("", |trial| trial.phase != Phase::Dying);
    }
    let status = trial.game.status();
    assert_eq!(status.outcome, Outcome::Lost);
    assert_eq!(trial.hold(5, "right").game.status(), status);
}

#[test]
fn a_new_life_starts_small_and_safe_at_the_checkpoint_with_the_coins_gone() {
    let mut trial = Trial::new(&["M.o.C.o.....", "########...."]).with(Power::Big);
    for _ in 0..2 {
        trial.until("right", |trial| trial.phase == Phase::Dying);
        trial.until("", |trial| trial.phase == Phase::Running);
        assert_eq!(trial.feet(), ivec2(4 * TILE + 16, top_of(1)));
        assert_eq!(
            (trial.mario.power, trial.mario.safe_ticks),
            (Power::Small, 90)
        );
        assert_eq!((trial.inventory.score, trial.seconds_left()), (100, 240));
    }
}

#[test]
fn the_clock_costs_a_life_when_it_runs_out_and_pays_for_each_second_left() {
    let mut level = level(&["M..G", "####"]);
    level
        .properties
        .0
        .insert("seconds".to_owned(), "20".to_owned());
    let mut trial = Trial::on(level);
    assert_eq!(
        trial.clone().until("", |trial| trial.inventory.lives == 2),
        20 * 60
    );
    trial
        .hold(5 * 60, "")
        .until("right", |trial| trial.game.status().outcome == Outcome::Won);
    assert_eq!(trial.inventory.score, 15 * 10);
}

#[test]
fn score_lives_and_power_go_on_to_the_next_level_and_the_last_wins() {
    let levels = [["Mo.G", "####"], ["M.oQ", "####"]].map(|rows| Arc::new(level(&rows)));
    let setup = Setup {
        levels: levels.into(),
        first_level: Some(4),
        ..whole_game().clone()
    };
    let mut trial = Trial::of(&setup).with(Power::Fire);
    let ticks = trial.until("right", |trial| trial.game.status().level == 5);
    assert_eq!(
        (trial.inventory.score, trial.mario.power, trial.feet().x),
        (2450, Power::Fire, 16)
    );
    let more = trial.until("right", |trial| trial.game.status().outcome == Outcome::Won);
    assert_eq!(
        (trial.game.status().ticks, trial.game.status().level),
        (ticks + more, 5)
    );
    assert_eq!(trial.game.summary().heading, "She is free!");
}

#[test]
fn the_camera_has_a_dead_zone_looks_ahead_and_stops_at_the_ends() {
    let mut trial = Trial::new(&[&format!("M{}", ".".repeat(119)), &"#".repeat(120)]);
    let ahead = |trial: &Trial| trial.view().centre().x as i32 - trial.feet().x;
    assert_eq!(trial.view().min.x, 0);
    assert!(ahead(trial.hold(450, "right")) > 100);

    let view = trial.hold(20, "").view();
    for actions in ["left", "", "action", "action", "action", "", "", "right"] {
        assert_eq!(trial.hold(12, actions).view(), view);
    }
    assert!(ahead(trial.hold(150, "left")) < -100);
    assert_eq!(trial.hold(700, "right").view().max.x, 120 * TILE);
}

#[test]
fn any_commands_give_the_same_game_twice_and_keep_him_in_the_picture_on_any_screen() {
    for (seed, level) in (0..).zip(&whole_game().levels) {
        let mut random = Random::new(seed);
        let mut trials = [(); 2].map(|()| Trial::on(level.clone()));
        for _ in 0..200 {
            let command = if random.chance(0.5) {
                command("right+action")
            } else {
                Command::random(&mut random)
            };
            for _ in 0..=random.below(30) {
                trials.iter_mut().for_each(|trial| trial.press(command));
            }
            let [trial, twin] = &trials;
            assert_eq!(trial.game.hash(), twin.game.hash());
            for viewport in [phone(390, 844), phone(844, 390), phone(1280, 720)] {
                let in_picture = (trial.feet() - trial.game.camera(0, &viewport)).as_uvec2();
                assert!(!trial.mario.is_standing() || in_picture.cmplt(viewport.picture).all());
            }
        }
    }
}
