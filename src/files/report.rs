//! A saved report of `boo stress`, as far as it takes to compare one with another.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::{
    Problem,
    text::{check_version, decode},
};

/// Release 1 wrote none, and is version 1.
pub const VERSION: u64 = 2;
const MAX_BYTES: usize = 4 << 20;

#[derive(Debug, Deserialize)]
pub struct SavedReport {
    pub release: Option<String>,
    pub date: Option<String>,
    pub adapter: String,
    pub backend: String,
    #[serde(default)]
    pub driver: String,
    pub size: [u32; 2],
    pub sprite_size: [u32; 2],
    #[serde(default)]
    pub sea: bool,
    pub quality: String,
    pub lighting: bool,
    #[serde(default)]
    pub sized: bool,
    #[serde(flatten)]
    pub figures: SavedFigures,
    pub score: Option<f64>,
    #[serde(default)]
    pub scenes: Vec<SavedFigures>,
    pub ramp: Option<SavedRamp>,
    pub stopped: Option<String>,
}

/// The suite's report has these only for each scene.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct SavedFigures {
    pub scene: Option<String>,
    pub boos: u64,
    pub cull: String,
    pub rate: f64,
    pub unit: String,
    pub frame_ms: Option<SavedSpread>,
    pub cpu_ms: Option<SavedSpread>,
    pub gpu_ms: Option<SavedSpread>,
    pub repeats_ms: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct SavedSpread {
    pub median: f64,
    pub p99: f64,
}

#[derive(Debug, Deserialize)]
pub struct SavedRamp {
    pub cull_on: f64,
    pub cull_off: f64,
}

impl SavedReport {
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Version {
            version: Option<u64>,
        }
        let text = decode(bytes, MAX_BYTES)?;
        let unreadable = |error| {
            Problem::new(format!(
                "this is not a report of `boo stress --json`: {error}"
            ))
        };
        let Version { version } = serde_json::from_str(&text).map_err(unreadable)?;
        check_version(version.unwrap_or(1), VERSION)?;
        let report: Self = serde_json::from_str(&text).map_err(unreadable)?;
        report.check()?;
        Ok(report)
    }

    fn check(&self) -> Result<()> {
        if self.stopped.is_some() {
            return Ok(());
        }
        let is_timed =
            |figures: &SavedFigures| figures.frame_ms.is_some_and(|frame| frame.median >= 0.0);
        let has_figures = match self.scenes.is_empty() {
            true => is_timed(&self.figures),
            false => self.score.is_some() && self.scenes.iter().all(is_timed),
        };
        ensure!(has_figures, "the report has no frame times");
        Ok(())
    }
}
