//! Most of these maps are for a made-up mode, so that they stand whatever the real tilesets become.

mod json;
mod own_art;
mod reading;
mod real_modes;
mod refusing;
mod solids;
pub mod yard;

use std::{io::Read, path::Path};

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    read::{GzEncoder, ZlibEncoder},
};

use super::{Source, tileset::Tileset};
use crate::{
    files::Held,
    modes::{LevelInfo, MAIN_MODE, ModeInfo, Sequence},
    sim::Level,
};

const TILESET: &str = r#"<tileset name="crypt" tilewidth="20" tileheight="20" tilecount="6" columns="6">
 <image source="../../sprites/crypt-tiles.png" width="120" height="20"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="wall"/>
 <tile id="3" type="urn"><properties><property name="coins" type="int" value="3"/></properties></tile>
</tileset>"#;

const CELLS: [u32; 6] = [2, 3, 0x8000_0002, 1, 0, 0x6000_0003];
const CSV: &str = "<data encoding=\"csv\">\n2,3,2147483650,\n1,0,1610612739\n</data>";
const START: &str = r#"<object id="7" type="start" x="30" y="25.5"><point/></object>"#;
const EXTERNAL: &str = r#"<tileset firstgid="1" source="crypt.tsx"/>"#;

fn map() -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="3" height="2" tilewidth="20" tileheight="20" infinite="0">
 <properties><property name="title" value="Café &amp; crypt"/></properties>
 {EXTERNAL}
 <layer id="1" name="stones" width="3" height="2">
  {CSV}
 </layer>
 <objectgroup id="2" name="things">
  {START}
 </objectgroup>
</map>
"#
    )
}

/// The usual map with some of its text replaced.
fn edited(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(map(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

fn packed(cells: &[u32], compression: &str) -> String {
    let plain: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut encoder: Box<dyn Read> = match compression {
        "gzip" => Box::new(GzEncoder::new(&plain[..], Compression::fast())),
        "zlib" => Box::new(ZlibEncoder::new(&plain[..], Compression::fast())),
        #[cfg(feature = "zstd")]
        "zstd" => Box::new(zstd::stream::read::Encoder::new(&plain[..], 1).unwrap()),
        _ => Box::new(&plain[..]),
    };
    let mut bytes = Vec::new();
    encoder.read_to_end(&mut bytes).unwrap();
    let text = STANDARD.encode(bytes);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>")
}

fn refuses_dragons(level: &Level) -> Result<()> {
    let dragon = level.objects_of("dragon").next();
    dragon.map_or(Ok(()), |dragon| Err(dragon.unknown(&["start", "urn"])))
}

fn load_with(bytes: impl AsRef<[u8]>, files: &[(&str, &str)]) -> Result<Level> {
    let crypt = ModeInfo {
        name: "crypt",
        levels: Some(LevelInfo {
            noun: "vault",
            sequence: Sequence::AnyOne,
            tile_px: 20,
            solid: Some("wall"),
            object_classes: &["start", "urn", "bat"],
            has_ornaments: false,
            check: refuses_dragons,
        }),
        ..*MAIN_MODE
    };
    let mut folder = Held::default();
    for (name, text) in [("crypt.tsx", TILESET)].iter().chain(files) {
        folder.insert(Path::new(name), text.as_bytes().to_vec());
    }
    let source = Source::read(Path::new("a.tmx"), bytes.as_ref(), &folder);
    let source = source.map_err(|problem| problem.in_file("a.tmx"))?;
    let tileset = Tileset::parse("crypt", TILESET.as_bytes())?;
    Ok(source.level(&crypt, &tileset)?.level)
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Level> {
    load_with(bytes, &[])
}
