//! Being asked to stop: Ctrl-C, SIGTERM and SIGHUP, or a console's events on Windows.
//!
//! A command with something to save calls [`on_request`], and ends by itself. Any other is ended by
//! the first request, and every command is by a second. Neither leaves an unfinished file.

#[cfg(unix)]
#[path = "unix_signals.rs"]
mod signals;
#[cfg(windows)]
#[path = "windows_signals.rs"]
mod signals;

use std::{
    sync::{Mutex, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use signals::Signal;

use crate::files::disk;

/// `timeout` and a closing terminal each send their signal twice, which is one request.
const ECHO: Duration = Duration::from_millis(250);

static FIRST: OnceLock<(Signal, Instant)> = OnceLock::new();
static HANDLERS: Mutex<Vec<Box<dyn Fn() + Send>>> = Mutex::new(Vec::new());

/// Must be called before any other thread is started.
pub fn listen() {
    signals::listen(receive);
}

/// From now on the first request calls `stop`, on another thread, and does not end the process.
pub fn on_request(stop: impl Fn() + Send + 'static) {
    let mut handlers = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
    if is_requested() {
        stop();
    }
    handlers.push(Box::new(stop));
}

pub fn is_requested() -> bool {
    FIRST.get().is_some()
}

/// For a command that has saved what it had to: a request, past or to come, ends the process.
pub fn stop_deferring() {
    let mut handlers = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
    handlers.clear();
    if let Some(&(signal, _)) = FIRST.get() {
        end_by(signal);
    }
}

fn receive(signal: Signal) {
    let handlers = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
    match FIRST.get() {
        None if !handlers.is_empty() => {
            FIRST.get_or_init(|| (signal, Instant::now()));
            handlers.iter().for_each(|stop| stop());
        }
        Some((_, at)) if at.elapsed() < ECHO => {}
        _ => end_by(signal),
    }
}

fn end_by(signal: Signal) -> ! {
    let _no_more_files = disk::discard_unfinished();
    signals::end_by(signal)
}
