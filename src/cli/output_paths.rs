//! Checks the files that a command will write, before it does any work.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::{Usage, output};
use crate::files::disk::{self, AtomicFile};

/// Takes any number of outputs, and loses none that anybody wants.
const NOWHERE: &str = "/dev/null";

#[derive(PartialEq)]
enum Place {
    Stdout,
    File(PathBuf),
}

impl Place {
    fn of(path: &Path) -> Self {
        if disk::is_stdout(path) {
            return Self::Stdout;
        }
        let path = disk::resolve(path).unwrap_or_else(|_| path.to_owned());
        // Their usual file systems take no notice of letter case.
        match cfg!(any(windows, target_os = "macos")) {
            true => Self::File(path.to_string_lossy().to_lowercase().into()),
            false => Self::File(path),
        }
    }
}

/// Refuses an output that would replace an input or another output, and finds out now whether
/// each can be written. `outputs` are flags with their paths.
pub fn check(
    inputs: impl IntoIterator<Item = PathBuf>,
    outputs: &[(&str, &Option<PathBuf>)],
    prints_json: bool,
) -> Result<()> {
    let inputs = inputs.into_iter().filter(|path| path.is_file());
    let inputs: Vec<Place> = inputs.map(|path| Place::of(&path)).collect();
    let mut taken = Vec::from_iter(prints_json.then_some(("--json", Place::Stdout)));
    for &(flag, path) in outputs {
        let Some(path) = path.as_deref().filter(|&path| path != NOWHERE) else {
            continue;
        };
        let (place, name) = (Place::of(path), path.display());
        if inputs.contains(&place) {
            let why = anyhow!("{name} is an input, and would be overwritten; choose another name");
            bail!(Usage(why));
        }
        if let Some((other, _)) = taken.iter().find(|(_, taken)| *taken == place) {
            let why = anyhow!("{other} and {flag} would both write {name}; give each its own file");
            bail!(Usage(why));
        }
        AtomicFile::create(path)?;
        if place == Place::Stdout {
            output::leave_stdout_alone();
        }
        taken.push((flag, place));
    }
    Ok(())
}
