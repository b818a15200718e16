//! What the frames of a trial took, and the figures that they add up to.

use std::{collections::VecDeque, time::Duration};

use glam::UVec2;
use serde::Serialize;

use super::{
    Load, Pacing, Spread, StressScene, Timeline,
    series::{Series, ms},
};
use crate::render::FrameCost;

/// These frames build pipelines and grow buffers, and are not counted.
const WARM_UP_FRAMES: u32 = 5;
/// This many of the latest frames are kept one by one, for graphs.
const RECENT_FRAMES: usize = 1000;
/// A frame is a hitch if it takes this many times the median.
const HITCH: f32 = 4.0;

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

/// What a frame waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    Cpu,
    Gpu,
    Display,
}

#[derive(Clone, Debug, Serialize)]
pub struct PassTime {
    pub name: &'static str,
    /// The mean.
    pub ms: f32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Figures {
    pub scene: StressScene,
    pub boos: usize,
    /// The median of the boos that went to the GPU.
    pub drawn: usize,
    pub frames: usize,
    pub cull: &'static str,
    /// By the best repeat's median frame, since whatever else a machine does can only slow it.
    pub rate: f64,
    pub unit: &'static str,
    pub limit: Option<Limit>,
    pub frame_ms: Spread,
    /// All of a frame's work on the CPU's side, with no wait for the GPU or the display.
    pub cpu_ms: Spread,
    pub sim_ms: Spread,
    pub cull_ms: Spread,
    pub upload_ms: Spread,
    pub gpu_ms: Option<Spread>,
    pub passes: Vec<PassTime>,
    pub hitches: u64,
    /// The frame rate of the slowest hundredth of the frames.
    pub low_1_percent_fps: Option<f32>,
    /// Each repeat's median frame.
    pub repeats_ms: Vec<f32>,
}

#[derive(Default)]
struct AllSeries {
    frame: Series,
    cpu: Series,
    sim: Series,
    cull: Series,
    upload: Series,
    gpu: Series,
}

/// The frames since the latest repeat began.
#[derive(Default)]
struct Repeat {
    warmed_frames: u32,
    frames: usize,
    time: Duration,
    frame: Series,
}

#[derive(Default)]
pub struct Timings {
    series: AllSeries,
    repeat: Repeat,
    repeats_ms: Vec<f32>,
    frames: usize,
    group_time: Duration,
    /// Each one's time in all, and in how many frames it was timed.
    passes: Vec<(&'static str, Duration, u32)>,
    recent: VecDeque<Timing>,
    pub timeline: Timeline,
}

impl Timings {
    /// The next few frames are not counted.
    pub fn warm_up(&mut self) {
        self.repeat.warmed_frames = 0;
    }

    pub fn record(
        &mut self,
        frame: Duration,
        sim: Option<Duration>,
        cost: FrameCost,
        pacing: &Pacing,
    ) {
        if self.repeat.warmed_frames < WARM_UP_FRAMES {
            self.repeat.warmed_frames += 1;
            return;
        }
        let cpu = sim.unwrap_or_default() + cost.scene + cost.cull + cost.upload;
        let gpu = cost.gpu.as_ref().map(|gpu| gpu.frame);
        self.group_time += frame;
        let ends_group = self.group_time >= pacing.group_time();
        let all = &mut self.series;
        for (series, time) in [
            (&mut all.frame, Some(frame)),
            (&mut self.repeat.frame, Some(frame)),
            (&mut all.cpu, Some(cpu)),
            (&mut all.sim, sim),
            (&mut all.cull, Some(cost.cull)),
            (&mut all.upload, Some(cost.upload)),
            (&mut all.gpu, gpu),
        ] {
            time.into_iter().for_each(|time| series.add(time));
            if ends_group {
                series.end_group();
            }
        }
        if ends_group {
            self.group_time = Duration::ZERO;
        }
        for (name, time) in cost.gpu.into_iter().flat_map(|gpu| gpu.passes) {
            match self.passes.iter_mut().find(|pass| pass.0 == name) {
                Some((_, sum, count)) => (*sum, *count) = (*sum + time, *count + 1),
                None => self.passes.push((name, time, 1)),
            }
        }
        if self.recent.len() == RECENT_FRAMES {
            self.recent.pop_front();
        }
        self.recent.push_back(Timing {
            frame: ms(frame),
            cpu: ms(cpu),
            sim: sim.map(ms),
            cull: ms(cost.cull),
            upload: ms(cost.upload),
            gpu: gpu.map(ms),
            drawn: cost.drawn,
        });
        self.timeline.add(frame);
        self.frames += 1;
        self.repeat.frames += 1;
        self.repeat.time += frame;
    }

