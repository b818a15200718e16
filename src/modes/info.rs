//! What the rest of the game knows about a mode before it starts.

use anyhow::Result;

use super::{ControlScheme, Limit, Mode, Preset, Setup};
use crate::sim::Level;

#[derive(Debug)]
pub struct ModeInfo {
    pub name: &'static str,
    /// The goal in a line.
    pub goal: &'static str,
    /// Raised when the same replay would no longer play the same; the old branch is kept.
    pub behaviour_version: u32,
    pub max_players: usize,
    /// A game has at least this many seats. Bots take those that players leave empty.
    pub seats: usize,
    /// The most that `--boos` may be: 0 for a mode with no swarm.
    pub max_boos: usize,
    pub controls: ControlScheme,
    /// Its score is the ticks survived, and shows as a clock.
    pub scores_time: bool,
    /// Every rule, as TOML, for each `version` of a rules file from 1 on. A file is read on top of
    /// its own version's, so retuning the last changes no older file.
    pub base_rules: &'static [&'static str],
    /// The built-in rules, in the order that the menu offers them.
    pub presets: &'static [Preset],
    pub default_preset: &'static str,
    /// The menu offers a preset only once the one before it has been won.
    pub presets_unlock: bool,
    /// In groups: its own, and those that it shares.
    pub limits: &'static [&'static [Limit]],
    pub levels: Option<LevelInfo>,
    pub start: fn(&Setup) -> Result<Box<dyn Mode>>,
}

impl ModeInfo {
    pub fn all_limits(&self) -> impl Iterator<Item = Limit> + use<> {
        self.limits.iter().copied().flatten().copied()
    }

    pub fn sequence(&self) -> Option<Sequence> {
        self.levels.as_ref().map(|levels| levels.sequence)
    }

    /// Its place among the presets.
    pub fn preset_named(&self, name: &str) -> Option<usize> {
        let mut presets = self.presets.iter();
        presets.position(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// Whether one player has the game alone. Only then does a replay prove a score, since a
    /// replay holds the commands of the rivals too.
    pub fn is_solitary(&self) -> bool {
        self.seats == 1
    }
}

/// A mode's built-in levels are the maps in `assets/levels/MODE/`, in the order of their names.
/// A number and a dash at the start of a file's name are no part of the level's.
#[derive(Debug)]
pub struct LevelInfo {
    /// What the menus call one, such as `floor` or `hole`.
    pub noun: &'static str,
    pub sequence: Sequence,
    pub tile_px: u32,
    /// Says what makes a level unplayable, and where.
    pub check: fn(&Level) -> Result<()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    /// A game is one level, and the player chooses any.
    AnyOne,
    /// A game goes through all the levels from the first.
    FromFirst,
    /// A game goes on from any level that the player has reached.
    FromReached,
}
