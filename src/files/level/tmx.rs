//! From a Tiled map to a [`Level`]: groups are flattened, an infinite map gets edges, and every
//! tile becomes one of the mode's own.

use std::collections::{BTreeMap, btree_map::Entry};

use anyhow::{Context, Result, bail};
use glam::{IVec2, UVec2, Vec2};
use tiled::{ChunkData, LayerTileData, LayerType};

use super::{
    limits::{self, TextCount},
    object::{self, Transform},
    scan::named,
    tileset::{Tileset, properties},
};
use crate::sim::{Flip, Level, Object, Properties, Tile, TileLayer, cells_in};

/// The property that leaves a group, a layer or an object out of the game.
const IGNORE: &str = "ignore";

/// A layer, with what its groups add to it.
struct Flattened<'map> {
    layer: tiled::Layer<'map>,
    offset_px: Vec2,
    properties: Properties,
}

/// A tile layer's tiles, with their cells as Tiled shows them.
type Painted = Vec<(IVec2, Tile)>;

pub struct Conversion<'a> {
    map: &'a tiled::Map,
    tileset: &'a Tileset,
    tile_px: u32,
    /// The map's cell that is the level's top left one.
    origin: IVec2,
    text: TextCount,
    /// The mode's id for each tile met so far, by its tileset and its id there.
    ids: BTreeMap<(usize, u32), Option<u32>>,
}

impl<'a> Conversion<'a> {
    pub fn new(map: &'a tiled::Map, tileset: &'a Tileset, tile_px: u32) -> Self {
        Self {
            map,
            tileset,
            tile_px,
            origin: IVec2::ZERO,
            text: TextCount::default(),
            ids: BTreeMap::new(),
        }
    }

    pub fn level(&mut self, name: &str) -> Result<Level> {
        let mut level = Level {
            name: name.to_owned(),
            size: UVec2::new(self.map.width, self.map.height),
            tile_px: self.tile_px,
            properties: properties(&self.map.properties),
            tile_classes: self.tileset.classes.clone(),
            ..Level::default()
        };
        let layers = self.flatten(self.map.layers(), Vec2::ZERO, &Properties::default())?;
        let mut painted = Vec::new();
        for flat in &layers {
            if let Some(tiles) = flat.layer.as_tile_layer() {
                painted.push((flat, self.paint(flat, &tiles)?));
            }
        }
        if !self.ids.is_empty() && self.ids.values().all(Option::is_none) {
            let known = self.tileset.known_classes().join(", ");
            bail!("none of its tiles has a class; in the tileset, give each one of: {known}");
        }

        if self.map.infinite() {
            let tiles = painted.iter().flat_map(|(_, tiles)| tiles);
            let cells = tiles.map(|&(cell, _)| cell);
            let objects = self.objects(&layers)?;
            let objects = objects.iter().map(|object| level.cell_at(object.centre));
            (self.origin, level.size) = edges(level.size, cells, objects);
        }
        let area = limits::check_size(level.size)?;
        limits::check_cells(area * painted.len())?;
        for (flat, painted) in painted {
            let mut tiles = vec![Tile::NONE; area];
            for (cell, tile) in painted {
                if let Some(index) = level.index_of(cell - self.origin) {
                    tiles[index] = tile;
                }
            }
            level.layers.push(TileLayer {
                name: flat.layer.name.clone(),
                properties: flat.properties.clone(),
                tiles,
            });
        }
        level.objects = self.objects(&layers)?;

        Ok(level)
    }

    /// Says how positions in the level differ from those that Tiled shows, if they do.
    pub fn note_on_positions(&self) -> String {
        let mut note = String::new();
        if self.origin != IVec2::ZERO {
            let IVec2 { x, y } = self.origin;
            note += &format!(" (positions count from Tiled's column {x}, row {y})");
        }
        if self.scale() != Vec2::ONE {
            note += &format!(" (pixels are the game's, {} to a tile)", self.tile_px);
        }
        note
    }

    fn map_tile_px(&self) -> Vec2 {
        UVec2::new(self.map.tile_width, self.map.tile_height).as_vec2()
    }

    fn scale(&self) -> Vec2 {
        self.tile_px as f32 / self.map_tile_px()
    }

