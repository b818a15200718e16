//! Checking the picture while a test runs, as often as it asks.

use anyhow::Result;

use crate::{
    play::verify::{Check, Verification},
    render::Gpu,
};

#[derive(Default)]
pub struct Watch {
    pub gpu: Option<Gpu>,
    verification: Option<Verification>,
    /// Each one's first failure, or else its latest pass.
    pub checks: Vec<Check>,
    pub verifications: u32,
}

impl Watch {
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
