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

/// Every rule of `mode`, with the file's in place of the defaults.
pub fn parse(mode: &ModeInfo, bytes: &[u8]) -> Result<Value, Problem> {
    let document = document(bytes, &[mode])?;
    let version = layered_toml::version_of(&document);
    let (rules, rejects) = read(mode, version, &document);
    let too_new = (version + 1..=mode.base_rules.len()).find_map(|later| {
        let theirs = layered_toml::defaults(mode.base_rules[later - 1]);
        let (path, line) = layered_toml::first_key_only_in(&document, &theirs, &rules)?;
        let why = format!("{path} needs `version = {later}` at the top of the file");
        Some(Problem::at(line, why))
    });
    let problems = too_new.into_iter().chain(rejects.unknown_keys);
    let first = problems
        .chain(rejects.bad_values)
        .min_by_key(|problem| problem.line);
    first.map_or(Ok(rules), Err)
}

/// The modes that know the most of a file's tables, then of its keys, and then accept the most of
/// its values, and its version.
pub fn likeliest_modes(bytes: &[u8]) -> Result<Vec<&'static ModeInfo>, Problem> {
    let document = document(bytes, MODES)?;
    let misfits = |mode| {
        // By its latest rules, so that a file that only lacks its `version` is told so.
        let (rules, rejects) = read(mode, mode.base_rules.len(), &document);
        let is_unknown = |(table, _): &(&str, _)| rules.get(table.to_lowercase()).is_none();
        let tables = document.iter().filter(is_unknown).count();
        (tables, rejects.unknown_keys.len(), rejects.bad_values.len())
    };
    let has_version =
        |mode: &ModeInfo| layered_toml::version_of(&document) <= mode.base_rules.len();
    let rank = |mode| (misfits(mode), !has_version(mode));
    let best = MODES.iter().map(|mode| rank(mode)).min();
    let fits_best = |mode: &&'static ModeInfo| Some(rank(mode)) == best;
    Ok(MODES.iter().copied().filter(fits_best).collect())
}

/// Whether TOML of unknown kind has a table that some mode's rules have, or is too broken to say.
pub fn are_meant(bytes: &[u8]) -> bool {
    let Ok(document) = document(bytes, MODES) else {
        return true;
    };
    let bases = MODES.iter().filter_map(|mode| mode.base_rules.last());
    bases.map(|base| layered_toml::defaults(base)).any(|rules| {
        let mut tables = document.iter().filter(|(_, item)| item.is_table_like());
        tables.any(|(table, _)| rules.get(table.to_lowercase()).is_some())
    })
}

/// A game under a user's own rules, and otherwise as `setup`.
pub fn custom(setup: Setup, bytes: &[u8]) -> Result<Setup, Problem> {
    Ok(Setup {
        rules_name: Setup::CUSTOM_RULES.to_owned(),
        rules: parse(setup.mode, bytes)?,
        ..setup
    })
}

fn document(bytes: &[u8], modes: &[&ModeInfo]) -> Result<Document<String>, Problem> {
    let latest = modes.iter().map(|mode| mode.base_rules.len()).max();
    let latest = latest.unwrap_or(1) as u64;
    if bytes.is_empty() {
        let why = format!("the file is empty; for the usual rules, write `version = {latest}`");
        return Err(Problem::new(why));
    }
    Ok(layered_toml::parse(bytes, latest)?)
}

fn read(mode: &ModeInfo, version: usize, document: &Document<String>) -> (Value, Rejects) {
    let mut rules = layered_toml::defaults(mode.base_rules[version - 1]);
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
    let Some(index) = mode.preset_named(name.trim()) else {
        let names: Vec<&str> = mode.presets.iter().map(|preset| preset.name).collect();
        let names = names.join(", ");
        bail!("there are no rules called {name:?}; choose from: {names}");
    };
    let preset = &mode.presets[index];
    let mut levels = super::level::built_in(mode)?;
    if level >= levels.len().max(1) {
        bail!("{} has no level number {level}", mode.name);
    }
    levels.drain(..level);
    if mode.sequence() == Some(Sequence::AnyOne) {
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
    let level = match mode.sequence() {
        Some(Sequence::AnyOne) => seed % super::level::built_in(mode)?.len() as u64,
        _ => 0,
    };
    preset_from(mode, name, level as usize, seed)
}
