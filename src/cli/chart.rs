//! The stress test's measurements as a table for a spreadsheet, and a ramp as a chart.

use std::fmt::Write;

use anyhow::Result;
use askama::Template;

use crate::{
    play::stress::{Figures, StressReport},
    scene::grouped_digits,
};

/// The plot's left, top, right and bottom, in the template's 760 x 440.
const PLOT: [f32; 4] = [64.0, 100.0, 720.0, 390.0];
const BUDGET_MS: f32 = 1000.0 / 60.0;
const SERIES: [(&str, &str); 2] = [("on", "#ffd166"), ("off", "#7df9e1")];

fn steps(report: &StressReport) -> &[Figures] {
    let only_step = std::slice::from_ref(&report.figures);
    report.ramp.as_ref().map_or(only_step, |ramp| &ramp.steps)
}

pub fn csv(report: &StressReport) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let adapter = &report.adapter;
    let [name, driver] = [&adapter.adapter, &adapter.driver].map(|text| quoted(text));
    let machine = format!("{name},{},{driver},{}", adapter.backend, adapter.software);
    let mut csv = "cull,boos,drawn,frames,frame_ms,frame_p99_ms,sim_ms,cull_ms,upload_ms,gpu_ms,adapter,backend,driver,software,cpu_ms\n".to_owned();
    for step in steps(report) {
        let times = [
            step.frame_ms.median,
            step.frame_ms.p99,
            step.sim_ms.median,
            step.cull_ms.median,
            step.upload_ms.median,
        ];
        let times = times.map(|ms| format!("{ms:.3}")).join(",");
        let gpu = step.gpu_ms.map(|gpu| format!("{:.3}", gpu.median));
        let gpu = gpu.unwrap_or_default();
        let _ = writeln!(
            csv,
            "{},{},{},{},{times},{gpu},{machine},{:.3}",
            step.cull, step.boos, step.drawn, step.frames, step.cpu_ms.median
        );
    }
    csv
}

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

    /// Each power of ten, and its place.
    fn marks(&self) -> impl Iterator<Item = (f32, String)> {
        let value = |power| libm::powf(10.0, power as f32);
        let values = self.powers.clone().map(value);
        values.map(|value| (value, self.place(value)))
    }
}

#[derive(Template)]
#[template(path = "ramp.svg")]
struct Chart<'a> {
    report: &'a StressReport,
    across: Axis,
    up: Axis,
}

impl Chart<'_> {
    /// From left to right.
    fn points(&self, cull: &str) -> Vec<(String, String)> {
        let mut series: Vec<&Figures> = steps(self.report).iter().collect();
        series.retain(|step| step.cull == cull);
        series.sort_by_key(|step| step.boos);
        let point = |step: &Figures| {
            let x = self.across.place(step.boos as f32);
            (x, self.up.place(step.frame_ms.median))
        };
        series.into_iter().map(point).collect()
    }

    fn boos_marks(&self) -> impl Iterator<Item = (String, String)> {
        let marks = self.across.marks();
        marks.map(|(boos, x)| (grouped_digits(boos.round() as u64), x))
    }

    fn verdict(&self, cull: &str) -> String {
        let best = self.report.ramp.as_ref().and_then(|ramp| ramp.best(cull));
        best.map_or("no swarm holds 60".to_owned(), |step| {
            let [boos, drawn] = [step.boos, step.drawn].map(|count| grouped_digits(count as u64));
            format!("{boos} boos hold 60, with {drawn} drawn")
        })
    }
}

pub fn svg(report: &StressReport) -> Result<String> {
    let [left, top, right, bottom] = PLOT;
    let boos = steps(report).iter().map(|step| step.boos as f32);
    let times = steps(report).iter().map(|step| step.frame_ms.median);
    let chart = Chart {
        report,
        across: Axis::over(boos.chain([1000.0]), [left, right]),
        up: Axis::over(times.chain([BUDGET_MS]), [bottom, top]),
    };
    Ok(chart.render()?)
}
