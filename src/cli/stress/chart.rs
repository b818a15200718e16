//! The stress test's measurements as a chart: a ramp, the suite, or any other run's frame times.

use anyhow::Result;
use askama::Template;

use crate::{
    play::stress::{Figures, Ramp, StressReport},
    scene::grouped_digits,
};

/// The plot's left, top, right and bottom, in the template's 760 x 440.
const PLOT: [f32; 4] = [64.0, 100.0, 720.0, 390.0];
const SERIES: [(&str, &str); 2] = [("on", "#ffd166"), ("off", "#7df9e1")];

/// A logarithmic axis over whole powers of ten.
struct Axis {
    powers: std::ops::RangeInclusive<i32>,
    ends: [f32; 2],
}

impl Axis {
    fn over(values: impl Iterator<Item = f32> + Clone, ends: [f32; 2]) -> Self {
        let logs = values.map(|value| value.max(0.01).log10());
        let low = logs.clone().fold(f32::MAX, f32::min).floor() as i32;
        Self {
            powers: low..=(logs.fold(f32::MIN, f32::max).ceil() as i32).max(low + 1),
            ends,
        }
    }

    fn place(&self, value: f32) -> String {
        let (low, high) = (*self.powers.start() as f32, *self.powers.end() as f32);
        let [start, end] = self.ends;
        let place = start + (end - start) * (value.max(0.01).log10() - low) / (high - low);
        format!("{place:.1}")
    }

    /// The same for a count, with its digits grouped.
    fn count_marks(&self) -> impl Iterator<Item = (String, String)> {
        self.marks()
            .map(|(count, place)| (grouped_digits(count.round() as u64), place))
    }

    /// Each power of ten, and its place.
    fn marks(&self) -> impl Iterator<Item = (f32, String)> {
        let value = |power| libm::powf(10.0, power as f32);
        let values = self.powers.clone().map(value);
        values.map(|value| (value, self.place(value)))
    }
}

#[derive(Template)]
#[template(path = "ramp.svg")]
struct RampChart<'a> {
    report: &'a StressReport,
    ramp: &'a Ramp,
    across: Axis,
    up: Axis,
}

impl RampChart<'_> {
    /// From left to right.
    fn points(&self, cull: &str) -> Vec<(String, String)> {
        let mut series: Vec<&Figures> = self.ramp.steps.iter().collect();
        series.retain(|step| step.cull == cull);
        series.sort_by_key(|step| step.boos);
        let point = |step: &Figures| {
            let x = self.across.place(step.boos as f32);
            (x, self.up.place(step.frame_ms.median))
        };
        series.into_iter().map(point).collect()
    }

    fn verdict(&self, cull: &str) -> String {
        let best = self.ramp.best(cull);
        best.map_or("no swarm holds it".to_owned(), |step| {
            let [boos, drawn] = [step.boos, step.drawn].map(|count| grouped_digits(count as u64));
            format!("{boos} boos hold it, with {drawn} drawn")
        })
    }
}

#[derive(Template)]
#[template(path = "suite.svg")]
struct SuiteChart<'a> {
    report: &'a StressReport,
    across: Axis,
}

impl SuiteChart<'_> {
    fn bar_end(&self, figures: &Figures) -> String {
        self.across
            .place(figures.scene.points(figures.rate).max(1.0) as f32)
    }
}

#[derive(Template)]
#[template(path = "frames.svg")]
struct FramesChart<'a> {
    report: &'a StressReport,
    figures: &'a Figures,
    /// What there is a point for: "Seconds" or "Frames".
    step: &'static str,
    /// Each point's mean and worst, in milliseconds.
    times: Vec<[f32; 2]>,
    up: Axis,
}

impl FramesChart<'_> {
    fn boos(&self) -> String {
        grouped_digits(self.figures.boos as u64)
    }

    fn x_of(&self, nth: usize) -> f32 {
        let [left, _, right, _] = PLOT;
        left + (right - left) * nth as f32 / self.times.len().max(1) as f32
    }

    /// Of the means for 0, and of the worsts for 1.
    fn points(&self, which: usize) -> String {
        let point = |(nth, times): (usize, &[f32; 2])| {
            format!("{:.2},{} ", self.x_of(nth), self.up.place(times[which]))
        };
        (1..).zip(&self.times).map(point).collect()
    }

    fn marks(&self) -> impl Iterator<Item = (usize, f32)> {
        let count = self.times.len();
        let steps = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let step = steps
            .into_iter()
            .find(|step| count / step <= 10)
            .unwrap_or(count);
        (0..=count).step_by(step).map(|nth| (nth, self.x_of(nth)))
    }
}

pub fn svg(report: &StressReport) -> Result<String> {
    let [left, top, right, bottom] = PLOT;
    Ok(match (&report.ramp, &report.figures) {
        (Some(ramp), _) => {
            let boos = ramp.steps.iter().map(|step| step.boos as f32);
            let times = ramp.steps.iter().map(|step| step.frame_ms.median);
            let across = Axis::over(boos.chain([1000.0]), [left, right]);
            let up = Axis::over(times.chain([ramp.budget_ms]), [bottom, top]);
            RampChart {
                report,
                ramp,
                across,
                up,
            }
            .render()?
        }
        (None, None) => {
            let points = report
                .scenes
                .iter()
                .map(|scene| scene.name.points(scene.figures.rate).max(1.0) as f32);
            let across = Axis::over(points.chain([1.0, 1000.0]), [left, right]);
            SuiteChart { report, across }.render()?
        }
        (None, Some(figures)) => {
            let (step, times) = match report.burn_in.is_none() && !report.every_frame_ms.is_empty()
            {
                true => (
                    "Frames",
                    Vec::from_iter(report.every_frame_ms.iter().map(|&ms| [ms; 2])),
                ),
                false => (
                    "Seconds",
                    Vec::from_iter(
                        report
                            .every_second
                            .iter()
                            .map(|second| [second.frame_ms, second.max_ms]),
                    ),
                ),
            };
            let up = Axis::over(
                times
                    .iter()
                    .flatten()
                    .copied()
                    .chain([figures.frame_ms.median]),
                [bottom, top],
            );
            FramesChart {
                report,
                figures,
                step,
                times,
                up,
            }
            .render()?
        }
    })
}
