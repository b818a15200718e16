//! All that decides a game before its first tick.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Mode, ModeInfo};
use crate::sim::Level;

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    /// A line for the menu.
    pub blurb: &'static str,
    pub toml: &'static str,
}

/// Defines `PRESETS`: the files of these names in `assets/rules/MODE/`, each with its blurb.
macro_rules! presets {
    ($mode:literal: $($name:literal => $blurb:literal,)+) => {
        pub const PRESETS: &[crate::modes::Preset] = &[$(crate::modes::Preset {
            name: $name,
            blurb: $blurb,
            toml: include_str!(concat!("../../../assets/rules/", $mode, "/", $name, ".toml")),
        }),+];
    };
}
pub(super) use presets;

#[derive(Clone, Debug)]
pub struct Setup {
    pub mode: &'static ModeInfo,
    pub seed: u64,
    /// A preset's name, or [`Setup::CUSTOM_RULES`].
    pub rules_name: String,
    /// Every rule of their version, with none left out.
    pub rules: Value,
    /// How many boos are already there.
    pub boos: usize,
    pub players: usize,
    /// The levels to play, in order.
    pub levels: Vec<Arc<Level>>,
    /// Where the first of them stands among the mode's built-in levels. `None` for one level
    /// that was asked for by itself: finishing that wins.
    pub first_level: Option<usize>,
}

impl Setup {
    pub const CUSTOM_RULES: &str = "custom";

    pub fn with_players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    pub fn with_boos(self, boos: usize) -> Self {
        Self { boos, ..self }
    }

    /// Makes it a game of this level alone.
    pub fn keep_to(&mut self, level: Arc<Level>) {
        (self.levels, self.first_level) = (vec![level], None);
    }

    /// The players, and then the bots that fill the game.
    pub fn seats(&self) -> usize {
        self.players.max(self.mode.seats)
    }

    pub fn start(&self) -> Result<Box<dyn Mode>> {
        self.check()?;
        (self.mode.start)(self)
    }

    /// Checks every limit, since a setup can come from a replay file.
    pub fn check(&self) -> Result<()> {
        let ModeInfo {
            name,
            max_players,
            max_boos,
            ..
        } = self.mode;
        if !(1..=*max_players).contains(&self.players) {
            let takes = if *max_players == 1 {
                "1 player".to_owned()
            } else {
                format!("1 to {max_players} players")
            };
            bail!("{name} takes {takes}, not {}", self.players);
        }
        if self.boos > 0 && *max_boos == 0 {
            bail!("{name} has no swarm; leave out --boos");
        }
        if self.levels.is_empty() != self.mode.levels.is_none() {
            bail!("the levels do not suit {name}");
        }
        if self.boos > *max_boos {
            bail!("{} boos are too many; the limit is {max_boos}", self.boos);
        }
        for limit in self.mode.all_limits() {
            let value = limit
                .0
                .split('.')
                .try_fold(&self.rules, |table, key| table.get(key));
            // Older rules lack the newer ones, and `typed_rules` knows which may be missing.
            if let Some(value) = value {
                let number = value.as_f64();
                limit.check(number.with_context(|| format!("{} is not a number", limit.0))?)?;
            }
        }
        Ok(())
    }

    pub fn typed_rules<Rules: DeserializeOwned>(&self) -> Result<Rules> {
        Rules::deserialize(&self.rules).context("the rules are not valid")
    }
}
