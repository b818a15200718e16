//! Keeping a run that has not ended, as a replay. It is saved as it is played, so that however the
//! game is stopped, a few seconds are the most that can be lost.

use super::profile::Profile;
use crate::{
    files::{Changes, Progress, Replay, Suspended},
    play::{Date, Run, fresh_seed},
    sim::TICKS_PER_SECOND,
};

const CHECKPOINT_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// For each frame of play.
pub fn checkpoint(run: &mut Run, profile: &mut Profile) {
    if run.can_be_suspended() && run.unsaved_ticks() >= CHECKPOINT_TICKS {
        let (store, notices) = (&*profile.store, &mut profile.notices);
        let changes = || saving(run, false);
        profile.progress.save_in_passing(changes, store, notices);
    }
}

/// For as long as play is paused.
pub fn autosave(run: &mut Run, profile: &mut Profile) {
    if run.can_be_suspended() && run.unsaved_ticks() > 0 {
        let changes = saving(run, false);
        profile
            .progress
            .save(changes, &*profile.store, &mut profile.notices);
    }
}

/// For when the window closes, or another game takes over.
pub fn leave(run: &mut Run, profile: &mut Profile) {
    if run.can_be_suspended() && run.game.status().ticks > 0 {
        make_sure_of(run, false, profile);
    }
}

/// At the player's word. Says whether it is safe to leave the run.
pub fn suspend(run: &mut Run, profile: &mut Profile) -> bool {
    make_sure_of(run, true, profile);
    !profile.progress.has_failed()
}

/// Its latest save may have failed, or another copy may have discarded it since.
fn make_sure_of(run: &mut Run, is_asked_for: bool, profile: &mut Profile) {
    profile.refresh();
    let latest = run.saved_as.as_ref().or(run.resumed_from.as_ref());
    let is_listed = profile
        .progress
        .suspended()
        .iter()
        .any(|&(_, game)| Some(game) == latest);
    let changes = match is_listed && run.unsaved_ticks() == 0 {
        true => Changes::default(),
        false => saving(run, is_asked_for),
    };
    profile
        .progress
        .save(changes, &*profile.store, &mut profile.notices);
}

/// For a run that has ended. If its score could not be saved, its last save is all that is left of it.
pub fn conclude(run: &mut Run, profile: &mut Profile) {
    match profile.scores.has_failed() {
        true => (run.saved_as, run.resumed_from) = (None, None),
        false => forget(run, profile),
    }
}

/// A run that has ended or been given up cannot be resumed.
pub fn forget(run: &mut Run, profile: &mut Profile) {
    let mode = run.launch.setup.mode.name;
    let saves = [run.saved_as.take(), run.resumed_from.take()];
    if saves.iter().any(Option::is_some) {
        profile.update_progress(move |progress| {
            for save in saves.iter().flatten() {
                progress.discard(mode, save);
            }
        });
    }
}

/// Unless it `is_asked_for`, a glance at a game is kept only if its mode has no other, so that it
/// never comes between the player and the game that they meant to go back to.
fn saving(run: &mut Run, is_asked_for: bool) -> Changes<Progress> {
    let (mode, replay) = (run.launch.setup.mode.name, run.game.replay());
    // A file of its own, since another copy may have resumed the same game.
    let new_name = || {
        format!(
            "{mode}-{:08x}{:08x}.{}",
            fresh_seed(),
            fresh_seed(),
            Replay::EXTENSION
        )
    };
    let level = run.game.level().map(|level| level.title().to_owned());
    let game = Suspended {
        replay: run
            .saved_as
            .take()
            .map_or_else(new_name, |earlier| earlier.replay),
        ticks: replay.ticks(),
        level: level.unwrap_or_default(),
        speed: run.speed,
        keeps_seed: run.launch.keeps_seed,
        daily: run.launch.daily.clone(),
        beat: run.launch.beat,
        rules: run.launch.setup.rules_name.clone(),
        date: Date::today().to_string(),
    };
    run.saved_as = Some(game.clone());
    let is_a_glance = !is_asked_for && !run.has_much_at_stake();
    let (path, resumed_from) = (game.replay_path(), run.resumed_from.clone());
    let changes = Changes::of(move |progress: &mut Progress| {
        let latest = progress.of(mode).and_then(|done| done.suspended().next());
        if is_a_glance && latest.is_some_and(|latest| latest.replay != game.replay) {
            return;
        }
        progress.suspend(mode, &game);
        if let Some(origin) = &resumed_from {
            progress.discard(mode, origin);
        }
    });
    changes.with_replay(path, replay)
}
