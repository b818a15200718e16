//! What can be compared of two reports, and how a change is told from noise.

use serde::Serialize;

use crate::files::report::{SavedFigures, SavedReport};

/// Of seven scenes, one will often be off by chance, so the score is what a suite is held to.
const SCENE_LEEWAY: f64 = 5.0;

/// What must be the same for two reports to be compared. The machine and its threads need not be.
pub fn workload(report: &SavedReport) -> [(&'static str, String); 7] {
    let figures = &report.figures;
    let is_one_scene = report.ramp.is_none() && report.scenes.is_empty();
    let scene = match &report.ramp {
        Some(_) => "the ramp",
        None if !is_one_scene => "the suite",
        None if report.adapter == "none" => "the simulation alone",
        None => figures.scene.as_deref().unwrap_or("swarm"),
    };
    let boos = match is_one_scene && !report.sized {
        true => figures.boos.to_string(),
        false => "sized to the adapter".to_owned(),
    };
    let size = |[width, height]: [u32; 2]| format!("{width}x{height}");
    [
        ("the scene", scene.to_owned()),
        ("the number of boos", boos),
        ("the size", size(report.size)),
        ("the quality", report.quality.clone()),
        (
            "culling",
            if is_one_scene {
                figures.cull.clone()
            } else {
                String::new()
            },
        ),
        (
            "a boo's size",
            if report.sea {
                "a speck of the sea".to_owned()
            } else {
                size(report.sprite_size)
            },
        ),
        ("lighting", report.lighting.to_string()),
    ]
}

#[derive(Serialize)]
pub struct Measure {
    pub name: String,
    pub value: f64,
    pub unit: String,
    /// By how much of itself it may be off.
    #[serde(skip)]
    noise: f64,
    #[serde(skip)]
    is_a_time: bool,
    /// How many times `--fail-over` it may slow by. `None` never fails.
    #[serde(skip)]
    leeway: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Slower,
    Faster,
    Same,
}

#[derive(Serialize)]
pub struct Change {
    /// How much longer the same work takes. Less than 0 is faster.
    pub slower_percent: f64,
    pub noise_percent: f64,
    pub verdict: Verdict,
    pub fails: bool,
}

/// A rate is the best repeat's, so it is as sure as the next best are near to that.
fn noise_of_best(figures: &SavedFigures) -> f64 {
    let mut repeats = figures.repeats_ms.clone();
    repeats.sort_by(f64::total_cmp);
    match (repeats.first(), repeats.get(repeats.len().div_ceil(4))) {
        (Some(&best), Some(near)) if best > 0.0 => near / best - 1.0,
        _ => 0.0,
    }
}

/// Half the range of the repeats, as a share of their middle.
fn noise_of(figures: &SavedFigures) -> f64 {
    let repeats = figures.repeats_ms.iter().copied();
    match repeats
        .clone()
        .reduce(f64::min)
        .zip(repeats.reduce(f64::max))
    {
        Some((least, most)) if least > 0.0 => (most - least) / (most + least),
        _ => 0.0,
    }
}

pub fn measures(report: &SavedReport) -> Vec<Measure> {
    let rate = |name: &str, value, unit: &str, noise| Measure {
        name: name.to_owned(),
        value,
        unit: unit.to_owned(),
        noise,
        is_a_time: false,
        leeway: Some(1.0),
    };
    let of_scene = |figures: &SavedFigures| {
        rate(
            figures.scene.as_deref().unwrap_or_default(),
            figures.rate,
            &figures.unit,
            noise_of_best(figures),
        )
    };
    if let Some(ramp) = &report.ramp {
        // A ramp narrows down only to a sixteenth, so each can be off by half of that.
        let steps = [("culled", ramp.cull_on), ("unculled", ramp.cull_off)];
        return steps
            .map(|(name, boos)| rate(name, boos, "boos", 1.0 / 32.0))
            .into();
    }
    if let Some(score) = report.score {
        let scenes = Vec::from_iter(report.scenes.iter().map(|figures| Measure {
            leeway: Some(SCENE_LEEWAY),
            ..of_scene(figures)
        }));
        let noise =
            scenes.iter().map(|scene| scene.noise).sum::<f64>() / scenes.len().max(1) as f64;
        return [rate("score", score, "", noise + 0.5 / score.max(1.0))]
            .into_iter()
            .chain(scenes)
            .collect();
    }
    let figures = &report.figures;
    if report.sized {
        return vec![of_scene(figures)];
    }
    let times = [
        ("frame", figures.frame_ms.map(|spread| spread.median)),
        ("frame p99", figures.frame_ms.map(|spread| spread.p99)),
        ("CPU", figures.cpu_ms.map(|spread| spread.median)),
        ("GPU", figures.gpu_ms.map(|spread| spread.median)),
    ];
    let time = |(name, ms): (&str, Option<f64>)| {
        Some(Measure {
            is_a_time: true,
            leeway: (name == "frame").then_some(1.0),
            ..rate(name, ms?, "ms", noise_of(figures))
        })
    };
    times.into_iter().filter_map(time).collect()
}

impl Measure {
    /// `None` if the baseline has nothing to hold it against.
    pub fn against(&self, baseline: &Self, fail_over: Option<f64>) -> Option<Change> {
        let ratio = match self.is_a_time {
            true => self.value / baseline.value,
            // A rate that has fallen to nothing is as slow as can be said.
            false => (baseline.value / self.value).min(1e6),
        };
        let (slower_percent, noise_percent) =
            (100.0 * (ratio - 1.0), 100.0 * (self.noise + baseline.noise));
        let verdict = match slower_percent {
            change if change > noise_percent => Verdict::Slower,
            change if change < -noise_percent => Verdict::Faster,
            _ => Verdict::Same,
        };
        let limit = fail_over
            .zip(self.leeway)
            .map(|(limit, leeway)| limit * leeway);
        (baseline.value > 0.0).then_some(Change {
            slower_percent,
            noise_percent,
            verdict,
            fails: limit.is_some_and(|limit| slower_percent > limit.max(noise_percent)),
        })
    }
}
