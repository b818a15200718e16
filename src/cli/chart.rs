//! The stress test's measurements as a table for a spreadsheet, and a ramp as a chart.

use std::fmt::Write;

use crate::{
    play::stress::{Figures, StressReport},
    scene::grouped_digits,
};

const WIDTH: f32 = 760.0;
const HEIGHT: f32 = 440.0;
/// The plot's left, top, right and bottom.
const PLOT: [f32; 4] = [64.0, 100.0, WIDTH - 40.0, HEIGHT - 50.0];
const SERIES: [(&str, &str); 2] = [("on", "#ffd166"), ("off", "#7df9e1")];

fn steps(report: &StressReport) -> &[Figures] {
    report
        .ramp
        .as_ref()
        .map_or(std::slice::from_ref(&report.figures), |ramp| &ramp.steps)
}

pub fn csv(report: &StressReport) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let adapter = &report.adapter;
    let machine = format!(
        "{},{},{},{}",
        quoted(&adapter.adapter),
        adapter.backend,
        quoted(&adapter.driver),
        adapter.software
    );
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
        let gpu = step
            .gpu_ms
            .map(|gpu| format!("{:.3}", gpu.median))
            .unwrap_or_default();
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

    fn place(&self, value: f32) -> f32 {
        let (low, high) = (*self.powers.start() as f32, *self.powers.end() as f32);
        self.ends[0]
            + (self.ends[1] - self.ends[0]) * (value.max(0.01).log10() - low) / (high - low)
    }

    fn marks(&self) -> impl Iterator<Item = f32> {
        self.powers
            .clone()
            .map(|power| libm::powf(10.0, power as f32))
    }
}

pub fn svg(report: &StressReport) -> String {
    const BUDGET_MS: f32 = 1000.0 / 60.0;
    let [left, top, right, bottom] = PLOT;
    let across = Axis::over(
        steps(report)
            .iter()
            .map(|step| step.boos as f32)
            .chain([1000.0]),
        [left, right],
    );
    let up = Axis::over(
        steps(report)
            .iter()
            .map(|step| step.frame_ms.median)
            .chain([BUDGET_MS]),
        [bottom, top],
    );
    let text = |x: f32, y: f32, anchor: &str, colour: &str, words: &str| {
        let words = words
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{colour}">{words}</text>"#
        )
    };
    let line = |from: [f32; 2], to: [f32; 2], colour: &str| {
        format!(
            r#"<path d="M{:.1} {:.1}L{:.1} {:.1}" stroke="{colour}"/>"#,
            from[0], from[1], to[0], to[1]
        )
    };

    let adapter = &report.adapter;
    let software = if adapter.software {
        ", a software adapter"
    } else {
        ""
    };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">"#
        ),
        r##"<rect width="100%" height="100%" fill="#120c24"/>"##.to_owned(),
        text(
            left,
            24.0,
            "start",
            "#f2eeff",
            &format!(
                "Median frame in ms on {} ({}{software})",
                adapter.adapter, adapter.backend
            ),
        ),
        text(
            left,
            42.0,
            "start",
            "#9a90c2",
            &format!(
                "Driver {}, {}x{}",
                adapter.driver, report.size[0], report.size[1]
            ),
        ),
        text(
            (left + right) / 2.0,
            HEIGHT - 10.0,
            "middle",
            "#9a90c2",
            "Boos",
        ),
    ];
    for boos in across.marks() {
        let x = across.place(boos);
        parts.extend([
            line([x, top], [x, bottom], "#3a2e62"),
            text(
                x,
                bottom + 18.0,
                "middle",
                "#9a90c2",
                &grouped_digits(boos.round() as u64),
            ),
        ]);
    }
    for ms in up.marks() {
        let y = up.place(ms);
        parts.extend([
            line([left, y], [right, y], "#3a2e62"),
            text(left - 8.0, y + 4.0, "end", "#9a90c2", &ms.to_string()),
        ]);
    }
    let budget = up.place(BUDGET_MS);
    parts.extend([
        line([left, budget], [right, budget], "#f2eeff"),
        text(
            left + 6.0,
            budget - 6.0,
            "start",
            "#f2eeff",
            "60 frames a second",
        ),
    ]);

    for (nth, (cull, colour)) in SERIES.into_iter().enumerate() {
        let mut series: Vec<&Figures> = steps(report)
            .iter()
            .filter(|step| step.cull == cull)
            .collect();
        series.sort_by_key(|step| step.boos);
        let points: Vec<[f32; 2]> = series
            .iter()
            .map(|step| {
                [
                    across.place(step.boos as f32),
                    up.place(step.frame_ms.median),
                ]
            })
            .collect();
        parts.extend(points.windows(2).map(|pair| line(pair[0], pair[1], colour)));
        parts.extend(
            points.iter().map(|[x, y]| {
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#)
            }),
        );
        let best = report.ramp.as_ref().and_then(|ramp| ramp.best(cull));
        let verdict = best.map_or("no swarm holds 60".to_owned(), |step| {
            format!(
                "{} boos hold 60, with {} drawn",
                grouped_digits(step.boos as u64),
                grouped_digits(step.drawn as u64)
            )
        });
        parts.push(text(
            left,
            64.0 + 18.0 * nth as f32,
            "start",
            colour,
            &format!("Culling {cull}: {verdict}"),
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
