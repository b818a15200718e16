//! The stress test, the same with a window, on a page or with neither. Whoever drives it calls
//! `tick`, draws the scene, and hands the frame's time to `frame_done`.

mod ramp;
mod report;
mod trial;

use std::time::Duration;

use anyhow::{Result, anyhow};
use glam::UVec2;

pub use ramp::Ramp;
pub use report::StressReport;
pub use trial::{Figures, Spread, Trial};

use crate::{
    render::{AdapterSummary, FrameCost, Quality, RenderOptions, Shortcuts, View},
    scene::{Art, ArtOptions},
    words,
};

const BOO_PX: UVec2 = UVec2::new(28, 24);
const RAMP_STEP_FRAMES: usize = 60;
/// A slow step ends early, once it has taken this long and has three frames.
const RAMP_STEP_TIME: Duration = Duration::from_millis(1500);

#[derive(Clone, Debug)]
pub struct StressOptions {
    pub boos: usize,
    /// Stop after this many, or run until told to. With `ramp`, the frames of each step.
    pub frames: Option<usize>,
    pub ramp: bool,
    pub sim_only: bool,
    pub cull: bool,
    /// No shortcut is taken, whatever `cull` says.
    pub plain: bool,
    pub seed: u64,
    pub quality: Quality,
    pub view: View,
    pub sprite_size: Option<UVec2>,
    /// As many as the memory at hand allows, unculled.
    pub most_boos: usize,
    /// The display paces the frames and cannot be told not to, as in a browser.
    pub is_paced: bool,
}

impl StressOptions {
    pub const DEFAULT_BOOS: usize = 100_000;
    pub const DEFAULT_SEED: u64 = 1;
    pub const MOST_FRAMES: u64 = 10_000_000;

    /// `WxH`, or a width alone for a boo of the usual shape.
    pub fn parse_sprite_size(typed: &str) -> Result<UVec2> {
        let by_width = words::count(typed, 2, Art::LARGEST_BOO_PX.into()).map(|width| width as u32);
        let by_width =
            by_width.map(|width| UVec2::new(width, (width * BOO_PX.y).div_ceil(BOO_PX.x)));
        by_width.or_else(|_| words::size(typed, 1, Art::LARGEST_BOO_PX))
    }

    pub fn art(&self) -> Art {
        Art::new(&ArtOptions {
            boo_size: self.sprite_size,
            ..Default::default()
        })
    }
}

pub struct StressTest {
    pub options: StressOptions,
    pub trial: Trial,
    pub ramp: Option<Ramp>,
    pub is_done: bool,
}

impl StressTest {
    pub fn start(options: StressOptions) -> Result<Self> {
        // A display that paces at 60 Hz is really a little under it.
        let budget_ms = 1000.0 / if options.is_paced { 59.0 } else { 60.0 };
        let ramp = options
            .ramp
            .then(|| Ramp::new(budget_ms, options.most_boos, !options.plain));
        let (boos, cull) = ramp
            .as_ref()
            .and_then(Ramp::next)
            .unwrap_or((options.boos, options.cull && !options.plain));
        Ok(Self {
            trial: Trial::start(boos, cull, options.seed)?,
            ramp,
            options,
            is_done: false,
        })
    }

    /// Starts over with another swarm, or leaves a swarm of none if there is no room for it.
    pub fn restart(&mut self, boos: usize, cull: bool) -> Result<()> {
        // The old swarm goes first, so that the two never need memory together.
        self.trial = Trial::start(0, cull, self.options.seed)?;
        self.trial = Trial::start(boos, cull, self.options.seed)?;
        Ok(())
    }

    pub fn render_options(&self) -> RenderOptions {
        RenderOptions {
            quality: self.options.quality,
            view: self.options.view,
            shortcuts: match self.options.plain {
                true => Shortcuts::NONE,
                false => Shortcuts::ALL.with(Shortcuts::CULLING, self.trial.cull),
            },
            is_timed: true,
        }
    }

    /// Counts a frame, and returns the step of the ramp that it ended, if it ended one.
    pub fn frame_done(&mut self, frame: Duration, cost: FrameCost) -> Result<Option<Figures>> {
        self.trial.record(frame, cost);
        let (frames, time) = self.trial.progress();
        let Some(ramp) = &mut self.ramp else {
            self.is_done = self.options.frames.is_some_and(|wanted| frames >= wanted);
            return Ok(None);
        };
        if frames < self.options.frames.unwrap_or(RAMP_STEP_FRAMES)
            && (time < RAMP_STEP_TIME || frames < 3)
        {
            return Ok(None);
        }
        let step = self.trial.figures(usize::MAX);
        ramp.record(step.clone());
        match ramp.next() {
            Some((boos, cull)) => self.restart(boos, cull)?,
            None => self.is_done = true,
        }
        Ok(Some(step))
    }

    /// Names the swarm that the device failed on.
    pub fn explain_failure(&self, failure: &anyhow::Error) -> anyhow::Error {
        let Figures { boos, cull, .. } = self.trial.figures(0);
        anyhow!("at {boos} boos with culling {cull}, {failure:#}")
    }

    pub fn report(&self, adapter: Option<&AdapterSummary>, size: UVec2) -> StressReport {
        let none = AdapterSummary {
            adapter: "none".into(),
            backend: "none",
            driver: "none".into(),
            software: false,
        };
        StressReport {
            figures: self.trial.figures(usize::MAX),
            threads: rayon::current_num_threads(),
            adapter: adapter.cloned().unwrap_or(none),
            size: size.into(),
            sprite_size: self.options.sprite_size.unwrap_or(BOO_PX).into(),
            quality: self.options.quality,
            plain: self.options.plain,
            lighting: self.options.view == View::Final,
            vsync: self.options.is_paced,
            seed: self.options.seed,
            hash: self.trial.game.mode().hash(),
            ramp: self.ramp.clone(),
            stopped: None,
        }
    }
}
