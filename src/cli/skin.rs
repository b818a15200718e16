//! `boo skin`.

use std::path::PathBuf;

use anyhow::Result;

use super::output;
use crate::{files::disk, scene::Sheet};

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
