//! Skins: PNGs named like the built-in sheets, in a folder or kept in the player's store.

use anyhow::{Result, anyhow, bail};

use super::{
    Kind, Store,
    text::{check_size, likeliest, quoted},
};
use crate::scene::{Sheet, Skin};

/// The largest sheet is 7 MiB as 16-bit RGBA with no compression at all.
pub const MAX_BYTES: usize = 16 << 20;

fn stored_name(sheet: Sheet) -> String {
    format!("skin/{}", sheet.file_name())
}

pub fn no_such_sheet(file_name: &str) -> anyhow::Error {
    // Every name ends alike, which would make any two seem so.
    let stem = file_name
        .rsplit_once('.')
        .map_or(file_name, |(stem, _)| stem);
    let hint = match likeliest(stem, Sheet::all().map(Sheet::name)) {
        Some(name) => format!("did you mean `{name}.png`?"),
        None => "name it as `boo skin` does, or open it together with its map".to_owned(),
    };
    anyhow!("no sheet is called {}; {hint}", quoted(file_name))
}

/// Adds the sheet that a file's name stands for.
pub fn add(skin: &mut Skin, file_name: &str, png: &[u8]) -> Result<Sheet> {
    let sheet = Sheet::from_file_name(file_name).ok_or_else(|| no_such_sheet(file_name))?;
    check_size(png, MAX_BYTES)?;
    match Kind::of(file_name, png) {
        Kind::Sheet => skin.replace(sheet, png).map(|()| sheet),
        other => bail!(other.misplaced("a sheet must be a PNG")),
    }
}

/// A browser has room for few sheets, so one that was never edited takes none.
pub fn keep(store: &dyn Store, sheet: Sheet, png: &[u8]) -> Result<()> {
    if png != sheet.built_in_png() {
        return store.write(&stored_name(sheet), png);
    }
    store.remove(&stored_name(sheet));
    Ok(())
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
