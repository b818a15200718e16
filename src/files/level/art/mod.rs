//! A map's own pictures: found, cut out, scaled to the mode's tiles and put on one sheet. No fault
//! in them refuses a map. It gets a warning, and the mode's own tiles stand in.

mod cutting;
mod packing;

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2};

use self::{cutting::Cutter, packing::MAX_SHEET_PX};
use super::{
    limits::{MAX_COORDINATE_PX, MAX_OBJECTS},
    scan::PictureFiles,
    tmx::{Conversion, Placed},
};
use crate::{
    files::Folder,
    scene::picture,
    sim::{Flip, Level, LevelArt, Picture, Scenery, Tile},
};

/// Those of animations included.
const MAX_FRAMES: usize = 30_000;
/// Of a tile in a layer, and of how far it is set off its cell.
const MAX_TILE_PX: u32 = 1024;
/// A sprite's size is 16 bits.
const MAX_SCENERY_PX: f32 = 16_000.0;
/// The first picture, for a tile that plays and is not seen.
const BLANK: u32 = 0;

/// Gives the level its art, if the map has any.
pub fn dress(level: &mut Level, map: &mut Conversion, files: &PictureFiles, folder: &dyn Folder) {
    let mut cutter = Cutter::new(map, files, folder);
    let art = draft(level, map, &mut cutter).and_then(|art| cutter.finish(art));
    let mut warnings = cutter.warnings;
    match art {
        Ok(art) => level.art = art.map(Arc::new),
        Err(why) => warnings.push(format!("its own pictures were left out: {why:#}")),
    }
    // Before those of the objects, of which there may be thousands.
    map.warnings.splice(..0, warnings);
}

/// All of it but the sheet and the frames.
fn draft(level: &Level, map: &Conversion, cutter: &mut Cutter) -> Result<LevelArt> {
    let area = level.size.element_product() as usize;
    let mut art = LevelArt::default();
    let mut unseen = Vec::new();
    for (nth, layer) in level.layers.iter().enumerate() {
        // A hidden layer is how a map marks what is solid, under pictures of its own.
        let is_marker = |index: usize| {
            let class = level.class_of(layer.tiles[index]);
            class.is_empty() || Some(class) == map.info.solid
        };
        let Some(painted) = map.painted.get(nth) else {
            unseen.extend(
                (0..area)
                    .filter(|&index| layer.tiles[index] != Tile::NONE)
                    .map(|index| nth * area + index),
            );
            continue;
        };
        for &(cell, Placed { used, flip }) in &painted.tiles {
            let Some(index) = level.index_of(cell - map.origin) else {
                continue;
            };
            let original = map.used[used as usize].matched.original;
            if !painted.shows && original.is_none() && is_marker(index) {
                unseen.push(nth * area + index);
            } else if (original != layer.tiles[index].id() || cutter.differs_from_original(used))
                && let Some(id) = cutter.picture(used, None)?
            {
                art.tiles.resize(level.layers.len() * area, Tile::NONE);
                art.tiles[nth * area + index] = Tile::new(id, flip);
            }
        }
    }
    if !art.tiles.is_empty() {
        unseen
            .into_iter()
            .for_each(|index| art.tiles[index] = Tile::new(BLANK, Flip::default()));
    }
    for thing in &map.scenery {
        let size = thing
            .size
            .round()
            .clamp(Vec2::ONE, Vec2::splat(MAX_SCENERY_PX));
        let id = cutter.picture(thing.placed.used, Some(size.max_element()))?;
        art.scenery
            .extend(id.filter(|_| is_near(thing.centre)).map(|id| Scenery {
                tile: Tile::new(id, thing.placed.flip),
                centre: thing.centre,
                size,
                layers_below: thing.layers_below as u8,
            }));
    }
    Ok(art)
}

fn is_near(place: Vec2) -> bool {
    place.abs().cmple(Vec2::splat(MAX_COORDINATE_PX)).all()
}

/// Holds for art from a map or from a replay. `cells` is those of all the level's layers.
pub fn check(art: &LevelArt, cells: usize) -> Result<()> {
    let size = picture::size_of(&art.sheet)?;
    let is_on_sheet =
        |[x, y, width, height]: [u32; 4]| UVec2::new(x + width, y + height).cmple(size).all();
    let is_modest = |it: &Picture| {
        let offset = it.offset.to_array().map(i32::unsigned_abs);
        it.size.max(offset.into()).max_element() <= MAX_TILE_PX
    };
    let is_placed = |it: &Scenery| {
        is_near(it.centre)
            && it.size.cmpge(Vec2::ONE).all()
            && it.size.max_element() <= MAX_SCENERY_PX
    };
    ensure!(
        size == art.sheet_size
            && size.cmple(MAX_SHEET_PX).all()
            && [0, cells].contains(&art.tiles.len())
            && art.pictures.len() <= Tile::LAST_ID as usize + 1
            && art.frames.len() <= MAX_FRAMES
            && art.scenery.len() <= MAX_OBJECTS
            && art
                .frames
                .iter()
                .all(|it| is_on_sheet(it.source.map(u32::from)))
            && art.pictures.iter().all(is_modest)
            && art.scenery.iter().all(is_placed),
        "its pictures do not fit their sheet or the limits"
    );
    picture::decode(&art.sheet).map(drop)
}
