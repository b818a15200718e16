//! Checks that an adapter draws what it should, by a dozen small frames of fixed scenes.
//!
//! | Check | Compares | In |
//! |---|---|---|
//! | `beam` | The mask with the CPU's triangles and walls | `mask.rs` |
//! | `shortcuts` | Frames drawn with the adapter's shortcuts with plain ones | `twins.rs` |
//! | `repeat` | A frame with itself, drawn again after others | `twins.rs` |
//! | `low`, `medium`, `high` | A plain frame with a picture in `assets/verify/` | `reference.rs` |
//!
//! Each of those files opens with what a sound driver may do differently, and so what it admits.

mod check;
mod mask;
mod reference;
mod stage;
#[cfg(test)]
mod tests;
mod twins;

use anyhow::{Context, Result};
use image::RgbImage;

pub use check::Check;

use self::stage::{Set, Stage};
use crate::render::{
    Allocations, Gpu, Offscreen,
    Quality::{self, High, Low, Medium},
    Readback, Shortcuts,
};

const FAST: Shortcuts = Shortcuts::ALL;
const PLAIN: Shortcuts = Shortcuts::NONE;

/// In the order that [`judge`] names them. Shortcuts skip clears, so no frame with them follows
/// one that would have left the right picture behind.
const FRAMES: [(Set, Quality, Shortcuts); 12] = [
    (Set::Beams, Low, PLAIN),
    (Set::Room, Low, FAST),
    (Set::Room, Low, PLAIN),
    (Set::Room, Medium, FAST),
    (Set::Room, Medium, PLAIN),
    (Set::Room, High, FAST),
    (Set::Room, High, PLAIN),
    // The first sends every record, and the third only those that a tick has changed.
    (Set::Crowd { ticks: 10 }, Low, PLAIN),
    (Set::Crowd { ticks: 11 }, Low, FAST),
    (Set::Crowd { ticks: 11 }, Low, PLAIN),
    (Set::Beams, High, PLAIN),
    (Set::Room, High, FAST),
];

/// It shares only the device with any other renderer, and frees all that it took when it ends.
pub struct Verification {
    run: Option<Result<Run>>,
}

impl Verification {
    pub fn start(gpu: &Gpu) -> Self {
        Self {
            run: Some(Run::start(gpu.clone())),
        }
    }

    /// Draws one frame at most, and gives the verdict once. On a page it never waits.
    pub fn poll(&mut self) -> Option<Result<Vec<Check>>> {
        let verdict = self.run.take()?.and_then(|mut run| {
            if run.advance()? {
                return judge(&run.stage, &run.pictures).map(Some);
            }
            self.run = Some(Ok(run));
            Ok(None)
        });
        verdict.context("cannot check the picture").transpose()
    }
}

struct Run {
    stage: Stage,
    offscreen: Offscreen,
    readback: Option<Readback>,
    /// Of the first so many [`FRAMES`].
    pictures: Vec<RgbImage>,
    _allocations: Allocations,
}

impl Run {
    fn start(mut gpu: Gpu) -> Result<Self> {
        Ok(Self {
            _allocations: Allocations::of(&mut gpu),
            offscreen: Offscreen::new(gpu, stage::SCREEN)?,
            stage: Stage::new(),
            readback: None,
            pictures: Vec::new(),
        })
    }

    /// Says whether every picture has arrived.
    fn advance(&mut self) -> Result<bool> {
        if let Some(readback) = &self.readback {
            let Some(picture) = readback.poll()? else {
                return Ok(false);
            };
            self.pictures.push(picture);
        }
        let next = FRAMES.get(self.pictures.len());
        self.readback = next.map(|&(set, quality, shortcuts)| {
            let scene = self.stage.scene(set, quality);
            (self.offscreen).submit(&scene, &set.options(quality, shortcuts))
        });
        Ok(next.is_none())
    }
}

fn judge(stage: &Stage, pictures: &[RgbImage]) -> Result<Vec<Check>> {
    let pictures: &[RgbImage; FRAMES.len()] = pictures.try_into()?;
    let [
        low_mask,
        fast_low,
        low,
        fast_medium,
        medium,
        fast_high,
        high,
        _,
        fast_crowd,
        crowd,
        high_mask,
        fast_high_again,
    ] = pictures;
    let fast_and_plain = [
        [fast_low, low],
        [fast_medium, medium],
        [fast_high, high],
        [fast_crowd, crowd],
    ];
    Ok(vec![
        mask::check(&stage.beams(), [low_mask, high_mask]),
        twins::check_shortcuts(fast_and_plain),
        twins::check_repeat([fast_high_again, fast_high]),
        reference::check("low", low)?,
        reference::check("medium", medium)?,
        reference::check("high", high)?,
    ])
}
