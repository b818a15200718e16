//! What a level must be, and what its author is told when it is not.

use super::*;
use crate::{
    tests::Refused,
    {modes::Mind, sim::Random},
};

fn assert_refused(level: &Level, words: &[&str]) {
    let error = Hole::read(level).refusal();
    assert!(words.iter().all(|word| error.contains(word)), "{error}");
}

fn without(class: &str, more: impl IntoIterator<Item = Object>) -> Level {
    let mut level = lawn([]);
    level.objects.retain(|object| object.class != class);
    level.objects.extend(more);
    level
}

#[test]
fn the_course_is_a_tutorial_nine_numbered_holes_and_a_closing_level() {
    let levels = preset(&INFO, "normal", 1).unwrap().levels;
    let scripts: Vec<_> = levels.iter().map(|level| hole_of(level).script).collect();
    assert_eq!(scripts.len(), 11);
    for (nth, script) in (0..).zip(&scripts) {
        let is_hole = (1..=9).contains(&nth);
        assert_eq!(
            (script.number, script.par.is_some()),
            (is_hole.then_some(nth), is_hole)
        );
        assert_eq!(script.lessons.is_empty(), nth > 0);
    }
}

#[test]
fn a_missing_or_misplaced_tee_or_ghost_is_named() {
    for class in ["tee", "ghost"] {
        assert_refused(&without(class, []), &[&format!("there is no {class}")]);
        assert_refused(
            &lawn([point(class, vec2(70.0, 80.0))]),
            &["only one", "x 70, y 80"],
        );
        for (pos, why) in [
            (5.0, "outside the boundary"),
            (28.0, "touches a wall"),
            (250.0, "water"),
        ] {
            let level = without(class, [point(class, Vec2::splat(pos)), pond()]);
            assert_refused(&level, &[class, why, &format!("x {pos}, y {pos}")]);
        }
    }
}

#[test]
fn a_boundary_of_lines_is_joined_and_a_gap_in_it_is_located() {
    let [a, b, c, d] = [(50.0, 50.0), (900.0, 50.0), (900.0, 700.0), (50.0, 700.0)].map(Vec2::from);
    let halves = |end| {
        [
            line("boundary", &[a, b, c]),
            line("boundary", &[end, d, c + 3.0]),
        ]
    };
    let hole = hole_of(&without("boundary", halves(a)));
    assert!(hole.rails.len() == 4 && hole.is_on_course(TEE));
    assert_refused(
        &without("boundary", halves(a + Vec2::Y * 40.0)),
        &["open at x 50, y 90"],
    );
    assert_refused(&without("boundary", []), &["there is no boundary"]);
}

#[test]
fn other_mistakes_are_named_too() {
    let spot = Vec2::splat(900.0);
    let patch = |class| rectangle(class, spot, spot + 99.0);
    let gate = line("gate", &[spot, spot + 99.0]);
    for (object, words) in [
        (point("bumpr", spot), "no such object"),
        (point("grave", spot), "this name is on 1"),
        (point("mud", spot), "no size"),
        (point("wall", Vec2::NAN), "off the map"),
        (line("ice", &[spot, TEE]), "no inside"),
        (patch("slope"), "`toward`"),
        (patch("gate"), "two points"),
        (patch("lesson"), "`text`"),
        (
            with(patch("wall"), &[("style", "brick")]),
            "stone, hedge, wood",
        ),
        (with(gate, &[("slide_x", "900")]), "`period_s`"),
    ] {
        assert_refused(&lawn([object]), &[words, "object 0"]);
    }
    for (name, value) in [
        ("par", "2.5"),
        ("par", "99"),
        ("friction", "0"),
        ("ends_after", "soon"),
    ] {
        let level = Level {
            properties: properties(&[(name, value)]),
            ..lawn([])
        };
        assert_refused(&level, &[name]);
    }
    assert_refused(&lawn(vec![patch("mud"); 49]), &["the limit is 48"]);
    assert_refused(&lawn(vec![patch("wall"); 200]), &["corners"]);
}

#[test]
fn a_doctored_level_is_refused_or_plays_without_a_panic() {
    let all = preset(&INFO, "normal", 1).unwrap();
    let mut played = 0;
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let mut level = Level::clone(&all.levels[seed as usize % all.levels.len()]);
        for _ in 0..3 {
            let [a, b] = [(); 2].map(|()| random.below(level.objects.len() as u32) as usize);
            let other = level.objects[b].clone();
            let object = &mut level.objects[a];
            match random.below(6) {
                0 => object.class = other.class,
                1 => object.shape = other.shape,
                2 => object.centre = other.centre,
                3 => object.shape = Shape::Polyline(vec![other.centre; seed as usize % 3]),
                4 => object.size *= [-1.0, 0.0, 0.01, f32::INFINITY][seed as usize % 4],
                _ => level.layers[0].tiles.truncate(a),
            }
        }
        if Hole::read(&level).is_ok() {
            played += 1;
            let mut round = Round::on(&[level], "relaxed", 1);
            (0..4).for_each(|_| round.putt(random.direction(), random.unit()));
            assert!(round.game.turn.green.ball.pos.is_finite());
            if seed % 25 == 0 {
                round.idle(60);
                round.game.bot(0, &mut Mind::default());
            }
        }
    }
    assert!(played > 30);
}
