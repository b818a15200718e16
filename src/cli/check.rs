//! `boo check`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{output, replay, run::read_script, skin};
use crate::{
    files::{
        Kind, MAX_FILE_BYTES, Problem, Progress, Saved, Scores, Settings, disk, level,
        report::SavedReport, rules,
    },
    modes::{self, MAIN_MODE, ModeInfo, Setup},
    scene::Skin,
};

#[derive(clap::Args)]
pub struct Args {
    /// What each is shows from its name and contents. A folder is a skin.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The mode that levels and rules are for [default: worked out from each file]
    #[arg(long, value_parser = modes::find)]
    mode: Option<&'static ModeInfo>,
}

pub fn run(args: Args) -> Result<()> {
    let mut failed = 0;
    for path in &args.files {
        match check(path, args.mode) {
            Ok(kind) => output::print(format_args!("{}: valid {kind}", path.display()))?,
            Err(error) => {
                output::note(format_args!("boo: {error:#}"));
                failed += 1;
            }
        }
    }
    let total = args.files.len();
    ensure!(failed == 0, "{failed} of {total} failed the check");
    Ok(())
}

/// What the file is, if it is valid.
fn check(path: &Path, mode: Option<&'static ModeInfo>) -> Result<String> {
    if path.is_dir() {
        return skin::read_folder(path).map(|_| "skin".to_owned());
    }
    let bytes = disk::read(path, MAX_FILE_BYTES)?;
    let in_file = |problem: Problem| problem.in_file(path.display());
    let unreadable = |why| in_file(Problem::from(why));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let kind = match Kind::of(&name, &bytes) {
        Kind::Level => return check_level(path, &bytes, mode),
        Kind::Rules => return check_rules(path, &bytes, mode).map_err(in_file),
        Kind::Tileset => {
            level::check_tileset(&bytes).map_err(in_file)?;
            "tileset"
        }
        Kind::Replay => {
            let started = replay::read(path)?.setup.start();
            started.map_err(|why| in_file(why.into()))?;
            "replay"
        }
        Kind::Sheet => skin::add_file(&mut Skin::default(), path).map(|()| "sprite sheet")?,
        Kind::Script => read_script(path).map(|_| "script")?,
        Kind::Scores => Scores::parse(&bytes)
            .map(|_| "scores")
            .map_err(unreadable)?,
        Kind::Progress => Progress::parse(&bytes)
            .map(|_| "progress")
            .map_err(unreadable)?,
        Kind::Report => SavedReport::parse(&bytes)
            .map(|_| "report")
            .map_err(in_file)?,
        Kind::Settings => {
            let (_, rejects) = Settings::parse(&bytes).map_err(unreadable)?;
            // The game keeps keys that it does not know, so they are only worth a word.
            for problem in rejects.unknown_keys {
                output::note(format_args!("boo: warning: {}", in_file(problem)));
            }
            let line = |problem| in_file(problem).to_string();
            let lines: Vec<String> = rejects.bad_values.into_iter().map(line).collect();
            ensure!(lines.is_empty(), lines.join("\nboo: "));
            "settings"
        }
    };
    Ok(kind.to_owned())
}

/// The mode that a file or its folder is named after.
fn mode_in(path: &Path) -> Option<&'static ModeInfo> {
    let mut names = path.ancestors().take(2).filter_map(Path::file_stem);
    names.find_map(|name| modes::find(&name.to_string_lossy()).ok())
}

fn check_level(path: &Path, bytes: &[u8], mode: Option<&'static ModeInfo>) -> Result<String> {
    let neighbours = &level::file::read_neighbour;
    let mode = match mode {
        Some(mode) => level::parse(mode, path, bytes, neighbours).map(|_| mode)?,
        None => level::identify(path, bytes, neighbours, mode_in(path).unwrap_or(MAIN_MODE))?.0,
    };
    Ok(format!("level for {}", mode.name))
}

fn check_rules(
    path: &Path,
    bytes: &[u8],
    mode: Option<&'static ModeInfo>,
) -> Result<String, Problem> {
    let mut candidates =
        mode.map_or_else(|| rules::likeliest_modes(bytes), |mode| Ok(vec![mode]))?;
    let is_named = |mode: &&ModeInfo| mode_in(path).is_some_and(|named| named.name == mode.name);
    if candidates.iter().any(is_named) {
        candidates.retain(is_named);
    }
    for candidate in &candidates {
        let rules = rules::parse(candidate, bytes).map_err(|mut problem| {
            if mode.is_none() {
                let name = candidate.name;
                problem.message += &format!(" (read as rules for {name}; --mode names another)");
            }
            problem
        })?;
        // Some rules are wrong only together, which shows when a game starts.
        let usual = rules::usual(candidate, 0)?;
        Setup { rules, ..usual }.start()?;
    }
    let names: Vec<&str> = candidates.iter().map(|mode| mode.name).collect();
    Ok(format!("rules for {}", names.join(", ")))
}
