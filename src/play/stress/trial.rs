//! One measurement: so many boos, drawn one way, for some frames.

use std::{collections::VecDeque, time::Duration};

use anyhow::Result;
use serde::Serialize;
use web_time::Instant;

use crate::{
    files::rules,
    modes::STRESS,
    play::{Bot, Game},
    render::FrameCost,
    sim::Command,
};

/// These frames build pipelines and grow buffers, and are not counted.
const WARM_UP_FRAMES: u32 = 5;
/// A window can stay open for days, so only this many of the latest frames are kept.
const MOST_TIMINGS: usize = 100_000;

/// One frame, in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub frame: f32,
    pub cpu: f32,
    /// `None` if no tick was due.
    pub sim: Option<f32>,
    pub cull: f32,
    pub upload: f32,
    pub gpu: Option<f32>,
    pub drawn: usize,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spread {
    pub median: f32,
    pub p99: f32,
    /// A browser's clock is too coarse for the median of anything short.
    pub mean: f32,
    pub max: f32,
}

impl Spread {
    /// By nearest rank, or `None` of nothing.
    pub fn of(values: impl Iterator<Item = f32>) -> Option<Self> {
        let mut values: Vec<f32> = values.collect();
        values.sort_by(f32::total_cmp);
        let rank = |percent: usize| {
            values
                .get((values.len() * percent).div_ceil(100).checked_sub(1)?)
                .copied()
        };
        Some(Self {
            median: rank(50)?,
            p99: rank(99)?,
            max: rank(100)?,
            mean: values.iter().sum::<f32>() / values.len() as f32,
        })
    }
}

/// A trial's figures, or those of its latest frames.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Figures {
    pub boos: usize,
    /// The median of the boos that went to the GPU.
    pub drawn: usize,
    pub frames: usize,
    pub cull: &'static str,
    pub frame_ms: Spread,
    /// All of a frame's work on the CPU's side, with no wait for the GPU or the display.
    pub cpu_ms: Spread,
    pub sim_ms: Spread,
    pub cull_ms: Spread,
    pub upload_ms: Spread,
    pub gpu_ms: Option<Spread>,
}

pub struct Trial {
    pub game: Game,
    pub cull: bool,
    bot: Bot,
    warm_up_left: u32,
    latest_tick: Option<Duration>,
    timings: VecDeque<Timing>,
    frames: usize,
    measured: Duration,
}

impl Trial {
    pub fn start(boos: usize, cull: bool, seed: u64) -> Result<Self> {
        Ok(Self {
            game: Game::start(rules::usual(STRESS, seed)?.with_boos(boos))?,
            cull,
            bot: Bot::new(0),
            warm_up_left: WARM_UP_FRAMES,
            latest_tick: None,
            timings: VecDeque::new(),
            frames: 0,
            measured: Duration::ZERO,
        })
    }

    /// Forgets what was measured, since something has changed that makes it no longer true.
    pub fn measure_anew(&mut self) {
        (self.warm_up_left, self.frames, self.measured) = (WARM_UP_FRAMES, 0, Duration::ZERO);
        self.timings.clear();
    }

    /// Runs a tick, with the bot at the controls unless there is a `command`.
    pub fn tick(&mut self, command: Option<Command>) {
        let start = Instant::now();
        let command = command.unwrap_or_else(|| self.bot.command(self.game.mode()));
        self.game.step(&[command]);
        self.latest_tick = Some(start.elapsed());
    }

    pub fn record(&mut self, frame: Duration, cost: FrameCost) {
        let ms = |time: Duration| time.as_nanos() as f32 / 1e6;
        let sim = self.latest_tick.take().map(ms);
        if self.warm_up_left > 0 {
            self.warm_up_left -= 1;
            return;
        }
        if self.timings.len() == MOST_TIMINGS {
            self.timings.pop_front();
        }
        self.timings.push_back(Timing {
            frame: ms(frame),
            cpu: sim.unwrap_or(0.0) + ms(cost.scene + cost.cull + cost.upload),
            sim,
            cull: ms(cost.cull),
            upload: ms(cost.upload),
            gpu: cost.gpu.map(|gpu| ms(gpu.frame)),
            drawn: cost.drawn,
        });
        self.frames += 1;
        self.measured += frame;
    }

    /// The frames counted so far, and their total time.
    pub fn progress(&self) -> (usize, Duration) {
        (self.frames, self.measured)
    }

    /// Oldest first.
    pub fn latest(&self, frames: usize) -> impl Iterator<Item = &Timing> + Clone {
        self.timings
            .range(self.timings.len().saturating_sub(frames)..)
    }

    pub fn figures(&self, latest_frames: usize) -> Figures {
        let spread = |part: fn(&Timing) -> Option<f32>| {
            Spread::of(self.latest(latest_frames).filter_map(part))
        };
        let mut drawn: Vec<usize> = self
            .latest(latest_frames)
            .map(|timing| timing.drawn)
            .collect();
        drawn.sort_unstable();
        Figures {
            boos: self.game.status().boos,
            drawn: drawn.get(drawn.len() / 2).copied().unwrap_or(0),
            frames: self.frames,
            cull: if self.cull { "on" } else { "off" },
            frame_ms: spread(|timing| Some(timing.frame)).unwrap_or_default(),
            cpu_ms: spread(|timing| Some(timing.cpu)).unwrap_or_default(),
            sim_ms: spread(|timing| timing.sim).unwrap_or_default(),
            cull_ms: spread(|timing| Some(timing.cull)).unwrap_or_default(),
            upload_ms: spread(|timing| Some(timing.upload)).unwrap_or_default(),
            gpu_ms: spread(|timing| timing.gpu),
        }
    }
}
