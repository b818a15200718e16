//! The cells of a tile layer, in each format that Tiled saves them in.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::UVec2;

use super::xml::Element;
use crate::files::text::quoted;

const BYTES_PER_CELL: usize = 4;
/// Only hexagonal maps use it, but it stays set in a map that once was one.
const HEXAGONAL_TURN: u32 = 1 << 28;

#[derive(Clone, Copy)]
pub enum Format {
    Csv,
    Base64,
    Gzip,
    Zlib,
    #[cfg(feature = "zstd")]
    Zstd,
}

impl Format {
    pub fn of(data: &Element) -> Result<Self, String> {
        let [encoding, compression] =
            ["encoding", "compression"].map(|name| data.get(name).trim().to_lowercase());
        let what = match (encoding.as_str(), compression.as_str()) {
            ("csv", _) => return Ok(Self::Csv),
            ("base64", "") => return Ok(Self::Base64),
            ("base64", "gzip") => return Ok(Self::Gzip),
            ("base64", "zlib") => return Ok(Self::Zlib),
            #[cfg(feature = "zstd")]
            ("base64", "zstd") => return Ok(Self::Zstd),
            #[cfg(not(feature = "zstd"))]
            ("base64", "zstd") => "this build of the game cannot read Zstandard".to_owned(),
            ("base64", other) => format!("there is no compression {}", quoted(other)),
            ("" | "xml", _) => "it is in Tiled's deprecated XML format".to_owned(),
            (other, _) => format!("there is no encoding {}", quoted(other)),
        };
        Err(format!(
            "{what}; in Map Properties, set Tile Layer Format to CSV or zlib"
        ))
    }

    /// Exactly as many tile numbers as `size` says. No more than that is ever inflated.
    pub fn decode(self, text: &str, size: UVec2) -> Result<Vec<u32>, String> {
        let count = size.element_product() as usize;
        let inflate = |decoder: &mut dyn Read| {
            let mut bytes = Vec::new();
            let one_too_many = ((count + 1) * BYTES_PER_CELL) as u64;
            decoder
                .take(one_too_many)
                .read_to_end(&mut bytes)
                .map_err(damaged)?;
            let cells = bytes.as_chunks().0.iter().copied();
            Ok::<Vec<u32>, String>(cells.map(u32::from_le_bytes).collect())
        };
        let cells = match self {
            Self::Csv => from_csv(text, size)?,
            Self::Base64 => inflate(&mut &from_base64(text)?[..])?,
            Self::Gzip => inflate(&mut GzDecoder::new(&from_base64(text)?[..]))?,
            Self::Zlib => inflate(&mut ZlibDecoder::new(&from_base64(text)?[..]))?,
            #[cfg(feature = "zstd")]
            Self::Zstd => {
                inflate(&mut zstd::Decoder::new(&from_base64(text)?[..]).map_err(damaged)?)?
            }
        };
        let needs = format!("{} x {} tiles need {count} cells", size.x, size.y);
        match cells.len() {
            found if found < count => Err(format!("{needs}, but it has only {found}")),
            found if found > count => Err(format!("{needs}, but it has more")),
            _ => Ok(cells),
        }
    }
}

/// In the format [`Format::Base64`].
pub fn encode(cells: &[u32]) -> String {
    let bytes = cells
        .iter()
        .flat_map(|cell| (cell & !HEXAGONAL_TURN).to_le_bytes());
    STANDARD.encode(bytes.collect::<Vec<u8>>())
}

fn damaged(error: io::Error) -> String {
    format!("its compressed tiles are damaged ({error})")
}

fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    let packed: String = text.split_ascii_whitespace().collect();
    let bytes = STANDARD.decode(packed);
    bytes.map_err(|error| format!("its tiles are not valid base64: {error}"))
}

fn from_csv(text: &str, size: UVec2) -> Result<Vec<u32>, String> {
    let words = text.split(|letter: char| letter == ',' || letter.is_ascii_whitespace());
    let words = (0..=size.element_product()).zip(words.filter(|word| !word.is_empty()));
    let number = |(index, word): (u32, &str)| {
        word.parse().map_err(|_| {
            let (column, row) = (index % size.x, index / size.x);
            format!(
                "{} at column {column}, row {row} is no tile's number",
                quoted(word)
            )
        })
    };
    words.map(number).collect()
}
