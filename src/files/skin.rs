//! Skins: PNGs named like the built-in sheets, in a folder or kept in the player's store.

use anyhow::{Context, Result};

use super::{
    Store,
    text::{check_size, quoted, suggest},
};
use crate::scene::{Sheet, Skin};

/// The largest sheet is 7 MiB as 16-bit RGBA with no compression at all.
pub const MAX_BYTES: usize = 16 << 20;

fn stored_name(sheet: Sheet) -> String {
    format!("skin/{}", sheet.file_name())
}

/// Adds the sheet that a file's name stands for.
pub fn add(skin: &mut Skin, file_name: &str, png: &[u8]) -> Result<Sheet> {
    let sheet = Sheet::from_file_name(file_name).with_context(|| {
        let names: Vec<String> = Sheet::all().map(Sheet::file_name).collect();
        let hint = suggest(file_name, names.iter().map(String::as_str));
        format!("no sheet is called {}; {hint}", quoted(file_name))
    })?;
    check_size(png, MAX_BYTES)?;
    skin.replace(sheet, png).map(|()| sheet)
}

pub fn keep(store: &dyn Store, sheet: Sheet, png: &[u8]) -> Result<()> {
    store.write(&stored_name(sheet), png)
}

pub fn forget(store: &dyn Store) {
    for sheet in Sheet::all() {
        store.remove(&stored_name(sheet));
    }
}

pub fn load_kept(store: &dyn Store, notices: &mut Vec<anyhow::Error>) -> Skin {
    let mut skin = Skin::default();
    for sheet in Sheet::all() {
        if let Ok(Some(png)) = store.read(&stored_name(sheet))
            && let Err(error) = add(&mut skin, &sheet.file_name(), &png)
        {
            notices.push(error.context(store.locate(&stored_name(sheet))));
        }
    }
    skin
}
