//! Draws the part of a hole that never moves, from its textures.

use super::BOOKS;
use crate::{
    modes::putt::{
        backdrop::{
            Backdrop,
            raster::{Coat, LIGHTEST, REPEAT_PX},
        },
        hole::Surface,
    },
    scene::{Rect, Scene, palette},
};

const FOAM: palette::Colour = [0x55, 0xb8, 0xac, 70];

pub fn draw(backdrop: &Backdrop, tick: u32, scene: &mut Scene) {
    let (art, view) = (scene.art, scene.view());
    for swatch in &backdrop.swatches {
        let rect = Rect::new(swatch.corner.as_vec2(), swatch.size.as_vec2());
        if rect.max.cmplt(view.min).any() || rect.min.cmpgt(view.max).any() {
            continue;
        }
        let piece_of = |frame| {
            let within = swatch.corner % REPEAT_PX;
            let part = [within.x, within.y, swatch.size.x, swatch.size.y].map(|px| px as i16);
            // Shade leans to violet, as the palette's ramps do.
            let dark = LIGHTEST - swatch.paint.tone;
            let shade = [255 - 22 * dark, 255 - 24 * dark, 255 - 17 * dark, 255];
            art.piece(frame, part, rect).tinted(shade)
        };
        scene.scenery.push(match swatch.paint.coat {
            Coat::Ground(Surface::Grass) => piece_of(BOOKS.grass.nth(0)),
            Coat::Ground(Surface::Mud) => piece_of(BOOKS.mud.nth(0)),
            Coat::Ground(Surface::Ice) => piece_of(BOOKS.ice.nth(0)),
            Coat::Ground(Surface::Paving) => piece_of(BOOKS.paving.nth(0)),
            Coat::Ground(Surface::Planks) => piece_of(BOOKS.planks.nth(0)),
            Coat::Ground(Surface::Water) => piece_of(BOOKS.water.looped(tick)),
            Coat::WallTop(style) => piece_of(BOOKS.wall_tops.nth(style as u32)),
            Coat::WallFace(style) => piece_of(BOOKS.wall_faces.nth(style as u32)),
            Coat::Foam => art.solid(rect).tinted(FOAM),
            Coat::Ink | Coat::Bare => art.solid(rect).tinted(palette::INK),
        });
    }
    let creep = (tick / 6 % 8) as f32 - 4.0;
    for &(pos, downhill) in &backdrop.arrows {
        let sixteenths = (downhill.to_angle() / std::f32::consts::TAU * 16.0).round() as i32;
        let arrow = BOOKS.downhill.nth(sixteenths.rem_euclid(16) as u32);
        scene.add_scenery(arrow, pos + downhill * creep);
    }
}
