//! What the scene shows.

use super::*;
use crate::{
    assets,
    modes::rooftops::things::Setting,
    scene::{Art, Moment, Scene, Sprite},
};

pub fn scene_of(trial: &Trial) -> Scene<'_> {
    let viewport = Viewport::new(Display::plain(uvec2(1280, 720)));
    let mut scene = Scene::new(Art::built_in(), viewport, Moment::LATEST_TICK);
    trial.game.scene(&mut scene);
    scene
}

/// The part of his sheet that is drawn where he is.
fn picture_of_mario(trial: &Trial) -> [i16; 2] {
    let is_his_size = |sprite: &&Sprite| sprite.place[2..] == [44, 54];
    let [left, top, ..] = scene_of(trial)
        .actors
        .iter()
        .find(is_his_size)
        .unwrap()
        .source;
    [left, top]
}

#[test]
fn each_state_of_mario_has_a_picture_of_its_own() {
    let mut trial = Trial::new(&[
        ".P........",
        "..........",
        "..........",
        ".M.......^",
        "##########",
    ]);
    let mut pictures = vec![picture_of_mario(&trial)];
    for (ticks, actions) in [
        (5, "action"),
        (14, "action"),
        (25, ""),
        (10, "right"),
        (6, "right"),
        (1, "left"),
    ] {
        trial.hold(ticks, actions);
        pictures.extend((!actions.is_empty()).then(|| picture_of_mario(&trial)));
    }
    trial.until("", |trial| trial.mario.power == Power::Big);
    for (ticks, actions) in [(1, ""), (60, ""), (1, "down"), (250, "right")] {
        pictures.push(picture_of_mario(trial.hold(ticks, actions)));
    }
    assert_eq!(trial.inventory.lives, 2);
    let count = pictures.len();
    pictures.sort_unstable();
    pictures.dedup();
    assert_eq!(pictures.len(), count);
}

#[test]
fn a_level_ten_times_as_long_draws_and_wakes_the_same() {
    let [short, long] = [4, 40].map(|times| {
        let rows = [
            "...?B?....ooo.......",
            "......r......s..#...",
            "##################.#",
        ];
        let mut rows = rows.map(|row| row.repeat(times));
        rows[1].replace_range(..1, "M");
        let trial = Trial::new(&rows.each_ref().map(String::as_str));
        let scene = scene_of(&trial);
        [
            scene.scenery.len(),
            scene.actors.len(),
            scene.lighting.walls.len(),
            trial.foes.len(),
        ]
    });
    assert_eq!(short, long);
    assert!(short.iter().all(|&count| count > 3));
}

#[test]
fn underground_the_torch_is_the_only_light_until_a_fireball_flies() {
    let mut level = level(&["M.........", "##########"]);
    assert!(
        scene_of(&Trial::on(level.clone()))
            .lighting
            .flood
            .min_element()
            > 0.5
    );
    add(&mut level, "underground", Vec2::ZERO, vec2(10.0, 10.0));
    let mut trial = Trial::on(level).with(Power::Fire);
    let lights = |trial: &Trial| {
        let lighting = scene_of(trial).lighting;
        assert_eq!(
            (trial.area.setting, lighting.flood.max_element()),
            (Setting::Underground, 0.0)
        );
        (lighting.beams, lighting.lamps.len())
    };
    assert_eq!(lights(&trial), (vec![], 0));
    assert_eq!(
        lights(trial.hold(1, "light")),
        (vec![trial.mario.beam.unwrap()], 0)
    );
    assert_eq!(lights(trial.hold(1, "fire")), (vec![], 1));
}

#[test]
fn every_cue_has_a_sound_and_every_sound_a_cue() {
    let mut named: Vec<&str> = include_str!("../cues.rs")
        .split('"')
        .skip(1)
        .step_by(2)
        .collect();
    named.sort_unstable();
    let sounds: toml::Table = assets::toml(
        "effects",
        assets::file("sounds/effects/rooftops.toml").unwrap(),
    );
    assert_eq!(named, sounds.keys().collect::<Vec<_>>());
}

#[test]
fn on_a_phone_the_hud_fits_and_leaves_the_top_right_corner_free() {
    let mut trial = Trial::on(whole_game().levels[4].clone());
    (
        trial.inventory.score,
        trial.inventory.coins,
        trial.inventory.moonstones,
    ) = (123_450, 345, 5);
    for ticks in [1, 60] {
        trial.hold(ticks, "right");
        for viewport in [phone(390, 844), phone(844, 390), phone(320, 568)] {
            let mut scene = Scene::new(Art::built_in(), viewport, Moment::LATEST_TICK);
            trial.game.scene(&mut scene);
            let bounds = viewport.overlay_bounds;
            assert!(scene.overlay.sprites.len() > 60);
            for sprite in &scene.overlay.sprites {
                let [left, top, width, height] = sprite.place.map(f32::from);
                // An icon's cell has an empty margin, which may hang over the edge.
                let room = bounds.shrunk(-4.0);
                let corners = [vec2(left, top), vec2(left + width, top + height)];
                assert!(
                    corners.iter().all(|&corner| room.contains(corner)),
                    "{corners:?}"
                );
                assert!(left + width < bounds.max.x - 200.0 || top >= bounds.min.y + 60.0);
            }
        }
    }
}
