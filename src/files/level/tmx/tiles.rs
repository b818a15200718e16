//! A map's tile layers, and what each tile on them does.

use anyhow::{Context, Result};
use glam::{IVec2, UVec2};
use tiled::ChunkData;

use super::{Conversion, Inherited, PaintedLayer, Placed, UsedTile};
use crate::{
    files::level::{classes, scan::named, tileset::properties},
    sim::{Flip, Level, Tile, cells_in},
};

impl<'a> Conversion<'a> {
    pub(super) fn paint(
        &mut self,
        name: &str,
        layer: &Inherited,
        tiles: &tiled::TileLayer,
    ) -> Result<()> {
        let shift = (layer.offset_px / self.map_tile_px()).round().as_ivec2();
        let mut painted = Vec::new();
        for (corner, size) in blocks(tiles) {
            for cell in cells_in(corner, corner + size - 1) {
                let Some(found) = tiles.get_tile(cell.x, cell.y) else {
                    continue;
                };
                let placed = self.place(&found).with_context(|| {
                    format!("layer {}, column {}, row {}", named(name), cell.x, cell.y)
                })?;
                painted.push((cell + shift, placed));
            }
        }
        self.painted.push(PaintedLayer {
            tiles: painted,
            shows: layer.shows(),
        });
        Ok(())
    }

    fn place(&mut self, found: &tiled::LayerTileData) -> Result<Placed> {
        let used = self.use_tile(&self.map.tilesets()[found.tileset_index()], found.id())?;
        let matched = &self.used[used as usize].matched;
        if matched.id.is_none() && !matched.class.is_empty() {
            return Err(self.tileset.unknown_class(&matched.class));
        }
        let flip = Flip {
            across: found.flip_h,
            down: found.flip_v,
            diagonal: found.flip_d,
        };
        Ok(Placed { used, flip })
    }

    fn is_solid(&self, id: Option<u32>) -> bool {
        let class = id.map(|id| &*self.tileset.classes[id as usize]);
        class.is_some() && class == self.info.solid
    }

    /// A map that has, means nothing by its layers' names and its collision shapes.
    pub(super) fn has_solid_class(&self) -> bool {
        self.used.iter().any(|used| self.is_solid(used.matched.id))
    }

    /// The mode's tile for the first of these words that stands for one.
    fn id_named_by(&self, words: &[String]) -> Option<u32> {
        let known = self.tileset.known_classes();
        words
            .iter()
            .find_map(|word| match classes::named_by(word, &known) {
                Some(class) => self.tileset.first_of(class),
                None => self.solid_id().filter(|_| classes::means_solid(word)),
            })
    }

    pub(super) fn tiles_in_play(
        &self,
        painted: &PaintedLayer,
        layer: &Inherited,
        has_solid_class: bool,
        level: &Level,
    ) -> Vec<Tile> {
        let solid = self.solid_id().filter(|_| !has_solid_class);
        let by_class = self.id_named_by(&layer.classes);
        let by_name = solid.and(self.id_named_by(&layer.names));
        let by_name = by_name.or(solid.filter(|_| classes::marks_solid(&layer.properties)));
        let id_of = |UsedTile {
                         tileset,
                         id,
                         matched,
                     }: &UsedTile| {
            let is_marked = |tile: tiled::Tile| {
                tile.collision.is_some() || classes::marks_solid(&properties(&tile.properties))
            };
            let by_mark = || solid.filter(|_| tileset.get_tile(*id).is_some_and(is_marked));
            match (matched.class.is_empty(), matched.original) {
                (false, _) => matched.id,
                (true, Some(_)) => by_class.or(matched.id),
                (true, None) => by_class.or(by_name).or_else(by_mark),
            }
        };
        let mut ids = vec![None; self.used.len()];
        let mut tiles = vec![Tile::NONE; level.size.element_product() as usize];
        for &(cell, Placed { used, flip }) in &painted.tiles {
            let id = *ids[used as usize].get_or_insert_with(|| id_of(&self.used[used as usize]));
            if let Some((index, id)) = level.index_of(cell - self.origin).zip(id) {
                tiles[index] = Tile::new(id, flip);
            }
        }
        tiles
    }

    pub(super) fn warn_if_nothing_is_solid(&mut self, level: &Level) {
        let mut tiles = level.layers.iter().flat_map(|layer| &layer.tiles);
        let has_own_tiles = self.used.iter().any(|used| used.matched.original.is_none());
        if let Some(solid) = self.info.solid
            && has_own_tiles
            && !tiles.any(|tile| self.is_solid(tile.id()))
        {
            self.warnings.push(format!(
                "nothing is solid; give a tile or a layer the class `{solid}`, name a layer so, or draw collision shapes on the tiles"
            ));
        }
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
