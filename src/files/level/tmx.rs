//! From a Tiled map to a [`Level`].

use std::{io, path::Path};

use glam::{UVec2, Vec2};
use tiled::{LayerType, ObjectShape, PropertyValue};

use super::Neighbours;
use crate::{
    assets,
    modes::ModeInfo,
    sim::{Flip, Level, Object, Properties, Shape, Tile, TileLayer},
};

pub fn parse(
    mode: &ModeInfo,
    path: &Path,
    bytes: &[u8],
    neighbours: Neighbours,
) -> Result<Level, String> {
    let reader = |wanted: &Path| {
        let name = wanted.file_name().unwrap_or_default().to_string_lossy();
        let built_in = || assets::file(&format!("levels/{}/{name}", mode.name)).map(Vec::from);
        let found = match wanted == path {
            true => Some(bytes.to_vec()),
            false => neighbours(wanted).or_else(built_in),
        };
        found
            .map(io::Cursor::new)
            .ok_or(io::Error::from(io::ErrorKind::NotFound))
    };
    let map = tiled::Loader::with_reader(reader).load_tmx_map(path);
    let map = map.map_err(|error| error.to_string())?;
    let mut level = Level {
        name: path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        size: UVec2::new(map.width, map.height),
        tile_px: map.tile_width,
        properties: properties(&map.properties),
        ..Level::default()
    };
    if let Some(tileset) = map.tilesets().first() {
        let class = |id| Some(tileset.get_tile(id)?.user_type.to_lowercase());
        let ids = 0..tileset.tilecount.min(Tile::LAST_ID);
        level.tile_classes = ids.map(|id| class(id).unwrap_or_default()).collect();
    }
    for layer in map.layers() {
        match layer.layer_type() {
            LayerType::Tiles(tiles) => {
                let tiles = level.cells().map(|cell| {
                    tiles.get_tile(cell.x, cell.y).map_or(Tile::NONE, |at| {
                        tile(at.id(), [at.flip_h, at.flip_v, at.flip_d])
                    })
                });
                level.layers.push(TileLayer {
                    name: layer.name.clone(),
                    properties: properties(&layer.properties),
                    tiles: tiles.collect(),
                });
            }
            LayerType::Objects(objects) => {
                for found in objects.objects() {
                    level.objects.push(object(&found, &layer.name, &level));
                }
            }
            _ => {}
        }
    }
    Ok(level)
}

fn tile(id: u32, [across, down, diagonal]: [bool; 3]) -> Tile {
    Tile::new(
        id,
        Flip {
            across,
            down,
            diagonal,
        },
    )
}

fn object(found: &tiled::Object, layer: &str, level: &Level) -> Object {
    let origin = Vec2::new(found.x, found.y);
    let tile = found.tile_data().map_or(Tile::NONE, |at| {
        tile(at.id(), [at.flip_h, at.flip_v, at.flip_d])
    });
    let placed = |points: &[(f32, f32)]| {
        points
            .iter()
            .map(|&point| origin + Vec2::from(point))
            .collect::<Vec<_>>()
    };
    // A tile object hangs from its bottom left corner.
    let rise = if tile == Tile::NONE { 1.0 } else { -1.0 };
    let (shape, corners) = match &found.shape {
        ObjectShape::Rect { width, height } => (
            Shape::Rectangle,
            placed(&[(0.0, 0.0), (*width, height * rise)]),
        ),
        ObjectShape::Ellipse { width, height } => {
            (Shape::Ellipse, placed(&[(0.0, 0.0), (*width, *height)]))
        }
        ObjectShape::Polygon { points } => (Shape::Polygon(placed(points)), placed(points)),
        ObjectShape::Polyline { points } => (Shape::Polyline(placed(points)), placed(points)),
        _ => (Shape::Point, vec![origin]),
    };
    let min = corners.iter().copied().reduce(Vec2::min).unwrap_or(origin);
    let max = corners.iter().copied().reduce(Vec2::max).unwrap_or(origin);
    let names = [&found.user_type, level.class_of(tile), &found.name];
    Object {
        id: found.id(),
        layer: layer.to_owned(),
        class: names
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default()
            .trim()
            .to_lowercase(),
        name: found.name.clone(),
        centre: (min + max) / 2.0,
        size: max - min,
        shape,
        tile,
        properties: properties(&found.properties),
    }
}

fn properties(found: &tiled::Properties) -> Properties {
    let text = |value: &PropertyValue| match value {
        PropertyValue::BoolValue(value) => Some(value.to_string()),
        PropertyValue::FloatValue(value) => Some(value.to_string()),
        PropertyValue::IntValue(value) => Some(value.to_string()),
        PropertyValue::ObjectValue(value) => Some(value.to_string()),
        PropertyValue::StringValue(value) | PropertyValue::FileValue(value) => Some(value.clone()),
        _ => None,
    };
    let pairs = found
        .iter()
        .filter_map(|(name, value)| Some((name.trim().to_lowercase(), text(value)?)));
    Properties(pairs.collect())
}
