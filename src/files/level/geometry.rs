//! Where an object of a map really is: Tiled keeps an anchor, a turn and a shape of its own.

use std::f32::consts::TAU;

use glam::Vec2;
use tiled::{ObjectAlignment, ObjectShape};

use crate::sim::{Flip, Shape};

/// For a curve that [`Shape::Ellipse`] cannot describe.
const CURVE_CORNERS: u32 = 24;

/// From a layer's pixels to the world's.
#[derive(Clone, Copy)]
pub struct Transform {
    pub offset_px: Vec2,
    pub scale: Vec2,
}

/// How a tile object is flipped once it has been turned by this many quarters.
pub fn flip(tile: &tiled::ObjectTileData, quarters: usize) -> Flip {
    let flip = Flip {
        across: tile.flip_h,
        down: tile.flip_v,
        diagonal: tile.flip_d,
    };
    (0..quarters).fold(flip, |flip, _| turned(flip))
}

/// A sprite cannot slant, so this is the nearest count of quarter turns, and its size after them.
pub fn upright(found: &tiled::Object, transform: Transform) -> (usize, Vec2) {
    let quarters = (found.rotation / 90.0).round().rem_euclid(4.0) as usize;
    let size = frame(found).1.abs();
    let size = if quarters % 2 == 1 {
        Vec2::new(size.y, size.x)
    } else {
        size
    };
    (quarters, size * transform.scale)
}

/// By a quarter, clockwise.
fn turned(flip: Flip) -> Flip {
    Flip {
        across: !flip.down,
        down: flip.across,
        diagonal: !flip.diagonal,
    }
}

/// `None` at any other angle.
pub fn quarter_turns(found: &tiled::Object) -> Option<usize> {
    let quarters = found.rotation / 90.0;
    (quarters.fract() == 0.0).then(|| quarters.rem_euclid(4.0) as usize)
}

fn direction(radians: f32) -> Vec2 {
    Vec2::new(libm::cosf(radians), libm::sinf(radians))
}

/// The shape, and the centre and size of its bounding box.
pub fn geometry(found: &tiled::Object, transform: Transform) -> (Shape, Vec2, Vec2) {
    let quarters = quarter_turns(found);
    // Right angles are exact, so that a turned wall still lies on its grid line.
    let turn = match quarters {
        Some(quarters) => [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][quarters % 4],
        None => direction(found.rotation.to_radians()),
    };
    let anchor = Vec2::new(found.x, found.y) + transform.offset_px;
    let place = |point: Vec2| (anchor + turn.rotate(point)) * transform.scale;
    let placed = |points: &[(f32, f32)]| points.iter().map(|&point| place(point.into())).collect();
    let (corner, size) = frame(found);
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|part| place(corner + size * part));
    let rounded = |radii: Vec2| Shape::Polygon(curve(size, radii).map(place).collect());

    let shape = match &found.shape {
        ObjectShape::Polygon { points } => Shape::Polygon(placed(points)),
        ObjectShape::Polyline { points } => Shape::Polyline(placed(points)),
        _ if size == Vec2::ZERO => Shape::Point,
        ObjectShape::Ellipse { .. } if quarters.is_some() => Shape::Ellipse,
        ObjectShape::Ellipse { .. } if size.x == size.y => {
            let diameters = size.abs() * transform.scale;
            return (Shape::Ellipse, place(size / 2.0), diameters);
        }
        ObjectShape::Ellipse { .. } => rounded(size / 2.0),
        ObjectShape::Capsule { .. } => rounded(Vec2::splat(size.min_element() / 2.0)),
        _ if quarters.is_some() => Shape::Rectangle,
        _ => Shape::Polygon(corners.into()),
    };
    let outline = match &shape {
        Shape::Polygon(corners) | Shape::Polyline(corners) => &corners[..],
        _ => &corners,
    };
    let min = outline.iter().copied().fold(Vec2::INFINITY, Vec2::min);
    let max = outline.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max);
    (shape, (min + max) / 2.0, max - min)
}

/// The outline of a box with rounded corners.
fn curve(size: Vec2, radii: Vec2) -> impl Iterator<Item = Vec2> {
    (0..CURVE_CORNERS).map(move |step| {
        let outwards = direction((step as f32 + 0.5) * TAU / CURVE_CORNERS as f32);
        size / 2.0 + outwards * radii + outwards.signum() * (size / 2.0 - radii)
    })
}

/// The top left corner, from the anchor, and the size, before any turn.
fn frame(found: &tiled::Object) -> (Vec2, Vec2) {
    let size = match found.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. } => Vec2::new(width, height),
        _ => Vec2::ZERO,
    };
    let Some(tile) = found.get_tile() else {
        return (Vec2::ZERO, size);
    };
    let tileset = tile.get_tileset();
    let part = tile.get_tile().and_then(|tile| tile.image_rect);
    let tile_size = match part.filter(|part| part.width.min(part.height) > 0) {
        Some(part) => Vec2::new(part.width as f32, part.height as f32),
        None => Vec2::new(tileset.tile_width as f32, tileset.tile_height as f32).max(Vec2::ONE),
    };
    let size = Vec2::select(size.cmpeq(Vec2::ZERO), tile_size, size);
    let anchor = Vec2::from(match tileset.object_alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    });
    let nudge = Vec2::new(tileset.offset_x as f32, tileset.offset_y as f32) / tile_size;
    ((nudge - anchor) * size, size)
}
