//! The game's modes. Only the list here names one; the rest of the game sees a [`Mode`].

mod report;
mod setup;
pub mod survival;

pub use report::{BooReport, Outcome, PlayerReport, Report, Status, state_hash};
pub use setup::{Limit, Preset, Setup};

use crate::{
    scene::Scene,
    sim::{Ambience, Command, Scratch},
};

pub const MODES: [&ModeInfo; 1] = [&survival::INFO];
/// What Enter on the title screen starts.
pub const MAIN_MODE: &ModeInfo = MODES[0];
/// The swarm of `boo stress`. It is no game, so no menu lists it.
pub const STRESS: &ModeInfo = &survival::stress::INFO;

pub fn find(name: &str) -> Result<&'static ModeInfo, String> {
    let found = MODES
        .iter()
        .find(|mode| mode.name.eq_ignore_ascii_case(name.trim()));
    found.copied().ok_or_else(|| {
        let names = MODES.map(|mode| mode.name).join(", ");
        format!("there is no mode {name:?}; choose from: {names}")
    })
}

/// A game in progress: a plain value that only `step` changes.
pub trait Mode: Send {
    /// Runs one tick, with one command per player.
    fn step(&mut self, commands: &[Command], scratch: &mut Scratch);
    fn scene<'a>(&'a self, scene: &mut Scene<'a>);
    /// What a bot would press, going only by what a player can see.
    fn bot(&self, player: usize, mind: &Mind) -> Command;
    fn status(&self) -> Status;
    fn ambience(&self) -> Ambience;
    /// A hash of the whole state.
    fn hash(&self) -> String;
    /// Everything in the game. Unlike `status`, this takes time and memory in a large swarm.
    fn report(&self) -> Report;
}

/// What a bot knows about itself.
pub struct Mind<'a> {
    /// What it last decided.
    pub last: Command,
    /// What it has decided that has yet to happen, oldest first: its reaction time.
    pub committed: &'a [Command],
    pub uses_light: bool,
}

#[derive(Debug)]
pub struct ModeInfo {
    pub name: &'static str,
    /// The goal in a line.
    pub goal: &'static str,
    /// Raised when the same replay would no longer play the same; the old branch is kept.
    pub behaviour_version: u32,
    pub field_px: glam::Vec2,
    pub max_players: usize,
    /// Every rule, as TOML. All other rules are read on top of these.
    pub base_rules: &'static str,
    /// The built-in rules, in the order that the menu offers them.
    pub presets: &'static [Preset],
    pub default_preset: &'static str,
    pub limits: &'static [Limit],
    pub start: fn(&Setup) -> Result<Box<dyn Mode>, String>,
}
