//! All that decides a game before its first tick.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Mode, ModeInfo};
use crate::sim::swarm::MAX_BOOS;

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    /// A line for the menu.
    pub blurb: &'static str,
    pub toml: &'static str,
}

/// The range of one rule, named as `table.key`.
#[derive(Debug)]
pub struct Limit(pub &'static str, pub f64, pub f64);

impl Limit {
    pub fn check(&self, value: f64) -> Result<(), String> {
        let Self(name, min, max) = self;
        match (min..=max).contains(&&value) {
            true => Ok(()),
            false => Err(format!(
                "{name} is {value}, but must be from {min} to {max}"
            )),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Setup {
    pub mode: &'static ModeInfo,
    pub seed: u64,
    /// A preset's name, or [`Setup::CUSTOM_RULES`].
    pub rules_name: String,
    /// Every rule, with none left out.
    pub rules: Value,
    /// How many boos are already there.
    pub boos: usize,
    pub players: usize,
}

impl Setup {
    pub const CUSTOM_RULES: &str = "custom";

    pub fn start(&self) -> Result<Box<dyn Mode>, String> {
        self.check()?;
        (self.mode.start)(self)
    }

    /// Checks every limit, since a setup can come from a replay file.
    pub fn check(&self) -> Result<(), String> {
        let ModeInfo {
            name, max_players, ..
        } = self.mode;
        if !(1..=*max_players).contains(&self.players) {
            let takes = if *max_players == 1 {
                "1 player".to_owned()
            } else {
                format!("1 to {max_players} players")
            };
            return Err(format!("{name} takes {takes}, not {}", self.players));
        }
        if self.boos > MAX_BOOS {
            return Err(format!(
                "{} boos are too many; the limit is {MAX_BOOS}",
                self.boos
            ));
        }
        for limit in self.mode.limits {
            let value = limit
                .0
                .split('.')
                .try_fold(&self.rules, |table, key| table.get(key));
            let number = value.and_then(Value::as_f64);
            limit.check(number.ok_or_else(|| format!("the rules lack {}", limit.0))?)?;
        }
        Ok(())
    }

    pub fn typed_rules<Rules: DeserializeOwned>(&self) -> Result<Rules, String> {
        Rules::deserialize(&self.rules).map_err(|error| format!("the rules are not valid: {error}"))
    }
}
