//! Asking before a large allocation, since one that fails ends the process without a word. The
//! answer may stop a game, and never changes one.

use std::fmt::Display;

/// Left over after every large allocation, so that the smaller ones need not ask.
const HEADROOM_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, thiserror::Error)]
#[error("there is not enough memory for {0}")]
pub struct OutOfMemory(String);

impl OutOfMemory {
    pub fn new(what: impl Display) -> Self {
        Self(what.to_string())
    }
}

/// Whether `bytes` more can be had. They must be free, or the system would grant them and then kill
/// the game for using them. They must also be granted, which a limit or a browser may refuse.
pub fn check_room(bytes: usize, what: impl Display) -> Result<(), OutOfMemory> {
    let wanted = bytes.saturating_add(HEADROOM_BYTES);
    let is_free = || free_bytes().is_none_or(|free| free >= wanted as u64);
    let is_granted = || {
        let mut trial = Vec::<u8>::new();
        let is_granted = trial.try_reserve_exact(wanted).is_ok();
        // An allocation that nothing uses would be optimised away.
        std::hint::black_box(trial);
        is_granted
    };
    match bytes < HEADROOM_BYTES / 2 || (is_free() && is_granted()) {
        true => Ok(()),
        false => Err(OutOfMemory::new(what)),
    }
}

/// In the machine or in its container, whichever has less, if the system says.
#[cfg(not(target_arch = "wasm32"))]
pub fn free_bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let limits = system.cgroup_limits();
    let in_container = limits.map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let figures = in_container.into_iter().chain([system.available_memory()]);
    figures.filter(|&bytes| bytes > 0).min()
}

#[cfg(target_arch = "wasm32")]
pub fn free_bytes() -> Option<u64> {
    None
}
