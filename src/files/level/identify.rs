//! Telling whether a file is a level, and for which mode.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::{
    Content, Neighbours, Source, grid,
    tileset::{self, Tileset},
};
use crate::{
    files::{Problem, text::decode},
    modes::{self, MODES, ModeInfo},
    sim::Level,
};

/// Enough of a file to tell what it is.
const OPENING_BYTES: usize = 4096;

fn has_extension(file_name: &str, extensions: &[&str]) -> bool {
    let parts = file_name.rsplit_once('.');
    parts.is_some_and(|(_, found)| extensions.contains(&found.to_lowercase().as_str()))
}

/// Whether it is from Tiled, though perhaps not in a form that the game reads.
pub fn is_map(file_name: &str, bytes: &[u8]) -> bool {
    let opening = &bytes[..bytes.len().min(OPENING_BYTES)];
    // A cut through a letter would make all of it count as Latin-1, the byte-order mark too.
    let mark = "\u{feff}".as_bytes();
    let opening = opening.strip_prefix(mark).unwrap_or(opening);
    let text = decode(opening, OPENING_BYTES)
        .unwrap_or_default()
        .to_lowercase();
    let is_xml = text.trim_start().starts_with('<');
    let roots = ["<map", "<tileset", "<template"];
    has_extension(file_name, &["tmx", "tmj", "tsx", "tx"])
        || (is_xml && roots.iter().any(|tag| text.contains(tag)))
        || text.contains("\"compressionlevel\"")
}

/// Whether it is meant as a level, though it may have mistakes in it.
pub fn is_level(file_name: &str, bytes: &[u8]) -> bool {
    is_map(file_name, bytes) || has_extension(file_name, &["csv", "tsv"]) || grid::is_grid(bytes)
}

/// The mode that a dropped file is a level of, and that level. `None` if it is no level at all.
pub fn recognise(
    file_name: &str,
    bytes: &[u8],
    likeliest: &'static ModeInfo,
) -> Option<Result<(&'static ModeInfo, Level)>> {
    is_level(file_name, bytes).then(|| identify(Path::new(file_name), bytes, &|_| None, likeliest))
}

/// Reads a level for the mode that it names, or else for the first that can play it.
pub fn identify(
    path: &Path,
    bytes: &[u8],
    neighbours: Neighbours,
    likeliest: &'static ModeInfo,
) -> Result<(&'static ModeInfo, Level)> {
    let read = || {
        let source = Source::read(path, bytes, neighbours)?;
        Ok(match stated_mode(&source)? {
            Some(mode) => (mode, source.level(mode, &Tileset::built_in(mode)?)?),
            None => guess(&source, likeliest)?,
        })
    };
    read().map_err(|problem: Problem| problem.in_file(path.display()))
}

fn modes_with_levels() -> impl Iterator<Item = &'static ModeInfo> {
    MODES.iter().copied().filter(|mode| mode.levels.is_some())
}

/// The mode that a map's `mode` property names or whose tileset it has, or the one that takes grids.
pub(super) fn stated_mode(source: &Source) -> Result<Option<&'static ModeInfo>> {
    let Content::Map(map) = &source.content else {
        let takes_grids =
            |mode: &&ModeInfo| Tileset::built_in(mode).is_ok_and(|own| own.takes_grids());
        return Ok(modes_with_levels().find(takes_grids));
    };
    if let Some(name) = tileset::properties(&map.properties).text("mode") {
        return modes::find(name).map(Some).context("the property `mode`");
    }
    let mut tilesets = map.tilesets().iter();
    Ok(tilesets
        .find_map(|found| modes_with_levels().find(|mode| tileset::is_copy(found, mode.name))))
}

/// If no mode can play it, the error is that of the one that knows the most of its tile classes.
fn guess(source: &Source, likeliest: &'static ModeInfo) -> Result<(&'static ModeInfo, Level)> {
    let tilesets = match &source.content {
        Content::Map(map) => map.tilesets(),
        Content::Grid(_) => &[],
    };
    let mut candidates = Vec::new();
    for mode in modes_with_levels() {
        candidates.push((mode, Tileset::built_in(mode)?));
    }
    candidates.sort_by_cached_key(|(mode, own)| {
        let unknown: usize = tilesets.iter().map(|other| own.count_unknown(other)).sum();
        (unknown, mode.name != likeliest.name)
    });
    let mut first_error = None;
    for (mode, own) in candidates {
        match source.level(mode, &own) {
            Ok(level) => return Ok((mode, level)),
            Err(what) => first_error.get_or_insert(anyhow!(
                "{what:#} (read as a level of {}; for another mode, give the map the property `mode`)",
                mode.name
            )),
        };
    }
    Err(first_error.unwrap_or_else(|| anyhow!("no mode has levels")))
}
