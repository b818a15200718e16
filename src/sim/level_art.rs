//! The pictures that a map brings from its own tilesets. They change nothing in play.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{TICKS_PER_SECOND, Tile};

/// Here, a [`Tile`]'s id is its place among the `pictures`.
#[derive(Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct LevelArt {
    /// A PNG with every frame on it.
    pub sheet: Vec<u8>,
    pub sheet_size: UVec2,
    pub frames: Vec<PictureFrame>,
    pub pictures: Vec<Picture>,
    /// For each cell of each of the level's layers: what shows in place of the mode's own tile.
    pub tiles: Vec<Tile>,
    /// Back to front.
    pub scenery: Vec<Scenery>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Picture {
    /// With none, it shows nothing.
    pub frames: Range<u32>,
    /// As a tile, in world pixels.
    pub size: UVec2,
    /// From its cell's bottom left corner to its own.
    pub offset: IVec2,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct PictureFrame {
    /// Left, top, width and height in the sheet.
    pub source: [u16; 4],
    /// From the start of its animation.
    pub ends_ms: u32,
}

/// A tile placed as an object, with no part in play.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Scenery {
    pub tile: Tile,
    pub centre: Vec2,
    pub size: Vec2,
    pub layers_below: u8,
}

impl LevelArt {
    pub fn picture(&self, tile: Tile) -> Option<&Picture> {
        self.pictures.get(tile.id()? as usize)
    }

    pub fn frame_at(&self, picture: &Picture, tick: u32) -> Option<&PictureFrame> {
        let Range { start, end } = picture.frames;
        let frames = self.frames.get(start as usize..end as usize)?;
        let length_ms = u64::from(frames.last()?.ends_ms.max(1));
        let ms = u64::from(tick) * 1000 / u64::from(TICKS_PER_SECOND) % length_ms;
        let past = frames.partition_point(|frame| u64::from(frame.ends_ms) <= ms);
        frames.get(past).or(frames.first())
    }

    /// How far outside its cell a tile can show.
    pub fn overhang_px(&self, tile_px: u32) -> u32 {
        let overhang = |picture: &Picture| {
            let offset = picture.offset.abs().max_element() as u32;
            picture.size.max_element().saturating_sub(tile_px) + offset
        };
        self.pictures.iter().map(overhang).max().unwrap_or(0)
    }
}
