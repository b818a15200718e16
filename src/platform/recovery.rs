//! What to do each time that the graphics device fails: how long to wait, which adapters to try,
//! and when to give up.

use std::time::Duration;

use crate::render::{AdapterSummary, AdapterWishes};

/// After sleep or a driver's update, an adapter can take a few seconds to come back.
const RETRY_AFTER: Duration = Duration::from_millis(500);
/// A window that is destroyed loses its surface before its event comes, and OpenGL crashes on it.
const FIRST_RETRY_AFTER: Duration = Duration::from_millis(100);
const MOST_FAILURES: u32 = 8;
/// A device that has drawn this many frames is sound, and its adapter's failures are forgiven.
const FRAMES_TO_TRUST: u32 = 30;

#[derive(Default)]
pub struct Recovery {
    /// Since a device was last trusted, or a fresh adapter was tried.
    failures: u32,
    failed: Vec<String>,
    /// The adapter that is drawing, if one is.
    current: Option<String>,
    was_on_gpu: bool,
    frames: u32,
}

impl Recovery {
    pub fn is_under_way(&self) -> bool {
        self.failures > 0
    }

    pub fn opened(&mut self, adapter: &AdapterSummary) {
        let name = adapter.to_string();
        if !self.failed.contains(&name) {
            self.failures = 0;
        }
        (self.current, self.was_on_gpu, self.frames) = (Some(name), !adapter.software, 0);
    }

    pub fn frame_drawn(&mut self) {
        self.frames = self.frames.saturating_add(1);
        if self.frames == FRAMES_TO_TRUST {
            self.failures = 0;
            self.failed
                .retain(|name| Some(name) != self.current.as_ref());
        }
    }

    /// How long to wait before the next try, or `None` to give up.
    pub fn failed(&mut self) -> Option<Duration> {
        self.failed.extend(self.current.take());
        let wait = match self.failures {
            0 => FIRST_RETRY_AFTER,
            _ => RETRY_AFTER,
        };
        self.failures += 1;
        (self.failures <= MOST_FAILURES).then_some(wait)
    }

    /// A software adapter takes a GPU's place only on the last try. A browser chooses for itself.
    pub fn narrow(&self, wishes: AdapterWishes) -> AdapterWishes {
        let can_wait = (1..MOST_FAILURES).contains(&self.failures);
        AdapterWishes {
            failed: self.failed.clone(),
            shuns_software: self.was_on_gpu && can_wait && !cfg!(target_arch = "wasm32"),
            ..wishes
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The initial of each adapter that is opened, when every one fails after so many frames.
    fn tries(names: &[&str], frames: u32) -> String {
        let summary = |name: &&str| AdapterSummary {
            adapter: (*name).to_owned(),
            software: *name == "software",
            ..Default::default()
        };
        let listed: Vec<_> = names.iter().map(summary).collect();
        let (mut recovery, mut tried) = (Recovery::default(), String::new());
        while tried.len() < 40 {
            let order = recovery.narrow(AdapterWishes::default()).order(&listed);
            let adapter = &listed[order.unwrap()[0]];
            tried.push_str(&adapter.adapter[..1]);
            recovery.opened(adapter);
            (0..frames).for_each(|_| recovery.frame_drawn());
            if recovery.failed().is_none() {
                break;
            }
        }
        tried
    }

    #[test]
    fn an_adapter_that_keeps_failing_gives_way_to_another_gpu_and_at_last_to_software() {
        let tried = tries(&["discrete", "integrated", "software"], 1);
        assert!(
            tried.starts_with("dddiiidddiis") && tried.len() < 40,
            "{tried}"
        );
        assert_eq!(tries(&["discrete"], 1), "ddddddddd");
    }

    #[test]
    fn an_adapter_that_is_lost_now_and_then_is_kept() {
        assert_eq!(tries(&["discrete", "integrated"], 100), "d".repeat(40));
    }
}
