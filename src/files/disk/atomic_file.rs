//! Writing a file so that it is either what it was, or the whole new one.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result};

use super::{
    cannot,
    paths::{explain, is_stdout, is_stream, resolve},
    retry::while_held,
};

/// Of the real name, in a part's. A name of the greatest length has no room for more.
const PART_NAME_CHARACTERS: usize = 40;

/// Every [`Part`] there is, for a signal to remove, since it runs no destructors.
static PARTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn parts() -> MutexGuard<'static, Vec<PathBuf>> {
    PARTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished file. No other can be begun until the result is dropped.
#[must_use]
pub fn discard_unfinished() -> impl Sized {
    let parts = parts();
    for part in parts.iter() {
        let _ = fs::remove_file(part);
    }
    parts
}

/// A file being written, which takes its real name only once it is whole. Creating one early
/// also shows at once whether it can be written at all.
pub struct AtomicFile {
    pub file: File,
    path: PathBuf,
    /// `None` for a pipe, a device or standard output, which gets a copy of the finished file.
    part: Option<Part>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self> {
        let opened = Self::open(path).map_err(|error| explain(path, error));
        opened.with_context(cannot("write", path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let (file, part) = match is_stream(path) {
            true if path.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            true => (tempfile::tempfile()?, None),
            false => Part::create(resolve(path)?).map(|(file, part)| (file, Some(part)))?,
        };
        #[cfg(unix)]
        if let (Ok(old), Some(_)) = (fs::metadata(path), &part) {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and some file systems have no permissions.
            let _ = fchown(&file, None, Some(old.gid()));
            let _ = fchown(&file, Some(old.uid()), None);
            let _ = file.set_permissions(old.permissions());
        }
        let path = path.to_owned();
        Ok(Self { file, path, part })
    }

    pub fn commit(mut self) -> Result<()> {
        let committed = match &self.part {
            // Unlike `persist`, a rename replaces on Windows a file that another copy is reading.
            Some(part) => (self.file.sync_all())
                .and_then(|()| while_held(|| fs::rename(&part.path, &part.of))),
            None if is_stdout(&self.path) => self.copy_to(io::stdout().lock()),
            None => File::create(&self.path).and_then(|stream| self.copy_to(stream)),
        };
        committed.with_context(cannot("write", &self.path))
    }

    fn copy_to(&mut self, mut stream: impl Write) -> io::Result<()> {
        self.file.rewind()?;
        io::copy(&mut self.file, &mut stream)?;
        stream.flush()
    }
}

/// A temporary file beside the one that it will replace.
struct Part {
    path: PathBuf,
    of: PathBuf,
}

impl Part {
    fn create(of: PathBuf) -> io::Result<(File, Self)> {
        let name = of.file_name().unwrap_or_default().to_string_lossy();
        let name: String = name.chars().take(PART_NAME_CHARACTERS).collect();
        let mut parts = parts();
        // `tempfile_in` would make a file that only its owner can read.
        let (file, path) = tempfile::Builder::new()
            .prefix(&name)
            .suffix(".part")
            .disable_cleanup(true)
            .make_in(of.parent().unwrap_or(&of), |name| File::create_new(name))?
            .into_parts();
        let path = path.to_path_buf();
        parts.push(path.clone());
        Ok((file, Self { path, of }))
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        parts().retain(|part| *part != self.path);
    }
}
