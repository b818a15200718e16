//! Levels: maps made in Tiled and plain grids, built in or a user's own. `docs/levels.md` says
//! what is read.
//!
//! A map goes through `scan`, which makes it safe, then the `tiled` crate, then `tmx`, which makes
//! a [`Level`] of it, then `limits` and the mode's own check, and last `art`, for its pictures.

mod art;
mod cells;
mod classes;
mod geometry;
mod grid;
mod identify;
mod json;
mod limits;
mod project;
mod scan;
mod schema;
#[cfg(test)]
pub mod tests;
mod tileset;
mod tmx;
mod xml;

use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::{Context, Result, anyhow, bail};

pub use grid::is_grid;
pub use identify::{TiledFile, identify, is_level, is_map};
pub use limits::MAX_BYTES;

use super::{Folder, Held, Kind, Problem, text::suggest};
use crate::{
    assets,
    modes::{LevelInfo, ModeInfo},
    scene::can_draw,
    sim::Level,
};
use project::Project;
use scan::Scanned;
use tileset::Tileset;

const MOST_WARNINGS: usize = 6;

#[derive(Debug)]
pub struct Loaded {
    pub level: Level,
    /// What was left out of it, or will not show as its maker meant. Each names the file.
    pub warnings: Vec<String>,
}

/// The mode's own levels, in order. They are parsed when first asked for, and then kept.
pub fn built_in(mode: &ModeInfo) -> Result<Vec<Arc<Level>>> {
    static PARSED: Mutex<BTreeMap<&str, Vec<Arc<Level>>>> = Mutex::new(BTreeMap::new());
    let read = |(name, bytes): (&str, &[u8])| {
        let loaded = parse(
            mode,
            Path::new(&format!("{name}.tmx")),
            bytes,
            &Held::default(),
        );
        loaded.map(|loaded| Arc::new(loaded.level))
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
pub fn parse(mode: &ModeInfo, path: &Path, bytes: &[u8], folder: &dyn Folder) -> Result<Loaded> {
    let read = || {
        let tileset = Tileset::built_in(mode)?;
        match Kind::of(&path.to_string_lossy(), bytes) {
            Kind::Level => {}
            // A grid with mistakes in it can look like any other text.
            Kind::Script | Kind::Rules | Kind::Scores if tileset.takes_grids() => {}
            other => return Err(other.misplaced("a level is a map made in Tiled").into()),
        }
        let source = Source::read(path, bytes, folder)?;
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
struct Source<'a> {
    path: &'a Path,
    folder: &'a dyn Folder,
    content: Content,
    warnings: Vec<String>,
}

enum Content {
    Map(Box<Scanned>, Project),
    Grid(Level),
}

fn name_of(path: &Path) -> String {
    without_number(&path.file_stem().unwrap_or_default().to_string_lossy()).to_owned()
}

impl<'a> Source<'a> {
    fn read(path: &'a Path, bytes: &[u8], folder: &'a dyn Folder) -> Result<Self, Problem> {
        let mut warnings = Vec::new();
        let content = if is_map(&path.to_string_lossy(), bytes) {
            let project = Project::of(path, folder).unwrap_or_else(|why| {
                warnings.push(format!("{why:#}"));
                Project::default()
            });
            Content::Map(Box::new(scan::load_map(path, bytes, folder)?), project)
        } else {
            Content::Grid(grid::parse(&name_of(path), bytes)?)
        };
        Ok(Self {
            path,
            folder,
            content,
            warnings,
        })
    }

    fn level(&self, mode: &ModeInfo, tileset: &Tileset) -> Result<Loaded> {
        let (scanned, project) = match &self.content {
            Content::Map(scanned, project) => (scanned, project),
            Content::Grid(level) if tileset.takes_grids() => {
                check(mode, level).map_err(grid::counting_from_1)?;
                return Ok(self.loaded(level.clone(), Vec::new()));
            }
            Content::Grid(_) => bail!("{} takes only maps made in Tiled", mode.name),
        };
        let mut conversion =
            tmx::Conversion::new(&scanned.map, project, tileset, level_info(mode)?);
        let mut level = conversion.level(&name_of(self.path))?;
        check(mode, &level)
            .map_err(|what| anyhow!("{what:#}{}", conversion.note_on_positions()))?;
        art::dress(&mut level, &mut conversion, &scanned.pictures, self.folder);
        Ok(self.loaded(level, conversion.warnings))
    }

    fn loaded(&self, level: Level, more: Vec<String>) -> Loaded {
        let mut warnings = self.warnings.clone();
        warnings.extend(missing_letters(&level));
        warnings.extend(more);
        if let Some(more @ 2..) = warnings.len().checked_sub(MOST_WARNINGS) {
            warnings.truncate(MOST_WARNINGS);
            warnings.push(format!("there are {more} more warnings"));
        }
        let in_file = |warning| format!("{}: {warning}", self.path.display());
        Loaded {
            level,
            warnings: warnings.into_iter().map(in_file).collect(),
        }
    }
}

fn missing_letters(level: &Level) -> Option<String> {
    let objects = level.objects.iter();
    let of_objects = objects.flat_map(|it| it.properties.0.values().chain([&it.name]));
    let texts = level
        .properties
        .0
        .values()
        .chain(of_objects)
        .map(String::as_str);
    let letters = texts.chain([level.title()]).flat_map(str::chars);
    let missing: BTreeSet<char> = letters
        .filter(|&it| !it.is_control() && !can_draw(it))
        .collect();
    let shown: Vec<String> = missing.iter().take(8).map(|it| format!("{it:?}")).collect();
    (!shown.is_empty()).then(|| {
        format!(
            "the game's font has no {}, and draws boxes instead",
            shown.join(", ")
        )
    })
}
