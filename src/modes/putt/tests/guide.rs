//! The dotted line tells the truth about the stroke.

use super::*;
use crate::modes::putt::{
    guide::Guide,
    physics::{Ball, Green, Incident},
};

fn guide_on(level: &Level, aim: Vec2, power: f32) -> Guide {
    let hole = hole_of(level);
    Guide::new(Green::new(&hole), aim, power, &hole, &normal_rules())
}

fn end_of(guide: &Guide) -> Vec2 {
    *guide.path.last().unwrap()
}

fn graves(entrance: Vec2) -> [Object; 2] {
    [entrance, Vec2::splat(900.0)].map(|pos| point("grave", pos))
}

#[test]
fn it_bends_on_a_slope_and_ends_where_the_ball_first_bounces() {
    let slope = rectangle("slope", vec2(250.0, 100.0), vec2(500.0, 900.0));
    let wall = line("wall", &[vec2(540.0, 100.0), vec2(540.0, 900.0)]);
    let level = lawn([with(slope, &[("toward", "90")]), wall]);
    let (hole, rules) = (hole_of(&level), normal_rules());
    let (mut green, mut touch) = (Green::new(&hole), None);
    green.strike(Vec2::X, 0.8, &rules);
    while touch.is_none() {
        let fate = green.step(&hole, &rules, &mut |incident, pos| {
            touch = touch.or(matches!(incident, Incident::Bounced(..)).then_some(pos));
        });
        assert_eq!(fate, None);
    }
    let guide = guide_on(&level, Vec2::X, 0.8);
    // The ball's centre is its radius and half a wall short of the wall's line.
    let centre = touch.unwrap() - Vec2::X * 14.0;
    assert!(centre.y > TEE.y + 20.0 && end_of(&guide).distance(centre) < 0.1);
    assert_eq!((guide.bounce, guide.rest), (Some(end_of(&guide)), None));
}

#[test]
fn it_knows_where_a_soft_stroke_stops_and_runs_on_to_the_wall() {
    let guide = guide_on(&lawn([]), Vec2::NEG_Y, 0.1);
    assert!(guide.rest.unwrap().distance(TEE - Vec2::Y * 99.0) < 0.1);
    assert!(guide.bounce.unwrap().distance(vec2(TEE.x, 34.0)) < 0.1);
}

#[test]
fn water_and_graves_end_it_and_no_place_of_rest_is_marked_beyond_them() {
    for level in [lawn([pond()]), lawn(graves(vec2(TEE.x, 283.0)))] {
        for (power, stops_short) in [(0.05, true), (0.3, false)] {
            let guide = guide_on(&level, Vec2::NEG_Y, power);
            assert!((292.0..=300.0).contains(&end_of(&guide).y), "{guide:?}");
            assert_eq!((guide.bounce, guide.rest.is_some()), (None, stops_short));
        }
    }
}

#[test]
fn it_leads_out_of_a_grave_that_the_ball_lies_in() {
    let grave = vec2(900.0, 300.0);
    let hole = hole_of(&lawn(graves(grave)));
    let mut green = Green::new(&hole);
    green.ball = Ball::at(grave);
    let guide = |aim| Guide::new(green, aim, 0.3, &hole, &normal_rules());
    assert!(guide(Vec2::X).bounce.is_some());
    assert!(end_of(&guide(Vec2::Y)).distance(Vec2::splat(900.0)) <= 17.0);
}
