//! Shadows and bounced light. Like the other picture tests, these need an adapter.

use glam::{IVec2, UVec2, Vec2, Vec3, uvec2, vec2};
use image::RgbImage;

use super::{FULL, Offscreen, Quality, RenderOptions, View, shared_gpu, shoot};
use crate::{
    files::{level, rules},
    modes::{self, Setup},
    play::Game,
    scene::{Art, Display, Lamp, Moment, Rect, Scene, Viewport},
    sim::{Beam, Buttons, COMPASS, Command, FlashlightRules, Wall},
};

const QUALITIES: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];

fn blank() -> Scene<'static> {
    Scene::new(
        Art::built_in(),
        Viewport::new(Display::plain(FULL)),
        Moment::LATEST_TICK,
    )
}

#[test]
fn in_the_mansion_a_boo_is_hit_exactly_where_the_gpus_shadowed_mask_is_white() {
    let (gpu, mode) = (shared_gpu(), modes::find("mansion").unwrap());
    let many_beams = "version = 2\n[mario]\nhearts = 12\nflare_px = 0\n[boos]\nlight_banishes = false\nspeed_px_per_s = 0\n\
                      [kit]\nwide_lens = 2\nlong_lens = 4\nrear_lamp = 3\nprism = 2\n\
                      looking_glass = 1\nlighthouse = 1\ncarousel = 1";
    let (mut lit, mut shaded, mut wrong) = (0, 0, 0);
    for (floor, quality) in level::built_in(mode).unwrap().iter().zip(QUALITIES) {
        let mut camera = Offscreen::new(gpu.clone(), FULL).unwrap();
        let setup = Setup {
            rules: rules::parse(mode, many_beams.as_bytes()).unwrap(),
            levels: vec![floor.clone()],
            boos: 150_000,
            players: 2,
            ..rules::usual(mode, 1).unwrap()
        };
        let mut game = Game::start(setup).unwrap();
        for turn in 0..4 {
            game.step(&[turn, turn + 3].map(|way| Command::keys(COMPASS[way], Buttons::LIGHT)));
            let (mut scene, report) = (blank(), game.mode().report());
            game.draw(&mut scene);
            assert_eq!(scene.camera, IVec2::from(report.camera));
            scene.swarm = None;
            let mask = shoot(
                &mut camera,
                &scene,
                RenderOptions {
                    view: View::Beam,
                    ..RenderOptions::at(quality)
                },
            );
            for boo in report
                .boos
                .iter()
                .filter(|boo| scene.view().shrunk(10.0).contains(boo.pos))
            {
                let pixel = boo.pos.as_ivec2() - scene.camera;
                let is_white = |[x, y]: [i8; 2]| {
                    mask.get_pixel(
                        (pixel.x + i32::from(x)) as u32,
                        (pixel.y + i32::from(y)) as u32,
                    )[0] == 255
                };
                // On an edge, a boo and the middle of its pixel can be on different sides.
                if COMPASS
                    .into_iter()
                    .all(|offset| is_white(offset) == is_white([0, 0]))
                {
                    wrong += u32::from(boo.lit != is_white([0, 0]));
                    lit += u32::from(boo.lit);
                    shaded += u32::from(
                        !boo.lit
                            && scene
                                .lighting
                                .all_beams()
                                .any(|(beam, _)| beam.contains(boo.pos)),
                    );
                }
            }
        }
    }
    assert!(
        lit > 20_000 && shaded > 1000,
        "{lit} lit, {shaded} in shadow"
    );
    // A sliver of light or shadow can be thinner than a pixel.
    assert!(wrong <= 5, "{wrong} of {lit} disagree");
}

/// Two white rooms with a red wall between them, from x 640 to 672, and a light in the left one.
fn two_rooms(is_lit: bool, door: std::ops::Range<i32>) -> Scene<'static> {
    let mut scene = blank();
    let is_wall = |cell: IVec2| cell.x == 20 && !door.contains(&cell.y);
    scene.scenery.push(
        scene
            .art
            .solid(Rect::new(Vec2::ZERO, FULL.as_vec2()))
            .tinted([128, 128, 128, 255]),
    );
    for y in (0..23).filter(|&y| is_wall(IVec2::new(20, y))) {
        let rect = Rect::new(vec2(640.0, y as f32 * 32.0), Vec2::splat(32.0));
        scene
            .scenery
            .push(scene.art.solid(rect).tinted([220, 30, 30, 255]));
    }
    scene.lighting.walls = Wall::around_cells(uvec2(40, 23), 32.0, 6.0, is_wall);
    if is_lit {
        let (torch, lens) = (
            vec2(570.0, 360.0),
            FlashlightRules {
                angle_degrees: 70.0,
                depth_px: 260.0,
                halo_px: 0.0,
            },
        );
        scene.lighting.beams.push(Beam::new(torch, Vec2::X, &lens));
        (scene.lighting.halos, scene.lighting.halo_radius_px) = (vec![vec2(620.0, 100.0)], 110.0);
        scene.lighting.lamps.push(Lamp {
            pos: vec2(620.0, 620.0),
            radius_px: 150.0,
            colour: Vec3::ONE,
        });
    }
    scene
}

fn mean(picture: &RgbImage, corner: UVec2) -> Vec3 {
    let pixels = (0..256).map(|nth| {
        picture
            .get_pixel(corner.x + nth % 16, corner.y + nth / 16)
            .0
    });
    pixels
        .map(|pixel| Vec3::from(pixel.map(f32::from)))
        .sum::<Vec3>()
        / 256.0
}

#[test]
fn no_beam_halo_lamp_or_bounce_leaks_through_a_wall() {
    let mut camera = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    for quality in QUALITIES {
        let [dark, lit] = [false, true].map(|is_lit| {
            shoot(
                &mut camera,
                &two_rooms(is_lit, 0..0),
                RenderOptions::at(quality),
            )
        });
        let gain = |x: u32, y: u32| lit.get_pixel(x, y)[1].saturating_sub(dark.get_pixel(x, y)[1]);
        assert!(
            gain(630, 360) > 60
                && gain(630, 100) > 40
                && (quality == Quality::Low || gain(630, 620) > 40)
        );
        let leak = (673..900)
            .flat_map(|x| (0..FULL.y).map(move |y| (x, y)))
            .map(|(x, y)| gain(x, y))
            .max();
        assert!(leak <= Some(3), "{quality:?}: {leak:?}");
    }
}

#[test]
fn at_high_quality_light_bounces_in_the_colour_of_what_it_hit_and_on_through_a_door() {
    let mut camera = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    let mut bounce_at = |corner: UVec2, door: std::ops::Range<i32>| {
        let [medium, high] = [Quality::Medium, Quality::High].map(|quality| {
            mean(
                &shoot(
                    &mut camera,
                    &two_rooms(true, door.clone()),
                    RenderOptions::at(quality),
                ),
                corner,
            )
        });
        high - medium
    };
    let by_the_wall = bounce_at(uvec2(590, 290), 0..0);
    assert!(
        by_the_wall.x > 10.0 && by_the_wall.x > 1.5 * by_the_wall.y,
        "{by_the_wall}"
    );
    let past_the_door = bounce_at(uvec2(700, 250), 10..13);
    assert!(past_the_door.y > 4.0, "{past_the_door}");
}
