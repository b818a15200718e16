//! A game's commands so far. They are kept where a panic hook can reach them, since in a browser
//! a panic unwinds nothing.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::{
    files::Replay,
    modes::{Setup, Status},
    sim::Command,
};

static WORTH_RESCUING: Mutex<Weak<Mutex<Replay>>> = Mutex::new(Weak::new());

pub struct Recording(Arc<Mutex<Replay>>);

impl Recording {
    pub fn new(setup: Setup) -> Self {
        Self(Arc::new(Mutex::new(Replay::unplayed(setup))))
    }

    fn replay(&self) -> MutexGuard<'_, Replay> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Before the tick is played, so that a tick that crashes is in the replay.
    pub fn add(&self, commands: &[Command]) {
        for (track, &command) in self.replay().tracks.iter_mut().zip(commands) {
            track.push(1, command);
        }
    }

    pub fn note(&self, status: Status) {
        let mut replay = self.replay();
        (replay.score, replay.outcome) = (status.score, status.outcome);
    }

    pub fn so_far(&self) -> Replay {
        self.replay().clone()
    }

    pub fn rescue_in_a_crash(&self) {
        *WORTH_RESCUING
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&self.0);
    }
}

/// The game being played, if there is one. It waits for no lock, since the panic may hold it.
pub fn rescue() -> Option<Replay> {
    let recording = WORTH_RESCUING.try_lock().ok()?.upgrade()?;
    recording.try_lock().ok().map(|replay| replay.clone())
}
