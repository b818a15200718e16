//! The ball against closed forms, and against every built-in hole.

use rayon::prelude::*;

use super::*;
use crate::{
    modes::putt::{
        hole::{BALL_RADIUS_PX, Material, Surface, WALL_HALF_WIDTH_PX},
        physics::{Ball, Fate, Green, Incident, LONGEST_ROLL_TICKS},
    },
    sim::Random,
};

const REACH_PX: f32 = BALL_RADIUS_PX + WALL_HALF_WIDTH_PX;
const OPEN_GROUND: Vec2 = Vec2::new(1200.0, 1200.0);

fn struck(hole: &Hole, rules: &Rules, from: Vec2, aim: Vec2, power: f32) -> Green {
    let mut green = Green::new(hole);
    green.ball = Ball::at(from);
    green.strike(aim, power, rules);
    green
}

fn roll_out(mut green: Green, hole: &Hole, rules: &Rules) -> (Fate, Vec2, Vec<Incident>) {
    let mut incidents = Vec::new();
    loop {
        if let Some(fate) = green.step(hole, rules, &mut |incident, _| incidents.push(incident)) {
            return (fate, green.ball.pos, incidents);
        }
    }
}

/// The ball's velocity just before and just after the tick of its first bounce.
fn first_bounce(mut green: Green, hole: &Hole, rules: &Rules) -> [Vec2; 2] {
    loop {
        let (before, mut has_bounced) = (green.ball.velocity, false);
        let fate = green.step(hole, rules, &mut |_, _| has_bounced = true);
        assert_eq!(fate, None, "it never bounced");
        if has_bounced {
            return [before, green.ball.velocity];
        }
    }
}

#[test]
fn a_ball_stops_after_its_speed_squared_over_twice_the_friction() {
    let rules = normal_rules();
    for (surface, multiple, of_level) in [
        ("grass", 1.0, 1.0),
        ("grass", 1.0, 2.5),
        ("mud", rules.friction.mud, 1.0),
        ("paving", rules.friction.paving, 1.0),
        ("ice", rules.friction.ice, 3.0),
    ] {
        let mut level = lawn([rectangle(surface, Vec2::splat(800.0), Vec2::splat(2500.0))]);
        level.properties = properties(&[("friction", &of_level.to_string())]);
        let hole = hole_of(&level);
        for power in [0.01, 0.1, 0.37, 0.8, 1.0] {
            let green = struck(&hole, &rules, OPEN_GROUND, vec2(0.6, 0.8), power);
            let speed_squared =
                rules.ball.top_speed_px_per_s * rules.ball.top_speed_px_per_s * power;
            let expected =
                speed_squared / (2.0 * rules.friction.grass_px_per_s2 * multiple * of_level);
            let rolled = roll_out(green, &hole, &rules).1.distance(OPEN_GROUND);
            assert!(
                (rolled - expected).abs() < 0.1,
                "{surface}: {rolled}, not {expected}"
            );
        }
    }
}

#[test]
fn a_slope_adds_to_the_friction_or_takes_from_it_and_a_steep_one_rolls_the_ball_back() {
    let rules = normal_rules();
    let rolled = |pull: f32, aim: Vec2| {
        let slope = rectangle("slope", Vec2::splat(1000.0), Vec2::splat(2500.0));
        let hole = hole_of(&lawn([with(
            slope,
            &[("toward", "180"), ("pull", &pull.to_string())],
        )]));
        let from = Vec2::splat(1700.0);
        roll_out(struck(&hole, &rules, from, aim, 0.3), &hole, &rules)
            .1
            .x
            - from.x
    };
    let flat = 0.3 * 660.0 * 660.0 / 2.0;
    assert!((rolled(100.0, Vec2::X) / (flat / 320.0) - 1.0).abs() < 0.02);
    assert!((rolled(100.0, Vec2::NEG_X) / (-flat / 120.0) - 1.0).abs() < 0.02);
    assert!(rolled(300.0, Vec2::X) < -700.0);
}

#[test]
fn straight_slanted_and_round_walls_mirror_the_ball_and_take_a_little_of_its_speed() {
    let (rules, mut random) = (normal_rules(), Random::new(1));
    for case in 0..300 {
        let normal = if case < 30 {
            Vec2::X
        } else {
            random.direction()
        };
        let incidence = random.between(-1.3, 1.3);
        let aim = -Vec2::from_angle(incidence).rotate(normal);
        let radius = random.between(100.0, 300.0);
        let face = OPEN_GROUND - normal * REACH_PX;
        let circle =
            |class, centre| object(class, Shape::Ellipse, centre, Vec2::splat(2.0 * radius));
        let hole = hole_of(&lawn([match case % 3 {
            0 => line(
                "wall",
                &[face - normal.perp() * 300.0, face + normal.perp() * 300.0],
            ),
            1 => circle("wall", face - normal * radius),
            _ => circle("wall", face + normal * radius),
        }]));
        let green = struck(
            &hole,
            &rules,
            OPEN_GROUND - aim * 30.0,
            aim,
            random.between(0.2, 1.0),
        );
        let [before, after] = first_bounce(green, &hole, &rules);

        let degrees_off = after.angle_to(aim.reflect(normal)).abs().to_degrees();
        assert!(degrees_off < 0.05, "case {case}: {degrees_off}");
        let kept = 1.0 - rules.ball.wall_loss * aim.dot(normal) * aim.dot(normal);
        let expected = (before.length() - 220.0 / 3600.0) * kept;
        assert!((after.length() - expected).abs() < 0.002, "case {case}");
    }
}

