//! What each medal takes. `assets/medals/MODE.toml` has five scores for each preset that has medals.

use std::{collections::BTreeMap, sync::LazyLock};

use crate::{
    assets,
    modes::{MODES, ModeInfo},
    scene::medal::MEDALS,
};

/// The lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MedalScores(pub [u64; MEDALS.len()]);

impl MedalScores {
    /// How many medals a score wins.
    pub fn won_by(&self, score: u64) -> usize {
        self.0.iter().filter(|&&needed| score >= needed).count()
    }
}

type ByPreset = Vec<(&'static str, MedalScores)>;

static BY_MODE: LazyLock<BTreeMap<&str, ByPreset>> =
    LazyLock::new(|| MODES.iter().map(|mode| (mode.name, read(mode))).collect());

/// The tests load every file, so no player meets the panic.
fn read(mode: &ModeInfo) -> ByPreset {
    let path = format!("medals/{}.toml", mode.name);
    let table: BTreeMap<String, [String; MEDALS.len()]> =
        assets::toml(&path, assets::file(&path).unwrap_or_default());
    let score = |typed: &String| {
        let score = mode.parse_score(typed);
        score.unwrap_or_else(|error| panic!("the built-in {path}, at {typed}: {error}"))
    };
    let presets = mode.presets.iter().filter_map(|preset| {
        let scores = table.get(preset.name)?.each_ref().map(score);
        Some((preset.name, MedalScores(scores)))
    });
    presets.collect()
}

/// In the order of its presets. Empty for a mode with no medals.
pub fn of_mode(mode: &ModeInfo) -> &'static [(&'static str, MedalScores)] {
    BY_MODE.get(mode.name).map_or(&[], Vec::as_slice)
}

pub fn of_preset(mode: &ModeInfo, preset: &str) -> Option<MedalScores> {
    let found = of_mode(mode).iter().find(|(name, _)| *name == preset);
    found.map(|&(_, scores)| scores)
}
