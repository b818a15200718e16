//! The desktop's speakers. A thread of their own opens the device, and opens it again after it is
//! lost, so a slow, missing or unplugged device never holds up the game.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use cpal::{ErrorKind, traits::DeviceTrait};

use super::stream;
use crate::audio::director::Director;

/// Windows ends the stream at every change of speakers, and the new ones are ready at once.
const SHORTEST_WAIT: Duration = Duration::from_millis(20);
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub struct Speaker {
    signals: Sender<Signal>,
}

enum Signal {
    DeviceLost,
    Close,
}

impl Speaker {
    pub fn open(director: Arc<Mutex<Director>>) -> Option<Self> {
        let (signals, inbox) = mpsc::channel();
        let losses = signals.clone();
        thread::Builder::new()
            .name("speaker".into())
            .spawn(move || keep_playing(&director, &losses, &inbox))
            .ok()?;
        Some(Self { signals })
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        // Not joined: the thread may be stuck in a driver.
        let _ = self.signals.send(Signal::Close);
    }
}

/// The name of the default output device, if there is one that works.
pub fn device_name() -> Option<String> {
    quieten_alsa();
    let device = stream::default_device()?;
    // ALSA names a default device whether or not there is one.
    device.default_output_config().ok()?;
    Some(device.description().ok()?.name().to_owned())
}

fn keep_playing(
    director: &Arc<Mutex<Director>>,
    losses: &Sender<Signal>,
    inbox: &Receiver<Signal>,
) {
    let mut wait = Duration::ZERO;
    loop {
        quieten_alsa();
        let mut played = Duration::ZERO;
        if let Some(_stream) = stream::start(director, report_loss(losses.clone())) {
            let start = Instant::now();
            let Ok(Signal::DeviceLost) = inbox.recv() else {
                return;
            };
            played = start.elapsed();
        }
        wait = next_wait(wait, played);
        if let Ok(Signal::Close) | Err(RecvTimeoutError::Disconnected) = inbox.recv_timeout(wait) {
            return;
        }
    }
}

/// It grows for as long as there is no device, or only one that fails at once.
fn next_wait(last: Duration, played: Duration) -> Duration {
    match played > LONGEST_WAIT {
        true => SHORTEST_WAIT,
        false => (2 * last).clamp(SHORTEST_WAIT, LONGEST_WAIT),
    }
}

/// Reports once, because a broken stream repeats its error as fast as it can.
fn report_loss(losses: Sender<Signal>) -> impl FnMut(cpal::Error) {
    let mut losses = Some(losses);
    move |error| {
        let plays_on = matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        );
        if !plays_on && let Some(losses) = losses.take() {
            let _ = losses.send(Signal::DeviceLost);
        }
    }
}

/// Sends this thread's ALSA complaints to a buffer instead of stderr. Each call empties it.
fn quieten_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_speakers_are_opened_at_once_and_missing_ones_are_looked_for_seldom() {
        let missing = (0..10).fold(Duration::ZERO, |wait, _| next_wait(wait, Duration::ZERO));
        assert_eq!(missing, LONGEST_WAIT);
        assert!(next_wait(missing, Duration::from_secs(60)) < Duration::from_millis(50));
    }
}
