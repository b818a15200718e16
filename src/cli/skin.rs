//! `boo skin`, and reading a folder for `--skin`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::output;
use crate::{
    files::{disk, skin},
    scene::{Sheet, Skin},
};

#[derive(clap::Args)]
pub struct Args {
    /// Made if need be. Sheets already there are kept.
    dir: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    disk::create_folder(&args.dir)?;
    for sheet in Sheet::all() {
        output::save_if_new(&args.dir.join(sheet.file_name()), sheet.built_in_png())?;
    }
    Ok(())
}

/// The files that `--skin` would read.
pub fn paths(dir: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    Sheet::all().filter_map(move |sheet| Some(dir?.join(sheet.file_name())))
}

pub fn add_file(skin: &mut Skin, path: &Path) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let added = skin::add(skin, &name, &disk::read(path, skin::MAX_BYTES)?);
    added.map(drop).with_context(|| path.display().to_string())
}

/// Files that are not sheets are the artist's own business, but a misnamed PNG gets a word.
pub fn read_folder(dir: &Path) -> Result<Skin> {
    let mut skin = Skin::default();
    let entries = fs::read_dir(dir).with_context(disk::cannot("read", dir))?;
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if Sheet::from_file_name(&name).is_some() {
            add_file(&mut skin, &entry.path())?;
        } else if name.to_lowercase().ends_with(".png") && !name.starts_with('.') {
            output::note(format_args!(
                "boo: {} is not one of the sheets, and was left out",
                entry.path().display()
            ));
        }
    }
    ensure!(
        !skin.is_empty(),
        "{} has no sheets such as boo.png; `boo skin DIR` writes a set to start from",
        dir.display()
    );
    Ok(skin)
}
