//! Strokes, scores, lives, turns and lines, through commands alone.

use std::collections::BTreeSet;

use super::*;
use crate::{
    assets,
    modes::{
        Mind,
        putt::{
            cues,
            hole::{Material, Surface},
            physics::Incident,
        },
    },
    scene::{Art, Display, Moment, Rect, Scene, Viewport},
    sim::{Cue, Random},
};

#[test]
fn the_putter_turns_slowly_at_first_and_either_way() {
    let turned = |ticks, way| {
        let mut round = Round::on(&[lawn([])], "normal", 1);
        round.hold(ticks, Command::keys([way, 0], Buttons::NONE));
        round.game.turn.putter.aim.to_angle().to_degrees()
    };
    assert!((turned(1, 1) - 0.2).abs() < 0.001 && turned(6, 1) < 1.5);
    assert!(turned(80, 1) > 100.0 && turned(80, -1) == -turned(80, 1));
}

#[test]
fn the_meter_fills_in_two_seconds_falls_again_and_strikes_on_the_second_press() {
    for (ticks, power, strokes) in [(30, 0.25, 1), (120, 1.0, 1), (180, 0.5, 1), (240, 0.0, 0)] {
        let mut round = Round::on(&[lawn([])], "normal", 1);
        round.hold(10, Command::keys([0, 0], Buttons::ACTION));
        round.idle(ticks - 10);
        round.press();
        assert_eq!(
            (round.game.turn.putter.power, round.game.turn.strokes),
            (power, strokes)
        );
    }
}

#[test]
fn a_drag_that_ends_with_no_power_is_no_stroke() {
    let mut round = Round::on(&[lawn([])], "normal", 1);
    round.hold(5, Command::keys([1, 0], Buttons::FIRE));
    round.putt(Vec2::Y, 0.0);
    assert_eq!(
        (round.game.turn.strokes, round.game.turn.putter.aim),
        (0, Vec2::Y)
    );
}

#[test]
fn a_hole_scores_100_for_par_and_100_more_for_each_stroke_under() {
    for (rules, wasted, score) in [
        ("normal", 0, 300),
        ("classic", 2, 100),
        ("relaxed", 3, 0),
        ("relaxed", 6, 0),
    ] {
        let mut round = Round::on(&[lawn([])], rules, 1);
        round.waste_strokes(wasted);
        round.sink();
        let status = round.game.status();
        assert_eq!((status.outcome, status.score), (Outcome::Won, score));
        assert!(round.game.players[0].card[0].is_fed);
    }
}

#[test]
fn using_up_par_costs_a_life_ends_a_classic_game_and_goes_on_in_a_relaxed_one() {
    let course = [lawn([]), lawn([])];
    let mut round = Round::on(&course, "normal", 1);
    for lives in [2, 1] {
        round.waste_strokes(3);
        let game = &round.game;
        assert_eq!(
            (game.player().lives, game.hole, game.turn.strokes),
            (lives, 0, 0)
        );
        assert_eq!(game.turn.green.ball.pos, TEE);
    }
    round.waste_strokes(3);
    assert_eq!(round.game.outcome, Outcome::Lost);

    let mut round = Round::on(&course, "classic", 1);
    round.waste_strokes(3);
    assert_eq!(round.game.outcome, Outcome::Lost);

    let mut round = Round::on(&course, "relaxed", 1);
    round.waste_strokes(6);
    assert_eq!(
        (round.game.turn.strokes, round.game.scorecard_ticks),
        (6, None)
    );
    round.waste_strokes(1);
    assert!(round.game.scorecard_ticks.is_some() && round.game.player().lives == 3);
}

#[test]
fn water_costs_a_stroke_and_gives_the_ball_back() {
    let mut round = Round::on(&[lawn([pond()])], "normal", 1);
    round.putt(Vec2::NEG_Y, 0.3);
    assert_eq!(
        (round.game.turn.strokes, round.game.turn.green.ball.pos),
        (2, TEE)
    );
    round.putt(Vec2::NEG_Y, 0.3);
    assert_eq!(round.game.player().lives, 2);
}

