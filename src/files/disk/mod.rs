//! Files on a real disk: bounded reads, atomic writes, and the player's folders.

mod atomic_file;
mod paths;
mod retry;
mod watch;

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};

pub use atomic_file::{AtomicFile, discard_unfinished};
pub use paths::{is_stdout, is_stream, resolve};
pub use watch::{Disk, Watched};

use self::retry::while_held;
use super::{MAX_FILE_BYTES, Settings, Store, StoreLock};

/// A save takes milliseconds, so a copy that holds the lock for this long has hung.
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

/// The context for an error of the disk.
pub fn cannot(action: &str, path: &Path) -> impl Fn() -> String + Copy {
    move || format!("cannot {action} {}", path.display())
}

pub fn create_folder(path: &Path) -> Result<()> {
    let created = fs::create_dir_all(path).map_err(|error| paths::explain(path, error));
    created.with_context(cannot("create", path))
}

/// Reads at most one byte past `limit`, which is enough for a parser to refuse the file.
fn read_bounded(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while_held(|| File::open(path))?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_bounded(path, limit).with_context(cannot("read", path))
}

/// Writes beside `path` and then renames, so a crash leaves the old file or the new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut output = AtomicFile::create(path)?;
    let written = output.file.write_all(bytes);
    written.with_context(cannot("write", path))?;
    output.commit()
}

/// The platform's usual folders, or `BOO_HOME` in place of both.
#[derive(Clone)]
pub struct Folders {
    pub settings: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_user() -> Self {
        let home = std::env::var_os("BOO_HOME").filter(|home| !home.is_empty());
        match (home, directories::ProjectDirs::from("", "", "Boo")) {
            (Some(home), _) => Self::at(home.as_ref()),
            (None, Some(usual)) => Self {
                settings: usual.config_dir().to_owned(),
                data: usual.data_dir().to_owned(),
            },
            (None, None) => Self::at(Path::new(".boo")),
        }
    }

    pub fn at(home: &Path) -> Self {
        Self {
            settings: home.to_owned(),
            data: home.to_owned(),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        match name.starts_with(Settings::FILE) {
            true => self.settings.join(name),
            false => self.data.join(name),
        }
    }

    fn path_to_write(&self, name: &str) -> Result<PathBuf> {
        let path = self.path(name);
        create_folder(path.parent().unwrap_or(&self.data))?;
        Ok(path)
    }
}

impl Store for Folders {
    fn for_another_thread(&self) -> Option<Box<dyn Store + Send>> {
        Some(Box::new(self.clone()))
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        let path = self.path(name);
        let error = match read_bounded(&path, MAX_FILE_BYTES) {
            Ok(bytes) => return Ok(Some(bytes)),
            // A folder on a drive that has gone is not an empty one.
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
                path.parent().and_then(paths::broken_link)
            }
            Err(error) => Some(error.into()),
        };
        error
            .map_or(Ok(None), Err)
            .with_context(cannot("read", &path))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write(&self.path_to_write(name)?, bytes)
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<()> {
        let path = self.path(name);
        while_held(|| fs::rename(&path, self.path(new_name))).with_context(cannot("move", &path))
    }

    fn remove(&self, name: &str) {
        let _ = while_held(|| fs::remove_file(self.path(name)));
    }

    /// The system releases the lock if the game is killed, so none is ever left stale.
    fn lock(&self) -> Result<StoreLock> {
        let path = self.path_to_write(".lock")?;
        let open = || {
            File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(&path)
        };
        let file = while_held(open).with_context(cannot("write in", &self.data))?;
        let start = Instant::now();
        // A file system without locks gives another error; saving there is still atomic.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if start.elapsed() > LOCK_TIMEOUT {
                bail!("another copy of Boo keeps {} locked", path.display());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(Box::new(file))
    }

    fn locate(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }
}
