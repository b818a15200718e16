//! Where an object of a map really is: Tiled keeps an anchor, a turn and a shape of its own.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::Vec2;
use tiled::{ObjectAlignment, ObjectShape};

use super::tileset::{Tileset, properties};
use crate::sim::{Flip, Object, Shape, Tile};

/// For a curve that [`Shape::Ellipse`] cannot describe.
const CURVE_CORNERS: u32 = 24;

/// From a layer's pixels to the world's.
#[derive(Clone, Copy)]
pub struct Transform {
    pub offset_px: Vec2,
    pub scale: Vec2,
}

/// `None` for a text with no class, which is a note to the map's readers.
pub fn read(
    found: &tiled::Object,
    layer: &str,
    transform: Transform,
    tileset: &Tileset,
) -> Result<Option<Object>> {
    let (shape, centre, size) = geometry(found, transform);
    let mut object = Object {
        id: found.id(),
        layer: layer.to_owned(),
        class: found.user_type.clone(),
        name: found.name.clone(),
        centre,
        size,
        shape,
        ..Object::default()
    };
    if let ObjectShape::Text { text, .. } = &found.shape {
        if object.class.is_empty() {
            return Ok(None);
        }
        object.properties.0.insert("text".to_owned(), text.clone());
    }
    if let Some(tile) = found.get_tile() {
        match tileset.find(tile.get_tileset(), tile.id()) {
            Ok(own) => {
                let turns = 0..quarter_turns(found).unwrap_or(0);
                let flip = Flip {
                    across: tile.flip_h,
                    down: tile.flip_v,
                    diagonal: tile.flip_d,
                };
                let flip = turns.fold(flip, |flip, _| turned(flip));
                object.tile = own.id.map_or(Tile::NONE, |id| Tile::new(id, flip));
                object.properties = tileset.properties_of(tile.get_tileset(), tile.id());
                if object.class.is_empty() {
                    object.class = own.class;
                }
            }
            Err(what) if object.class.is_empty() => return Err(object.problem(what)),
            Err(_) => {}
        }
    }
    if object.class.is_empty() {
        object.class = found.name.trim().to_lowercase();
    }
    object.properties.0.extend(properties(&found.properties).0);
    Ok(Some(object))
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
fn quarter_turns(found: &tiled::Object) -> Option<usize> {
    let quarters = found.rotation / 90.0;
    (quarters.fract() == 0.0).then(|| quarters.rem_euclid(4.0) as usize)
}

fn direction(radians: f32) -> Vec2 {
    Vec2::new(libm::cosf(radians), libm::sinf(radians))
}

/// The shape, and the centre and size of its bounding box.
fn geometry(found: &tiled::Object, transform: Transform) -> (Shape, Vec2, Vec2) {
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
    let tile_size = Vec2::new(tileset.tile_width as f32, tileset.tile_height as f32).max(Vec2::ONE);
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
