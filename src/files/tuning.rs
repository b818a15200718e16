//! A tuning is a hash of a game's rules. Scores compare only within one, so retuning a preset starts
//! a new board. `assets/rules/MODE/retired/PRESET-N.toml` keeps each earlier one, from 1 on.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use anyhow::{Context, Result};
use serde_json::Value;

use super::{rules, twists};
use crate::{
    assets,
    modes::{ModeInfo, Setup, state_hash},
};

pub fn of(rules: &Value) -> String {
    state_hash(&rules.to_string())
}

/// What a preset or a twist is today.
pub fn current_rules(mode: &ModeInfo, name: &str) -> Result<Value> {
    if let Some(preset) = mode.preset_named(name) {
        let rules = rules::parse(mode, mode.presets[preset].toml.as_bytes());
        return rules.map_err(|problem| problem.in_file(name));
    }
    let twist = twists::named(mode, name);
    let twist = twist.with_context(|| format!("there are no rules called {name:?}"))?;
    twist.rules(mode)
}

/// All that a preset or a twist has been, the oldest first and today's last.
pub fn history(mode: &ModeInfo, name: &str) -> Result<Vec<Value>> {
    let current = current_rules(mode, name)?;
    let file = |nth: u32| assets::file(&format!("rules/{}/retired/{name}-{nth}.toml", mode.name));
    let read = |toml| rules::parse(mode, toml).map_err(|problem| problem.in_file(name));
    let retired = (1..).map_while(file).map(read);
    retired.chain([Ok(current)]).collect()
}

/// Empty if there are no such rules.
pub fn current(mode: &'static ModeInfo, name: &str) -> String {
    first_and_current(mode, name).1
}

/// That of a score which names none.
pub fn first(mode: &'static ModeInfo, name: &str) -> String {
    first_and_current(mode, name).0
}

/// Whether its rules are what their name stands for today.
pub fn is_current(setup: &Setup) -> bool {
    of(&setup.rules) == current(setup.mode, &setup.rules_name)
}

/// Menus ask on every frame, so the files are read only once.
fn first_and_current(mode: &'static ModeInfo, name: &str) -> (String, String) {
    type Known = BTreeMap<(&'static str, String), (String, String)>;
    static KNOWN: Mutex<Known> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let found = known
        .entry((mode.name, name.to_owned()))
        .or_insert_with(|| {
            let history = history(mode, name).unwrap_or_default();
            let hash = |rules: Option<&Value>| rules.map(of).unwrap_or_default();
            (hash(history.first()), hash(history.last()))
        });
    found.clone()
}
