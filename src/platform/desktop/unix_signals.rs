//! Signals are blocked and waited for. Unlike a handler, that leaves one ignored that was ignored
//! when the process started, as SIGHUP is under `nohup`.

use nix::sys::signal::{self, SigSet};

pub use nix::sys::signal::Signal;

pub fn listen(receive: fn(Signal)) {
    let ignored = ignored_mask().unwrap_or(0);
    let wanted: SigSet = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]
        .into_iter()
        .filter(|&signal| ignored & (1 << (signal as i32 - 1)) == 0)
        .collect();
    // Every later thread inherits this. With SIGXFSZ blocked, a write past `ulimit -f` is an error.
    let _ = (wanted | Signal::SIGXFSZ).thread_block();
    let waiter = std::thread::Builder::new().spawn(move || {
        while let Ok(signal) = wanted.wait() {
            receive(signal);
        }
    });
    if waiter.is_err() {
        let _ = wanted.thread_unblock();
    }
}

/// macOS drops an ignored signal even while it is blocked. Linux keeps it, but says which they are.
fn ignored_mask() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

/// A shell stops its script only if the command died of the signal, whatever its exit code.
pub fn end_by(signal: Signal) -> ! {
    let _ = SigSet::from(signal).thread_unblock();
    let _ = signal::raise(signal);
    // A container's first process cannot die of it.
    std::process::exit(128 + signal as i32)
}
