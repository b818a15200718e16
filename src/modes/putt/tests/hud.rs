//! The head-up display, on screens of every shape.

use glam::uvec2;

use super::*;
use crate::{
    files::rules::usual,
    modes::putt::{hud, scene},
    scene::{Art, Display, Moment, Rect, Scene, Viewport},
};

fn viewports() -> [Viewport; 5] {
    let sizes = [(360, 640), (390, 844), (844, 390), (800, 450), (1280, 720)];
    sizes.map(|(width, height)| {
        Viewport::new(Display {
            page_pixel_ratio: Some(1.0),
            ..Display::plain(uvec2(width, height))
        })
    })
}

fn parts(game: &Putt, viewport: Viewport, overtime: u32) -> Vec<Rect> {
    let moment = Moment {
        overtime,
        ..Moment::LATEST_TICK
    };
    let mut scene = Scene::new(Art::built_in(), viewport, moment);
    scene.camera = scene::camera(game, game.focus[1], &viewport);
    hud::draw(game, &mut scene).parts
}

fn assert_parts_are_apart(game: &Putt) {
    for viewport in viewports() {
        let (parts, bounds) = (parts(game, viewport, 0), viewport.overlay_bounds);
        let (screen, hole, phase) = (viewport.screen, game.hole, game.turn.phase);
        for (nth, part) in parts.iter().enumerate() {
            let is_on_screen = bounds.contains(part.min) && bounds.contains(part.max);
            assert!(
                is_on_screen && !parts[..nth].iter().any(|other| other.overlaps(*part)),
                "part {nth} of {parts:?} at {screen}, on hole {hole}, {phase:?}"
            );
        }
    }
}

#[test]
fn no_part_covers_another_or_leaves_the_screen_on_any_hole() {
    let course = usual(&INFO, 1).unwrap().levels;
    for (level, players) in course.iter().flat_map(|level| [(level, 1), (level, 4)]) {
        let mut round = Round::on(&[Level::clone(level), lawn([])], "normal", players);
        // Ever harder strokes, wherever the putter points, bring up the banners.
        for press in 0..60 {
            assert_parts_are_apart(&round.game);
            round.press();
            round.idle(20 + press);
        }
    }
}

#[test]
fn the_longest_lesson_and_speech_fit_beside_a_banner_and_the_map() {
    let message = "Широкие слова идут ".repeat(8) + "до конца";
    let lesson = with(point("lesson", TEE), &[("text", &message)]);
    for mouth_y in (100..1300).step_by(100) {
        let mut level = lawn([lesson.clone()]);
        level.properties = properties(&[("par", "3"), ("greeting", &message)]);
        level.objects[2] = point("ghost", MOUTH.with_y(mouth_y as f32));
        let game = Round::on(&[level], "normal", 4).game;
        assert_eq!(parts(&game, Viewport::usual(), 0).len(), 6);
        assert_parts_are_apart(&game);
    }
}

#[test]
fn a_lone_hole_ends_with_its_scorecard_with_a_par_or_without() {
    for (par, players) in [(&[("par", "3")][..], 1), (&[("par", "3")], 4), (&[], 2)] {
        let level = Level {
            properties: properties(par),
            ..lawn([])
        };
        let mut round = Round::on(&[level], "normal", players);
        (0..players).for_each(|_| round.sink());
        assert_eq!(round.game.outcome, Outcome::Won);
        for viewport in viewports() {
            let ([card], bounds) = (
                &parts(&round.game, viewport, 1)[..],
                viewport.overlay_bounds,
            ) else {
                panic!("the card is not alone");
            };
            assert!(card.contains(bounds.centre()));
            assert!(bounds.contains(card.min) && bounds.contains(card.max));
        }
        if players == 4 {
            assert_eq!(
                round.game.summary().lines[3],
                "Player 4: 300 points, 1 stroke"
            );
        }
    }
}
