//! `beam`: each pixel of the mask against the very tests by which the CPU hits a boo.
//!
//! A rasteriser moves a shadow's corners to a grid, which Vulkan and OpenGL let be as coarse as a
//! sixteenth of a pixel, and a shader's cross products may round otherwise than the CPU's. So a
//! pixel with an edge within twice that of its centre may be either. Where two shadows meet counts
//! as an edge, since a crack can open there. Every other pixel must be right.

use glam::{Vec2, vec2};
use image::{Rgb, RgbImage};

use super::check::{Check, difference, distance};
use crate::{
    scene::Scene,
    sim::{Beam, COMPASS, Wall},
};

const EDGE_PX: f32 = 0.125;
/// A filter with four bits of weight can mix in a sixteenth of a neighbour along each axis.
const MOST_GREY: u8 = 32;
const WHITE: Rgb<u8> = Rgb([255; 3]);
const BLACK: Rgb<u8> = Rgb([0; 3]);

pub fn check(scene: &Scene, masks: [&RgbImage; 2]) -> Check {
    let walls = &scene.lighting.walls;
    let beams = Vec::from_iter(scene.lighting.all_beams().map(|(beam, _)| beam));
    let centre = |x: u32, y: u32| scene.camera.as_vec2() + vec2(x as f32, y as f32) + 0.5;
    let expected = RgbImage::from_fn(masks[0].width(), masks[0].height(), |x, y| {
        let reaches = |beam| surely_lights(beam, walls, &[centre(x, y)]);
        if beams.iter().any(reaches) {
            WHITE
        } else {
            BLACK
        }
    });
    let is_wrong = |mask: &RgbImage, x, y| {
        let is = |colour| distance(&mask[(x, y)], &colour) <= MOST_GREY;
        if is(expected[(x, y)]) {
            return false;
        }
        let around = COMPASS.map(|way| centre(x, y) + EDGE_PX * Vec2::from(way.map(f32::from)));
        let may_be_white = beams.iter().any(|beam| may_light(beam, walls, &around));
        let may_be_black = !beams.iter().any(|beam| surely_lights(beam, walls, &around));
        !(is(WHITE) && may_be_white || is(BLACK) && may_be_black)
    };
    let [one, other] = masks.map(|mask| {
        let pixels = mask.enumerate_pixels();
        (
            pixels.filter(|&(x, y, _)| is_wrong(mask, x, y)).count(),
            mask,
        )
    });
    let (wrong, mask) = if one.0 >= other.0 { one } else { other };
    Check {
        name: "beam",
        passed: wrong == 0,
        detail: format!("pixels that the CPU lights otherwise: {wrong} (limit 0)"),
        difference: (wrong > 0).then(|| difference([mask, &expected], |x, y| is_wrong(mask, x, y))),
    }
}

fn surely_lights(beam: &Beam, walls: &[Wall], points: &[Vec2]) -> bool {
    let is_shaded = |point| walls.iter().any(|wall| wall.shades(beam.0[0], point));
    (points.iter()).all(|&point| beam.contains(point) && !is_shaded(point))
}

fn may_light(beam: &Beam, walls: &[Wall], points: &[Vec2]) -> bool {
    let shades_all = |wall: &Wall| points.iter().all(|&point| wall.shades(beam.0[0], point));
    points.iter().any(|&point| beam.contains(point)) && !walls.iter().any(shades_all)
}
