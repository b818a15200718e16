//! The cells of a tile layer, in each format that Tiled saves them in.

use std::io::{self, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};

use super::{limits, xml::Element};
use crate::files::{Problem, text::quoted};

const BYTES_PER_CELL: usize = 4;
/// Only hexagonal maps use it, but it stays set in a map that once was one.
const HEXAGONAL_TURN: u32 = 1 << 28;

/// Each tileset of a map, in order: the number of its first tile, and whether any is placed.
#[derive(Default)]
pub struct TilesetUses(pub Vec<(u32, bool)>);

impl TilesetUses {
    pub fn note(&mut self, flipped_gid: u32) {
        let gid = flipped_gid % HEXAGONAL_TURN;
        let after = self.0.partition_point(|&(first, _)| first <= gid);
        if let Some((_, is_used)) = self.0[..after].last_mut() {
            *is_used = true;
        }
    }
}

/// Rewrites a layer's cells as plain base64 of just the length that the layer declares.
pub struct Rewrite<'a> {
    pub is_infinite: bool,
    pub uses: &'a mut TilesetUses,
    /// In the layers so far.
    pub total_cells: &'a mut usize,
}

impl Rewrite<'_> {
    pub fn layer(&mut self, layer: &mut Element) -> Result<(), Problem> {
        let size = layer.size().map_err(|what| layer.problem(what))?;
        let children = layer.children.iter_mut();
        let mut all_data = children.filter(|child| child.name == "data");
        match (all_data.next(), all_data.next()) {
            (_, Some(second)) => Err(second.problem("it has its tiles twice")),
            (Some(data), None) => self.data(data, size),
            (None, None) => Ok(()),
        }
    }

    fn data(&mut self, data: &mut Element, size: UVec2) -> Result<(), Problem> {
        let format = Format::of(data).map_err(|what| data.problem(what))?;
        data.attributes.clear();
        data.set("encoding", "base64");
        if !self.is_infinite {
            data.children.clear();
            let done = self.block(data, format, IVec2::ZERO, size);
            return done.map_err(|what| data.problem(what));
        }
        if !data.text.trim().is_empty() {
            return Err(data.problem("the map is infinite, but these tiles are in no chunk"));
        }
        for chunk in &mut data.children {
            let [x, y] = ["x", "y"].map(|name| chunk.get(name).parse().unwrap_or(0));
            let size = chunk.size();
            size.and_then(|size| self.block(chunk, format, IVec2::new(x, y), size))
                .with_context(|| format!("the chunk at column {x}, row {y}"))
                .map_err(|what| chunk.problem(what))?;
        }
        Ok(())
    }

    fn block(
        &mut self,
        holder: &mut Element,
        format: Format,
        corner: IVec2,
        size: UVec2,
    ) -> Result<()> {
        let mut room = limits::check_size(size)?;
        if self.is_infinite {
            // `tiled` sets aside a whole square for the least of chunks.
            let side = IVec2::splat(tiled::ChunkData::WIDTH as i32);
            let squares =
                (corner + size.as_ivec2() - 1).div_euclid(side) - corner.div_euclid(side) + 1;
            room = (squares * side).element_product() as usize;
        }
        *self.total_cells += room;
        limits::check_cells(*self.total_cells)?;
        let cells = format.decode(&holder.text, size)?;
        for &cell in cells.iter().filter(|&&cell| cell != 0) {
            ensure!(
                !self.uses.0.is_empty(),
                "it has tiles, but the map has no tileset"
            );
            self.uses.note(cell);
        }
        let bytes = cells
            .iter()
            .flat_map(|cell| (cell & !HEXAGONAL_TURN).to_le_bytes());
        holder.text = STANDARD.encode(bytes.collect::<Vec<u8>>());
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Format {
    Csv,
    Base64,
    Gzip,
    Zlib,
    #[cfg(feature = "zstd")]
    Zstd,
}

impl Format {
    fn of(data: &Element) -> Result<Self> {
        let [encoding, compression] =
            ["encoding", "compression"].map(|name| data.get(name).trim().to_lowercase());
        let what = match (encoding.as_str(), compression.as_str()) {
            // The schema has made CSV of the oldest format.
            ("csv" | "" | "xml", _) => return Ok(Self::Csv),
            ("base64", "") => return Ok(Self::Base64),
            ("base64", "gzip") => return Ok(Self::Gzip),
            ("base64", "zlib") => return Ok(Self::Zlib),
            #[cfg(feature = "zstd")]
            ("base64", "zstd") => return Ok(Self::Zstd),
            #[cfg(not(feature = "zstd"))]
            ("base64", "zstd") => "this build of the game cannot read Zstandard".to_owned(),
            ("base64", other) => format!("there is no compression {}", quoted(other)),
            (other, _) => format!("there is no encoding {}", quoted(other)),
        };
        bail!("{what}; in Map Properties, set Tile Layer Format to CSV or zlib")
    }

    /// Exactly as many tile numbers as `size` says. No more than that is ever inflated.
    fn decode(self, text: &str, size: UVec2) -> Result<Vec<u32>> {
        let count = size.element_product() as usize;
        let inflate = |decoder: &mut dyn Read| {
            let mut bytes = Vec::new();
            let one_too_many = ((count + 1) * BYTES_PER_CELL) as u64;
            let mut bounded = decoder.take(one_too_many);
            bounded.read_to_end(&mut bytes).map_err(damaged)?;
            let cells = bytes.as_chunks().0.iter().copied();
            anyhow::Ok(cells.map(u32::from_le_bytes).collect())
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
        let found = cells.len();
        ensure!(found >= count, "{needs}, but it has only {found}");
        ensure!(found == count, "{needs}, but it has more");
        Ok(cells)
    }
}

fn damaged(error: io::Error) -> anyhow::Error {
    anyhow!("its compressed tiles are damaged ({error})")
}

fn from_base64(text: &str) -> Result<Vec<u8>> {
    let packed: String = text.split_ascii_whitespace().collect();
    let bytes = STANDARD.decode(packed);
    bytes.context("its tiles are not valid base64")
}

fn from_csv(text: &str, size: UVec2) -> Result<Vec<u32>> {
    let words = text.split(|letter: char| letter == ',' || letter.is_ascii_whitespace());
    let words = (0..=size.element_product()).zip(words.filter(|word| !word.is_empty()));
    let number = |(index, word): (u32, &str)| {
        word.parse().ok().with_context(|| {
            let (word, column, row) = (quoted(word), index % size.x, index / size.x);
            format!("{word} at column {column}, row {row} is no tile's number")
        })
    };
    words.map(number).collect()
}
