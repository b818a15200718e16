//! How running and jumping feel.

use super::*;
use crate::modes::rooftops::bounds::cell_at;

const FLAT: [&str; 2] = [
    "..........M.............................",
    "########################################",
];

/// The height of a jump held for this long, and the ticks that it spent rising and falling.
fn jump(trial: &mut Trial, held_ticks: u32, actions: &str) -> (i32, u32, u32) {
    let floor = trial.feet().y;
    let (mut height, mut rising, mut falling) = (0, 0, 0);
    for tick in 0.. {
        trial.hold(1, if tick < held_ticks { actions } else { "" });
        height = height.max(floor - trial.feet().y);
        match trial.mario.body.velocity.y < 0.0 {
            _ if trial.mario.is_standing() => break,
            true => rising += 1,
            false => falling += 1,
        }
    }
    (height, rising, falling)
}

#[test]
fn he_gathers_speed_and_stops_or_skids_round() {
    let mut trial = Trial::new(&FLAT);
    let gathering = trial.until("right", |trial| trial.mario.body.velocity.x == 250.0);
    assert!((10..20).contains(&gathering), "{gathering}");
    assert_eq!(trial.hold(30, "right").mario.body.velocity.x, 250.0);

    let stopping = trial
        .clone()
        .until("", |trial| trial.mario.body.velocity.x == 0.0);
    let from_x = trial.feet().x;
    assert!(trial.hold(1, "left").mario.is_skidding);
    let turning = 1 + trial.until("left", |trial| trial.mario.body.velocity.x <= 0.0);
    assert!(turning < stopping && trial.feet().x > from_x + 8);
    assert_eq!((trial.heard(cues::SKIDDED), trial.mario.facing), (1, -1));
}

#[test]
fn a_stick_leaned_half_way_walks() {
    let mut trial = Trial::new(&FLAT);
    (0..30).for_each(|_| {
        trial.press(Command {
            movement: [54, 20],
            ..Command::default()
        })
    });
    assert_eq!(trial.mario.body.velocity, vec2(125.0, 0.0));
}

#[test]
fn a_longer_press_jumps_higher_and_a_run_higher_still() {
    let heights = [1, 6, 12, 60].map(|ticks| jump(&mut Trial::new(&FLAT), ticks, "action").0);
    assert!(
        heights.is_sorted_by(|low, high| low + 10 < *high),
        "{heights:?}"
    );
    assert!(
        (TILE..2 * TILE).contains(&heights[0]) && (3 * TILE + 8..4 * TILE).contains(&heights[3])
    );
    assert!(jump(Trial::new(&FLAT).hold(30, "right"), 60, "right+action").0 > 4 * TILE);
    assert_eq!(jump(&mut Trial::new(&FLAT), 60, "up").0, heights[3]);
}

#[test]
fn he_falls_faster_than_he_rises_and_a_held_key_jumps_once() {
    let mut trial = Trial::new(&FLAT);
    let (_, rising, falling) = jump(&mut trial, 100, "action");
    assert!(falling + 3 < rising, "{rising} {falling}");
    assert_eq!(trial.hold(100, "action").heard(cues::JUMPED), 1);
}

#[test]
fn a_jump_works_for_a_tenth_of_a_second_after_leaving_a_ledge() {
    for ticks_late in 0..12 {
        let mut trial = Trial::new(&[".M......", "###.....", "........", "........", "........"]);
        trial.until("right", |trial| !trial.mario.is_standing());
        trial.hold(ticks_late, "right").hold(1, "right+action");
        assert_eq!(
            trial.heard(cues::JUMPED) == 1,
            ticks_late < 6,
            "{ticks_late}"
        );
    }
}

#[test]
fn a_jump_pressed_just_before_landing_happens_on_landing() {
    let mut falling = Trial::new(&["..M..", ".....", ".....", ".....", "#####"]);
    falling.hold(1, "");
    let to_land = falling.clone().until("", |trial| trial.mario.is_standing());
    for ticks_early in 1..12 {
        let mut trial = falling.clone();
        trial
            .hold(to_land - ticks_early, "")
            .hold(ticks_early + 2, "action");
        assert_eq!(
            trial.heard(cues::JUMPED) == 1,
            ticks_early <= 7,
            "{ticks_early}"
        );
    }
}

