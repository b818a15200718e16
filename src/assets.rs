//! The `assets/` folder, which is embedded whole: a new level, sheet or tune takes no code.

use include_dir::{Dir, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

pub fn file(path: &str) -> Option<&'static [u8]> {
    ASSETS.get_file(path).map(|file| file.contents())
}

/// The name, without its extension, and the bytes of each such file in a folder, sorted by name.
pub fn files(folder: &str, extension: &str) -> Vec<(&'static str, &'static [u8])> {
    let files = ASSETS.get_dir(folder).into_iter().flat_map(Dir::files);
    let mut found: Vec<_> = files
        .filter(|file| file.path().extension().is_some_and(|end| end == extension))
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents())))
        .collect();
    found.sort_unstable_by_key(|&(name, _)| name);
    found
}

/// Reads a built-in TOML file. The tests load every one, so no player meets the panic.
pub fn toml<T: serde::de::DeserializeOwned>(name: &str, bytes: &[u8]) -> T {
    toml::from_slice(bytes).unwrap_or_else(|error| panic!("the built-in {name}: {error}"))
}

/// The entries of all the TOML files in a folder, as one table.
pub fn table<T: serde::de::DeserializeOwned>(
    folder: &str,
) -> std::collections::BTreeMap<String, T> {
    let files = files(folder, "toml").into_iter();
    files
        .flat_map(|(name, bytes)| toml::<std::collections::BTreeMap<String, T>>(name, bytes))
        .collect()
}
