//! The choices on a mode's page, and the game that they add up to.

use std::{collections::BTreeSet, sync::Arc};

use anyhow::Result;

use super::{profile::Profile, run::Launch, screens::capitalised};
use crate::{
    files::{Board, ModeProgress, level, rules},
    modes::{MAIN_MODE, ModeInfo, Sequence, Setup},
    play::{Date, fresh_seed},
    sim::Level,
};

pub struct Plan {
    pub mode: &'static ModeInfo,
    /// All the built-in ones.
    pub levels: Vec<Arc<Level>>,
    pub preset: usize,
    pub level: usize,
    pub players: usize,
    /// How many of the presets, from the first, may be played.
    pub open_presets: usize,
    pub open_levels: usize,
}

pub fn sequence(mode: &ModeInfo) -> Option<Sequence> {
    mode.levels.as_ref().map(|levels| levels.sequence)
}

fn preset_named(mode: &ModeInfo, name: &str) -> Option<usize> {
    let mut presets = mode.presets.iter();
    presets.position(|preset| preset.name.eq_ignore_ascii_case(name))
}

/// The preset last chosen. The main mode's is a setting, which a link can stand in for.
pub fn chosen_preset(mode: &ModeInfo, profile: &Profile) -> usize {
    let name = match mode.name == MAIN_MODE.name {
        true => (profile.offered_difficulty.as_ref()).or(Some(&profile.settings.player.difficulty)),
        false => profile.progress.of(mode.name).map(|done| &done.rules),
    };
    name.and_then(|name| preset_named(mode, name))
        .or(preset_named(mode, mode.default_preset))
        .unwrap_or(0)
}

/// How many of the presets, from the first, may be played by someone who has `won` these.
pub fn open_presets(mode: &ModeInfo, won: &BTreeSet<String>) -> usize {
    let after_wins = won
        .iter()
        .filter_map(|name| Some(preset_named(mode, name)? + 1));
    let last = after_wins
        .chain(preset_named(mode, mode.default_preset))
        .max();
    match mode.presets_unlock {
        true => (last.unwrap_or(0) + 1).min(mode.presets.len()),
        false => mode.presets.len(),
    }
}

impl Plan {
    /// As it was last played.
    pub fn new(mode: &'static ModeInfo, profile: &Profile) -> Result<Self> {
        let (levels, nothing) = (level::built_in(mode)?, ModeProgress::default());
        let done = profile.progress.of(mode.name).unwrap_or(&nothing);
        let furthest = levels
            .iter()
            .rposition(|level| done.reached.contains(&level.name));
        let open_levels = match sequence(mode) {
            Some(Sequence::AnyOne) => levels.len(),
            Some(Sequence::FromReached) => furthest.unwrap_or(0) + 1,
            Some(Sequence::FromFirst) | None => 1,
        };
        let level = levels.iter().position(|level| level.name == done.level);
        let open_presets = open_presets(mode, &done.won);
        Ok(Self {
            mode,
            preset: chosen_preset(mode, profile).min(open_presets - 1),
            level: level.unwrap_or(0).min(open_levels - 1),
            players: done.players.clamp(1, mode.max_players),
            levels,
            open_presets,
            open_levels,
        })
    }

    pub fn board(&self) -> Board {
        Board {
            players: self.players,
            ..super::run::board(self.mode, self.mode.presets[self.preset].name)
        }
    }

    /// Why the plan cannot be played yet.
    pub fn lock(&self) -> Option<String> {
        self.preset_lock().or(self.level_lock())
    }

    /// What must be done before the chosen preset can be played.
    pub fn preset_lock(&self) -> Option<String> {
        (self.preset >= self.open_presets).then(|| {
            let before = capitalised(self.mode.presets[self.preset - 1].name);
            format!("Win on {before} to unlock this")
        })
    }

    pub fn level_lock(&self) -> Option<String> {
        let noun = self.mode.levels.as_ref()?.noun;
        (self.level >= self.open_levels).then(|| format!("Reach this {noun} to start from it"))
    }

    /// With a fresh seed, unless one is given.
    pub fn launch(&self, seed: Option<u64>) -> Result<Launch> {
        let preset = self.mode.presets[self.preset].name;
        let setup = rules::preset_from(
            self.mode,
            preset,
            self.level,
            seed.unwrap_or_else(fresh_seed),
        )?;
        Ok(Launch {
            setup: Setup {
                players: self.players,
                ..setup
            },
            keeps_seed: seed.is_some(),
            daily: None,
        })
    }

    pub fn daily(&self, today: Date) -> Result<Launch> {
        Ok(Launch {
            setup: Setup {
                players: self.players,
                ..today.challenge(self.mode)?
            },
            keeps_seed: true,
            daily: Some(today.to_string()),
        })
    }

    /// Keeps the choices for next time. The main mode's are in the settings already.
    pub fn remember(&self, profile: &mut Profile) {
        let (mode, players) = (self.mode.name, self.players);
        let rules = self.mode.presets[self.preset].name;
        let level = self.levels.get(self.level).map(|level| level.name.clone());
        if mode != MAIN_MODE.name {
            profile.update_progress(move |progress| {
                let done = progress.of_mut(mode);
                (done.rules, done.players) = (rules.to_owned(), players);
                done.level = level.clone().unwrap_or_default();
            });
        }
    }
}
