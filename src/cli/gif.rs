//! A replay as an animated GIF. One palette serves the whole GIF, so nothing shimmers, and each
//! frame stores only the pixels that changed.

use std::{
    io::{BufWriter, Write},
    ops::RangeInclusive,
    path::Path,
};

use anyhow::{Result, anyhow};
use color_quant::NeuQuant;
use glam::UVec2;
use image::RgbImage;
use indicatif::{ProgressBar, ProgressStyle};

use super::{output, picture::PictureArgs};
use crate::{
    files::{Replay, disk::AtomicFile},
    platform::GraphicsChoice,
    play::{Game, Headless},
    scene::Art,
};

const DEFAULT_SIZE: UVec2 = UVec2::new(640, 360);
/// Twenty frames a second: GIF counts in hundredths, and three ticks are exactly five.
const TICKS_PER_FRAME: usize = 3;
const HUNDREDTHS_PER_FRAME: u16 = 5;
const PALETTE_SAMPLES: usize = 8;
const UNCHANGED: u8 = 255;
/// A pixel that is within this of what is shown, summed over its channels, is left as it is.
const TOLERANCE: u32 = 16;

pub fn save(
    path: &Path,
    replay: &Replay,
    ticks: RangeInclusive<u32>,
    picture: &PictureArgs,
    art: Art,
) -> Result<()> {
    let output = AtomicFile::create(path)?;
    let size = picture.size.unwrap_or(DEFAULT_SIZE);
    let mut headless = Headless::open(&GraphicsChoice::default(), size, art)?;
    // Plays `game` on to `tick`, and takes its picture.
    let mut picture_at = |game: &mut Game, tick: u32| {
        while game.status().ticks < tick && game.follow(&replay.tracks) {}
        game.check_memory()?;
        headless.draw(game, &picture.options())?;
        headless.read()
    };
    let frames = ticks.step_by(TICKS_PER_FRAME);
    let frame_count = frames.clone().count();
    let style = ProgressStyle::with_template("GIF [{bar:30}] {percent:>3}%")?;
    let progress = ProgressBar::new(frame_count as u64).with_style(style.progress_chars("# "));
    progress.tick();

    let mut colours = Vec::new();
    let mut game = Game::start(replay.setup.clone())?;
    let stride = frame_count.div_ceil(PALETTE_SAMPLES);
    for tick in frames.clone().step_by(stride) {
        colours.extend(weighted_colours(&picture_at(&mut game, tick)?));
    }
    // A large swarm may not fit in memory twice.
    drop(game);
    let mut palette = Palette::new(NeuQuant::new(3, UNCHANGED.into(), &colours));

    // As a context it would say its cause twice.
    let failed = |error: gif::EncodingError| anyhow!("cannot write {}: {error}", path.display());
    let (width, height) = (size.x as u16, size.y as u16);
    let writer = BufWriter::new(&output.file);
    let mut encoder = gif::Encoder::new(writer, width, height, &palette.rgb).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    let mut shown: Vec<Option<[u8; 3]>> = vec![None; size.element_product() as usize];
    let mut game = Game::start(replay.setup.clone())?;
    for tick in frames {
        let image = picture_at(&mut game, tick)?;
        let pixels = image.pixels().zip(&mut shown);
        let indices: Vec<u8> = pixels
            .map(|(pixel, shown)| palette.update(pixel.0, shown))
            .collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED));
        (frame.delay, frame.dispose) = (HUNDREDTHS_PER_FRAME, gif::DisposalMethod::Keep);
        advance(&progress);
        encoder.write_frame(&frame).map_err(failed)?;
    }
    progress.finish();
    let flushed = encoder.into_inner().map_err(failed)?.flush();
    flushed.map_err(|error| failed(error.into()))?;
    output.commit()
}

/// The bar shows only on a terminal, so a log gets a line for each tenth.
fn advance(progress: &ProgressBar) {
    let tenths = || progress.position() * 10 / progress.length().unwrap_or(1);
    let before = tenths();
    progress.inc(1);
    if progress.is_hidden() && tenths() > before {
        output::note(format_args!("GIF {}%", tenths() * 10));
    }
}

/// RGBA samples for the palette. Most of a picture is dark floor, which would take every colour,
/// so the rare bright pixels count many times over.
fn weighted_colours(image: &RgbImage) -> impl Iterator<Item = u8> {
    let stride = (image.pixels().len() / 100_000).max(1);
    image.pixels().step_by(stride).flat_map(|pixel| {
        let [red, green, blue] = pixel.0;
        let weight = 1 + usize::from(red.max(green).max(blue)) / 48;
        std::iter::repeat_n([red, green, blue, 255], weight * weight).flatten()
    })
}

struct Palette {
    quantiser: NeuQuant,
    rgb: Vec<u8>,
    /// The nearest entry to each colour of six bits a channel, found when first needed.
    nearest: Vec<Option<u8>>,
}

impl Palette {
    fn new(quantiser: NeuQuant) -> Self {
        let mut rgb = quantiser.color_map_rgb();
        rgb.resize(256 * 3, 0);
        Self {
            quantiser,
            rgb,
            nearest: vec![None; 1 << 18],
        }
    }

    fn update(&mut self, wanted: [u8; 3], shown: &mut Option<[u8; 3]>) -> u8 {
        let difference = |shown: [u8; 3]| -> u32 {
            let in_channel = |nth: usize| u32::from(shown[nth].abs_diff(wanted[nth]));
            (0..3).map(in_channel).sum()
        };
        if shown.is_some_and(|shown| difference(shown) <= TOLERANCE) {
            return UNCHANGED;
        }
        let [red, green, blue] = wanted;
        let key = wanted
            .iter()
            .fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
        let index = *self.nearest[key]
            .get_or_insert_with(|| self.quantiser.index_of(&[red, green, blue, 255]) as u8);
        let colour = self.rgb.as_chunks().0[usize::from(index)];
        if shown.replace(colour) == Some(colour) {
            UNCHANGED
        } else {
            index
        }
    }
}