    fn flatten(
        &mut self,
        layers: impl Iterator<Item = tiled::Layer<'a>>,
        offset_px: Vec2,
        inherited: &Properties,
    ) -> Result<Vec<Flattened<'a>>> {
        let mut flattened = Vec::new();
        for layer in layers {
            let offset_px = offset_px + Vec2::new(layer.offset_x, layer.offset_y);
            let own = properties(&layer.properties).0;
            let properties = Properties(inherited.0.clone().into_iter().chain(own).collect());
            self.text.add(&[&layer.name], &properties)?;
            match layer.layer_type() {
                _ if properties.is_on(IGNORE) => {}
                LayerType::Group(group) => {
                    flattened.extend(self.flatten(group.layers(), offset_px, &properties)?)
                }
                _ => flattened.push(Flattened {
                    layer,
                    offset_px,
                    properties,
                }),
            }
        }
        Ok(flattened)
    }

    fn paint(&mut self, flat: &Flattened, tiles: &tiled::TileLayer) -> Result<Painted> {
        let shift = (flat.offset_px / self.map_tile_px()).round().as_ivec2();
        let mut painted = Painted::new();
        for (corner, size) in blocks(tiles) {
            for cell in cells_in(corner, corner + size - 1) {
                let Some(found) = tiles.get_tile(cell.x, cell.y) else {
                    continue;
                };
                let tile = self.tile(&found).with_context(|| {
                    let layer = named(&flat.layer.name);
                    format!("layer {layer}, column {}, row {}", cell.x, cell.y)
                })?;
                painted.push((cell + shift, tile));
            }
        }
        Ok(painted)
    }

    fn tile(&mut self, found: &LayerTileData) -> Result<Tile> {
        let id = match self.ids.entry((found.tileset_index(), found.id())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let tileset = &self.map.tilesets()[found.tileset_index()];
                let own = self.tileset.find(tileset, found.id())?;
                if own.id.is_none() && !own.class.is_empty() {
                    return Err(self.tileset.unknown_class(&own.class));
                }
                *new.insert(own.id)
            }
        };
        let flip = Flip {
            across: found.flip_h,
            down: found.flip_v,
            diagonal: found.flip_d,
        };
        Ok(id.map_or(Tile::NONE, |id| Tile::new(id, flip)))
    }

    fn objects(&self, layers: &[Flattened]) -> Result<Vec<Object>> {
        let (mut objects, mut text) = (Vec::new(), TextCount::default());
        for flat in layers {
            let transform = Transform {
                offset_px: flat.offset_px - self.origin.as_vec2() * self.map_tile_px(),
                scale: self.scale(),
            };
            let layer = flat.layer.as_object_layer();
            for found in layer.iter().flat_map(|layer| layer.objects()) {
                if let Some(object) =
                    object::read(&found, &flat.layer.name, transform, self.tileset)?
                {
                    text.add_object(&object)?;
                    objects.push(object);
                }
            }
        }
        objects.retain(|object| !object.properties.is_on(IGNORE));
        Ok(objects)
    }
}

/// The corner and size of each part of a layer that can hold tiles, in a fixed order.
fn blocks(tiles: &tiled::TileLayer) -> Vec<(IVec2, IVec2)> {
    match tiles {
        tiled::TileLayer::Finite(tiles) => {
            let size = UVec2::new(tiles.width(), tiles.height()).as_ivec2();
            vec![(IVec2::ZERO, size)]
        }
        tiled::TileLayer::Infinite(tiles) => {
            let size = UVec2::new(ChunkData::WIDTH, ChunkData::HEIGHT).as_ivec2();
            let mut chunks: Vec<(i32, i32)> = tiles.chunks().map(|(at, _)| at).collect();
            chunks.sort_unstable();
            let block = |at| (IVec2::from(at) * size, size);
            chunks.into_iter().map(block).collect()
        }
    }
}

/// An infinite map's corner and size. One that was finite keeps its empty margins, for as long as
/// no tile lies outside them.
fn edges(
    declared: UVec2,
    tiles: impl Iterator<Item = IVec2> + Clone,
    objects: impl Iterator<Item = IVec2>,
) -> (IVec2, UVec2) {
    let is_inside = |cell: IVec2| cell.as_uvec2().cmplt(declared).all();
    if tiles.clone().all(is_inside) {
        return (IVec2::ZERO, declared);
    }
    let (min, max) = (tiles.chain(objects)).fold((IVec2::MAX, IVec2::MIN), |(min, max), cell| {
        (min.min(cell), max.max(cell))
    });
    let size = max.saturating_sub(min).saturating_add(IVec2::ONE);
    (min, size.as_uvec2())
}
