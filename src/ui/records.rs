//! What a run earns in the player's profile: a score, medals, and progress.

use super::profile::Profile;
use crate::{
    files::{Changes, Progress, Replay, Score, Scores},
    modes::{Sequence, Setup},
    play::{Ranking, Run},
};

/// Whether it is played by built-in rules that are unlocked, on the built-in levels.
fn earns_progress(run: &Run) -> bool {
    let setup = &run.launch.setup;
    setup.first_level.is_some() && setup.rules_name != Setup::CUSTOM_RULES && !run.is_locked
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

/// For each frame of play: a medal is the player's from the moment that it is passed.
pub fn record_medals(run: &Run, profile: &mut Profile) {
    let (mode, preset) = (run.launch.setup.mode.name, &run.launch.setup.rules_name);
    let Some(held) = run.medals.map(|hunt| hunt.held_at(run.game.status().score)) else {
        return;
    };
    let kept = profile
        .progress
        .of(mode)
        .and_then(|done| done.medals.get(preset));
    if held <= kept.copied().unwrap_or(0) {
        return;
    }
    let changes = || {
        let preset = preset.clone();
        Changes::of(move |progress: &mut Progress| {
            let kept = progress
                .of_mut(mode)
                .medals
                .entry(preset.clone())
                .or_default();
            *kept = held.max(*kept);
        })
    };
    let (store, notices) = (&*profile.store, &mut profile.notices);
    match run.game.is_over() {
        true => profile.progress.save(changes(), store, notices),
        false => profile.progress.save_in_passing(changes, store, notices),
    }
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
    if status.score == 0 {
        return;
    }
    let replay = run.game.replay();
    let score = Score {
        mode: board.mode.clone(),
        rules: board.rules.clone(),
        tuning: board.tuning.clone(),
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
    run.score = Some(score.clone());
    save_score(score, replay, profile);
}

pub fn record_missing_replay(run: &Run, profile: &mut Profile) {
    let lacks_it = |score: &Score| {
        profile
            .scores
            .find(score)
            .is_some_and(|(_, entry)| !entry.has_replay())
    };
    if let Some(score) = run.score.clone().filter(lacks_it) {
        // This try says again what is still true.
        profile.notices.clear();
        save_score(score, run.game.replay(), profile);
    }
}

fn save_score(score: Score, replay: Replay, profile: &mut Profile) {
    let path = score.replay_path();
    let changes = Changes::of(move |scores: &mut Scores| scores.add(score.clone()));
    let (store, notices) = (&*profile.store, &mut profile.notices);
    profile
        .scores
        .save(changes.with_replay(path, replay), store, notices);
}