    /// The frames counted in this repeat, and their total time.
    pub fn progress(&self) -> (usize, Duration) {
        (self.repeat.frames, self.repeat.time)
    }

    pub fn end_repeat(&mut self) {
        let ended = std::mem::take(&mut self.repeat);
        self.repeats_ms
            .extend(ended.frame.spread().map(|spread| spread.median));
    }

    pub fn repeats(&self) -> usize {
        self.repeats_ms.len()
    }

    pub fn median_ms(&self) -> f32 {
        self.series.frame.spread().unwrap_or_default().median
    }

    /// Oldest first.
    pub fn latest(&self, frames: usize) -> impl ExactSizeIterator<Item = &Timing> + Clone {
        self.recent
            .range(self.recent.len().saturating_sub(frames)..)
    }

    /// Each kept frame's time, unless the run's seconds would show more of it.
    pub fn every_frame_ms(&self) -> Vec<f32> {
        let frames = self
            .recent
            .iter()
            .filter(|_| self.frames == self.recent.len() || self.timeline.elapsed().as_secs() < 3);
        frames.map(|timing| timing.frame).collect()
    }

    pub fn figures(&self, load: Load, picture: UVec2, pacing: &Pacing) -> Figures {
        let (all, Load { scene, boos, cull }) = (&self.series, load);
        let spread = |series: &Series| series.spread().unwrap_or_default();
        let (frame_ms, cpu_ms, gpu_ms) = (spread(&all.frame), spread(&all.cpu), all.gpu.spread());
        let mut drawn = Vec::from_iter(self.recent.iter().map(|timing| timing.drawn));
        drawn.sort_unstable();
        let best_ms = self
            .repeats_ms
            .iter()
            .copied()
            .filter(|&ms| ms > 0.0)
            .reduce(f32::min);
        let is_measured = frame_ms.median > 0.0;
        // Copies are in no pass, so the GPU's clock alone cannot say that the CPU was the limit.
        let is_cpus = cpu_ms.mean > (frame_ms.mean / 2.0).max(gpu_ms.unwrap_or_default().mean);
        let limit = match pacing.is_waiting_for_display(frame_ms.median) {
            _ if !is_measured => None,
            _ if is_cpus && cpu_ms.mean > 0.9 * frame_ms.mean => Some(Limit::Cpu),
            Some(true) => Some(Limit::Display),
            Some(false) => Some(if is_cpus { Limit::Cpu } else { Limit::Gpu }),
            None => None,
        };
        let pass = |&(name, sum, count): &(&'static str, Duration, u32)| PassTime {
            name,
            ms: ms(sum / count),
        };
        Figures {
            scene,
            boos,
            drawn: match scene {
                StressScene::Lights => boos,
                _ => drawn.get(drawn.len() / 2).copied().unwrap_or(0),
            },
            frames: self.frames,
            cull: if cull { "on" } else { "off" },
            rate: if is_measured {
                scene.rate(boos, picture, best_ms.unwrap_or(frame_ms.median))
            } else {
                0.0
            },
            unit: scene.info().unit,
            limit,
            frame_ms,
            cpu_ms,
            sim_ms: spread(&all.sim),
            cull_ms: spread(&all.cull),
            upload_ms: spread(&all.upload),
            gpu_ms,
            passes: self
                .passes
                .iter()
                .filter(|pass| !pass.1.is_zero())
                .map(pass)
                .collect(),
            hitches: all.frame.count_over(HITCH * frame_ms.median),
            low_1_percent_fps: all
                .frame
                .worst_percent_ms()
                .map(|ms| 1000.0 / ms)
                .filter(|_| is_measured),
            repeats_ms: self.repeats_ms.clone(),
        }
    }
}
