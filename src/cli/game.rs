//! The options that say which game to play.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, anyhow, bail, ensure};

use super::{Usage, bundle, levels, machine, output};
use crate::{
    files::{
        Bundle, Kind,
        disk::{self, Disk, Watched},
        level::{self, Loaded},
        rules, twists,
    },
    modes::{MODES, ModeInfo, Setup},
    play::{Date, fresh_seed},
    scene::Skin,
    sim::swarm::MAX_BOOS,
    words,
};

pub fn parse_seed(typed: &str) -> Result<u64> {
    words::count(typed, 0, u64::MAX)
}

pub fn parse_boos(typed: &str) -> Result<usize> {
    words::count(typed, 0, MAX_BOOS as u64).map(|boos| boos as usize)
}

/// Each mode has a limit of its own, far below this one.
fn parse_players(typed: &str) -> Result<usize> {
    words::count(typed, 0, u8::MAX.into()).map(|players| players as usize)
}

/// A line or two on each mode, for the end of `--help`.
pub fn modes_help() -> String {
    let mut help = "Modes:".to_owned();
    for mode in MODES {
        let presets: Vec<&str> = mode.presets.iter().map(|preset| preset.name).collect();
        let mut takes = vec![format!("--rules {}", presets.join("|"))];
        takes.extend(mode.levels.is_some().then(|| "--level".to_owned()));
        takes.extend((mode.max_boos > 0).then(|| "--boos".to_owned()));
        let players = mode.max_players;
        takes.extend((players > 1).then(|| format!("--players 1 to {players}")));
        help += &format!("\n  {:<9} {}", mode.name, mode.goal);
        help += &format!("\n  {:<9} {}", "", takes.join(", "));
    }
    help
}

pub fn parse_threads(typed: &str) -> Result<u64> {
    words::count(typed, 1, machine::MOST_THREADS)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    /// The same seed and the same commands give the same game [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// One of the mode's presets or twists, or a TOML file whose gaps are filled from the mode's defaults
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
    /// Today's daily challenge: its seed and its twist
    #[arg(long, conflicts_with_all = ["seed", "rules", "level", "boos"])]
    pub daily: bool,
    /// Play one level alone: a name from `boo levels MODE`, a file, or a folder or zip with any skin and rules in it. `play` reloads it when it is saved
    #[arg(long, value_name = "NAME|FILE")]
    level: Option<PathBuf>,
    /// Start with this many boos spread over the field, in a mode with a swarm
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_boos, allow_negative_numbers = true)]
    boos: usize,
    /// How many play, in a mode that takes more than one
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_players, allow_negative_numbers = true)]
    players: usize,
    /// A folder or zip of PNGs that replace the built-in sheets, which `play` reloads when one is saved; see `boo skin`
    #[arg(long, value_name = "DIR")]
    skin: Option<PathBuf>,
}

/// A game, with the files that it came from.
pub struct Chosen {
    pub setup: Setup,
    pub skin: Option<Skin>,
    pub level_files: Option<Watched<Loaded>>,
    pub skin_files: Option<Watched<Skin>>,
    /// The files that no output may replace.
    pub inputs: Vec<PathBuf>,
}

impl GameArgs {
    pub fn choose(&self, mode: &'static ModeInfo) -> Result<Chosen> {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let chosen = match self.daily {
            true => Date::today().challenge(mode)?,
            false => under_rules(mode, self.rules.as_deref(), seed)?,
        };
        let mut setup = Setup {
            boos: self.boos,
            players: self.players,
            ..chosen
        };
        let (mut level_files, mut skin_files) = (None, self.skin.as_deref().map(bundle::skin_at));
        let mut inputs = Vec::from_iter(self.rules.clone());
        if let Some(named) = &self.level {
            ensure!(mode.levels.is_some(), Usage(levels::has_none(mode)));
            setup.keep_to(match level::named(mode, &named.to_string_lossy()) {
                Ok(level) => level,
                Err(no_such_name) => {
                    check_is_file(named, &no_such_name)?;
                    let loaded = level_files.insert(bundle::level_at(mode, named)).read()?;
                    loaded.warnings.iter().for_each(output::warn);
                    Arc::new(loaded.level)
                }
            });
            if level_files.is_some() && Bundle::is_at(named) {
                let bundle = bundle::at(named, &Disk::default());
                if let Some(&path) = bundle
                    .all(Kind::Rules)
                    .first()
                    .filter(|_| self.rules.is_none())
                {
                    setup = rules::custom(setup, &bundle.read(path)?)
                        .map_err(|it| it.in_file(path.display()))?;
                    inputs.push(path.to_owned());
                }
                if skin_files.is_none() && !bundle.skin().is_empty() {
                    skin_files = Some(bundle::skin_with_level(named));
                }
            }
        }
        setup.check().map_err(Usage)?;
        machine::check_room_for(setup.boos, false)?;
        let skin = skin_files.as_mut().map(Watched::read).transpose()?;
        inputs.extend(level_files.iter().flat_map(Watched::paths).cloned());
        inputs.extend(skin_files.iter().flat_map(Watched::paths).cloned());
        Ok(Chosen {
            setup,
            skin,
            level_files,
            skin_files,
            inputs,
        })
    }
}

/// `named` is the name of a preset or a twist, or a file.
pub fn under_rules(mode: &'static ModeInfo, named: Option<&Path>, seed: u64) -> Result<Setup> {
    let usual = rules::usual(mode, seed)?;
    let Some(named) = named else {
        return Ok(usual);
    };
    twists::or_preset(mode, &named.to_string_lossy(), seed).or_else(|no_such_name| {
        check_is_file(named, &no_such_name)?;
        let (path, bytes) = match Bundle::is_at(named) {
            true => bundle::first(
                &bundle::at(named, &Disk::default()),
                named,
                Kind::Rules,
                "rules",
            )?,
            false => (named.to_owned(), disk::read(named, rules::MAX_BYTES)?),
        };
        rules::custom(usual, &bytes).map_err(|problem| problem.in_file(path.display()))
    })
}

/// For a `NAME|FILE` that is no known name. If it is no file either, its shape says which was meant.
fn check_is_file(named: &Path, no_such_name: &anyhow::Error) -> Result<()> {
    let looks_like_a_file = named.extension().is_some() || named.components().count() > 1;
    match (named.exists(), looks_like_a_file) {
        (true, _) => Ok(()),
        (false, true) => bail!("cannot read {}: there is no such file", named.display()),
        (false, false) => bail!(Usage(anyhow!("{no_such_name:#} (or name a file)"))),
    }
}
