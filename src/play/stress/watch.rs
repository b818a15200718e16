//! Checking the picture while a test runs, as often as it asks.

use anyhow::Result;

use crate::{
    play::verify::{Check, Verification},
    render::{AdapterSummary, Gpu},
};

#[derive(Default)]
pub struct Watch {
    pub adapter: Option<AdapterSummary>,
    gpu: Option<Gpu>,
    verification: Option<Verification>,
    /// Each one's first failure, or else its latest pass.
    pub checks: Vec<Check>,
    pub verifications: u32,
}

impl Watch {
    /// `None` lets go of a device that has gone. Its name stays, for the report.
    pub fn use_gpu(&mut self, gpu: Option<&Gpu>) {
        self.adapter = gpu.map(|gpu| gpu.summary.clone()).or(self.adapter.take());
        (self.gpu, self.verification) = (gpu.cloned(), None);
    }

    pub fn is_checking(&self) -> bool {
        self.verification.is_some()
    }

    pub fn begin_check(&mut self) {
        self.verification = self.gpu.as_ref().map(Verification::start);
    }

    pub fn poll(&mut self) -> Result<()> {
        let Some(outcome) = self.verification.as_mut().and_then(Verification::poll) else {
            return Ok(());
        };
        self.verification = None;
        for check in outcome? {
            match self.checks.iter_mut().find(|kept| kept.name == check.name) {
                Some(kept) if kept.passed => *kept = check,
                Some(_) => {}
                None => self.checks.push(check),
            }
        }
        self.verifications += 1;
        Ok(())
    }
}
