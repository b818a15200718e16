//! The scene and the HUD, as plain data.

use glam::{Vec2, uvec2};

use super::*;
use crate::{
    modes::blast::cellar::{SIDE_PX, centre_px},
    scene::{Art, Display, Moment, Rect, Scene, Seating, Sprite, Viewport},
};

fn phone(width: u32, height: u32) -> Display {
    Display {
        size: uvec2(width, height) * 3,
        page_pixel_ratio: Some(3.0),
        insets: [0.0; 4],
    }
}

fn desktop() -> Display {
    Display::plain(uvec2(1280, 720))
}

fn drawn<'a>(game: &'a Blast, display: Display, seating: Seating<'a>) -> Scene<'a> {
    let mut scene = Scene::new(Art::built_in(), Viewport::new(display), Moment::LATEST_TICK);
    scene.seating = seating;
    game.scene(&mut scene);
    scene
}

fn rect_of(sprite: &Sprite) -> Rect {
    let [x, y, width, height] = sprite.place.map(f32::from);
    Rect::new(Vec2::new(x, y), Vec2::new(width, height))
}

#[test]
fn every_screen_shows_the_whole_arena_with_no_card_over_its_floor() {
    let mut game = bare_round();
    hold(&mut game, IDLE, 200);
    let phones = [(390, 844), (844, 390), (320, 568), (667, 320), (820, 1180)];
    let phones = phones.map(|(width, height)| phone(width, height));
    for display in phones.into_iter().chain([desktop()]) {
        let scene = drawn(&game, display, Seating::default());
        let (viewport, camera) = (scene.viewport, scene.camera.as_vec2());
        let far = camera + viewport.picture.as_vec2();
        assert!(camera.max_element() <= 0.0 && far.min_element() >= SIDE_PX);
        let arena_px = SIDE_PX * viewport.picture_scale;
        assert!(arena_px > 0.9 * display.size.min_element() as f32);

        let on_overlay = |px: f32| viewport.overlay_from_picture(px - camera);
        let (min, max) = (on_overlay(60.0), on_overlay(SIDE_PX - 40.0));
        let bounds = scene.overlay.bounds;
        for rect in scene.overlay.sprites.iter().map(rect_of) {
            let covers = rect.max.cmpgt(min).all() && rect.min.cmplt(max).all();
            let fits = bounds.contains(rect.centre());
            assert!(fits && !covers, "{display:?}: {rect:?}");
        }
    }
}

#[test]
fn a_flame_is_a_moving_light_and_pillars_and_crates_stand_in_its_way() {
    let mut game = bare_round();
    put_crate(&mut game, 9, 7, None);
    let lamps_near = |game: &Blast| -> Vec<Vec2> {
        let lamps = drawn(game, desktop(), Seating::default()).lighting.lamps;
        let places = lamps.into_iter().map(|lamp| lamp.pos);
        places
            .filter(|pos| pos.distance(centre_px(ivec2(5, 7))) < 100.0)
            .collect()
    };
    assert!(lamps_near(&game).is_empty());
    put_bomb(&mut game, 0, 5, 7, 1);
    hold(&mut game, IDLE, 2);
    let early = lamps_near(&game);
    hold(&mut game, IDLE, 20);
    let late = lamps_near(&game);
    assert!(early.iter().zip(late).any(|(a, b)| a.distance(b) > 40.0));

    let walls = drawn(&game, desktop(), Seating::default()).lighting.walls;
    let is_shaded = |x, y| {
        let (light, point) = (centre_px(ivec2(5, 7)), centre_px(ivec2(x, y)));
        walls.iter().any(|wall| wall.shades(light, point))
    };
    assert!(is_shaded(7, 9) && is_shaded(10, 7) && !is_shaded(8, 7));
}

#[test]
fn what_a_crate_holds_is_in_the_picture_only_once_it_is_lit() {
    let pictures = |command| {
        [Gift::Bomb, Gift::Life].map(|gift| {
            let mut game = bare_round();
            put_crate(&mut game, 1, 3, Some(gift));
            hold(&mut game, command, 2);
            let scene = drawn(&game, desktop(), Seating::default());
            let sprites = [scene.scenery, scene.props, scene.actors].concat();
            sprites
                .iter()
                .map(|it| (it.sheet, it.source))
                .collect::<Vec<_>>()
        })
    };
    let ([dark_a, dark_b], [lit_a, lit_b]) = (pictures(IDLE), pictures(SHINE));
    assert!(dark_a == dark_b && lit_a != lit_b);
}

#[test]
fn names_of_any_length_stay_on_their_cards_and_over_the_winner() {
    let mut game = bare_round();
    (1..SEATS).for_each(|seat| game.round.players[seat].lives = 0);
    hold(&mut game, IDLE, 100);
    let names = ["W".repeat(80), String::new(), "é猫".into(), "Ada".into()];
    let seating = Seating {
        smoothing: &[],
        names: &names,
        own: Some(3),
    };
    for display in [desktop(), phone(390, 844)] {
        let overlay = drawn(&game, display, seating).overlay;
        let unnamed = drawn(&game, display, Seating::default()).overlay;
        assert_ne!(overlay.sprites.len(), unnamed.sprites.len());
        let mut corners = overlay.sprites.iter().map(|it| rect_of(it).max);
        assert!(corners.all(|corner| overlay.bounds.contains(corner)));
    }
}

#[test]
fn every_cue_has_its_sound() {
    let sounds = include_str!("../../../../assets/sounds/effects/blast.toml");
    let sounds: toml::Table = sounds.parse().unwrap();
    let quoted = include_str!("../cues.rs").split('"').skip(1).step_by(2);
    let mut named: Vec<&str> = quoted.collect();
    let mut known: Vec<&str> = sounds.keys().map(String::as_str).collect();
    named.sort_unstable();
    known.sort_unstable();
    assert_eq!(named, known);
}
