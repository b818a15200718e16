//! The stress test's result, as JSON and in words.

use std::fmt;

use serde::Serialize;

use super::{Figures, Ramp, Spread};
use crate::{
    render::{AdapterSummary, Quality},
    scene::grouped_digits,
};

#[derive(Debug, Serialize)]
pub struct StressReport {
    /// After a ramp, its last step.
    #[serde(flatten)]
    pub figures: Figures,
    pub threads: usize,
    #[serde(flatten)]
    pub adapter: AdapterSummary,
    pub size: [u32; 2],
    pub sprite_size: [u32; 2],
    pub quality: Quality,
    pub plain: bool,
    pub lighting: bool,
    pub vsync: bool,
    pub seed: u64,
    pub hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ramp: Option<Ramp>,
    /// Why it ended early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
}

/// One line, for a step of a ramp.
impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [boos, drawn] = [self.boos, self.drawn].map(|count| grouped_digits(count as u64));
        write!(
            out,
            "cull {:<3} {boos:>10} boos {drawn:>10} drawn {:>8.2} ms (simulation {:.2}, culling {:.2}, upload {:.2}",
            self.cull,
            self.frame_ms.median,
            self.sim_ms.median,
            self.cull_ms.median,
            self.upload_ms.median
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
        writeln!(
            out,
            "picture     {width}x{height}, quality {quality}, boos of {sprite_width}x{sprite_height}"
        )?;
        let [lighting, vsync, shortcuts] =
            [self.lighting, self.vsync, !self.plain].map(|is_on| if is_on { "on" } else { "off" });
        writeln!(
            out,
            "            lighting {lighting}, vsync {vsync}, shortcuts {shortcuts}"
        )?;
        writeln!(out, "threads     {}", self.threads)?;
        match &self.ramp {
            Some(ramp) => write_ramp(ramp, self.stopped.is_some(), out)?,
            None => write_figures(&self.figures, &self.hash, out)?,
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
    writeln!(out, "The largest swarm at 60 frames a second{so_far}:")?;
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

fn write_figures(figures: &Figures, hash: &str, out: &mut fmt::Formatter) -> fmt::Result {
    let [boos, drawn] = [figures.boos, figures.drawn].map(|count| grouped_digits(count as u64));
    writeln!(
        out,
        "boos        {boos} simulated, {drawn} drawn (cull {})",
        figures.cull
    )?;
    writeln!(out, "frames      {}", figures.frames)?;
    writeln!(out, "hash        {hash}")?;
    writeln!(out, "            median ms     p99 ms")?;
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
            Some(Spread { median, p99, .. }) => {
                writeln!(out, "{name:<11} {median:>9.3} {p99:>10.3}")?
            }
            None => writeln!(out, "{name:<11} not timed")?,
        }
    }
    Ok(())
}
