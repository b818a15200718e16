//! Each enemy, and what meeting it does.

use super::*;

const RAT: [&str; 2] = ["M.....r...", "##########"];

fn stomp_first(trial: &mut Trial) {
    let (foe, stomps) = (trial.foes[0].body.bounds(), trial.heard(cues::STOMPED));
    trial.drop_onto(foe.feet().with_y(foe.min.y));
    trial.until("", |trial| trial.heard(cues::STOMPED) > stomps);
}

#[test]
fn landing_on_an_enemy_defeats_it_for_100_points_and_a_bounce() {
    for row in ["M.....r...", "M.....s...", "M.....v..."] {
        let mut trial = Trial::new(&[row, RAT[1]]);
        stomp_first(&mut trial);
        assert_eq!((trial.inventory.score, trial.inventory.lives), (100, 3));
        assert_ne!(trial.foes[0].doing, Doing::Roaming);
        let peak = |actions| {
            let mut trial = trial.clone();
            trial.until(actions, |trial| trial.mario.body.velocity.y >= 0.0);
            top_of(1) - trial.feet().y
        };
        assert!(peak("") > TILE && peak("action") > 4 * TILE);
    }
}

#[test]
fn landing_on_two_at_once_defeats_both() {
    let mut trial =
        Trial::new(&["M....rr...", RAT[1]]).tuned(|rules| rules.enemies.rat_px_per_s = 0.0);
    trial.drop_onto(ivec2(6 * TILE, top_of(0)));
    assert_eq!(
        (trial.hold(40, "").inventory.score, trial.inventory.lives),
        (200, 3)
    );
}

#[test]
fn a_touch_from_the_side_costs_the_power_up_and_then_he_is_safe_for_a_second_and_a_half() {
    let mut trial = Trial::new(&["M.r.", "####"]).with(Power::Fire);
    trial.until("", |trial| trial.mario.power == Power::Big);
    trial = trial.tuned(|rules| rules.enemies.rat_px_per_s = 0.0);
    assert_eq!(
        trial.until("", |trial| trial.mario.power == Power::Small),
        90
    );
    assert_eq!(trial.until("", |trial| trial.inventory.lives == 2), 90);
    assert_eq!(trial.phase, Phase::Dying);
}

#[test]
fn walkers_turn_at_walls_edges_and_spikes() {
    let mut trial = Trial::new(&["M..#.r....s.^..", "#..#####.######"]);
    let mut turns = [0, 0];
    for _ in 0..900 {
        let before = trial.foes.clone();
        for (index, foe) in trial.hold(1, "").foes.iter().enumerate() {
            assert_eq!(foe.body.feet.y, top_of(1));
            assert!([4..8, 9..12][index].contains(&(foe.body.feet.x / TILE)));
            turns[index] += u32::from(foe.heading != before[index].heading);
        }
    }
    assert!(turns.iter().all(|&turns| turns >= 4), "{turns:?}");
}

#[test]
fn a_kicked_shell_defeats_others_breaks_bricks_and_comes_back() {
    let mut trial = Trial::new(&["M...s.......r.r..B", "##################"])
        .tuned(|rules| rules.enemies.rat_px_per_s = 0.0);
    stomp_first(&mut trial);
    trial.drop_onto(ivec2(TILE, top_of(1)));
    trial.until("right", |trial| trial.foes[0].doing == Doing::Sliding);
    trial.until("", |trial| trial.heard(cues::SMASHED) == 1);
    assert_eq!((trial.inventory.score, trial.inventory.lives), (300, 3));

    let mut stopped = trial.clone();
    stopped.foes[0].body.feet.x -= 4 * TILE;
    stopped.drop_onto(stopped.foes[0].body.feet - ivec2(20, 22));
    assert_eq!(stopped.hold(6, "").foes[0].doing, Doing::Hiding);
    trial.until("", |trial| trial.inventory.lives == 2);
}

#[test]
fn a_bat_flies_to_and_fro_over_nothing() {
    let mut trial = Trial::new(&["M.......v.....", "#............."]);
    let places: Vec<IVec2> = (0..400)
        .map(|_| trial.hold(1, "").foes[0].body.feet)
        .collect();
    let across = || places.iter().map(|feet| feet.x);
    assert!(across().max().unwrap() - across().min().unwrap() > 180);
    assert!(places.iter().all(|feet| feet.y == places[0].y));
}

#[test]
fn an_imp_warns_then_rises_but_never_under_his_feet() {
    let mut trial = Trial::new(&["......i...", "M.....#...", "##########"]);
    let mut on_top = trial.clone();
    on_top.drop_onto(ivec2(6 * TILE + 16, top_of(1)));
    assert_eq!(on_top.hold(600, "").inventory.lives, 3);

    trial.until("", |trial| trial.foes[0].is_about_to_rise(204));
    assert!(trial.until("", |trial| trial.foes[0].body.size.y > 0) >= 30);
    trial.hold(20, "");
    stomp_first(&mut trial.clone());
    trial.until("", |trial| trial.foes[0].body.size.y == 0);
}

#[test]
fn a_boo_cannot_be_stomped_or_burnt() {
    let mut trial = Trial::new(&["M.......b.", RAT[1]]).with(Power::Fire);
    trial.hold(1, "fire").hold(60, "");
    assert_eq!(trial.foes[0].doing, Doing::Roaming);
    trial.drop_onto(trial.foes[0].body.feet - ivec2(0, 14));
    trial.until("", |trial| trial.mario.power == Power::Big);
    assert_eq!(
        (trial.inventory.score, trial.foes[0].doing),
        (0, Doing::Roaming)
    );
}

#[test]
fn a_boo_stops_only_in_the_beam() {
    let moves = |rows: &[&str], actions| {
        let mut trial = Trial::new(rows);
        let from = trial.hold(1, actions).foes[0].body.feet;
        let has_moved = trial.hold(20, actions).foes[0].body.feet != from;
        assert_eq!(trial.game.report().boos[0].lit, !has_moved);
        has_moved
    };
    assert!(!moves(&["M.......b.", RAT[1]], "light"));
    assert!(moves(&["M.......b.", RAT[1]], ""));
    assert!(moves(&["b.......M.", RAT[1]], "light"));
    assert!(moves(&["M..#....b.", RAT[1]], "light"));
}

#[test]
fn enemies_wake_out_of_sight_as_the_camera_nears_and_the_defeated_stay_so() {
    let far = format!("M{}r{}", ".".repeat(69), ".".repeat(9));
    let mut trial = Trial::new(&[&far, &"#".repeat(80)]);
    assert!(trial.hold(100, "").foes.is_empty());
    trial.until("right", |trial| !trial.foes.is_empty());
    let beyond_view = trial.foes[0].body.bounds().min.x - trial.view().max.x;
    assert!((TILE..4 * TILE).contains(&beyond_view), "{beyond_view}");

    let comes_back = |mut trial: Trial| {
        trial.hold(60, "").hold(600, "left");
        assert!(trial.foes.is_empty());
        trial.until("right", |trial| trial.feet().x > 50 * TILE);
        !trial.foes.is_empty()
    };
    assert!(comes_back(trial.clone()));
    trial.until("right", |trial| trial.feet().x > 60 * TILE);
    stomp_first(&mut trial);
    assert!(!comes_back(trial));
}
