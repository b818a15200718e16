//! What a run leaves in the player's profile: a score, progress, or itself, suspended as a replay.

use anyhow::{Context, Result};

use super::profile::Profile;
use crate::{
    files::{Score, Suspended},
    modes::{Sequence, Setup},
    play::{Ranking, Run},
    sim::TICKS_PER_SECOND,
};

/// A shorter run does not take the place of another, unless the player asks.
const TICKS_WORTH_KEEPING: u32 = 10 * TICKS_PER_SECOND;

/// Whether it is played by the built-in rules on the built-in levels.
fn earns_progress(run: &Run) -> bool {
    let setup = &run.launch.setup;
    setup.first_level.is_some() && setup.rules_name != Setup::CUSTOM_RULES
}

pub fn record_level(run: &Run, profile: &mut Profile) {
    let mode = run.launch.setup.mode;
    let can_be_chosen = earns_progress(run) && mode.sequence() == Some(Sequence::FromReached);
    if let Some(level) = run.game.level().filter(|_| can_be_chosen) {
        let name = level.name.clone();
        profile.update_progress(move |progress| {
            let done = progress.of_mut(mode.name);
            if done.reached.insert(name.clone()) {
                done.level.clone_from(&name);
            }
        });
    }
}

pub fn record_win(run: &mut Run, profile: &mut Profile) {
    if !earns_progress(run) {
        return;
    }
    let (mode, rules) = (run.launch.setup.mode, run.launch.setup.rules_name.clone());
    let before = profile.open_presets(mode);
    profile
        .update_progress(move |progress| _ = progress.of_mut(mode.name).won.insert(rules.clone()));
    let opened = mode.presets[..profile.open_presets(mode)]
        .iter()
        .skip(before);
    run.unlocked = opened.last().map(|preset| preset.name);
}

/// Saves the score at once, under the last name used, so that nothing can lose it.
pub fn record_score(run: &mut Run, profile: &mut Profile) {
    let status = run.game.status();
    let board = match &run.ranking {
        Ranking::Practice { key, .. } => {
            let key = key.clone();
            return profile.update_scores(move |scores| scores.add_practice(&key, status.score));
        }
        Ranking::Ranked(board) => board,
    };
    if status.score == 0 || profile.scores.place_for(board, status.score).is_none() {
        return;
    }
    let replay = run.game.replay();
    let score = Score {
        mode: board.mode.clone(),
        rules: board.rules.clone(),
        players: board.players,
        level: run
            .game
            .level()
            .filter(|_| replay.setup.mode.sequence() == Some(Sequence::AnyOne))
            .map(|level| level.title().to_owned()),
        name: profile.settings.player.name.clone(),
        score: status.score,
        ticks: status.ticks,
        date: board.date.clone(),
        speed: run.speed,
        replay: replay.file_name(),
    };
    // The score goes first, in case there is room for only one of the two.
    let entry = score.clone();
    profile.update_scores(move |scores| scores.add(entry.clone()));
    if let Err(error) = profile
        .store
        .write(&score.replay_path(), &replay.to_bytes())
        && profile.scores.is_saved()
    {
        profile
            .notices
            .warn(error.context("Could not save the replay"));
    }
    run.placed = profile
        .scores
        .on(board)
        .position(|entry| entry.replay == score.replay)
        .map(|place| (place, score.replay));
}

/// Saves it as it stands. It can go on all the same.
pub fn suspend(run: &mut Run, profile: &mut Profile) -> Result<()> {
    let replay = run.game.replay();
    let level = run.game.level().map(|level| level.title().to_owned());
    let game = Suspended {
        replay: replay.file_name(),
        ticks: replay.ticks(),
        level: level.unwrap_or_default(),
        speed: run.speed,
        keeps_seed: run.launch.keeps_seed,
        daily: run.launch.daily.clone(),
    };
    let (mode, name) = (replay.setup.mode.name, game.replay.clone());
    let written = profile.store.write(&game.replay_path(), &replay.to_bytes());
    written.context("Could not suspend the game")?;
    profile.update_progress(move |progress| progress.suspend(mode, game.clone()));
    run.suspended_as = Some(name);
    Ok(())
}

/// For when the window closes, the page is hidden or another game takes over.
pub fn autosave(run: &mut Run, profile: &mut Profile) {
    let ticks = run.game.status().ticks;
    let is_worth_it = match profile.progress.suspended(run.launch.setup.mode.name) {
        Some(kept) if Some(&kept.replay) == run.suspended_as.as_ref() => ticks > kept.ticks,
        Some(_) => ticks >= TICKS_WORTH_KEEPING && matches!(run.ranking, Ranking::Ranked(_)),
        None => ticks > 0,
    };
    if is_worth_it
        && run.can_be_suspended()
        && let Err(error) = suspend(run, profile)
    {
        profile.notices.warn(error);
    }
}

/// A run that has ended or been given up cannot be resumed.
pub fn forget_suspension(run: &mut Run, profile: &mut Profile) {
    if let Some(replay) = run.suspended_as.take() {
        let mode = run.launch.setup.mode.name;
        profile.update_progress(move |progress| progress.discard(mode, &replay));
    }
}