#[test]
fn a_corner_sends_the_ball_back_the_way_it_came() {
    let (rules, hole) = (normal_rules(), hole_of(&lawn([])));
    let corner = Vec2::splat(2500.0 - REACH_PX);
    for degrees in [20.0_f32, 45.0, 60.0] {
        let aim = Vec2::from_angle(degrees.to_radians());
        let green = struck(&hole, &rules, corner - aim * 50.0, aim, 1.0);
        let back = roll_out(green, &hole, &rules).1 - corner;
        assert!(
            back.angle_to(-aim).abs() < 0.002 && back.length() > 500.0,
            "{back}"
        );
    }
    let tip = hole_of(&lawn([rectangle("wall", OPEN_GROUND, OPEN_GROUND + 200.0)]));
    let aim = Vec2::ONE.normalize();
    let [_, after] = first_bounce(
        struck(&tip, &rules, OPEN_GROUND - aim * 90.0, aim, 1.0),
        &tip,
        &rules,
    );
    assert!(after.angle_to(-aim).abs() < 0.002);
}

#[test]
fn the_mouth_takes_a_slow_ball_and_a_fast_one_skips_over_it() {
    let (rules, hole) = (normal_rules(), hole_of(&lawn([])));
    let putt = |power| roll_out(struck(&hole, &rules, TEE, Vec2::X, power), &hole, &rules);
    assert_eq!(
        [0.37, 0.4, 0.53].map(|power| putt(power).0),
        [Fate::Rested, Fate::Swallowed, Fate::Swallowed]
    );
    let (fate, rest, incidents) = putt(0.6);
    assert_eq!((fate, incidents), (Fate::Rested, vec![Incident::Skipped]));
    assert!(rest.x > MOUTH.x + 100.0);
}

#[test]
fn a_bumper_kicks_a_grave_leads_to_its_pair_and_a_bridge_crosses_water() {
    let rules = normal_rules();
    let bumper = hole_of(&lawn([point("bumper", OPEN_GROUND)]));
    let green = struck(&bumper, &rules, OPEN_GROUND - Vec2::X * 60.0, Vec2::X, 0.1);
    let [before, after] = first_bounce(green, &bumper, &rules);
    assert!(-after.x > 2.0 * before.x);

    let exit = with(point("grave", OPEN_GROUND), &[("toward", "90")]);
    let graves = hole_of(&lawn([point("grave", TEE + Vec2::X * 100.0), exit]));
    let (_, rest, incidents) =
        roll_out(struck(&graves, &rules, TEE, Vec2::X, 0.3), &graves, &rules);
    assert_eq!(incidents, [Incident::Buried, Incident::Risen]);
    assert!(
        rest.distance(OPEN_GROUND + Vec2::Y * (297.0 - 83.0)) < 6.0,
        "{rest}"
    );

    let bridge = rectangle("planks", vec2(190.0, 190.0), vec2(210.0, 310.0));
    for (more, fate) in [
        (vec![pond()], Fate::Drowned),
        (vec![pond(), bridge], Fate::Rested),
    ] {
        let hole = hole_of(&lawn(more));
        assert_eq!(
            roll_out(struck(&hole, &rules, TEE, Vec2::NEG_Y, 0.3), &hole, &rules).0,
            fate
        );
    }
}

#[test]
fn a_gate_stops_the_ball_only_while_it_is_shut_and_turns_back_from_one_in_its_way() {
    let gate = line("gate", &[vec2(260.0, 350.0), vec2(260.0, 450.0)]);
    let (rules, hole) = (
        normal_rules(),
        hole_of(&lawn([with(gate, &[("slide_y", "200")])])),
    );
    for (wait, fate) in [(0, Fate::Rested), (110, Fate::Swallowed)] {
        let mut green = Green::new(&hole);
        (0..wait).for_each(|_| green.wait(&hole));
        green.strike(Vec2::X, 0.45, &rules);
        assert_eq!(roll_out(green, &hole, &rules).0, fate);
    }
    let mut green = Green::new(&hole);
    green.ball = Ball::at(vec2(260.0, 560.0));
    let mut returns = 0;
    for _ in 0..1000 {
        green.wait(&hole);
        let gate = green.gates().next().unwrap();
        assert!(gate.rail.gap(green.ball.pos).0 >= 0.0);
        returns += u32::from(gate.phase == 0);
    }
    assert!(returns >= 6);
}

