//! A mode's own tileset, and what a tile of any other tileset stands for in it.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::{classes, scan};
use crate::{
    assets,
    files::{
        folder::file_name,
        text::{quoted, suggest},
    },
    modes::ModeInfo,
    sim::{Properties, Tile},
};

pub struct Tileset {
    pub mode_name: &'static str,
    own: tiled::Tileset,
    /// By id, and empty for a tile that is only a picture.
    pub classes: Vec<String>,
}

/// A tile of a map, in the mode's terms.
pub struct Match {
    /// `None` if the mode has nothing like it.
    pub id: Option<u32>,
    pub class: String,
    /// In a copy of the mode's tileset: the built-in tile that is in its place.
    pub original: Option<u32>,
}

impl Tileset {
    pub fn built_in(mode: &ModeInfo) -> Result<Self> {
        let path = format!("levels/{0}/{0}.tsx", mode.name);
        let bytes = assets::file(&path).with_context(|| format!("{} has no levels", mode.name))?;
        Self::parse(mode.name, bytes)
    }

    pub fn parse(mode_name: &'static str, bytes: &[u8]) -> Result<Self> {
        let name = format!("{mode_name}.tsx");
        let own = scan::load_tileset(Path::new(&name), bytes);
        let own = own.map_err(|problem| problem.in_file(&name))?;
        let class = |id| own.get_tile(id).map(|tile| tile.user_type.clone());
        let ids = 0..own.tilecount.min(Tile::LAST_ID);
        Ok(Self {
            mode_name,
            classes: ids.map(|id| class(id).unwrap_or_default()).collect(),
            own,
        })
    }

    /// A mode that also plays plain grids of numbers says so in its tileset.
    pub fn takes_grids(&self) -> bool {
        properties(&self.own.properties).is_on("grids")
    }

    /// A tile of a copy is itself unless its class was changed. Any other tile plays as the first
    /// of its class.
    pub fn find(&self, tileset: &tiled::Tileset, id: u32) -> Result<Match> {
        let is_uncounted = tileset.image.is_some() && tileset.tilecount == 0;
        let class = match tileset.get_tile(id) {
            Some(tile) => tile.user_type.clone(),
            None if is_uncounted => String::new(),
            None => return Err(no_such_tile(tileset, id)),
        };
        let original = self.original(tileset, id);
        let is_unchanged = |&original: &u32| {
            self.classes[original as usize] == class
                || (class.is_empty() && !self.lent_classes_to(tileset))
        };
        Ok(match original.filter(is_unchanged) {
            Some(id) => Match {
                id: Some(id),
                class: self.classes[id as usize].clone(),
                original,
            },
            None => Match {
                id: self.first_of(&class),
                class,
                original,
            },
        })
    }

    pub fn first_of(&self, class: &str) -> Option<u32> {
        let first = self
            .classes
            .iter()
            .position(|own| own == class && !own.is_empty());
        first.map(|id| id as u32)
    }

    /// By its column and row, since Tiled numbers the tiles anew when a sheet gets wider.
    pub fn original(&self, tileset: &tiled::Tileset, id: u32) -> Option<u32> {
        let name = scan::picture_name(tileset.image.as_ref()?);
        let (column, row) = (id % self.columns_of(tileset), id / self.columns_of(tileset));
        let original = row.checked_mul(self.own.columns)?.checked_add(column)?;
        let is_on_sheet = column < self.own.columns && (original as usize) < self.classes.len();
        (is_on_sheet && is_sheet_of(self.mode_name, &name)).then_some(original)
    }

    fn columns_of(&self, copy: &tiled::Tileset) -> u32 {
        match copy.columns {
            0 => self.own.columns.max(1),
            columns => columns,
        }
    }

    /// Whether a copy began with the classes, so that a tile with none has had it cleared. One that
    /// was made anew from the picture has only those that its maker gave it.
    fn lent_classes_to(&self, copy: &tiled::Tileset) -> bool {
        let classed = (0u32..)
            .zip(&self.classes)
            .filter(|(_, class)| !class.is_empty());
        let is_kept = |&(id, _): &(u32, _)| {
            let (column, row) = (id % self.own.columns.max(1), id / self.own.columns.max(1));
            let tile = copy.get_tile(
                row.saturating_mul(self.columns_of(copy))
                    .saturating_add(column),
            );
            tile.is_some_and(|tile| !tile.user_type.is_empty())
        };
        let kept = classed.clone().filter(is_kept).count();
        2 * kept > classed.count() || (kept > 0 && copy.name == self.own.name)
    }

    /// Left, top, width and height of a tile on the built-in sheet.
    pub fn place_of(&self, id: u32) -> [u32; 4] {
        let (columns, side) = (self.own.columns.max(1), self.own.tile_width);
        [id % columns * side, id / columns * side, side, side]
    }

    /// What an object inherits from its tile.
    pub fn properties_of(&self, tileset: &tiled::Tileset, id: u32) -> Properties {
        let original = self
            .original(tileset, id)
            .and_then(|id| self.own.get_tile(id));
        let tiles = original.into_iter().chain(tileset.get_tile(id));
        let pairs = tiles.flat_map(|tile| properties(&tile.properties).0);
        Properties(pairs.collect())
    }

    pub fn unknown_class(&self, class: &str) -> anyhow::Error {
        let hint = suggest(class, self.known_classes());
        let (mode, class) = (self.mode_name, quoted(class));
        anyhow!("{mode} has no tile of the class {class}; {hint}")
    }

    /// How many of another tileset's tiles have a class that this one lacks.
    pub fn count_unknown(&self, other: &tiled::Tileset) -> usize {
        let known = self.known_classes();
        let is_unknown = |class: &str| {
            !class.is_empty() && !known.contains(&class) && !classes::means_solid(class)
        };
        let tiles = other.tiles();
        tiles.filter(|(_, it)| is_unknown(&it.user_type)).count()
    }

    pub fn known_classes(&self) -> Vec<&str> {
        let mut known: Vec<&str> = self.classes.iter().map(String::as_str).collect();
        known.retain(|class| !class.is_empty());
        known.sort_unstable();
        known.dedup();
        known
    }
}

/// The picture of a mode's tileset. Any tileset that has it is a copy, wherever it is kept.
pub fn sheet_name(mode_name: &str) -> String {
    format!("{mode_name}-tiles.png")
}

pub fn is_sheet_of(mode_name: &str, picture_name: &str) -> bool {
    picture_name.eq_ignore_ascii_case(&sheet_name(mode_name))
}

fn no_such_tile(tileset: &tiled::Tileset, id: u32) -> anyhow::Error {
    match tileset.name.is_empty() && tileset.tiles().len() == 0 {
        true => anyhow!(
            "its tileset {} cannot be found; keep it beside the map and open them together, or use Embed Tileset in Tiled",
            quoted(file_name(&tileset.source.to_string_lossy()))
        ),
        false => anyhow!("the tileset {} has no tile {id}", quoted(&tileset.name)),
    }
}

/// The scan has put the names in lower case, and left every value as text.
pub fn properties(found: &tiled::Properties) -> Properties {
    let pairs = found.iter().filter_map(|(name, value)| match value {
        tiled::PropertyValue::StringValue(text) => Some((name.clone(), text.clone())),
        _ => None,
    });
    Properties(pairs.collect())
}
