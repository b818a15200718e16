//! The work of lamps has a bound.

use glam::{IVec2, Vec3, vec2};

use super::*;
use crate::{render::passes::lamps::chosen_lamps, scene::Lamp, sim::Wall};

/// A white hall of pillars, with 4,000 faint lamps whose light would cross all of it.
fn hall_of_lamps() -> Scene<'static> {
    let mut scene = Scene::new(Art::built_in(), Viewport::usual(), Moment::LATEST_TICK);
    scene.scenery.push(scene.art.solid(scene.view()));
    let is_pillar = |cell: IVec2| cell % 3 == IVec2::ONE;
    scene.lighting.walls = Wall::around_cells(uvec2(40, 23), 32.0, 6.0, is_pillar);
    let lamp = |nth: u32| Lamp {
        pos: vec2(
            (nth % 80) as f32 * 16.0 + 3.0,
            (nth / 80) as f32 * 14.0 + 3.0,
        ),
        radius_px: 1000.0,
        colour: Vec3::new(0.02, 0.0, 0.0),
    };
    scene.lighting.lamps = (0..4000).map(lamp).collect();
    scene
}

#[test]
fn thousands_of_lamps_make_no_more_work_than_a_frame_allows_with_or_without_walls() {
    let mut scene = hall_of_lamps();
    for radius_px in [1000.0, 100.0, 10.0] {
        scene
            .lighting
            .lamps
            .iter_mut()
            .for_each(|lamp| lamp.radius_px = radius_px);
        let lights = chosen_lamps(&scene);
        assert!(
            (100..22_000).contains(&lights.quads.len()) && lights.overdraw() < 100.0,
            "{radius_px} px"
        );
    }
    scene.lighting.walls.clear();
    assert!(chosen_lamps(&scene).quads.len() < 2000);
}

#[test]
fn the_brightest_lamps_and_the_nearest_to_the_player_win() {
    let mut scene = hall_of_lamps();
    let (player, corner) = (vec2(200.0, 200.0), vec2(1160.0, 590.0));
    scene.lighting.halos.push(player);
    scene.lighting.lamps.push(Lamp {
        pos: corner,
        radius_px: 100.0,
        colour: Vec3::Z,
    });
    let options = RenderOptions {
        view: View::Lamplight,
        ..plain(Quality::Medium)
    };
    let picture = shoot(
        &mut Offscreen::new(shared_gpu().clone(), FULL).unwrap(),
        &scene,
        options,
    );
    let [near, far] = [player, corner].map(|at| picture.get_pixel(at.x as u32, at.y as u32).0);
    assert!(
        near[0] > 100 && far[0] < 10 && far[2] > 200,
        "{near:?} {far:?}"
    );
}
