//! What a level's author is told: by the check, and by the bot.

use super::*;
use crate::{modes::Mind, tests::Refused};

const PLAIN: [&str; 2] = ["M....G", "######"];

fn problem(change: impl FnOnce(&mut Level)) -> String {
    let mut level = level(&PLAIN);
    change(&mut level);
    let problem = (INFO.levels.unwrap().check)(&level).refusal();
    assert_eq!(setup_for(level).start().refusal(), problem);
    problem
}

#[test]
fn a_level_that_cannot_be_played_says_why() {
    let with = |class: &str, x: f32, y: f32| {
        problem(|level| add(level, class, vec2(x, y), Vec2::ONE).id = 77)
    };
    for (problem, words) in [
        (
            problem(|level| level.objects.retain(|object| object.class != "start")),
            "no start",
        ),
        (
            problem(|level| level.objects.retain(|object| object.class != "goal")),
            "no goal",
        ),
        (
            problem(|level| level.tile_classes[0] = "lava".to_owned()),
            "column 0, row 9 is a \"lava\"",
        ),
        (problem(|level| level.size.x = 5000), "4096"),
        (
            problem(|level| drop(level.properties.0.insert("sky".into(), "noon".into()))),
            "dusk, night",
        ),
        (with("dragon", 2.0, 8.0), "object 77 (\"dragon\")"),
        (with("start", 2.0, 8.0), "only one start"),
        (with("rat", 2.0, 9.0), "inside a wall"),
        (with("rat", -9.0, 8.0), "outside the map"),
        (with("rat", f32::NAN, 8.0), "outside the map"),
        (with("pipe", 2.0, 8.0), "`to`"),
        (with("sign", 2.0, 8.0), "`text`"),
        (with("lift", 2.0, 8.0), "polyline"),
        (with("boss", 2.0, 8.0), "12 by 8"),
        (with("underground", 2.0, 8.0), "3 by 3"),
    ] {
        assert!(problem.contains(words), "{problem}");
    }
}

#[test]
fn no_muddled_level_or_extreme_rule_panics() {
    let mut played = 0;
    for seed in 0..120 {
        let mut random = Random::new(seed);
        let mut setup = whole_game().clone();
        let mut level = Level::clone(&setup.levels[seed as usize % 6]);
        let start = level.objects_of("start").next().unwrap().centre;
        for _ in 0..6 {
            let index = random.below(level.objects.len() as u32) as usize;
            let object = &mut level.objects[index];
            match random.below(12) {
                0 => object.size *= random.between(0.0, 30.0),
                1 => object.shape = Shape::Polyline(vec![start, start]),
                _ => object.centre = start + random.point_in(vec2(-60.0, -200.0), vec2(300.0, 0.0)),
            }
        }
        if random.chance(0.1) {
            level.layers[1].tiles.truncate(100);
        }
        for limit in INFO
            .all_limits()
            .filter(|_| random.chance(0.3))
            .collect::<Vec<_>>()
        {
            let (table, key) = limit.0.split_once('.').unwrap();
            let value = if random.chance(0.5) { limit.1 } else { limit.2 };
            let rule = &mut setup.rules[table][key];
            *rule = if rule.is_f64() {
                value.into()
            } else {
                (value as u64).into()
            };
        }
        setup.levels = vec![Arc::new(level)];
        if setup.start().is_ok() {
            let mut trial = Trial::of(&setup);
            for _ in 0..40 {
                let command = Command::random(&mut random);
                (0..15).for_each(|_| trial.press(command));
                looks::scene_of(&trial);
            }
            played += 1;
        }
    }
    assert!(played > 60, "{played}");
}

fn bot_plays(rows: &[&str]) -> Option<String> {
    let (mut trial, mut mind) = (Trial::new(rows), Mind::default());
    while trial.game.status().outcome == Outcome::Playing && mind.gave_up.is_none() {
        trial.press(trial.game.bot(0, &mut mind));
    }
    mind.gave_up
}

#[test]
fn the_bot_finishes_what_can_be_finished_and_says_where_it_is_stuck_in_what_cannot() {
    assert_eq!(bot_plays(&["M............G", "######......##"]), None);
    let stuck = bot_plays(&["M..............G", "######.........#"]).unwrap();
    assert!(
        stuck.contains("any of its moves") && stuck.contains("column 6, row 8"),
        "{stuck}"
    );
}

#[test]
fn the_bot_fetches_a_mushroom_to_break_through_bricks() {
    let rows = [
        "#.......G.#",
        "#BBBBBB####",
        "#.........#",
        "#.P..---..#",
        "#.........#",
        "#.........#",
        "#...M.....#",
        "###########",
    ];
    assert_eq!(bot_plays(&rows), None);
    let without = rows.map(|row| row.replace('P', "?"));
    assert!(bot_plays(&without.each_ref().map(String::as_str)).is_some());
}