/// Checks each tick of a stroke, and returns how many there were.
fn audit_stroke(green: &mut Green, hole: &Hole, rules: &Rules) -> u32 {
    for tick in 1..LONGEST_ROLL_TICKS {
        let (before, mut is_boosted, mut has_bounced) = (green.ball, false, false);
        let fate = green.step(hole, rules, &mut |incident, _| {
            is_boosted |= matches!(
                incident,
                Incident::Bounced(Material::Bumper, _) | Incident::Buried
            );
            has_bounced |= matches!(incident, Incident::Bounced(..));
        });
        let ball = green.ball;
        // A wall is thicker than a tick is long, so a ball that is never in one has crossed none.
        let mut near = green
            .rails(hole)
            .filter(|rail| rail.bounds.contains(ball.pos));
        assert!(
            near.all(|rail| rail.gap(ball.pos).0 > -0.1),
            "in a wall: {before:?}"
        );
        if has_bounced && !is_boosted {
            let pull = hole.pull_at(before.pos).length() / 3600.0;
            assert!(
                ball.velocity.length() <= before.velocity.length() + pull + 1e-4,
                "{before:?}"
            );
        }
        if let Some(fate) = fate {
            assert!(hole.is_on_course(ball.pos), "escaped: {ball:?}");
            assert!(
                fate != Fate::Rested || before.velocity.length() < 1.0,
                "stuck: {before:?}"
            );
            return tick;
        }
    }
    panic!("it rolls for ever: {:?}", green.ball);
}

/// Each stroke starts where the last ended, or else anywhere on the course. Returns the longest.
fn audit_hole(hole: &Hole, rules: &Rules, strokes: u32, seed: u64) -> u32 {
    let (mut random, mut green, mut longest) = (Random::new(seed), Green::new(hole), 0);
    for _ in 0..strokes {
        let mut is_placed = random.chance(0.7);
        while !is_placed || hole.surface_at(green.ball.pos) == Surface::Water {
            let pos = random.point_in(hole.bounds().min, hole.bounds().max);
            is_placed =
                hole.is_on_course(pos) && green.rails(hole).all(|rail| rail.gap(pos).0 >= 0.0);
            green.ball = Ball::at(pos);
        }
        (0..random.below(20)).for_each(|_| green.wait(hole));
        // Strokes along a wall and straight into a corner are the hard ones, and rare by chance.
        let [from, to] = hole.rails[random.below(hole.rails.len() as u32) as usize]
            .curve
            .ends();
        let aim = [to - from, to - green.ball.pos]
            .get(random.below(5) as usize)
            .copied();
        let aim = aim
            .and_then(Vec2::try_normalize)
            .unwrap_or_else(|| random.direction());
        green.strike(aim, random.between(0.001, 1.3).min(1.0), rules);
        longest = longest.max(audit_stroke(&mut green, hole, rules));
    }
    longest
}

#[test]
fn no_ball_escapes_sticks_or_rolls_for_ever_in_100_000_random_strokes() {
    let setup = preset(&INFO, "normal", 1).unwrap();
    let (rules, strokes) = (
        normal_rules(),
        100_000_u32.div_ceil(setup.levels.len() as u32),
    );
    let holes = setup.levels.par_iter().enumerate();
    let longest =
        holes.map(|(seed, level)| audit_hole(&hole_of(level), &rules, strokes, seed as u64));
    println!("the longest stroke took {:?} ticks", longest.max());
}

#[test]
fn jagged_courses_hold_the_fastest_ball_that_the_rules_allow() {
    let mut rules = normal_rules();
    (rules.ball.top_speed_px_per_s, rules.ball.wall_loss) = (1200.0, 0.0);
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let corners = (0..14)
            .map(|nth| MOUTH + Vec2::from_angle(nth as f32 * 0.448) * random.between(110.0, 390.0));
        let boundary = object(
            "boundary",
            Shape::Polygon(corners.collect()),
            MOUTH,
            Vec2::ZERO,
        );
        let mut level = lawn([line(
            "wall",
            &[MOUTH + Vec2::Y * 40.0, MOUTH + vec2(90.0, 390.0)],
        )]);
        level.objects[0] = with(boundary, &[("round", ["0", "12", "60"][seed as usize % 3])]);
        level.objects[1].centre = MOUTH - 30.0;
        audit_hole(&hole_of(&level), &rules, 100, seed);
    }
}
