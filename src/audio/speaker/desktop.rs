//! The desktop's speakers. A thread of their own opens the device, and opens it again after it is
//! lost, so a slow, missing or unplugged device never holds up the game.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use cpal::{ErrorKind, traits::DeviceTrait};

use crate::audio::director::Director;

const RETRY_AFTER: Duration = Duration::from_secs(2);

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
    let device = super::default_device()?;
    // ALSA names a default device whether or not there is one.
    device.default_output_config().ok()?;
    Some(device.description().ok()?.name().to_owned())
}

fn keep_playing(
    director: &Arc<Mutex<Director>>,
    losses: &Sender<Signal>,
    inbox: &Receiver<Signal>,
) {
    loop {
        quieten_alsa();
        if let Some(_stream) = super::start_stream(director, report_loss(losses.clone()))
            && !matches!(inbox.recv(), Ok(Signal::DeviceLost))
        {
            return;
        }
        if let Ok(Signal::Close) | Err(RecvTimeoutError::Disconnected) =
            inbox.recv_timeout(RETRY_AFTER)
        {
            return;
        }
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
