//! Rules: a mode's presets, or a user's own TOML on top of the mode's defaults.

use anyhow::{Result, bail};
use serde_json::Value;
use toml_edit::Document;

use super::{
    Problem,
    layered_toml::{self, Rejects},
};
use crate::modes::{Limit, MODES, ModeInfo, Sequence, Setup};

pub use layered_toml::MAX_BYTES;

const VERSION: u64 = 1;

/// Every rule of `mode`, with the file's in place of the defaults.
pub fn parse(mode: &ModeInfo, bytes: &[u8]) -> Result<Value, Problem> {
    let (rules, rejects) = read(mode, &document(bytes)?);
    let problems = rejects.unknown_keys.into_iter().chain(rejects.bad_values);
    problems
        .min_by_key(|problem| problem.line)
        .map_or(Ok(rules), Err)
}

/// The modes that know the most of a file's tables, then of its keys, and then accept the most of
/// its values.
pub fn likeliest_modes(bytes: &[u8]) -> Result<Vec<&'static ModeInfo>, Problem> {
    let document = document(bytes)?;
    let misfits = |mode| {
        let (rules, rejects) = read(mode, &document);
        let is_unknown = |(table, _): &(&str, _)| rules.get(table.to_lowercase()).is_none();
        (
            document.iter().filter(is_unknown).count(),
            rejects.unknown_keys.len(),
            rejects.bad_values.len(),
        )
    };
    let fewest = MODES.iter().map(|mode| misfits(mode)).min();
    Ok(MODES
        .iter()
        .copied()
        .filter(|mode| Some(misfits(mode)) == fewest)
        .collect())
}

fn document(bytes: &[u8]) -> Result<Document<String>, Problem> {
    if bytes.is_empty() {
        return Err(Problem::new(
            "the file is empty; for the usual rules, write `version = 1`",
        ));
    }
    Ok(layered_toml::parse(bytes, VERSION)?)
}

fn read(mode: &ModeInfo, document: &Document<String>) -> (Value, Rejects) {
    let mut rules = layered_toml::defaults(mode.base_rules);
    let limits: Vec<Limit> = mode.all_limits().collect();
    let rejects = layered_toml::apply(document, &mut rules, &limits, |_| Ok(()));
    (rules, rejects)
}

pub fn usual(mode: &'static ModeInfo, seed: u64) -> Result<Setup> {
    preset(mode, mode.default_preset, seed)
}

/// A game for one under a preset, or else the names that there are.
pub fn preset(mode: &'static ModeInfo, name: &str, seed: u64) -> Result<Setup> {
    preset_from(mode, name, 0, seed)
}

/// As [`preset`], from the built-in level in this place.
pub fn preset_from(mode: &'static ModeInfo, name: &str, level: usize, seed: u64) -> Result<Setup> {
    let mut presets = mode.presets.iter();
    let Some(preset) = presets.find(|preset| preset.name.eq_ignore_ascii_case(name.trim())) else {
        let names: Vec<&str> = mode.presets.iter().map(|preset| preset.name).collect();
        bail!(
            "there are no rules called {name:?}; choose from: {}",
            names.join(", ")
        );
    };
    let mut levels = super::level::built_in(mode)?;
    if level >= levels.len().max(1) {
        bail!("{} has no level number {level}", mode.name);
    }
    levels.drain(..level);
    if mode
        .levels
        .as_ref()
        .is_some_and(|info| info.sequence == Sequence::AnyOne)
    {
        levels.truncate(1);
    }
    Ok(Setup {
        mode,
        levels,
        first_level: Some(level),
        seed,
        rules_name: preset.name.to_owned(),
        rules: parse(mode, preset.toml.as_bytes())
            .map_err(|problem| problem.in_file(preset.name))?,
        boos: 0,
        players: 1,
    })
}

/// As [`preset`], but where a game is any one level, the seed chooses that too.
pub fn preset_by_seed(mode: &'static ModeInfo, name: &str, seed: u64) -> Result<Setup> {
    let level = match mode.levels.as_ref().map(|info| info.sequence) {
        Some(Sequence::AnyOne) => seed % super::level::built_in(mode)?.len() as u64,
        _ => 0,
    };
    preset_from(mode, name, level as usize, seed)
}
