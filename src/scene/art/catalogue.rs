//! The sheets that the files in `assets/sheets/` list, beside the ones that every mode shares.

use std::{collections::BTreeMap, sync::LazyLock};

use glam::UVec2;
use serde::{Deserialize, de::DeserializeOwned};

use crate::assets;

/// How a sheet takes the light.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Finish {
    /// Floors, walls and furniture: the darker marks are grooves.
    Surface,
    /// A thing with an outline, which is lit as a cushion.
    Figure,
    /// A figure that high contrast outlines as Mario.
    Hero,
    /// A figure that high contrast outlines as a boo.
    Foe,
    /// Lit, but with no relief: flames, sparks and backdrops.
    Flat,
    /// Text and icons, which no light falls on.
    Overlay,
    /// Not a picture but the parts of another look for the room: see `dressing.rs`.
    Dressing,
    /// Not a picture but a grey map of how much moonlight falls on the sheet whose name it
    /// extends with `-moonlight`.
    Moonlight,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    /// Columns and rows of cells.
    pub grid: UVec2,
    pub finish: Finish,
    /// How much of its own colour it gives off in the dark, from 0 to 1.
    #[serde(default)]
    pub glow: f32,
}

/// By name, in a fixed order.
pub static LISTED: LazyLock<Vec<(String, Listing)>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        #[serde(default)]
        sheets: BTreeMap<String, Listing>,
    }
    let files = assets::files("sheets", "toml").into_iter();
    files
        .flat_map(|(name, bytes)| assets::toml::<File>(name, bytes).sheets)
        .collect()
});

/// The `[flipbooks]` of `assets/sheets/NAME.toml`, as a struct with a field for each.
pub fn flipbooks<Books: DeserializeOwned>(name: &str) -> Books {
    #[derive(Deserialize)]
    struct File<Books> {
        flipbooks: Books,
    }
    let bytes = assets::file(&format!("sheets/{name}.toml")).unwrap_or_default();
    assets::toml::<File<Books>>(name, bytes).flipbooks
}

/// Defines `BOOKS`, with a field for each of the `[flipbooks]` in `assets/sheets/MODE.toml`.
macro_rules! mode_flipbooks {
    ($mode:literal: $($name:ident)+) => {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Books {
            $(pub $name: crate::scene::Flipbook,)+
        }

        pub static BOOKS: std::sync::LazyLock<Books> =
            std::sync::LazyLock::new(|| crate::scene::flipbooks($mode));
    };
}
pub(crate) use mode_flipbooks;
