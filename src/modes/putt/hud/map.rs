//! A small map, for when the picture cannot show the whole course and its ghost.

use glam::{Vec2, vec2};

use super::{MARGIN_PX, colour_of};
use crate::{
    modes::putt::{
        game::Putt,
        hole::{Outline, Surface},
        scene::{BOOKS, GRAVE_COLOURS},
    },
    scene::{Rect, Scene, palette},
};

const LARGEST: Vec2 = Vec2::new(176.0, 100.0);
/// The corner above it belongs to the pause button.
const TOP_PX: f32 = 66.0;

pub fn draw(game: &Putt, scene: &mut Scene) {
    let (hole, bounds) = (game.hole(), scene.overlay.bounds);
    let course = hole.bounds();
    if course.size().cmple(scene.viewport.picture.as_vec2()).all()
        && scene.view().contains(hole.mouth)
    {
        return;
    }
    let scale = (LARGEST / course.size()).min_element();
    let size = course.size() * scale;
    let corner = vec2(
        bounds.max.x - size.x - 2.0 * MARGIN_PX,
        bounds.min.y + TOP_PX + MARGIN_PX,
    );
    let overlay = &mut scene.overlay;
    let plate = Rect::new(corner, size).shrunk(-MARGIN_PX);
    overlay.fill(plate, palette::faded(palette::INK, 0.75));

    let place = |pos: Vec2| corner + (pos - course.min) * scale;
    let mut trace = |outline: &Outline, colour| {
        for [from, to] in outline.steps().map(|step| step.map(place)) {
            let dots = (from.distance(to) / 2.0).ceil();
            let along = (0..dots as u32).map(|nth| from.lerp(to, nth as f32 / dots));
            for dot in along.filter(|&dot| plate.contains(dot)) {
                overlay.fill(Rect::around(dot, Vec2::splat(2.0)), colour);
            }
        }
    };
    let ponds = hole
        .patches
        .iter()
        .filter(|patch| patch.surface == Surface::Water);
    ponds.for_each(|pond| trace(&pond.outline, palette::faded(palette::SPIRIT, 0.4)));
    hole.barriers()
        .for_each(|barrier| trace(&barrier.outline, palette::DIM));
    for (pair, colour) in hole.graves.iter().zip(GRAVE_COLOURS) {
        for grave in pair {
            overlay.fill(Rect::around(place(grave.pos), vec2(4.0, 6.0)), colour);
        }
    }
    overlay.icon(BOOKS.ghost_icon.nth(0), place(hole.mouth), palette::WHITE);
    overlay.fill(
        Rect::around(place(game.ball_in_sight()), Vec2::splat(6.0)),
        colour_of(game),
    );
}
