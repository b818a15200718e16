//! The moor, from whichever of its five pictures is the nearest that covers the view.

use glam::{Vec2, Vec3, vec2};

use super::BOOKS;
use crate::{
    modes::flood::moor::{FARTHEST_ZOOM, HOUSE, PICTURE, SUMMIT, Zoom},
    scene::{Rect, Scene, Sprite},
};

const WINDOW_LIGHT: Vec3 = Vec3::new(0.5, 0.26, 0.08);
/// From the house's middle to that of its picture, at the farthest zoom.
const TO_MIDDLE_OF_HOUSE: Vec2 = vec2(0.0, -19.0);

pub fn draw(zoom: Zoom, scene: &mut Scene) {
    let art = scene.art;
    let nearer = [
        (1.0, BOOKS.land_1),
        (2.0, BOOKS.land_2),
        (4.0, BOOKS.land_4),
        (8.0, BOOKS.land_8),
    ];
    let found = nearer
        .into_iter()
        .find(|&(drawn_at, _)| zoom.now <= drawn_at);
    let (drawn_at, land) = found.unwrap_or((FARTHEST_ZOOM, BOOKS.land_16));
    let land = art.sprite(land.nth(0), SUMMIT);
    match zoom.now == drawn_at {
        true => scene.ground.push(land),
        false => scene
            .scenery
            .push(stretched(land, SUMMIT, PICTURE * (drawn_at / zoom.now))),
    }

    let (house, scale) = (BOOKS.house.nth(0), FARTHEST_ZOOM / zoom.now);
    let centre = zoom.in_field(HOUSE) + TO_MIDDLE_OF_HOUSE * scale;
    let size = art.cell_size(house.sheet).as_vec2() * scale;
    if scene.view().overlaps(Rect::around(centre, size)) {
        scene
            .actors
            .push(stretched(art.sprite(house, centre), centre, size));
        scene.add_lamp(centre, 110.0 * scale, WINDOW_LIGHT);
    }
}

fn stretched(sprite: Sprite, centre: Vec2, size: Vec2) -> Sprite {
    Sprite {
        place: Rect::around(centre, size).to_place(),
        ..sprite
    }
}
