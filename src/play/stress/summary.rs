//! A finished suite or ramp in brief: enough to hold against another, and short enough for a link.

use anyhow::{Context, Result, ensure};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};

use super::{Program, StressReport, StressScene, report::score_of};

const VERSION: u32 = 1;
const LONGEST_ADAPTER: usize = 80;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Summary {
    version: u32,
    /// With its back end.
    pub adapter: String,
    pub result: Outcome,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Each scene's rate.
    Suite([f32; StressScene::NAMES.len()]),
    /// The largest swarms that held, culled and not.
    Ramp([u32; 2]),
}

impl Summary {
    /// `None` of any other run.
    pub fn of(report: &StressReport) -> Option<Self> {
        let rates = Vec::from_iter(report.scenes.iter().map(|scene| scene.figures.rate as f32));
        let result = match &report.ramp {
            _ if report.stopped.is_some() => return None,
            Some(ramp) => Outcome::Ramp([ramp.cull_on as u32, ramp.cull_off as u32]),
            None => Outcome::Suite(rates.try_into().ok()?),
        };
        Some(Self {
            version: VERSION,
            adapter: one_line(&report.adapter.to_string()),
            result,
        })
    }

    pub fn program(&self) -> Program {
        match self.result {
            Outcome::Suite(_) => Program::Suite,
            Outcome::Ramp(_) => Program::Ramp,
        }
    }

    pub fn score(&self) -> Option<u64> {
        let Outcome::Suite(rates) = self.result else {
            return None;
        };
        let scenes = StressScene::NAMES.into_iter().map(|(_, scene)| scene);
        Some(score_of(scenes.zip(rates.map(f64::from))))
    }

    /// The value of a link's `benchmark` parameter.
    pub fn to_link(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(self).unwrap_or_default())
    }

    /// Anyone can make a link, so nothing in it is more than text and numbers to show.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only a page is opened by a link")
    )]
    pub fn from_link(value: &str) -> Result<Self> {
        let json = BASE64_URL_SAFE_NO_PAD.decode(value.trim()).ok();
        let summary: Option<Self> = json.and_then(|json| serde_json::from_slice(&json).ok());
        let summary =
            summary.context("the link is cut short or damaged, or is from a newer Boo")?;
        ensure!(summary.version <= VERSION, "the link is from a newer Boo");
        if let Outcome::Suite(rates) = summary.result {
            ensure!(
                rates.iter().all(|rate| (1e-6..1e12).contains(rate)),
                "its rates are not possible"
            );
        }
        Ok(Self {
            adapter: one_line(&summary.adapter),
            ..summary
        })
    }
}

fn one_line(text: &str) -> String {
    text.chars()
        .filter(|letter| !letter.is_control())
        .take(LONGEST_ADAPTER)
        .collect()
}
