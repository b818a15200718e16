//! The stress test's result in words.

use std::fmt;

use super::{
    Figures, Limit, Ramp, Spread, StressReport, StressScene,
    report::{BurnIn, NamedFigures},
};
use crate::{
    play::verify::Check,
    render::AdapterSummary,
    scene::{counted, grouped_digits},
};

/// To three digits, as `0.412`, `38.0`, `7.25k` or `120M`.
pub fn short_number(number: f64) -> String {
    let scales = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (scale, suffix) = scales
        .into_iter()
        .find(|(scale, _)| number >= *scale)
        .unwrap_or((1.0, ""));
    let number = number / scale;
    let decimals = [100.0, 10.0, 1.0]
        .iter()
        .filter(|&&limit| number < limit)
        .count();
    format!("{number:.decimals$}{suffix}")
}

impl Figures {
    pub fn rate_text(&self) -> String {
        format!("{} {}", short_number(self.rate), self.unit)
    }

    pub fn limit_text(&self) -> &'static str {
        match self.limit {
            Some(Limit::Cpu) => "the CPU",
            Some(Limit::Gpu) => "the GPU",
            Some(Limit::Display) => "the display",
            None => "nothing known",
        }
    }

    fn passes_text(&self) -> String {
        let passes = self
            .passes
            .iter()
            .map(|pass| format!("{} {:.2} ms", pass.name, pass.ms));
        Vec::from_iter(passes).join(", ")
    }
}

/// One line, for a step of a ramp, a repeat or a minute.
impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [boos, drawn] = [self.boos, self.drawn].map(|count| grouped_digits(count as u64));
        let what = match self.scene {
            StressScene::Swarm => format!("cull {}", self.cull),
            scene => scene.name().to_owned(),
        };
        write!(
            out,
            "{what:<8} {boos:>10} boos {drawn:>10} drawn {:>8.2} ms (simulation {:.2}, culling {:.2}, upload {:.2}",
            self.frame_ms.median, self.sim_ms.median, self.cull_ms.median, self.upload_ms.median
        )?;
        match self.gpu_ms {
            Some(gpu) => write!(out, ", GPU {:.2})", gpu.median),
            None => write!(out, ")"),
        }
    }
}

impl fmt::Display for StressReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let AdapterSummary {
            adapter,
            backend,
            driver,
            software,
        } = &self.adapter;
        let ([width, height], [sprite_width, sprite_height]) = (self.size, self.sprite_size);
        writeln!(
            out,
            "adapter     {adapter} (back end {backend}, driver {driver})"
        )?;
        if *software {
            writeln!(
                out,
                "            This is a software adapter: these figures measure the CPU, not a GPU."
            )?;
        }
        let quality = format!("{:?}", self.quality).to_lowercase();
        let boos = match self.sea {
            true => "boos as a sea".to_owned(),
            false => format!("boos of {sprite_width}x{sprite_height}"),
        };
        writeln!(
            out,
            "picture     {width}x{height}, quality {quality}, {boos}"
        )?;
        let [lighting, vsync, shortcuts] =
            [self.lighting, self.vsync, !self.plain].map(|is_on| if is_on { "on" } else { "off" });
        writeln!(
            out,
            "            lighting {lighting}, vsync {vsync}, shortcuts {shortcuts}"
        )?;
        let processor = self.machine.processor.as_deref().unwrap_or_default();
        writeln!(out, "machine     {processor}; {}", self.machine.os)?;
        writeln!(out, "threads     {}", self.threads)?;
        match (&self.ramp, &self.figures) {
            (Some(ramp), _) => write_ramp(ramp, self.stopped.is_some(), out)?,
            (None, Some(figures)) => write_figures(figures, self.hash.as_deref(), out)?,
            (None, None) => write_suite(self, out)?,
        }
        if let Some(burn_in) = &self.burn_in {
            write_burn_in(burn_in, out)?;
        }
        for Check {
            name,
            passed,
            detail,
            ..
        } in &self.checks
        {
            let verdict = if *passed { "passed" } else { "FAILED" };
            writeln!(out, "check       {name:<10} {verdict}: {detail}")?;
        }
        self.stopped
            .iter()
            .try_for_each(|why| writeln!(out, "stopped     {why}"))
    }
}

