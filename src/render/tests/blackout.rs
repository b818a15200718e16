//! What a blackout hides and what it leaves, and the looks that medals unlock.

use glam::vec2;

use super::*;
use crate::{
    scene::{
        SwarmView,
        looks::{Looks, ROOM_LOOKS, TORCH_LOOKS},
    },
    sim::{
        compass_direction,
        swarm::{Boo, Mood, Swarm},
    },
};

/// An empty room, two seconds into a blackout.
fn dark_room() -> Game {
    let toml = "version = 2\nblackouts.every_surges = 1\nsurges.first_at_s = 0\nsurges.boos = 1\n\
                spawns.every_s = 3600\nshapes.enabled = false";
    let mut game = Game::start(Setup {
        rules: rules::parse(MAIN_MODE, toml.as_bytes()).unwrap(),
        ..rules::usual(MAIN_MODE, 1).unwrap()
    })
    .unwrap();
    (0..120).for_each(|_| game.step(&[Command::default()]));
    game
}

/// The most that a channel differs by, within a boo's size of `pos`.
fn difference_at(pos: Vec2, a: &RgbImage, b: &RgbImage) -> u8 {
    let square = (0..32 * 32).map(|nth| pos.as_uvec2() + uvec2(nth % 32, nth / 32) - 16);
    let channels = square.flat_map(|at| a[at.into()].0.into_iter().zip(b[at.into()].0));
    channels.map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[test]
fn a_blackout_shows_eyes_as_far_as_sight_goes_and_other_boos_only_in_light() {
    let (game, gpu) = (dark_room(), shared_gpu());
    let mut offscreen = Offscreen::new(gpu.clone(), FULL).unwrap();
    let (field, usual) = (FULL.as_vec2(), full_scene(&game));
    let at_the_edge = |nth| field / 2.0 + compass_direction(nth) * usual.lighting.sight_px;
    let near: [Vec2; 8] = std::array::from_fn(at_the_edge);
    let far = [vec2(250.0, 360.0), vec2(1100.0, 420.0)];
    let mut swarms = [Swarm::new(field, 0), Swarm::new(field, 0)];
    for &pos in near.iter().chain(&far) {
        swarms[1].push(Boo::at_rest(pos, Mood::awake(0)));
    }
    for high_contrast in [false, true] {
        let art = Art::new(&ArtOptions {
            high_contrast,
            ..Default::default()
        });
        for (name, quality) in Quality::NAMES {
            let mut picture = |swarm, lightning, shortcuts| {
                let mut scene = scene_of(&game, &art, Display::plain(FULL), 1.0);
                scene.overlay.sprites.clear();
                scene.swarm = usual.swarm.map(|view| SwarmView { swarm, ..view });
                scene.lighting.lightning = lightning;
                let options = RenderOptions {
                    shortcuts,
                    ..plain(quality)
                };
                shoot(&mut offscreen, &scene, options)
            };
            let [empty, full] = swarms.each_ref().map(|it| picture(it, 0.0, Shortcuts::ALL));
            for pos in near {
                assert!(difference_at(pos, &empty, &full) > 100, "{name}: {pos}");
            }
            let plain = picture(&swarms[1], 0.0, Shortcuts::NONE);
            assert!(
                plain
                    .iter()
                    .zip(full.iter())
                    .all(|(a, b)| a.abs_diff(*b) <= 1)
            );
            // As faint as lightning gets, with flashes off.
            let swell = picture(&swarms[1], 0.075, Shortcuts::ALL);
            for pos in far {
                assert!(difference_at(pos, &empty, &full) <= 3, "{name}: {pos}");
                assert!(difference_at(pos, &full, &swell) > 40, "{name}: {pos}");
            }
        }
    }
}

#[test]
fn every_look_is_another_picture_and_the_same_with_shortcuts() {
    let game = mid_game(MAIN_MODE);
    let mut offscreen = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    let mut seen: Vec<RgbImage> = Vec::new();
    for torch in 0..TORCH_LOOKS.len() {
        let mut scene = Scene::new(Art::built_in(), Viewport::usual(), Moment::LATEST_TICK);
        scene.looks = Looks {
            torch,
            room: torch % ROOM_LOOKS.len(),
        };
        game.draw(&mut scene);
        let [picture, reference] = [RenderOptions::at(Quality::Low), plain(Quality::Low)]
            .map(|options| shoot(&mut offscreen, &scene, options));
        assert!(
            picture
                .iter()
                .zip(reference.iter())
                .all(|(a, b)| a.abs_diff(*b) <= 1)
        );
        let beam = scene.lighting.beams[0].0.iter().sum::<Vec2>() / 3.0;
        assert!(
            seen.iter()
                .all(|other| difference_at(beam, other, &picture) > 30)
        );
        seen.push(picture);
    }
    let sheets = (0..ROOM_LOOKS.len()).map(|room| Looks { torch: 0, room }.room().sheet());
    assert_eq!(
        std::collections::BTreeSet::from_iter(sheets).len(),
        ROOM_LOOKS.len()
    );
}
