//! From a Tiled map to a [`Level`]: groups are flattened, an infinite map gets edges, and every
//! tile gets a part in play. What it looks like is left to `art`.

mod objects;
mod tiles;

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{IVec2, UVec2, Vec2};
use tiled::LayerType;

use super::{
    classes,
    limits::{self, TextCount},
    project::Project,
    tileset::{Match, Tileset, properties},
};
use crate::{
    modes::LevelInfo,
    sim::{Flip, Level, Properties, Tile, TileLayer},
};

/// The property that leaves a group, a layer or an object out of the game.
const IGNORE: &str = "ignore";

/// A layer, with what its groups add to it.
#[derive(Clone, Default)]
struct Inherited {
    offset_px: Vec2,
    properties: Properties,
    /// Its own and then its groups'.
    classes: Vec<String>,
    names: Vec<String>,
    is_hidden: bool,
    opacity: f32,
}

impl Inherited {
    /// As with a texel, there is no half way.
    fn shows(&self) -> bool {
        !self.is_hidden && self.opacity > 0.5
    }
}

/// A tile of one of the map's tilesets.
pub struct UsedTile<'a> {
    pub tileset: &'a tiled::Tileset,
    pub id: u32,
    pub matched: Match,
}

/// One placing of a [`UsedTile`], by its place among them.
#[derive(Clone, Copy)]
pub struct Placed {
    pub used: u32,
    pub flip: Flip,
}

pub struct PaintedLayer {
    /// With their cells as Tiled shows them.
    pub tiles: Vec<(IVec2, Placed)>,
    pub shows: bool,
}

pub struct PlacedScenery {
    pub placed: Placed,
    pub centre: Vec2,
    pub size: Vec2,
    pub layers_below: usize,
}

pub struct Conversion<'a> {
    map: &'a tiled::Map,
    project: &'a Project,
    pub tileset: &'a Tileset,
    pub info: &'a LevelInfo,
    /// The map's cell that is the level's top left one.
    pub origin: IVec2,
    text: TextCount,
    pub used: Vec<UsedTile<'a>>,
    /// Places in `used`, by the address of the tileset and the id there.
    places: BTreeMap<(usize, u32), u32>,
    /// One for each of the level's layers, but for a last one of solid shapes.
    pub painted: Vec<PaintedLayer>,
    pub scenery: Vec<PlacedScenery>,
    pub warnings: Vec<String>,
}

impl<'a> Conversion<'a> {
    pub fn new(
        map: &'a tiled::Map,
        project: &'a Project,
        tileset: &'a Tileset,
        info: &'a LevelInfo,
    ) -> Self {
        Self {
            map,
            project,
            tileset,
            info,
            origin: IVec2::ZERO,
            text: TextCount::default(),
            used: Vec::new(),
            places: BTreeMap::new(),
            painted: Vec::new(),
            scenery: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn level(&mut self, name: &str) -> Result<Level> {
        let own = properties(&self.map.properties);
        let mut level = Level {
            name: name.to_owned(),
            size: UVec2::new(self.map.width, self.map.height),
            tile_px: self.info.tile_px,
            properties: self.project.with_defaults(&self.map.user_type, own),
            tile_classes: self.tileset.classes.clone(),
            ..Level::default()
        };
        let top = Inherited {
            opacity: 1.0,
            ..Inherited::default()
        };
        let layers = self.flatten(self.map.layers(), &top)?;
        let mut tile_layers = Vec::new();
        for (layer, inherited) in &layers {
            if let Some(tiles) = layer.as_tile_layer() {
                self.paint(&layer.name, inherited, &tiles)?;
                tile_layers.push((layer, inherited));
            }
        }
        let has_solid_class = self.has_solid_class();

        if self.map.infinite() {
            let things = self.objects(&layers)?.things;
            let tiles = self.painted.iter().flat_map(|layer| &layer.tiles);
            let things = things.iter().map(|object| level.cell_at(object.centre));
            (self.origin, level.size) = edges(level.size, tiles.map(|&(cell, _)| cell), things);
        }
        let area = limits::check_size(level.size)?;
        limits::check_cells(area * tile_layers.len())?;
        for ((layer, inherited), painted) in tile_layers.into_iter().zip(&self.painted) {
            level.layers.push(TileLayer {
                name: layer.name.clone(),
                properties: inherited.properties.clone(),
                tiles: self.tiles_in_play(painted, inherited, has_solid_class, &level),
            });
        }
        let objects = self.objects(&layers)?;
        (level.objects, self.scenery) = (objects.things, objects.scenery);
        // Scenery is drawn with the layer that it lies on.
        if !objects.solids.is_empty() || (level.layers.is_empty() && !self.scenery.is_empty()) {
            let (mut tiles, solid) = (vec![Tile::NONE; area], self.solid_id());
            for cell in classes::covered(&objects.solids, &level)? {
                if let Some((index, id)) = level.index_of(cell).zip(solid) {
                    tiles[index] = Tile::new(id, Flip::default());
                }
            }
            level.layers.push(TileLayer {
                name: "shapes".to_owned(),
                tiles,
                ..TileLayer::default()
            });
        }
        self.warn_if_nothing_is_solid(&level);
        self.warnings.extend(objects.warnings);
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
            note += &format!(" (pixels are the game's, {} to a tile)", self.info.tile_px);
        }
        note
    }

    fn map_tile_px(&self) -> Vec2 {
        UVec2::new(self.map.tile_width, self.map.tile_height).as_vec2()
    }

    pub fn scale(&self) -> Vec2 {
        self.info.tile_px as f32 / self.map_tile_px()
    }

    fn flatten(
        &mut self,
        layers: impl Iterator<Item = tiled::Layer<'a>>,
        group: &Inherited,
    ) -> Result<Vec<(tiled::Layer<'a>, Inherited)>> {
        let mut flattened = Vec::new();
        for layer in layers {
            let mut inherited = group.clone();
            let own = self
                .project
                .with_defaults(&layer.user_type, properties(&layer.properties));
            inherited.properties.0.extend(own.0);
            self.text
                .add(&[&layer.name, &layer.user_type], &inherited.properties)?;
            inherited.offset_px += Vec2::new(layer.offset_x, layer.offset_y);
            inherited.classes.insert(0, layer.user_type.clone());
            inherited
                .names
                .insert(0, layer.name.chars().take(64).collect());
            inherited.is_hidden |= !layer.visible;
            inherited.opacity *= layer.opacity;
            match layer.layer_type() {
                _ if inherited.properties.is_on(IGNORE) => {}
                LayerType::Group(group) => {
                    flattened.extend(self.flatten(group.layers(), &inherited)?)
                }
                _ => flattened.push((layer, inherited)),
            }
        }
        Ok(flattened)
    }

    /// Its place in `used`.
    fn use_tile(&mut self, tileset: &'a tiled::Tileset, id: u32) -> Result<u32> {
        let key = (std::ptr::from_ref(tileset).addr(), id);
        if let Some(&place) = self.places.get(&key) {
            return Ok(place);
        }
        let mut matched = self.tileset.find(tileset, id)?;
        if matched.id.is_none() && classes::means_solid(&matched.class) {
            matched.id = self.solid_id();
        }
        self.places.insert(key, self.used.len() as u32);
        self.used.push(UsedTile {
            tileset,
            id,
            matched,
        });
        Ok(self.used.len() as u32 - 1)
    }

    fn solid_id(&self) -> Option<u32> {
        self.tileset.first_of(self.info.solid?)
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
