//! A replay as an animated GIF.

use std::{
    io::{BufWriter, Write},
    ops::RangeInclusive,
    path::Path,
};

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};

use super::{output, picture::PictureArgs};
use crate::{
    files::{
        Replay,
        disk::AtomicFile,
        gif::{Colours, Encoder, PALETTE_PICTURES, TICKS_PER_FRAME, USUAL_SIZE},
    },
    platform::GraphicsChoice,
    play::{Game, Headless},
    scene::Art,
};

const PALETTE_SAMPLES: usize = 600_000;

pub fn save(
    path: &Path,
    replay: &Replay,
    ticks: RangeInclusive<u32>,
    picture: &PictureArgs,
    art: Art,
) -> Result<()> {
    let output = AtomicFile::create(path)?;
    let size = picture.size.unwrap_or(USUAL_SIZE);
    let mut headless = Headless::open(&GraphicsChoice::default(), size, art)?;
    // Plays `game` on to `tick`, and takes its picture.
    let mut picture_at = |game: &mut Game, tick: u32| {
        while game.status().ticks < tick && game.follow(&replay.tracks) {}
        game.check_memory()?;
        headless.draw(game, &picture.options())?;
        headless.read()
    };
    let frames = ticks.step_by(TICKS_PER_FRAME as usize);
    let frame_count = frames.clone().count();
    let style = ProgressStyle::with_template("GIF [{bar:30}] {percent:>3}%")?;
    let progress = ProgressBar::new(frame_count as u64).with_style(style.progress_chars("# "));
    progress.tick();

    let mut colours = Colours::default();
    let mut game = Game::start(replay.setup.clone())?;
    let stride = frame_count.div_ceil(PALETTE_PICTURES as usize);
    for tick in frames.clone().step_by(stride) {
        colours.add(&picture_at(&mut game, tick)?);
    }
    // A large swarm may not fit in memory twice.
    drop(game);

    // As a context it would say its cause twice.
    let failed = |error: gif::EncodingError| anyhow!("cannot write {}: {error}", path.display());
    let (writer, palette) = (
        BufWriter::new(&output.file),
        colours.palette(PALETTE_SAMPLES),
    );
    let mut encoder = Encoder::new(writer, size, palette).map_err(failed)?;
    let mut game = Game::start(replay.setup.clone())?;
    for tick in frames {
        let image = picture_at(&mut game, tick)?;
        advance(&progress);
        encoder.add(&image, 1).map_err(failed)?;
    }
    progress.finish();
    let flushed = encoder.finish().map_err(failed)?.flush();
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
