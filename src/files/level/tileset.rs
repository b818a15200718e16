//! A mode's own tileset, and what a tile of any other tileset stands for in it.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::scan::{self, file_name};
use crate::{
    assets,
    files::text::{quoted, suggest},
    modes::ModeInfo,
    sim::{Properties, Tile},
};

pub struct Tileset {
    mode_name: &'static str,
    own: tiled::Tileset,
    /// By id, and empty for a tile that is only a picture.
    pub classes: Vec<String>,
}

/// A tile of a map, in the mode's terms.
pub struct Match {
    /// `None` if the mode has nothing like it.
    pub id: Option<u32>,
    pub class: String,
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

    /// A tile of a copy keeps its look unless its class was changed. Any other tile becomes the
    /// first of its class.
    pub fn find(&self, tileset: &tiled::Tileset, id: u32) -> Result<Match> {
        let Some(tile) = tileset.get_tile(id) else {
            return Err(no_such_tile(tileset, id));
        };
        let class = &tile.user_type;
        let original = self.classes.get(id as usize);
        let original = original.filter(|_| is_copy(tileset, self.mode_name));
        if let Some(original) = original.filter(|original| class.is_empty() || *original == class) {
            return Ok(Match {
                id: Some(id),
                class: original.clone(),
            });
        }
        let is_alike = |own: &String| own == class && !own.is_empty();
        let first = self.classes.iter().position(is_alike);
        Ok(Match {
            id: first.map(|id| id as u32),
            class: class.clone(),
        })
    }

    /// What an object inherits from its tile.
    pub fn properties_of(&self, tileset: &tiled::Tileset, id: u32) -> Properties {
        let is_copy = is_copy(tileset, self.mode_name);
        let original = self.own.get_tile(id).filter(|_| is_copy);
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
        let is_unknown = |class: &str| !class.is_empty() && !known.contains(&class);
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

/// Whether this is the mode's tileset, wherever it is kept, or another made from its picture.
pub fn is_copy(tileset: &tiled::Tileset, mode_name: &str) -> bool {
    let sheet = format!("{mode_name}-tiles.png");
    let picture = tileset.image.as_ref();
    picture.is_some_and(|picture| {
        file_name(&picture.source.to_string_lossy()).eq_ignore_ascii_case(&sheet)
    })
}

fn no_such_tile(tileset: &tiled::Tileset, id: u32) -> anyhow::Error {
    match tileset.name.is_empty() && tileset.tiles().len() == 0 {
        true => anyhow!(
            "its tileset {} cannot be found; keep it beside the map, or use Embed Tileset in Tiled",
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