fn write_ramp(ramp: &Ramp, is_partial: bool, out: &mut fmt::Formatter) -> fmt::Result {
    let so_far = if is_partial {
        ", of those tried so far"
    } else {
        ""
    };
    writeln!(
        out,
        "The largest swarm at {} frames a second{so_far}:",
        ramp.frame_rate()
    )?;
    for cull in ["on", "off"] {
        let was_tried = ramp.steps.iter().any(|step| step.cull == cull);
        match ramp.best(cull) {
            Some(step) => writeln!(out, "  {step}")?,
            None if was_tried => writeln!(out, "  cull {cull:<3} none holds it")?,
            None => writeln!(out, "  cull {cull:<3} not measured")?,
        }
    }
    Ok(())
}

fn write_figures(figures: &Figures, hash: Option<&str>, out: &mut fmt::Formatter) -> fmt::Result {
    let [boos, drawn] = [figures.boos, figures.drawn].map(|count| grouped_digits(count as u64));
    let (scene, cull) = (figures.scene, figures.cull);
    writeln!(
        out,
        "scene       {}: {}",
        scene.name(),
        scene.info().about.to_lowercase()
    )?;
    match scene {
        StressScene::Swarm => writeln!(
            out,
            "boos        {boos} simulated, {drawn} drawn (cull {cull})"
        )?,
        _ => writeln!(out, "boos        {boos}, with {drawn} drawn")?,
    }
    writeln!(
        out,
        "rate        {}, limited by {}",
        figures.rate_text(),
        figures.limit_text()
    )?;
    writeln!(out, "frames      {}", figures.frames)?;
    hash.iter()
        .try_for_each(|hash| writeln!(out, "hash        {hash}"))?;
    writeln!(out, "            median ms     p99 ms   worst ms")?;
    let rows = [
        ("frame", Some(figures.frame_ms)),
        ("CPU", Some(figures.cpu_ms)),
        ("simulation", Some(figures.sim_ms)),
        ("culling", Some(figures.cull_ms)),
        ("upload", Some(figures.upload_ms)),
        ("GPU", figures.gpu_ms),
    ];
    for (name, spread) in rows {
        match spread {
            Some(Spread {
                median, p99, max, ..
            }) => writeln!(out, "{name:<11} {median:>9.3} {p99:>10.3} {max:>10.3}")?,
            None => writeln!(out, "{name:<11} not timed")?,
        }
    }
    if !figures.passes.is_empty() {
        writeln!(out, "passes      {}", figures.passes_text())?;
    }
    if let Some(fps) = figures.low_1_percent_fps {
        writeln!(out, "1% low      {fps:.1} frames a second")?;
        writeln!(out, "hitches     {}", figures.hitches)?;
    }
    if figures.repeats_ms.len() > 1 {
        let medians = Vec::from_iter(figures.repeats_ms.iter().map(|ms| format!("{ms:.3}")));
        writeln!(out, "repeats     {} ms", medians.join(", "))?;
    }
    Ok(())
}

fn write_suite(report: &StressReport, out: &mut fmt::Formatter) -> fmt::Result {
    writeln!(
        out,
        "\nscene                rate   points          boos  frame ms  limit        passes"
    )?;
    for NamedFigures { name, figures } in &report.scenes {
        writeln!(
            out,
            "{:<7} {:>17} {:>8.0} {:>13} {:>9.2}  {:<12} {}",
            name.name(),
            figures.rate_text(),
            name.points(figures.rate),
            grouped_digits(figures.boos as u64),
            figures.frame_ms.median,
            figures.limit_text(),
            figures.passes_text()
        )?;
    }
    report
        .score
        .iter()
        .try_for_each(|&score| writeln!(out, "\nscore       {}", grouped_digits(score)))
}

fn write_burn_in(burn_in: &BurnIn, out: &mut fmt::Formatter) -> fmt::Result {
    let (seconds, checked) = (burn_in.duration_s, burn_in.verifications);
    writeln!(
        out,
        "duration    {seconds:.0} s, with {}",
        counted(checked, "verification")
    )?;
    if let Some(stability) = burn_in.stability {
        writeln!(out, "stability   {:.1}%", stability * 100.0)?;
    }
    match burn_in.resized {
        true => writeln!(out, "            The window was resized on the way."),
        false => Ok(()),
    }
}
