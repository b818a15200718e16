//! `boo check`.

use std::path::{Path, PathBuf};

use super::{Error, output, replay, run::read_script, skin};
use crate::{
    files::{Kind, MAX_FILE_BYTES, Problem, Scores, Settings, disk, rules},
    modes::MAIN_MODE,
    scene::Skin,
};

#[derive(clap::Args)]
pub struct Args {
    /// What each is shows from its name and contents. A folder is a skin.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Error> {
    let mut failed = 0;
    for path in &args.files {
        match check(path) {
            Ok(kind) => output::print(format_args!("{}: valid {kind}", path.display()))?,
            Err(error) => {
                output::note(format_args!("boo: {error}"));
                failed += 1;
            }
        }
    }
    match failed {
        0 => Ok(()),
        _ => Err(format!("{failed} of {} failed the check", args.files.len()).into()),
    }
}

fn check(path: &Path) -> Result<&'static str, String> {
    if path.is_dir() {
        return skin::read_folder(path).map(|_| "skin");
    }
    let bytes = disk::read(path, MAX_FILE_BYTES)?;
    let in_file = |problem: &Problem| problem.in_file(path.display());
    match Kind::of(
        &path.file_name().unwrap_or_default().to_string_lossy(),
        &bytes,
    ) {
        Kind::Replay => replay::read(path)?
            .setup
            .start()
            .map(|_| "replay")
            .map_err(|error| in_file(&error.into())),
        Kind::Sheet => skin::add_file(&mut Skin::default(), path).map(|()| "sprite sheet"),
        Kind::Script => read_script(path).map(|_| "script"),
        Kind::Rules => rules::parse(MAIN_MODE, &bytes)
            .map(|_| "rules")
            .map_err(|problem| in_file(&problem)),
        Kind::Scores => Scores::parse(&bytes)
            .map(|_| "scores")
            .map_err(|unreadable| in_file(&unreadable.into())),
        Kind::Settings => {
            let (_, rejects) =
                Settings::parse(&bytes).map_err(|unreadable| in_file(&unreadable.into()))?;
            // The game keeps keys that it does not know, so they are only worth a word.
            rejects.unknown_keys.iter().for_each(|problem| {
                output::note(format_args!("boo: warning: {}", in_file(problem)))
            });
            match rejects.bad_values.is_empty() {
                true => Ok("settings"),
                false => Err(rejects
                    .bad_values
                    .iter()
                    .map(in_file)
                    .collect::<Vec<_>>()
                    .join("\nboo: ")),
            }
        }
    }
}
