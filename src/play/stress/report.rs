//! The stress test's result. Its fields are the JSON's, and so a promise.

use serde::Serialize;

use super::{
    Figures, Program, Ramp, Second, StressScene, StressTest, machine::Machine, scenes::BOO_PX,
};
use crate::{
    files::report,
    play::{calendar, verify::Check},
    render::{AdapterSummary, Quality, View},
};

/// The score of a machine that is at par in every scene.
const PAR_SCORE: f64 = 1000.0;

#[derive(Clone, Debug, Serialize)]
pub struct StressReport {
    pub version: u64,
    pub release: &'static str,
    /// In UTC, to the second.
    pub date: String,
    /// After a ramp, its last step. The suite has its `scenes` instead.
    #[serde(flatten)]
    pub figures: Option<Figures>,
    /// `None` until every scene has been measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scenes: Vec<NamedFigures>,
    pub threads: usize,
    #[serde(flatten)]
    pub adapter: AdapterSummary,
    #[serde(flatten)]
    pub machine: Machine,
    pub size: [u32; 2],
    pub sprite_size: [u32; 2],
    pub sea: bool,
    pub quality: Quality,
    pub plain: bool,
    pub lighting: bool,
    pub vsync: bool,
    pub refresh_hz: Option<f32>,
    pub seed: u64,
    /// The load was fitted to the adapter, so it is the rate that compares.
    pub sized: bool,
    pub sim_only: bool,
    pub windowed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ramp: Option<Ramp>,
    #[serde(flatten)]
    pub burn_in: Option<BurnIn>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
    /// Why it is unfinished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
    /// For a chart: each frame of a short run, and each second of any.
    #[serde(skip)]
    pub every_frame_ms: Vec<f32>,
    #[serde(skip)]
    pub every_second: Vec<Second>,
}

#[derive(Clone, Debug, Serialize)]
pub struct NamedFigures {
    pub name: StressScene,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Clone, Debug, Serialize)]
pub struct BurnIn {
    pub duration_s: f32,
    pub stability: Option<f32>,
    pub verifications: u32,
    /// The window's size changed on the way, and `size` is the first.
    pub resized: bool,
}

impl StressScene {
    /// What a rate is worth. The score is the geometric mean of the scenes' points.
    pub fn points(self, rate: f64) -> f64 {
        PAR_SCORE * rate / self.info().par
    }
}

/// Of every scene, with its rate.
pub fn score_of(rates: impl Iterator<Item = (StressScene, f64)>) -> u64 {
    let logs = rates.map(|(scene, rate)| libm::log(scene.points(rate)));
    libm::exp(logs.sum::<f64>() / StressScene::NAMES.len() as f64).round() as u64
}

impl StressReport {
    pub fn failed_checks(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| !check.passed)
    }
}

impl StressTest {
    /// `stopped` is why it has ended early, if it has.
    pub fn report(&self, windowed: bool, stopped: Option<String>) -> StressReport {
        let (options, timings) = (&self.options, self.timings());
        let none = AdapterSummary {
            adapter: "none".into(),
            backend: "none",
            driver: "none".into(),
            software: false,
        };
        let is_suite = options.program == Program::Suite;
        let measured = self
            .rounds
            .entries
            .iter()
            .filter(|entry| is_suite && entry.timings.repeats() > 0);
        let scenes = Vec::from_iter(measured.map(|entry| NamedFigures {
            name: entry.load.scene,
            figures: self.figures_of(entry),
        }));
        let unfinished = match timings.progress().0 {
            _ if self.is_done() => None,
            _ if !options.is_free_play() => Some("it has not ended"),
            frames if frames == 0 || self.rounds.current().is_sizing() => {
                Some("no frame has been measured")
            }
            _ => None,
        };
        let scene = if is_suite {
            StressScene::Swarm
        } else {
            self.trial.load.scene
        };
        StressReport {
            version: report::VERSION,
            release: env!("CARGO_PKG_VERSION"),
            date: calendar::now_in_utc(),
            figures: (!is_suite).then(|| self.figures()),
            score: (scenes.len() == StressScene::NAMES.len())
                .then(|| score_of(scenes.iter().map(|scene| (scene.name, scene.figures.rate)))),
            scenes,
            threads: rayon::current_num_threads(),
            adapter: self.watch.adapter.clone().unwrap_or(none),
            machine: Machine::this(),
            size: self.picture.into(),
            sprite_size: options.sprite_size.unwrap_or(BOO_PX).into(),
            quality: self.quality(scene),
            plain: options.plain,
            sea: options.sea,
            lighting: options.view == View::Final,
            vsync: self.pacing.vsync,
            refresh_hz: self.pacing.refresh_hz,
            seed: options.seed,
            sized: options.boos.is_none(),
            sim_only: options.sim_only,
            windowed,
            hash: (!is_suite && scene == StressScene::Swarm).then(|| self.trial.game.mode().hash()),
            ramp: self.ramp.clone(),
            burn_in: options.duration.map(|_| BurnIn {
                duration_s: timings.timeline.elapsed().as_secs_f32(),
                stability: timings.timeline.stability(),
                verifications: self.watch.verifications,
                resized: self.was_resized,
            }),
            checks: self.watch.checks.clone(),
            stopped: stopped.or(unfinished.map(str::to_owned)),
            every_frame_ms: timings.every_frame_ms(),
            every_second: timings.timeline.seconds(),
        }
    }
}