#[test]
fn the_scorecard_waits_for_a_press_that_does_not_start_the_meter() {
    let mut round = Round::on(&[lawn([]), lawn([])], "normal", 1);
    assert!(round.game.answers(Rect::default()).is_empty());
    round.sink();
    round.idle(1000);
    assert_eq!((round.game.hole, round.game.status().level), (0, 1));
    round.hold(30, round.game.answers(Rect::default())[0].1);
    assert_eq!((round.game.hole, round.game.turn.putter.power), (1, 0.0));
}

#[test]
fn players_take_turns_with_their_own_lives_and_cards() {
    let mut round = Round::on(&[lawn([]), lawn([])], "classic", 3);
    round.waste_strokes(1);
    round.sink();
    assert_eq!(round.game.player, 1);
    round.waste_strokes(3);
    assert_eq!(round.game.player, 2);
    round.sink();
    round.idle(30);
    round.press();
    assert_eq!(
        round.game.player, 2,
        "the second player would go first, but is out"
    );
    round.sink();
    round.sink();
    let report = round.game.report();
    assert_eq!(report.extra["scores"], serde_json::json!([500, 0, 600]));
    assert_eq!((report.outcome, report.score), (Outcome::Won, 600));
    assert_eq!(round.game.summary().heading, "Player 3 wins!");
}

#[test]
fn the_ghost_goes_through_four_hungers_and_says_something_new_after_each_stroke() {
    let mut level = lawn([]);
    level.properties = properties(&[("par", "12"), ("remarks", "First.\nSecond.")]);
    let mut round = Round::on(&[level], "relaxed", 1);
    let (mut hungers, mut lines) = (Vec::new(), Vec::new());
    for _ in 0..16 {
        hungers.push(round.game.turn.hunger(round.game.hole()));
        round.waste_strokes(1);
        lines.push(round.game.voice.line.clone());
    }
    hungers.dedup();
    assert_eq!(hungers, [0, 1, 2, 3]);
    assert_eq!(lines[..2], ["First.", "Second."]);
    assert_eq!(lines.iter().collect::<BTreeSet<_>>().len(), 16);
}

#[test]
fn on_a_par_of_three_all_four_hungers_come_before_the_last_stroke() {
    let mut round = Round::on(&[lawn([])], "normal", 1);
    let mut hungers = Vec::new();
    for _ in 0..2 {
        round.press();
        round.idle(5);
        hungers.push(round.game.turn.hunger(round.game.hole()));
        round.press();
        hungers.push(round.game.turn.hunger(round.game.hole()));
        round.idle(200);
    }
    hungers.push(round.game.turn.hunger(round.game.hole()));
    assert_eq!((round.game.turn.strokes, hungers), (2, vec![0, 1, 1, 2, 3]));
}

#[test]
fn a_hole_with_no_par_never_fails_and_ends_as_its_data_says() {
    for (ending, wasted, sweets) in [("2 sweets", 12, 2), ("4 Strokes", 4, 0)] {
        let mut level = lawn([]);
        level.properties = properties(&[("ends_after", ending)]);
        let mut round = Round::on(&[level], "classic", 1);
        for stroke in 0..wasted + sweets {
            assert_eq!(round.game.outcome, Outcome::Playing);
            if stroke < wasted {
                round.waste_strokes(1)
            } else {
                round.sink()
            }
        }
        assert_eq!(
            (round.game.outcome, round.game.status().score),
            (Outcome::Won, 0)
        );
    }
}

#[test]
fn the_tutorial_goes_on_as_each_step_is_done() {
    let mut round = Round::of(&preset(&INFO, "normal", 1).unwrap());
    round.idle(300);
    assert_eq!(round.game.turn.lesson, 0);
    round.hold(47, Command::keys([1, 0], Buttons::NONE));
    assert_eq!(round.game.turn.lesson, 0, "it is still turning");
    round.idle(1);
    assert_eq!(round.game.turn.lesson, 1);
    round.press();
    round.idle(40);
    assert_eq!(round.game.turn.lesson, 2);
    round.press();
    round.idle(200);
    assert_eq!(round.game.turn.lesson, 3);
}

