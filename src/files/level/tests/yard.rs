//! A maker's own map, for a real mode: a walled yard of 6 by 5 tiles, 16 px each.

use std::{io::Cursor, path::Path};

use anyhow::Result;
use glam::IVec2;
use image::{ImageFormat, Rgba, RgbaImage};

use crate::{
    files::{
        Held,
        level::{self, Loaded},
    },
    modes::MAIN_MODE,
    sim::Level,
};

pub const GRASS: [u8; 4] = [20, 200, 40, 255];
pub const BRICK: [u8; 4] = [200, 60, 20, 255];
pub const WATER: [u8; 4] = [20, 60, 220, 255];
pub const TILESET: &str = r#"<tileset firstgid="1" name="yard" tilewidth="16" tileheight="16" tilecount="3" columns="3">
 <image source="art/yard.png" width="48" height="16"/><tile id="1" type="wall"/></tileset>"#;
pub const CELLS: &str = "2,2,2,2,2,2,2,1,1,1,1,2,2,1,1,1,3,2,2,1,1,1,1,2,2,2,2,2,2,2";
pub const START: &str = r#"<object id="1" type="start" x="40" y="40"/>"#;

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Grass, brick and water, side by side.
pub fn sheet(side: u32) -> Vec<u8> {
    png(&RgbaImage::from_fn(3 * side, side, |x, _| {
        Rgba([GRASS, BRICK, WATER][(x / side) as usize])
    }))
}

pub fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer {attributes} width="6" height="5"><data encoding="csv">{cells}</data></layer>"#
    )
}

pub fn map(changes: &[(&str, &str)]) -> String {
    let ground = layer("name='ground'", CELLS);
    let map = format!(
        r#"<map width="6" height="5" tilewidth="16" tileheight="16">
{TILESET}{ground}<objectgroup name="things">{START}</objectgroup></map>"#
    );
    changes.iter().fold(map, |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

pub fn load_with(map: &str, files: &[(&str, Vec<u8>)]) -> Result<Loaded> {
    let mut folder = Held::default();
    for (name, bytes) in files {
        folder.insert(Path::new(name), bytes.clone());
    }
    Ok(level::identify(Path::new("yard.tmx"), map.as_bytes(), &folder, MAIN_MODE)?.1)
}

pub fn load(changes: &[(&str, &str)]) -> Loaded {
    load_with(&map(changes), &[("art/yard.png", sheet(16))]).unwrap()
}

/// A row of text for each row of cells, with `#` for a wall.
pub fn walls(level: &Level) -> String {
    let mark = |cell: IVec2| {
        let is_wall = level.classes_at(cell).any(|class| class == "wall");
        [
            if cell.x == 0 { " " } else { "" },
            if is_wall { "#" } else { "." },
        ]
        .concat()
    };
    level
        .cells()
        .map(mark)
        .collect::<String>()
        .trim()
        .to_owned()
}
