//! Stands in for `capture.rs` where RenderDoc does not run.

use std::fs::File;

use anyhow::Result;

pub enum Capturer {}

impl Capturer {
    pub fn find() -> Option<Self> {
        None
    }

    pub fn capture(&mut self, _: &mut File, _: impl FnOnce() -> Result<()>) -> Result<()> {
        match *self {}
    }
}
