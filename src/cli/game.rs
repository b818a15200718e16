//! The options that say which game to play.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Error, machine, skin};
use crate::{
    files::{
        disk,
        level::{self, file::LevelFile},
        rules,
    },
    modes::{ModeInfo, Setup},
    play::fresh_seed,
    scene::Skin,
    sim::{Level, swarm::MAX_BOOS},
    words,
};

pub fn parse_seed(typed: &str) -> Result<u64, String> {
    words::count(typed, 0, u64::MAX)
}

pub fn parse_boos(typed: &str) -> Result<usize, String> {
    words::count(typed, 0, MAX_BOOS as u64).map(|boos| boos as usize)
}

pub fn parse_threads(typed: &str) -> Result<u64, String> {
    words::count(typed, 1, machine::MOST_THREADS)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    /// The same seed and the same commands give the same game [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// easy, normal, hard, classic, or a TOML file whose gaps are filled from normal
    #[arg(long, value_name = "NAME|FILE")]
    pub rules: Option<PathBuf>,
    /// For modes that have levels
    #[arg(long, value_name = "NAME|FILE")]
    level: Option<PathBuf>,
    /// Start with this many boos spread over the field
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_boos, allow_negative_numbers = true)]
    boos: usize,
    /// For modes that take more than one
    #[arg(long, value_name = "N", default_value_t = 1)]
    players: usize,
    /// A folder of PNGs that replace the built-in sheets; see `boo skin`
    #[arg(long, value_name = "DIR")]
    skin: Option<PathBuf>,
}

impl GameArgs {
    /// The game, and the file that its level came from.
    pub fn setup(&self, mode: &'static ModeInfo) -> Result<(Setup, Option<LevelFile>), Error> {
        if self.level.is_some() && mode.levels.is_none() {
            return Err(Error::Usage(format!(
                "{} has no levels; leave out --level",
                mode.name
            )));
        }
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let named = self
            .rules
            .as_deref()
            .unwrap_or(Path::new(mode.default_preset));
        let setup = match rules::preset(mode, &named.to_string_lossy(), seed) {
            Ok(setup) => setup,
            Err(no_preset) if !named.exists() => {
                let looks_like_a_file =
                    named.extension().is_some() || named.components().count() > 1;
                return Err(match looks_like_a_file {
                    true => Error::Failed(format!(
                        "cannot read {}: there is no such file",
                        named.display()
                    )),
                    false => Error::Usage(format!("{no_preset}, or name a file")),
                });
            }
            Err(_) => Setup {
                rules_name: Setup::CUSTOM_RULES.to_owned(),
                rules: rules::parse(mode, &disk::read(named, rules::MAX_BYTES)?)
                    .map_err(|problem| problem.in_file(named.display()))?,
                ..rules::preset(mode, mode.default_preset, seed)?
            },
        };
        let mut setup = Setup {
            boos: self.boos,
            players: self.players,
            ..setup
        };
        let mut level_file = None;
        if let Some(named) = &self.level {
            setup.levels = vec![match find_level(mode, named)? {
                Some(level) => level,
                None => Arc::new(level_file.insert(LevelFile::new(mode, named)).read()?),
            }];
            setup.first_level = None;
        }
        setup.check().map_err(Error::Usage)?;
        machine::check_room_for(setup.boos)?;
        Ok((setup, level_file))
    }

    pub fn skin(&self) -> Result<Option<Skin>, String> {
        self.skin.as_deref().map(skin::read_folder).transpose()
    }
}

fn find_level(mode: &ModeInfo, named: &Path) -> Result<Option<Arc<Level>>, String> {
    let mut built_in = level::built_in(mode)?.into_iter();
    Ok(built_in.find(|level| named.as_os_str().eq_ignore_ascii_case(&level.name)))
}
