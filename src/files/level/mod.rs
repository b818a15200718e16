//! Levels: maps made in Tiled, built in or a user's own.

#[cfg(not(target_arch = "wasm32"))]
pub mod file;
mod grid;
mod tmx;

use std::{path::Path, sync::Arc};

use crate::{
    assets,
    modes::{MODES, ModeInfo},
    sim::Level,
};

pub const MAX_BYTES: usize = 32 << 20;

/// Reads the files that a map refers to, by their paths.
pub type Neighbours<'a> = &'a dyn Fn(&Path) -> Option<Vec<u8>>;

/// The mode's own levels, in order.
pub fn built_in(mode: &ModeInfo) -> Result<Vec<Arc<Level>>, String> {
    let files = assets::files(&format!("levels/{}", mode.name), "tmx").into_iter();
    let read = |(file, bytes): (&str, &[u8])| {
        let name = file.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        parse(mode, Path::new(&format!("{name}.tmx")), bytes, &|_| None)
            .map(Arc::new)
            .map_err(|error| format!("{file}.tmx: {error}"))
    };
    files
        .filter(|(file, _)| *file != "template")
        .map(read)
        .collect()
}

/// A level that `mode` can play, or what is wrong with it.
pub fn parse(
    mode: &ModeInfo,
    path: &Path,
    bytes: &[u8],
    neighbours: Neighbours,
) -> Result<Level, String> {
    let info = mode.levels.as_ref();
    let info = info.ok_or_else(|| format!("{} has no levels", mode.name))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let level = match grid::is_one(bytes) {
        true => grid::parse(&name, bytes)?,
        false => tmx::parse(mode, path, bytes, neighbours)?,
    };
    if level.tile_px != info.tile_px {
        return Err(format!("its tiles must be {} px wide", info.tile_px));
    }
    (info.check)(&level).map(|()| level)
}

/// The mode that a file is a level of, and that level. `None` if it is no level at all.
pub fn recognise(
    file_name: &str,
    bytes: &[u8],
    likeliest: &'static ModeInfo,
) -> Option<Result<(&'static ModeInfo, Level), String>> {
    if !file_name.to_lowercase().ends_with(".tmx") {
        return None;
    }
    let modes = [likeliest].into_iter().chain(MODES.iter().copied());
    let tries = modes.filter(|mode| mode.levels.is_some()).map(|mode| {
        let level = parse(mode, Path::new(file_name), bytes, &|_| None);
        Ok((
            mode,
            level.map_err(|error| format!("{file_name}: {error}"))?,
        ))
    });
    tries.min_by_key(Result::is_err)
}
