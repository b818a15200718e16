//! Putting a long run aside as a replay, and playing that back to go on with it.

use std::time::Duration;

use anyhow::{Context, Result};
use web_time::Instant;

use super::{
    profile::Profile,
    run::{Launch, Run, Standing},
};
use crate::{
    files::{Replay, Suspended, Track},
    modes::ModeInfo,
    play::Game,
    sim::TICKS_PER_SECOND,
};

/// This much of each frame goes to catching up, so that the window stays alive.
const SLICE: Duration = Duration::from_millis(60);
/// A shorter run does not take the place of another, unless the player asks.
const TICKS_WORTH_KEEPING: u32 = 10 * TICKS_PER_SECOND;

/// Plays `tracks` for a slice of time, and says whether the game has got to `tick` or to its end.
pub fn catch_up(game: &mut Game, tracks: &[Track], tick: u32) -> bool {
    let start = Instant::now();
    while game.status().ticks < tick && game.follow(tracks) {
        if start.elapsed() > SLICE {
            return false;
        }
    }
    true
}

impl Run {
    pub fn can_be_suspended(&self) -> bool {
        self.launch.setup.mode.levels.is_some() && !self.game.is_over()
    }

    /// Saves it as it stands. It can go on all the same.
    pub fn suspend(&mut self, profile: &mut Profile) -> Result<()> {
        let replay = self.game.replay();
        let level = self.level().map(|level| level.title().to_owned());
        let game = Suspended {
            replay: replay.file_name(),
            ticks: replay.ticks(),
            level: level.unwrap_or_default(),
            speed: self.speed,
            keeps_seed: self.launch.keeps_seed,
            daily: self.launch.daily.clone(),
        };
        let (mode, name) = (replay.setup.mode.name, game.replay.clone());
        let written = profile.store.write(&game.replay_path(), &replay.to_bytes());
        written.context("Could not suspend the game")?;
        profile.update_progress(move |progress| progress.suspend(mode, game.clone()));
        self.suspended_as = Some(name);
        Ok(())
    }

    /// For when the window closes, the page is hidden or another game takes over.
    pub fn suspend_unasked(&mut self, profile: &mut Profile) {
        let ticks = self.game.status().ticks;
        let is_worth_it = match profile.progress.suspended(self.launch.setup.mode.name) {
            Some(kept) if Some(&kept.replay) == self.suspended_as.as_ref() => ticks > kept.ticks,
            Some(_) => ticks >= TICKS_WORTH_KEEPING && matches!(self.standing, Standing::Ranked(_)),
            None => ticks > 0,
        };
        if is_worth_it
            && self.can_be_suspended()
            && let Err(error) = self.suspend(profile)
        {
            profile.notices.warn(error);
        }
    }

    /// A run that has ended or been given up cannot be resumed.
    pub fn forget_suspension(&mut self, profile: &mut Profile) {
        if let Some(replay) = self.suspended_as.take() {
            let mode = self.launch.setup.mode.name;
            profile.update_progress(move |progress| progress.discard(mode, &replay));
        }
    }
}

/// A suspended run, on its way back to where it was.
pub struct Resuming {
    pub mode: &'static ModeInfo,
    pub replay_name: String,
    /// `None` once it has failed.
    rerun: Option<(Run, Replay)>,
}

impl Resuming {
    pub fn new(mode: &'static ModeInfo, game: &Suspended, profile: &mut Profile) -> Self {
        let rerun = Replay::load(&*profile.store, &game.replay_path()).and_then(|replay| {
            let launch = Launch {
                setup: replay.setup.clone(),
                keeps_seed: game.keeps_seed,
                daily: game.daily.clone(),
            };
            let mut run = Run::start(launch, profile)?;
            (run.speed, run.suspended_as) = (game.speed, Some(game.replay.clone()));
            Ok((run, replay))
        });
        Self {
            mode,
            replay_name: game.replay.clone(),
            rerun: rerun.map_err(|error| profile.notices.warn(error)).ok(),
        }
    }

    /// From 0 to 1, or `None` if it has failed.
    pub fn share_done(&self) -> Option<f32> {
        let (run, replay) = self.rerun.as_ref()?;
        Some(run.game.status().ticks as f32 / replay.ticks().max(1) as f32)
    }

    /// Hands the run over once it is there.
    pub fn advance(&mut self, profile: &mut Profile) -> Option<Run> {
        let (mut run, replay) = self
            .rerun
            .take_if(|(run, replay)| catch_up(&mut run.game, &replay.tracks, replay.ticks()))?;
        let checked = replay.check_ending(run.game.status());
        checked.map_err(|error| profile.notices.warn(error)).ok()?;
        run.game.effects.take_hit_stop();
        Some(run)
    }
}
