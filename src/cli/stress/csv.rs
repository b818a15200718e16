//! The stress test's measurements as a table for a spreadsheet.

use crate::play::stress::{Figures, Second, StressReport};

const FIGURES: &str = "cull,boos,drawn,frames,frame_ms,frame_p99_ms,sim_ms,cull_ms,upload_ms,gpu_ms,adapter,backend,driver,software,cpu_ms,frame_max_ms,scene,rate,unit";
const SECONDS: &str =
    "second,frames,frame_ms,frame_max_ms,scene,boos,cull,adapter,backend,driver,software";

pub fn table(report: &StressReport) -> String {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let adapter = &report.adapter;
    let [name, driver] = [&adapter.adapter, &adapter.driver].map(|text| quoted(text));
    let machine = format!("{name},{},{driver},{}", adapter.backend, adapter.software);
    let (headings, rows): (_, String) = match (&report.ramp, &report.figures) {
        (Some(ramp), _) => (
            FIGURES,
            ramp.steps
                .iter()
                .map(|step| figures_row(step, &machine))
                .collect(),
        ),
        (None, None) => (
            FIGURES,
            report
                .scenes
                .iter()
                .map(|scene| figures_row(&scene.figures, &machine))
                .collect(),
        ),
        (None, Some(figures)) if report.burn_in.is_none() => {
            (FIGURES, figures_row(figures, &machine))
        }
        (None, Some(figures)) => {
            let workload = format!(
                "{},{},{},{machine}",
                figures.scene.name(),
                figures.boos,
                figures.cull
            );
            let row = |(
                nth,
                Second {
                    frames,
                    frame_ms,
                    max_ms,
                },
            ): (u32, &Second)| {
                format!("{nth},{frames},{frame_ms:.3},{max_ms:.3},{workload}\n")
            };
            (SECONDS, (1..).zip(&report.every_second).map(row).collect())
        }
    };
    format!("{headings}\n{rows}")
}

fn figures_row(figures: &Figures, machine: &str) -> String {
    let Figures {
        cull,
        boos,
        drawn,
        frames,
        frame_ms,
        rate,
        unit,
        ..
    } = figures;
    let times = [
        frame_ms.median,
        frame_ms.p99,
        figures.sim_ms.median,
        figures.cull_ms.median,
        figures.upload_ms.median,
    ];
    let times = times.map(|ms| format!("{ms:.3}")).join(",");
    let gpu = figures
        .gpu_ms
        .map(|gpu| format!("{:.3}", gpu.median))
        .unwrap_or_default();
    let (cpu, max, scene) = (figures.cpu_ms.median, frame_ms.max, figures.scene.name());
    format!(
        "{cull},{boos},{drawn},{frames},{times},{gpu},{machine},{cpu:.3},{max:.3},{scene},{rate:.3},{unit}\n"
    )
}
