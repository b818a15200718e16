//! Draws the part of a hole that never moves, from its textures.

use super::BOOKS;
use crate::{
    modes::putt::{
        backdrop::{
            Backdrop,
            raster::{LIGHTEST, REPEAT_PX, Texture},
        },
        hole::Surface,
    },
    scene::{Rect, Scene, palette},
};

const FOAM: palette::Colour = [0x55, 0xb8, 0xac, 70];

pub fn draw(backdrop: &Backdrop, tick: u32, scene: &mut Scene) {
    let (art, view) = (scene.art, scene.view());
    for quad in &backdrop.quads {
        let rect = Rect::new(quad.corner.as_vec2(), quad.size.as_vec2());
        if rect.max.cmplt(view.min).any() || rect.min.cmpgt(view.max).any() {
            continue;
        }
        let piece_of = |frame| {
            let within = quad.corner % REPEAT_PX;
            let part = [within.x, within.y, quad.size.x, quad.size.y].map(|px| px as i16);
            // Shade leans to violet, as the palette's ramps do.
            let dark = LIGHTEST - quad.pixel.tone;
            let shade = [255 - 22 * dark, 255 - 24 * dark, 255 - 17 * dark, 255];
            art.piece(frame, part, rect).tinted(shade)
        };
        scene.scenery.push(match quad.pixel.texture {
            Texture::Ground(Surface::Grass) => piece_of(BOOKS.grass.nth(0)),
            Texture::Ground(Surface::Mud) => piece_of(BOOKS.mud.nth(0)),
            Texture::Ground(Surface::Ice) => piece_of(BOOKS.ice.nth(0)),
            Texture::Ground(Surface::Paving) => piece_of(BOOKS.paving.nth(0)),
            Texture::Ground(Surface::Planks) => piece_of(BOOKS.planks.nth(0)),
            Texture::Ground(Surface::Water) => piece_of(BOOKS.water.looped(tick)),
            Texture::WallTop(style) => piece_of(BOOKS.wall_tops.nth(style as u32)),
            Texture::WallFace(style) => piece_of(BOOKS.wall_faces.nth(style as u32)),
            Texture::Foam => art.solid(rect).tinted(FOAM),
            Texture::Ink | Texture::Bare | Texture::Painted => art.solid(rect).tinted(palette::INK),
        });
    }
    let creep = (tick / 6 % 8) as f32 - 4.0;
    for &(pos, downhill) in &backdrop.arrows {
        let sixteenths = (downhill.to_angle() / std::f32::consts::TAU * 16.0).round() as i32;
        let arrow = BOOKS.downhill.nth(sixteenths.rem_euclid(16) as u32);
        scene.add_scenery(arrow, pos + downhill * creep);
    }
}
