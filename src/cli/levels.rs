//! `boo levels`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::{Usage, output};
use crate::{
    assets,
    files::{disk, level},
    modes::{self, MODES, ModeInfo},
};

/// Where a built-in tileset finds its picture.
const SPRITES_FOLDER: &str = "../../sprites/";

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = modes::find)]
    mode: &'static ModeInfo,
    /// Write the maps, the template and the tileset to a folder, to open in Tiled. Files already there are kept.
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(dir) = &args.save {
        return save(args.mode, dir);
    }
    if args.mode.levels.is_none() {
        output::note(format_args!("boo: {}", has_none(args.mode)));
    }
    for level in level::built_in(args.mode)? {
        output::print(&level.name)?;
    }
    Ok(())
}

pub fn has_none(mode: &ModeInfo) -> anyhow::Error {
    let others = MODES.iter().filter(|mode| mode.levels.is_some());
    let others: Vec<&str> = others.map(|mode| mode.name).collect();
    let others = others.join(", ");
    anyhow!("{} has no levels; these modes do: {others}", mode.name)
}

fn save(mode: &ModeInfo, dir: &Path) -> Result<()> {
    ensure!(mode.levels.is_some(), Usage(has_none(mode)));
    disk::create_folder(dir)?;
    for extension in ["tmx", "tsx", "tx"] {
        for (name, bytes) in assets::files(&format!("levels/{}", mode.name), extension) {
            let text = String::from_utf8_lossy(bytes);
            for after in text.split(SPRITES_FOLDER).skip(1) {
                let sheet = after.split('"').next().unwrap_or_default();
                let path = dir.join(sheet);
                let png = assets::file(&format!("sprites/{sheet}"));
                if let Some(png) = png.filter(|_| !path.exists()) {
                    output::save_if_new(&path, png)?;
                }
            }
            let path = dir.join(format!("{name}.{extension}"));
            output::save_if_new(&path, text.replace(SPRITES_FOLDER, "").as_bytes())?;
        }
    }
    Ok(())
}