#[test]
fn a_lesson_is_put_away_while_the_sweet_rolls_and_once_the_ghost_is_fed() {
    let mut round = Round::of(&preset(&INFO, "normal", 1).unwrap());
    let (mut mind, mut phases) = (Mind::default(), Vec::new());
    while round.game.scorecard_ticks.is_none() {
        round.hold(1, round.game.bot(0, &mut mind));
        let turn = &round.game.turn;
        phases.push((turn.phase, turn.lesson_on_show(round.game.hole()).is_some()));
    }
    phases.dedup();
    let later = [(Phase::Rolling, false), (Phase::Gulping, false)];
    assert!(phases[0] == (Phase::Aiming, true) && phases.ends_with(&later));
}

#[test]
fn every_cue_has_a_sound() {
    let sounds = assets::file("sounds/effects/putt.toml").unwrap();
    let sounds: toml::Table = assets::toml("putt", sounds);
    let bounces = [Material::Wall, Material::Gate, Material::Bumper]
        .into_iter()
        .flat_map(|material| [0.1, 0.9].map(|force| Incident::Bounced(material, force)));
    let incidents = [Surface::Mud, Surface::Ice, Surface::Planks]
        .map(Incident::RolledOnto)
        .into_iter()
        .chain([Incident::Buried, Incident::Risen, Incident::Skipped])
        .chain(bounces);
    let cues = [
        cues::NOTCH,
        cues::TAP,
        cues::WHACK,
        cues::SPLASH,
        cues::GULP,
        cues::CHEER,
    ]
    .into_iter()
    .chain([cues::ACE, cues::ROAR, cues::LEARNT, cues::PAGE])
    .chain(cues::VOICES)
    .chain(incidents.filter_map(cues::of_incident));
    let name = |cue| {
        if let Cue::Own(name, _) = cue {
            name
        } else {
            ""
        }
    };
    let names: BTreeSet<&str> = cues.map(name).collect();
    assert_eq!(names, sounds.keys().map(String::as_str).collect());
}

#[test]
fn any_commands_give_the_same_game_twice_and_a_hud_that_fits_a_phone() {
    let all = preset(&INFO, "relaxed", 1).unwrap();
    for (seed, levels) in (0..).zip(all.levels.windows(2)) {
        let setup = Setup {
            levels: levels.to_vec(),
            players: 1 + seed as usize % 4,
            ..all.clone()
        };
        let size = [glam::uvec2(390, 844), glam::uvec2(844, 390)][seed as usize % 2];
        let viewport = Viewport::new(Display {
            page_pixel_ratio: Some(1.0),
            ..Display::plain(size)
        });
        let (mut round, mut twin, mut random) =
            (Round::of(&setup), Round::of(&setup), Random::new(seed));
        for tick in 1..=4000 {
            let command = Command::random(&mut random);
            round.hold(1, command);
            twin.hold(1, command);
            assert!(round.game.ticks == tick || round.game.outcome == Outcome::Won);
            if tick % 200 == 0 {
                let mut scene = Scene::new(Art::built_in(), viewport, Moment::LATEST_TICK);
                round.game.scene(&mut scene);
                let is_veil = |place: &[i16; 4]| place[2] > 4000;
                let places = scene.overlay.sprites.iter().map(|sprite| sprite.place);
                for [x, y, width, height] in places.filter(|place| !is_veil(place)) {
                    let middle = vec2((x + width / 2).into(), (y + height / 2).into());
                    assert!(
                        viewport.overlay_bounds.contains(middle),
                        "{seed} {tick} {middle}"
                    );
                }
            }
        }
        assert_eq!(round.game.hash(), twin.game.hash());
    }
}

#[test]
fn the_bot_says_so_when_the_ghost_is_walled_off() {
    let wall = line("wall", &[vec2(400.0, 20.0), vec2(400.0, 2500.0)]);
    let (mut round, mut mind) = (Round::on(&[lawn([wall])], "normal", 1), Mind::default());
    round.idle(60);
    round.game.bot(0, &mut mind);
    assert!(mind.gave_up.unwrap().contains("no way from the tee"));
}
