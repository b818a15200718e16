//! `boo check`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{bundle, output, run::read_script};
use crate::{
    files::{
        Bundle, Folder, Kind, MAX_FILE_BYTES, Problem, Progress, Replay, Saved, Scores, Settings,
        disk::{self, Disk},
        level,
        report::SavedReport,
        rules, skin,
    },
    modes::{self, MAIN_MODE, ModeInfo, Setup},
    scene::Skin,
};

#[derive(clap::Args)]
pub struct Args {
    /// What each is shows from its name and contents. Of a folder or a zip, it checks the levels, rules, replays and skin.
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
    if Bundle::is_at(path) {
        return check_bundle(path, mode);
    }
    check_file(
        path,
        &disk::read(path, MAX_FILE_BYTES)?,
        &Disk::default(),
        mode,
    )
}

/// Every fault in it is named, and not only the first.
fn check_bundle(path: &Path, mode: Option<&'static ModeInfo>) -> Result<String> {
    let bundle = bundle::at(path, &Disk::default());
    let sheets = bundle.skin();
    let files = [Kind::Level, Kind::Rules, Kind::Replay]
        .map(|kind| bundle.all(kind))
        .concat();
    let files = [files, sheets.clone()].concat();
    bundle.strays().iter().for_each(output::warn);
    bundle::expect_some(&bundle, &files, || {
        format!(
            "{} has no level, no rules and no sheets such as boo.png",
            path.display()
        )
    })?;
    let (mut kinds, mut faults) = (Vec::new(), Vec::new());
    for file in files {
        match bundle
            .read(file)
            .and_then(|it| check_file(file, &it, bundle.folder_of(file), mode))
        {
            Ok(_) if sheets.contains(&file) => kinds.push("skin".to_owned()),
            Ok(kind) => kinds.push(kind),
            Err(fault) => faults.push(format!("{fault:#}")),
        }
    }
    ensure!(faults.is_empty(), faults.join("\nboo: "));
    kinds.dedup();
    Ok(kinds.join(", "))
}

fn check_file(
    path: &Path,
    bytes: &[u8],
    folder: &dyn Folder,
    mode: Option<&'static ModeInfo>,
) -> Result<String> {
    let in_file = |problem: Problem| problem.in_file(path.display());
    let unreadable = |why| in_file(Problem::from(why));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let kind = match Kind::of(&name, bytes) {
        Kind::Level => return check_level(path, bytes, folder, mode),
        Kind::Rules => return check_rules(path, bytes, mode).map_err(in_file),
        Kind::Tileset => {
            level::check_tileset(bytes).map_err(in_file)?;
            "tileset"
        }
        Kind::Replay => {
            let started = Replay::from_bytes(bytes).and_then(|replay| replay.setup.start());
            started.map_err(|why| in_file(why.into()))?;
            "replay"
        }
        Kind::Sheet => {
            let added = skin::add(&mut Skin::default(), &name, bytes);
            added.map_err(|why| in_file(why.into()))?;
            "sprite sheet"
        }
        other @ (Kind::MapPart | Kind::Zip | Kind::Foreign(..)) => {
            return Err(in_file(
                other
                    .misplaced("`boo check --help` lists what it knows")
                    .into(),
            ));
        }
        Kind::Script => read_script(path).map(|_| "script")?,
        Kind::Scores => Scores::parse(bytes).map(|_| "scores").map_err(unreadable)?,
        Kind::Progress => Progress::parse(bytes)
            .map(|_| "progress")
            .map_err(unreadable)?,
        Kind::Report => SavedReport::parse(bytes)
            .map(|_| "report")
            .map_err(in_file)?,
        Kind::Settings => {
            let (_, rejects) = Settings::parse(bytes).map_err(unreadable)?;
            // The game keeps keys that it does not know, so they are only worth a word.
            for problem in rejects.unknown_keys {
                output::warn(in_file(problem));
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

fn check_level(
    path: &Path,
    bytes: &[u8],
    folder: &dyn Folder,
    mode: Option<&'static ModeInfo>,
) -> Result<String> {
    let (mode, loaded) = match mode {
        Some(mode) => (mode, level::parse(mode, path, bytes, folder)?),
        None => level::identify(path, bytes, folder, mode_in(path).unwrap_or(MAIN_MODE))?,
    };
    loaded.warnings.iter().for_each(output::warn);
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
