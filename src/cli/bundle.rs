//! Levels, skins and rules on the command line, where a folder or a zip may stand for each.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{output, play};
use crate::{
    files::{
        Bundle, Kind,
        disk::{self, Disk, Watched},
        folder::name_of,
        level::{self, Loaded},
        skin,
    },
    modes::ModeInfo,
    scene::{Sheet, Skin},
    ui::Opening,
};

#[derive(clap::Args)]
pub struct Args {
    /// A map with its tilesets, a skin's sheets, rules or a replay; or a folder or zip of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    for path in &args.files {
        path.metadata().with_context(disk::cannot("read", path))?;
    }
    let bundle = Bundle::of_paths(&args.files, &Disk::default());
    play::open(Opening::Files(bundle), None)
}

pub fn at(path: &Path, disk: &Disk) -> Bundle {
    Bundle::of_paths(&[path.to_owned()], disk)
}

/// If nothing was `found`, the first failure is the likeliest cause. Otherwise each gets a word.
pub fn expect_some(
    bundle: &Bundle,
    found: &[&Path],
    or_else: impl FnOnce() -> String,
) -> Result<()> {
    if found.is_empty() {
        let failure = bundle.failures.first().map(|why| format!("{why:#}"));
        anyhow::bail!(failure.unwrap_or_else(or_else));
    }
    bundle.failures.iter().for_each(output::warn);
    Ok(())
}

/// The path and the bytes of its first file of this kind.
pub fn first(bundle: &Bundle, path: &Path, kind: Kind, noun: &str) -> Result<(PathBuf, Vec<u8>)> {
    let found = bundle.all(kind);
    expect_some(bundle, &found, || {
        format!("{} has no {noun} in it", path.display())
    })?;
    if found.len() > 1 {
        let (count, first) = (found.len(), found[0].display());
        output::warn(format_args!(
            "{first} is the first of {count}; name another to use that"
        ));
    }
    Ok((found[0].to_owned(), bundle.read(found[0])?))
}

pub fn level_at(mode: &'static ModeInfo, path: &Path) -> Watched<Loaded> {
    Watched::new(path, move |path, disk| {
        if !Bundle::is_at(path) {
            return level::parse(mode, path, &disk::read(path, level::MAX_BYTES)?, disk);
        }
        let bundle = at(path, disk);
        let (map, bytes) = first(&bundle, path, Kind::Level, "level")?;
        level::parse(mode, &map, &bytes, bundle.folder_of(&map))
    })
}

pub fn skin_of(bundle: &Bundle, sheets: &[&Path]) -> Result<Skin> {
    let mut skin = Skin::default();
    for sheet in sheets {
        let name = name_of(sheet);
        skin::add(&mut skin, &name, &bundle.read(sheet)?)
            .with_context(|| sheet.display().to_string())?;
    }
    Ok(skin)
}

/// Files that are not sheets are the artist's own business, but a misnamed PNG gets a word.
pub fn skin_at(path: &Path) -> Watched<Skin> {
    Watched::new(path, |path, disk| {
        Sheet::all().for_each(|sheet| disk.note(&path.join(sheet.file_name())));
        let bundle = at(path, disk);
        let sheets = bundle.sheets();
        bundle.strays().iter().for_each(output::warn);
        expect_some(&bundle, &sheets, || {
            let path = path.display();
            format!(
                "{path} has no sheets such as boo.png; `boo skin DIR` writes a set to start from"
            )
        })?;
        skin_of(&bundle, &sheets)
    })
}

/// The skin that a level's folder or zip has beside the map, if any.
pub fn skin_with_level(path: &Path) -> Watched<Skin> {
    Watched::new(path, |path, disk| {
        let bundle = at(path, disk);
        skin_of(&bundle, &bundle.skin())
    })
}
