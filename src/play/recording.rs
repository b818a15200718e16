//! A game's commands so far. They are kept where a panic hook can reach them, since in a browser
//! a panic unwinds nothing.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::{
    files::{Replay, Track},
    modes::{Setup, Status},
    sim::{
        Command,
        memory::{self, OutOfMemory},
    },
};

/// A copy of a run of commands, and its bytes in a buffer that doubles as it grows.
const SAVING_BYTES_PER_RUN: usize = 32;

static WORTH_RESCUING: Mutex<Weak<Mutex<Recorded>>> = Mutex::new(Weak::new());

#[derive(Clone)]
struct Recorded {
    /// Shared, since a bot that searches copies its game many times a tick.
    setup: Arc<Setup>,
    tracks: Vec<Track>,
    status: Status,
}

impl Recorded {
    fn to_replay(&self) -> Replay {
        Replay {
            tracks: self.tracks.clone(),
            score: self.status.score,
            outcome: self.status.outcome,
            ..Replay::unplayed(Setup::clone(&self.setup))
        }
    }
}

pub struct Recording(Arc<Mutex<Recorded>>);

/// A copy goes on by itself, and is not the one that a crash saves.
impl Clone for Recording {
    fn clone(&self) -> Self {
        Self(Arc::new(Mutex::new(self.lock().clone())))
    }
}

impl Recording {
    pub fn new(setup: Arc<Setup>, status: Status) -> Self {
        let tracks = vec![Track::default(); setup.seats()];
        Self(Arc::new(Mutex::new(Recorded {
            setup,
            tracks,
            status,
        })))
    }

    fn lock(&self) -> MutexGuard<'_, Recorded> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Before the tick is played, so that a tick that crashes is in the replay.
    pub fn add(&self, commands: &[Command]) -> Result<(), OutOfMemory> {
        for (track, &command) in self.lock().tracks.iter_mut().zip(commands) {
            track.make_room(1)?;
            track.push(1, command);
        }
        Ok(())
    }

    /// Takes back the commands of a tick that could not be played.
    pub fn truncate(&self, ticks: u32) {
        for track in &mut self.lock().tracks {
            track.truncate(ticks);
        }
    }

    pub fn check_room_to_save(&self) -> Result<(), OutOfMemory> {
        let runs: usize = self
            .lock()
            .tracks
            .iter()
            .map(|track| track.runs().len())
            .sum();
        memory::check_room(runs * SAVING_BYTES_PER_RUN, "the replay")
    }

    pub fn clear(&self) {
        self.lock().tracks.fill(Track::default());
    }

    pub fn note(&self, status: Status) {
        self.lock().status = status;
    }

    pub fn so_far(&self) -> Replay {
        self.lock().to_replay()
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
    Some(recording.try_lock().ok()?.to_replay())
}
