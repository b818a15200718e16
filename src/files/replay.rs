//! Replays: a setup and every command, which is all that a deterministic game needs.
//!
//! ```text
//! "BOOREPLAY"  version: u16  file length: u32  header length: u32  header: JSON
//! levels, packed: postcard
//! commands, packed: for each seat:  run count: u32  runs: (ticks: u32, command: 5 bytes)
//! from version 2, the level's own pictures, packed: postcard
//! XXH3-64 of all that: u64                                   (numbers are little-endian)
//! ```
//!
//! What is packed is a length, `u32`, and that many bytes of DEFLATE. Browsers keep replays in a
//! few megabytes of storage, and both parts shrink a great deal.

use std::{
    io::{ErrorKind, Read},
    sync::Arc,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::{
    Compression,
    read::{DeflateDecoder, DeflateEncoder},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    MAX_FILE_BYTES, MAX_TICKS, Track, level,
    text::{check_size, check_version, quoted},
};
use crate::{
    modes::{self, Outcome, Setup, Status},
    sim::{Command, memory::OutOfMemory},
};

const DAMAGED: &str = "the replay is damaged";
const MAGIC: &[u8] = b"BOOREPLAY";
/// Only a replay with pictures needs it, so the others still play in a game that knows version 1.
const VERSION: u16 = 2;
const PREAMBLE_BYTES: usize = MAGIC.len() + 2 + 4;
const CHECKSUM_BYTES: usize = 8;
const RUN_BYTES: usize = 4 + Command::BYTES;
const MAX_HEADER_BYTES: usize = 1 << 20;
const MAX_LEVELS: usize = 100;
/// Unpacked. The largest level that the limits allow takes about 14 MB.
const MAX_LEVEL_BYTES: usize = 14 << 20;
const MAX_ART_BYTES: usize = 20 << 20;
const MAX_TOTAL_AREA_TILES: usize = 2_000_000;

#[derive(Clone, Debug)]
pub struct Replay {
    pub setup: Setup,
    /// One per seat, all of one length.
    pub tracks: Vec<Track>,
    pub score: u64,
    pub outcome: Outcome,
    pub by_bot: bool,
}

#[derive(Deserialize, Serialize)]
struct Header {
    mode: String,
    behaviour: u32,
    seed: u64,
    rules_name: String,
    rules: Value,
    boos: usize,
    players: usize,
    ticks: u32,
    score: u64,
    outcome: Outcome,
    by_bot: bool,
    first_level: Option<usize>,
}

impl Replay {
    pub const EXTENSION: &str = "replay";

    pub fn has_magic(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn ticks(&self) -> u32 {
        self.tracks.first().map_or(0, Track::ticks)
    }

    /// Whether playing it back ended as the recording did.
    pub fn check_ending(&self, status: Status) -> Result<()> {
        let (ticks, score) = (self.ticks(), self.score);
        ensure!(
            (status.ticks, status.score, status.outcome) == (ticks, score, self.outcome),
            "the replay does not play as it was recorded: it should score {score} in {ticks} ticks, and scores {} in {}",
            status.score,
            status.ticks
        );
        Ok(())
    }

    /// A name that says what it is, and differs between any two replays.
    pub fn file_name(&self) -> String {
        let unique = xxh3_64(&self.to_bytes()) as u32;
        let (mode, score) = (self.setup.mode.name, self.score);
        format!("{mode}-{score}-{unique:08x}.{}", Self::EXTENSION)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let header = Header {
            mode: self.setup.mode.name.to_owned(),
            behaviour: self.setup.mode.behaviour_version,
            seed: self.setup.seed,
            rules_name: self.setup.rules_name.clone(),
            rules: self.setup.rules.clone(),
            boos: self.setup.boos,
            players: self.setup.players,
            ticks: self.ticks(),
            score: self.score,
            outcome: self.outcome,
            by_bot: self.by_bot,
            first_level: self.setup.first_level,
        };
        let header = serde_json::to_vec(&header).expect("a header is plain data");
        let levels = postcard::to_stdvec(&self.setup.levels).expect("a level is plain data");
        let mut commands = Vec::new();
        for track in &self.tracks {
            commands.extend((track.runs().len() as u32).to_le_bytes());
            for (ticks, command) in track.runs() {
                commands.extend(ticks.to_le_bytes());
                commands.extend(command.to_bytes());
            }
        }
        let art = self.setup.levels.first().and_then(|it| it.art.as_ref());
        let art = art.map(|art| pack(&postcard::to_stdvec(art).expect("pictures are plain data")));
        let version = if art.is_some() { VERSION } else { 1 };
        let mut body = Vec::new();
        for part in [header, pack(&levels), pack(&commands)]
            .into_iter()
            .chain(art)
        {
            body.extend((part.len() as u32).to_le_bytes());
            body.extend(part);
        }
        let length = (PREAMBLE_BYTES + body.len() + CHECKSUM_BYTES) as u32;
        let mut bytes = [MAGIC, &version.to_le_bytes(), &length.to_le_bytes(), &body].concat();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// A game that has yet to begin.
    pub fn unplayed(setup: Setup) -> Self {
        Self {
            tracks: vec![Track::default(); setup.seats()],
            setup,
            score: 0,
            outcome: Outcome::Playing,
            by_bot: false,
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::of_at_most(MAX_TICKS, bytes)
    }

    pub fn of_at_most(most_ticks: u32, bytes: &[u8]) -> Result<Self> {
        let (version, mut body) = verified_body(bytes)?;
        let header = take_part(&mut body).filter(|header| header.len() <= MAX_HEADER_BYTES);
        let header: Header = serde_json::from_slice(header.unwrap_or_default())
            .map_err(|error| anyhow!("{DAMAGED}: its header cannot be read ({error})"))?;
        let mode = modes::find(&header.mode)
            .map_err(|error| anyhow!("{error:#}. The replay may be from a newer Boo"))?;
        check_version(header.behaviour.into(), mode.behaviour_version.into())?;
        ensure!(
            header.ticks <= most_ticks,
            "the replay has {} ticks, and the limit is {most_ticks}",
            header.ticks
        );
        let levels = take_packed(&mut body, MAX_LEVEL_BYTES)?
            .and_then(|levels| postcard::from_bytes(&levels).ok())
            .with_context(|| {
                format!("{DAMAGED}: its levels cannot be read, or are over the size limit")
            })?;
        let mut setup = Setup {
            mode,
            seed: header.seed,
            rules_name: header.rules_name,
            rules: header.rules,
            boos: header.boos,
            players: header.players,
            levels,
            first_level: header.first_level,
        };
        setup.check()?;

        let longest_track = 4 + header.ticks as usize * RUN_BYTES;
        let is_whole = |track: &Track| track.ticks() == header.ticks;
        let commands = take_packed(&mut body, MAX_FILE_BYTES.min(setup.seats() * longest_track))?;
        if version >= 2 {
            let art = take_packed(&mut body, MAX_ART_BYTES)?;
            let art = art.and_then(|art| postcard::from_bytes(&art).ok());
            let (Some(art), [level]) = (art, &mut setup.levels[..]) else {
                bail!("{DAMAGED}: its pictures cannot be read, or are over the size limit");
            };
            Arc::make_mut(level).art = Some(art);
        }
        check_levels(&setup).context(DAMAGED)?;
        let tracks = tracks_from(&commands.unwrap_or_default(), setup.seats())?
            .filter(|tracks| body.is_empty() && tracks.iter().all(is_whole))
            .with_context(|| format!("{DAMAGED}: its commands do not add up"))?;
        Ok(Self {
            setup,
            tracks,
            score: header.score,
            outcome: header.outcome,
            by_bot: header.by_bot,
        })
    }
}

fn check_levels(setup: &Setup) -> Result<()> {
    let first = setup.first_level.unwrap_or(0);
    if first.saturating_add(setup.levels.len()) > MAX_LEVELS {
        bail!("it is over the limit of {MAX_LEVELS} levels");
    }
    let mut cells = 0;
    for level in &setup.levels {
        level::check(setup.mode, level)
            .with_context(|| format!("its level {}", quoted(&level.name)))?;
        // A mode's check takes time by the cell, whether or not the level has layers.
        cells += level.size.element_product() as usize;
        ensure!(
            cells <= MAX_TOTAL_AREA_TILES,
            "its levels are over the limit of {MAX_TOTAL_AREA_TILES} cells"
        );
    }
    Ok(())
}

/// The format's version, and what lies between the preamble and the checksum.
fn verified_body(bytes: &[u8]) -> Result<(u16, &[u8])> {
    check_size(bytes, MAX_FILE_BYTES)?;
    ensure!(
        bytes.starts_with(MAGIC) || MAGIC.starts_with(bytes),
        "this is not a Boo replay; record one with --record"
    );
    let size = bytes.len();
    let cut_short =
        || format!("the replay is cut short after {size} bytes; copy or download it again");
    let mut rest = bytes.strip_prefix(MAGIC).with_context(cut_short)?;
    let version = u16::from_le_bytes(take(&mut rest).with_context(cut_short)?);
    check_version(version.into(), VERSION.into())?;
    let length = take_u32(&mut rest).with_context(cut_short)?;
    ensure!(size >= length as usize, cut_short());
    let (body, checksum) = rest.split_last_chunk().with_context(cut_short)?;
    ensure!(
        xxh3_64(&bytes[..size - CHECKSUM_BYTES]) == u64::from_le_bytes(*checksum),
        "{DAMAGED}: its checksum does not match; copy or download it again"
    );
    Ok((version, body))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_u32(bytes: &mut &[u8]) -> Option<u32> {
    take(bytes).map(u32::from_le_bytes)
}

fn take_part<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_u32(bytes)?;
    bytes.split_off(..length as usize)
}

fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let packing = DeflateEncoder::new(bytes, Compression::default()).read_to_end(&mut packed);
    packing.expect("reading from memory cannot fail");
    packed
}

/// `None` if it is damaged or over the limit.
fn take_packed(bytes: &mut &[u8], limit: usize) -> Result<Option<Vec<u8>>, OutOfMemory> {
    let Some(packed) = take_part(bytes) else {
        return Ok(None);
    };
    let mut unpacked = Vec::new();
    let mut decoder = DeflateDecoder::new(packed).take(limit as u64 + 1);
    match decoder.read_to_end(&mut unpacked) {
        Err(error) if error.kind() == ErrorKind::OutOfMemory => {
            Err(OutOfMemory::new("this replay"))
        }
        read => Ok(read.is_ok_and(|length| length <= limit).then_some(unpacked)),
    }
}

/// `None` if they are damaged.
fn tracks_from(mut bytes: &[u8], seats: usize) -> Result<Option<Vec<Track>>, OutOfMemory> {
    let mut tracks = vec![Track::default(); seats];
    for track in &mut tracks {
        let Some(runs) = take_runs(&mut bytes) else {
            return Ok(None);
        };
        track.make_room(runs.len())?;
        for &[a, b, c, d, command @ ..] in runs {
            if !track.push(
                u32::from_le_bytes([a, b, c, d]),
                Command::from_bytes(command),
            ) {
                return Ok(None);
            }
        }
    }
    Ok(bytes.is_empty().then_some(tracks))
}

fn take_runs<'a>(bytes: &mut &'a [u8]) -> Option<&'a [[u8; RUN_BYTES]]> {
    let length = (take_u32(bytes)? as usize).checked_mul(RUN_BYTES)?;
    Some(bytes.split_off(..length)?.as_chunks().0)
}
