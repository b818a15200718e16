//! Standing aside for a benchmark, and showing what it found.

use anyhow::Result;

use super::Shell;
use crate::{
    play::stress::{StressOptions, StressReport},
    ui::{
        App, Input,
        screen::{Next, ScreenId},
    },
};

impl Shell {
    /// If a screen has asked for one. The shell falls silent, as it does behind another window.
    pub fn begin_benchmark(&mut self) -> Option<StressOptions> {
        let options = self.cx.benchmark.wanted.take()?;
        self.input(Input::Focus(false));
        Some(options)
    }

    pub fn end_benchmark(&mut self, report: Result<StressReport>) {
        self.input(Input::Focus(true));
        let shown = report.and_then(|report| {
            self.cx.benchmark.report = Some(report);
            self.go(match self.screen() {
                ScreenId::BenchmarkResult => Next::Reveal,
                _ => Next::Push(ScreenId::BenchmarkResult),
            })
        });
        self.cx.profile.notices.report(shown);
    }
}
