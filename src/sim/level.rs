//! A level as a mode sees it, whatever file it came from: layers of tiles, and objects.

use std::{collections::BTreeMap, fmt::Display, sync::Arc};

use anyhow::{Result, anyhow, ensure};
use glam::{IVec2, UVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::LevelArt;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Level {
    /// Its file's name, without the extension or a leading `01-`.
    pub name: String,
    /// In tiles. The top left corner is the world's origin.
    pub size: UVec2,
    pub tile_px: u32,
    pub properties: Properties,
    /// Back to front, with groups flattened.
    pub layers: Vec<TileLayer>,
    pub objects: Vec<Object>,
    /// What each tile of the mode's tileset is, such as `wall`, in lower case and by its id.
    pub tile_classes: Vec<String>,
    /// It stays out of every hash, and a replay keeps it apart.
    #[serde(skip)]
    pub art: Option<Arc<LevelArt>>,
}

/// Something wrong in one cell, which is named as in Tiled's status bar.
#[derive(Debug, thiserror::Error)]
#[error("column {}, row {}: {what}", cell.x, cell.y)]
pub struct CellProblem {
    pub cell: IVec2,
    pub what: &'static str,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct TileLayer {
    pub name: String,
    pub properties: Properties,
    /// Row by row, and as many as the level has cells.
    pub tiles: Vec<Tile>,
}

/// A cell of the mode's tileset and the way in which it is flipped, or nothing.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
pub struct Tile(u16);

/// As in Tiled, x and y are swapped first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    pub across: bool,
    pub down: bool,
    pub diagonal: bool,
}

impl Tile {
    pub const NONE: Self = Self(0);
    pub const LAST_ID: u32 = 0x1ffe;

    pub fn new(id: u32, flip: Flip) -> Self {
        let flags = u16::from(flip.across) << 2 | u16::from(flip.down) << 1;
        Self((id.min(Self::LAST_ID) as u16 + 1) | (flags | u16::from(flip.diagonal)) << 13)
    }

    pub fn id(self) -> Option<u32> {
        u32::from(self.0 & 0x1fff).checked_sub(1)
    }

    pub fn flip(self) -> Flip {
        Flip {
            across: self.0 & 0x8000 != 0,
            down: self.0 & 0x4000 != 0,
            diagonal: self.0 & 0x2000 != 0,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Object {
    /// Tiled's number for it.
    pub id: u32,
    pub layer: String,
    /// What it is, in lower case: its class, or else its tile's class, or else its name.
    pub class: String,
    pub name: String,
    /// The middle of its bounding box.
    pub centre: Vec2,
    /// Of its bounding box; zero for a point.
    pub size: Vec2,
    pub shape: Shape,
    pub tile: Tile,
    pub properties: Properties,
}

/// Corners are in world pixels. A turned rectangle is a polygon.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub enum Shape {
    #[default]
    Point,
    Rectangle,
    Ellipse,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

impl Object {
    /// A problem with this object, worded so that its author can find it.
    pub fn problem(&self, what: impl Display) -> anyhow::Error {
        let Self { id, centre, .. } = self;
        let [layer, class] = [&self.layer, &self.class].map(|name| shortened(name));
        anyhow!(
            "layer {layer:?}, object {id} ({class:?}) at x {:.0}, y {:.0}: {what:#}",
            centre.x,
            centre.y
        )
    }

    pub fn unknown(&self, known: &[&str]) -> anyhow::Error {
        self.problem(format_args!(
            "this mode has no such object; set its class to one of: {}",
            known.join(", ")
        ))
    }
}

fn shortened(words: &str) -> String {
    words.chars().take(40).collect()
}

/// Custom properties as text, by their names in lower case.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Properties(pub BTreeMap<String, String>);

impl Properties {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn is_on(&self, name: &str) -> bool {
        let text = self.text(name).unwrap_or_default().trim();
        ["true", "yes", "on", "1"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word))
    }

    pub fn number_or(&self, name: &str, min: f32, max: f32, default: f32) -> Result<f32> {
        Ok(self.number(name, min, max)?.unwrap_or(default))
    }

    /// `None` if it is not there.
    pub fn number(&self, name: &str, min: f32, max: f32) -> Result<Option<f32>> {
        let read = |text: &str| {
            let number = text.trim().parse().ok();
            number.filter(|n| (min..=max).contains(n)).ok_or_else(|| {
                let hint = if text.contains(',') { "; write 1.5 with a point" } else { "" };
                let text = shortened(text);
                anyhow!(
                    "the property `{name}` is {text:?}, but must be a number from {min} to {max}{hint}"
                )
            })
        };
        self.text(name).map(read).transpose()
    }
}

impl Level {
    /// What the menus call it.
    pub fn title(&self) -> &str {
        self.properties.text("title").unwrap_or(&self.name)
    }

    pub fn short_title(&self, most_characters: usize) -> String {
        self.title().chars().take(most_characters).collect()
    }

    pub fn check_tile_px(&self, px: u32) -> Result<()> {
        ensure!(self.tile_px == px, "its tiles must be {px} px wide");
        Ok(())
    }

    pub fn size_px(&self) -> Vec2 {
        (self.size * self.tile_px).as_vec2()
    }

    pub fn cell_at(&self, pos: Vec2) -> IVec2 {
        (pos / self.tile_px as f32).floor().as_ivec2()
    }

    pub fn centre_of(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.tile_px as f32
    }

    /// Where a cell is in a layer's tiles, or `None` outside the level.
    pub fn index_of(&self, cell: IVec2) -> Option<usize> {
        index_within(self.size.as_ivec2(), cell)
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        cells_within(self.size.as_ivec2())
    }

    /// No tile lies outside the level.
    pub fn tile_at(&self, layer: &TileLayer, cell: IVec2) -> Tile {
        let tile = self.index_of(cell).and_then(|index| layer.tiles.get(index));
        tile.copied().unwrap_or_default()
    }

    /// The map's own picture for a cell of a layer, as a tile of its [`LevelArt`].
    pub fn own_tile_at(&self, layer: usize, cell: IVec2) -> Tile {
        let first = layer * self.size.element_product() as usize;
        let art = self.art.as_ref();
        let tile = art.and_then(|art| art.tiles.get(first + self.index_of(cell)?));
        tile.copied().unwrap_or_default()
    }

    /// Empty for no tile, and for one that is only a picture.
    pub fn class_of(&self, tile: Tile) -> &str {
        let class = tile.id().and_then(|id| self.tile_classes.get(id as usize));
        class.map_or("", String::as_str)
    }

    /// The classes of the tiles in a cell, back to front.
    pub fn classes_at(&self, cell: IVec2) -> impl Iterator<Item = &str> {
        let class = move |layer| self.class_of(self.tile_at(layer, cell));
        self.layers.iter().map(class).filter(|it| !it.is_empty())
    }

    pub fn objects_of<'a>(&'a self, class: &'a str) -> impl Iterator<Item = &'a Object> {
        self.objects
            .iter()
            .filter(move |object| object.class == class)
    }
}

/// Where a cell is among those of a grid of this size, or `None` outside it.
#[inline]
pub fn index_within(size: IVec2, cell: IVec2) -> Option<usize> {
    let is_inside = cell.as_uvec2().cmplt(size.as_uvec2()).all();
    is_inside.then(|| (cell.y * size.x + cell.x) as usize)
}

/// The cells of a grid of this size, row by row.
pub fn cells_within(size: IVec2) -> impl Iterator<Item = IVec2> {
    cells_in(IVec2::ZERO, size - 1)
}

/// Row by row, both corners included.
pub fn cells_in(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| IVec2::new(x, y)))
}
