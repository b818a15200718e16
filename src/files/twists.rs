//! The daily challenge's twists: the rules files in `assets/rules/MODE/twists/`. Each opens with
//! `# Its title: A line that explains it`.

use anyhow::Result;
use serde_json::Value;

use super::{layered_toml::is_same_name, rules};
use crate::{
    assets,
    modes::{ModeInfo, Setup},
};

#[derive(Clone, Copy, Debug)]
pub struct Twist {
    /// Its file's, which a command, a link and a replay know it by.
    pub name: &'static str,
    pub title: &'static str,
    pub line: &'static str,
    toml: &'static [u8],
}

impl Twist {
    pub fn rules(&self, mode: &ModeInfo) -> Result<Value> {
        rules::parse(mode, self.toml).map_err(|problem| problem.in_file(self.name))
    }

    /// The same game, under these rules.
    pub fn applied_to(&self, setup: Setup) -> Result<Setup> {
        Ok(Setup {
            rules_name: self.name.to_owned(),
            rules: self.rules(setup.mode)?,
            ..setup
        })
    }
}

/// In the order of their names.
pub fn all(mode: &ModeInfo) -> Vec<Twist> {
    let files = assets::files(&format!("rules/{}/twists", mode.name), "toml");
    let twist = |(name, toml): (&'static str, &'static [u8])| {
        let heading = str::from_utf8(toml).ok().and_then(|text| {
            let comment = text.lines().next()?.strip_prefix("# ")?;
            comment.split_once(": ")
        });
        let (title, line) = heading.unwrap_or((name, ""));
        Twist {
            name,
            title,
            line,
            toml,
        }
    };
    files.into_iter().map(twist).collect()
}

pub fn named(mode: &ModeInfo, name: &str) -> Option<Twist> {
    let is_it = |twist: &Twist| is_same_name(name, &twist.name.replace('-', "_"));
    all(mode).into_iter().find(is_it)
}

/// A game for one under a twist or a preset, or else the presets that there are.
pub fn or_preset(mode: &'static ModeInfo, name: &str, seed: u64) -> Result<Setup> {
    match named(mode, name) {
        Some(twist) => twist.applied_to(rules::usual(mode, seed)?),
        None => rules::preset(mode, name, seed),
    }
}
