//! Where a path really leads.

use std::{
    fs, io,
    path::{self, Path, PathBuf},
};

use anyhow::anyhow;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The one name of the file that writing to `path` would make or replace. Unlike with
/// `canonicalize`, only its folder has to exist.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let ends_as_a_folder = path.to_string_lossy().ends_with(path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), ends_as_a_folder)
        else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// Whether what is written there follows what was written before, rather than replace it.
pub fn is_stream(path: &Path) -> bool {
    (path.exists() && !path.is_file()) || is_stdout(path)
}

/// By any name: `/dev/stdout`, or that of the file which the shell has sent it to.
#[cfg(unix)]
pub fn is_stdout(path: &Path) -> bool {
    use std::os::{fd::AsFd, unix::fs::MetadataExt};
    let identity = |file: fs::Metadata| (file.dev(), file.ino());
    let stdout = io::stdout().as_fd().try_clone_to_owned();
    let stdout = stdout.and_then(|stdout| fs::File::from(stdout).metadata());
    stdout.is_ok_and(|stdout| fs::metadata(path).map(identity).ok() == Some(identity(stdout)))
}

#[cfg(not(unix))]
pub fn is_stdout(_: &Path) -> bool {
    false
}

/// Names the link on the way to `path` that leads nowhere, if there is one.
pub fn broken_link(path: &Path) -> Option<anyhow::Error> {
    // Rebuilt without a last slash, with which a link would be followed.
    let path: PathBuf = path.components().collect();
    let mut missing = path.ancestors().filter(|step| !step.exists());
    let (link, target) = missing.find_map(|step| Some((step, step.read_link().ok()?)))?;
    Some(anyhow!(
        "{} is a link to {}, which is not there; connect its drive, or remove the link",
        link.display(),
        target.display()
    ))
}

/// The system's words for a path that is blocked, such as "File exists", do not name the cause.
pub fn explain(path: &Path, error: io::Error) -> anyhow::Error {
    use io::ErrorKind::{AlreadyExists, NotADirectory, NotFound};
    let file_in_the_way = || {
        let file = path.ancestors().find(|step| step.is_file())?;
        Some(anyhow!("{} is a file, not a folder", file.display()))
    };
    let cause = match error.kind() {
        AlreadyExists | NotADirectory | NotFound => broken_link(path).or_else(file_in_the_way),
        _ => None,
    };
    cause.unwrap_or_else(|| error.into())
}