#[test]
fn a_head_that_clips_a_corner_slips_past_it() {
    for overlap in 1..12 {
        let mut trial = Trial::new(&["..#..", ".....", ".M...", "#####"]);
        trial.mario.body.feet.x = 2 * TILE - 9 + overlap;
        let (height, ..) = jump(&mut trial, 60, "action");
        assert_eq!(height > 3 * TILE, overlap <= 7, "{overlap}");
    }
}

#[test]
fn a_run_carries_him_over_a_gap_of_one_tile_and_a_walk_does_not() {
    let gap = ["M...........", "#####.######"];
    assert_eq!(Trial::new(&gap).hold(70, "right").feet().y, top_of(1));
    let mut slow = Trial::new(&gap).tuned(|rules| rules.run.top_px_per_s = 60.0);
    assert!(slow.hold(170, "right").feet().y > top_of(1));
}

#[test]
fn no_seam_between_tiles_slows_him() {
    let mut trial = Trial::new(&["M...............", "##B?#P--##B-#?##"]);
    trial.hold(15, "right");
    for _ in 0..90 {
        assert_eq!(trial.hold(1, "right").mario.body.velocity, vec2(250.0, 0.0));
    }
    let wall = [".#", ".B", ".?", ".#", "M#", "##"];
    let mut trial = Trial::new(&wall).tuned(|rules| rules.jump.running_bonus_px_per_s = 0.0);
    let along_wall = jump(trial.hold(9, "right"), 60, "right+action");
    assert_eq!(along_wall, jump(&mut Trial::new(&FLAT), 60, "action"));
}

#[test]
fn a_ledge_holds_from_above_only() {
    let mut trial = Trial::new(&["---", "...", ".M.", "###"]);
    assert_eq!(trial.hold(70, "action").feet().y, top_of(0));
}

#[test]
fn big_he_must_duck_to_pass_a_gap_and_stays_down_in_it() {
    let tunnel = ["...###...", "M........", "#########"];
    let mut trial = Trial::new(&tunnel).with(Power::Big);
    assert!(trial.hold(60, "right").feet().x < 3 * TILE);
    assert!(trial.hold(30, "right+down").hold(5, "").mario.is_ducking);
    assert!(!trial.hold(90, "right").mario.is_ducking && trial.feet().x > 6 * TILE);
}

#[test]
fn at_any_speed_he_never_enters_a_tile_nor_leaves_a_closed_room() {
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let mut row = |y: u32| -> String {
            let mark = |x: u32| match (x, y) {
                (3, 3) => 'M',
                (3, 2) => '.',
                (2 | 17, 0..=12) | (2..=17, 0 | 12) => '#',
                _ => ['.', '.', '.', '.', '.', '#', 'B', '-'][random.below(8) as usize],
            };
            (0..20).map(mark).collect()
        };
        let rows: Vec<String> = (0..15).map(&mut row).collect();
        let pace = 1.0 + (seed % 5) as f32 * 2.75;
        let mut trial =
            Trial::new(&rows.iter().map(String::as_str).collect::<Vec<_>>()).tuned(|rules| {
                rules.run.top_px_per_s *= pace;
                rules.run.air_gain_px_per_s2 *= pace * pace;
                rules.jump.speed_px_per_s *= pace.min(5.0);
                rules.jump.fall_gravity_px_per_s2 *= pace * 3.0;
                rules.jump.top_fall_px_per_s *= pace.min(9.0);
            });
        trial.mario.power = [Power::Small, Power::Big][seed as usize % 2];
        for _ in 0..150 {
            let command = Command::random(&mut random);
            for _ in 0..=random.below(20) {
                trial.press(command);
                assert!(
                    !trial.terrain.blocks(trial.mario.body.bounds()),
                    "seed {seed}"
                );
                let cell = cell_at(trial.feet() - IVec2::Y) - ivec2(0, HEADROOM as i32);
                assert!(
                    (3..17).contains(&cell.x) && (1..12).contains(&cell.y),
                    "seed {seed}"
                );
            }
        }
    }
}
