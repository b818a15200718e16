//! How large a level may be, and what a mode can rely on in any level that it is given.

use anyhow::{Result, bail, ensure};
use glam::{UVec2, Vec2};

use crate::sim::{Level, Object, Properties, Shape, Tile};

/// A map together with its tilesets and templates.
pub const MAX_BYTES: usize = 16 << 20;
pub const MAX_SIDE_TILES: u32 = 5_000;
pub const MAX_AREA_TILES: usize = 1 << 20;
/// In all layers together. At four bytes each, this also bounds what compressed layers inflate to.
pub const MAX_CELLS: usize = 3 * MAX_AREA_TILES;
pub const MAX_LAYERS: usize = 64;
pub const MAX_OBJECTS: usize = 20_000;
pub const MAX_CORNERS: usize = 100_000;
/// Names and properties, with those that objects and layers inherit.
pub const MAX_TEXT_BYTES: usize = 2_000_000;
pub const MAX_COORDINATE_PX: f32 = 1e6;

pub fn at_most(count: usize, limit: usize, what: &str) -> Result<()> {
    ensure!(
        count <= limit,
        "the level is over the limit of {limit} {what}"
    );
    Ok(())
}

/// The area, if a level may be this large.
pub fn check_size(size: UVec2) -> Result<usize> {
    let UVec2 { x, y } = size;
    let area = x.saturating_mul(y) as usize;
    ensure!(
        x.max(y) <= MAX_SIDE_TILES && (1..=MAX_AREA_TILES).contains(&area),
        "it is {x} x {y} tiles, but the limits are 1 to {MAX_SIDE_TILES} a side and {MAX_AREA_TILES} in area"
    );
    Ok(area)
}

pub fn check_cells(cells: usize) -> Result<()> {
    at_most(cells, MAX_CELLS, "cells in all layers together")
}

/// A running total, so that a reader can stop as soon as it passes the limit.
#[derive(Default)]
pub struct TextCount(usize);

impl TextCount {
    pub fn add(&mut self, names: &[&str], properties: &Properties) -> Result<()> {
        let pairs = properties.0.iter();
        self.0 += names.iter().map(|name| name.len()).sum::<usize>();
        // Even the shortest property takes some room.
        self.0 += (pairs.map(|(name, value)| name.len() + value.len() + 8)).sum::<usize>();
        at_most(self.0, MAX_TEXT_BYTES, "bytes of names and properties")
    }

    pub fn add_object(&mut self, object: &Object) -> Result<()> {
        let names = [&object.layer, &object.class, &object.name].map(String::as_str);
        self.add(&names, &object.properties)
    }
}

/// Holds for a level from any source: a map, a grid or a replay.
pub fn check(level: &Level) -> Result<()> {
    let area = check_size(level.size)?;
    at_most(level.layers.len(), MAX_LAYERS, "layers")?;
    check_cells(level.layers.len() * area)?;
    at_most(level.objects.len(), MAX_OBJECTS, "objects")?;
    let tile_count = level.tile_classes.len();
    at_most(tile_count, Tile::LAST_ID as usize + 1, "kinds of tile")?;
    let is_known = |tile: &Tile| tile.id().is_none_or(|id| (id as usize) < tile_count);

    let mut text = TextCount::default();
    text.add(&[&level.name], &level.properties)?;
    for class in &level.tile_classes {
        text.add(&[class], &Properties::default())?;
    }
    for layer in &level.layers {
        text.add(&[&layer.name], &layer.properties)?;
        if layer.tiles.len() != area || !layer.tiles.iter().all(is_known) {
            bail!("a layer does not fit the level's size or its tileset");
        }
    }
    let mut corner_count = 0;
    for object in &level.objects {
        text.add_object(object)?;
        corner_count += corners(object).len();
        at_most(corner_count, MAX_CORNERS, "corners")?;
        check_geometry(object).map_err(|what| object.problem(what))?;
    }
    let cells = level.layers.len() * area;
    level
        .art
        .as_ref()
        .map_or(Ok(()), |art| super::art::check(art, cells))
}

fn corners(object: &Object) -> &[Vec2] {
    match &object.shape {
        Shape::Polygon(corners) | Shape::Polyline(corners) => corners,
        _ => &[],
    }
}

fn check_geometry(object: &Object) -> Result<()> {
    let is_near = |point: &Vec2| point.abs().cmple(Vec2::splat(MAX_COORDINATE_PX)).all();
    let mut points = corners(object).iter().chain([&object.centre, &object.size]);
    if !points.all(is_near) || object.size.min_element() < 0.0 {
        bail!("its position and size must be numbers within {MAX_COORDINATE_PX} px");
    }
    match &object.shape {
        Shape::Polygon(corners) if corners.len() < 3 => bail!("a polygon needs 3 corners"),
        Shape::Polyline(corners) if corners.len() < 2 => bail!("a line needs 2 ends"),
        _ => Ok(()),
    }
}
