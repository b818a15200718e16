//! Telling whether a file is a level, and for which mode.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::{
    Content, Loaded, Source, grid,
    limits::MAX_BYTES,
    tileset::{self, Tileset},
};
use crate::{
    files::{Folder, Problem, folder::extension_of, text::decode},
    modes::{self, MODES, ModeInfo},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TiledFile {
    Map,
    Tileset,
    Template,
    Project,
}

impl TiledFile {
    /// It may have mistakes in it.
    pub fn of(file_name: &str, bytes: &[u8]) -> Option<Self> {
        match extension_of(file_name).as_str() {
            "tmx" | "tmj" => return Some(Self::Map),
            "tsx" | "tsj" => return Some(Self::Tileset),
            "tx" | "tj" => return Some(Self::Template),
            "tiled-project" | "tiled-session" => return Some(Self::Project),
            _ => {}
        }
        let text = decode(&bytes[..bytes.len().min(MAX_BYTES)], MAX_BYTES).ok()?;
        let text = text.trim_start().to_ascii_lowercase();
        let has_key = |key: &str| {
            let mut found = text.match_indices(key);
            found.any(|(at, _)| text[at + key.len()..].trim_start().starts_with(':'))
        };
        let tags = [
            ("<map", Self::Map),
            ("<tileset", Self::Tileset),
            ("<template", Self::Template),
        ];
        let first_tag = || {
            tags.into_iter()
                .filter_map(|(tag, kind)| Some((text.find(tag)?, kind)))
        };
        // JSON that begins with a comment is still told what is wrong with it.
        match text.chars().next()? {
            '<' => first_tag().min_by_key(|&(at, _)| at).map(|(_, kind)| kind),
            '{' | '/' if has_key("\"layers\"") || has_key("\"compressionlevel\"") => {
                Some(Self::Map)
            }
            '{' | '/' if has_key("\"tilewidth\"") => Some(Self::Tileset),
            '{' | '/' if has_key("\"object\"") => Some(Self::Template),
            _ => None,
        }
    }
}

/// Whether it is from Tiled, though perhaps no map.
pub fn is_map(file_name: &str, bytes: &[u8]) -> bool {
    TiledFile::of(file_name, bytes).is_some()
}

/// Whether it is meant as a level, though it may have mistakes in it.
pub fn is_level(file_name: &str, bytes: &[u8]) -> bool {
    let is_table = ["csv", "tsv"].contains(&&*extension_of(file_name));
    is_table || is_map(file_name, bytes) || grid::is_grid(bytes)
}

/// Reads a level for the mode that it names, or else for the first that can play it.
pub fn identify(
    path: &Path,
    bytes: &[u8],
    folder: &dyn Folder,
    likeliest: &'static ModeInfo,
) -> Result<(&'static ModeInfo, Loaded)> {
    let read = || {
        let source = Source::read(path, bytes, folder)?;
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
    let Content::Map(scanned, project) = &source.content else {
        let takes_grids =
            |mode: &&ModeInfo| Tileset::built_in(mode).is_ok_and(|own| own.takes_grids());
        return Ok(modes_with_levels().find(takes_grids));
    };
    let own = tileset::properties(&scanned.map.properties);
    if let Some(name) = project
        .with_defaults(&scanned.map.user_type, own)
        .text("mode")
    {
        return modes::find(name).map(Some).context("the property `mode`");
    }
    let mode_of =
        |name: &String| modes_with_levels().find(|mode| tileset::is_sheet_of(mode.name, name));
    Ok(scanned.sheet_names.iter().find_map(mode_of))
}

/// If no mode can play it, the error is that of the one that knows the most of its tile classes.
fn guess(source: &Source, likeliest: &'static ModeInfo) -> Result<(&'static ModeInfo, Loaded)> {
    let tilesets = match &source.content {
        Content::Map(scanned, _) => scanned.map.tilesets(),
        Content::Grid(_) => &[],
    };
    let mut candidates = Vec::new();
    for mode in modes_with_levels() {
        candidates.push((mode, Tileset::built_in(mode)?));
    }
    candidates.sort_by_cached_key(|(mode, own)| {
        let unknown: usize = tilesets.iter().map(|other| own.count_unknown(other)).sum();
        (
            unknown,
            count_unknown_objects(source, mode),
            mode.name != likeliest.name,
        )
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

/// An object that goes by its name is left out where it is unknown, so it refuses no mode.
fn count_unknown_objects(source: &Source, mode: &ModeInfo) -> usize {
    let (Content::Map(scanned, _), Some(info)) = (&source.content, &mode.levels) else {
        return 0;
    };
    let layers = scanned.map.layers().filter_map(|it| it.as_object_layer());
    let is_known = |object: &tiled::Object| {
        let words = [object.user_type.clone(), object.name.trim().to_lowercase()];
        words
            .iter()
            .any(|word| info.object_classes.contains(&&**word))
    };
    layers
        .flat_map(|it| it.objects())
        .filter(|it| !is_known(it))
        .count()
}
