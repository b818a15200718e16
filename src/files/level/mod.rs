//! Levels: maps made in Tiled and plain grids, built in or a user's own. `docs/levels.md` says
//! what is read.
//!
//! A map goes through `scan`, which makes it safe, then the `tiled` crate, then `tmx`, which makes
//! a [`Level`] of it, and last `limits` and the mode's own check.

mod cells;
#[cfg(not(target_arch = "wasm32"))]
pub mod file;
mod grid;
mod identify;
mod limits;
mod object;
mod scan;
mod schema;
#[cfg(test)]
mod tests;
mod tileset;
mod tmx;
mod xml;

use std::{
    collections::{BTreeMap, btree_map::Entry},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::{Context, Result, anyhow, bail};

pub use identify::{identify, is_level, recognise};
pub use limits::{MAX_BYTES, check_cells};

use super::{Problem, text::suggest};
use crate::{
    assets,
    modes::{LevelInfo, ModeInfo},
    sim::Level,
};
use tileset::Tileset;

/// Reads the files that a map refers to, by their paths.
pub type Neighbours<'a> = &'a dyn Fn(&Path) -> Option<Vec<u8>>;

/// The mode's own levels, in order. They are parsed when first asked for, and then kept.
pub fn built_in(mode: &ModeInfo) -> Result<Vec<Arc<Level>>> {
    static PARSED: Mutex<BTreeMap<&str, Vec<Arc<Level>>>> = Mutex::new(BTreeMap::new());
    let read = |(name, bytes): (&str, &[u8])| {
        parse(mode, Path::new(&format!("{name}.tmx")), bytes, &|_| None).map(Arc::new)
    };
    let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
    let levels = match parsed.entry(mode.name) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => new.insert(built_in_maps(mode).map(read).collect::<Result<_>>()?),
    };
    Ok(levels.clone())
}

fn built_in_maps(mode: &ModeInfo) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = assets::files(&format!("levels/{}", mode.name), "tmx").into_iter();
    let files = files.filter(|(file, _)| *file != "template");
    files.map(|(file, bytes)| (without_number(file), bytes))
}

/// `02-attic` is the level `attic`.
fn without_number(file_stem: &str) -> &str {
    let parts = file_stem.split_once('-');
    let numbered = parts.filter(|(number, _)| number.parse::<u32>().is_ok());
    numbered.map_or(file_stem, |(_, name)| name)
}

/// A built-in level by its name, its title or its file's name, or else a hint at the right name.
pub fn named(mode: &ModeInfo, typed: &str) -> Result<Arc<Level>> {
    let plain = |name: &str| name.trim().to_lowercase().replace([' ', '_'], "-");
    let wanted = plain(without_number(typed));
    let levels = built_in(mode)?;
    let find = |name: fn(&Level) -> &str| levels.iter().find(|level| plain(name(level)) == wanted);
    let found = find(|level| &level.name).or_else(|| find(Level::title));
    found.cloned().with_context(|| {
        let hint = suggest(&wanted, levels.iter().map(|level| level.name.as_str()));
        format!("{} has no level called {typed:?}; {hint}", mode.name)
    })
}

/// A level that `mode` can play, or what is wrong with it and in which file.
pub fn parse(mode: &ModeInfo, path: &Path, bytes: &[u8], neighbours: Neighbours) -> Result<Level> {
    let read = || {
        let tileset = Tileset::built_in(mode)?;
        if !tileset.takes_grids() && !is_level(&path.to_string_lossy(), bytes) {
            return Err(Problem::new("this is not a map made in Tiled"));
        }
        let source = Source::read(path, bytes, neighbours)?;
        let level = source.level(mode, &tileset);
        // The details would only mislead someone who has picked the wrong mode.
        level.map_err(|what| match identify::stated_mode(&source) {
            Ok(Some(other)) if other.name != mode.name => {
                let (stated, wanted) = (other.name, mode.name);
                Problem::new(format!("this is a level of {stated}, not of {wanted}"))
            }
            _ => Problem::from(what),
        })
    };
    read().map_err(|problem| problem.in_file(path.display()))
}

/// Whether `mode` can play a level, wherever that came from.
pub fn check(mode: &ModeInfo, level: &Level) -> Result<()> {
    let info = level_info(mode)?;
    if level.tile_px != info.tile_px {
        bail!("its tiles must be {} px wide", info.tile_px);
    }
    limits::check(level)?;
    (info.check)(level)
}

/// Whether a `.tsx` file can be read.
pub fn check_tileset(bytes: &[u8]) -> Result<(), Problem> {
    scan::load_tileset(Path::new("tileset"), bytes).map(drop)
}

fn level_info(mode: &ModeInfo) -> Result<&LevelInfo> {
    let info = mode.levels.as_ref();
    info.with_context(|| format!("{} has no levels", mode.name))
}

/// A file that has been read, but not yet for any one mode.
struct Source {
    name: String,
    content: Content,
}

enum Content {
    Map(tiled::Map),
    Grid(Level),
}

impl Source {
    fn read(path: &Path, bytes: &[u8], neighbours: Neighbours) -> Result<Self, Problem> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let content = match identify::is_map(&path.to_string_lossy(), bytes) {
            true => Content::Map(scan::load_map(path, bytes, neighbours)?),
            false => Content::Grid(grid::parse(without_number(&name), bytes)?),
        };
        Ok(Self {
            name: without_number(&name).to_owned(),
            content,
        })
    }

    fn level(&self, mode: &ModeInfo, tileset: &Tileset) -> Result<Level> {
        let map = match &self.content {
            Content::Map(map) => map,
            Content::Grid(level) if tileset.takes_grids() => {
                return check(mode, level).map(|()| level.clone());
            }
            Content::Grid(_) => bail!("{} takes only maps made in Tiled", mode.name),
        };
        let mut conversion = tmx::Conversion::new(map, tileset, level_info(mode)?.tile_px);
        let level = conversion.level(&self.name)?;
        check(mode, &level)
            .map_err(|what| anyhow!("{what:#}{}", conversion.note_on_positions()))?;
        Ok(level)
    }
}
