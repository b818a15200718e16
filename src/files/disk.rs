//! Files on a real disk: bounded reads, atomic writes, and the player's folders.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, bail};

use super::{MAX_FILE_BYTES, Settings, Store, StoreLock};

/// A save takes milliseconds, so a copy that holds the lock for this long has hung.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

pub fn describe(action: &str, path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("cannot {action} {}: {error}", path.display())
}

/// Reads at most one byte past `limit`, which is enough for a parser to refuse the file.
fn read_bounded(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read_bounded(path, limit).map_err(|error| describe("read", path, &error))
}

/// Writes beside `path` and then renames, so a crash leaves the old file or the new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = Draft::begin(path)?;
    draft
        .file
        .write_all(bytes)
        .map_err(|error| describe("write", path, &error))?;
    draft.publish()
}

/// A file being written, which takes its real name only once it is whole. Beginning one early
/// also shows at once whether it can be written at all.
pub struct Draft {
    pub file: File,
    path: PathBuf,
    /// `None` for a pipe or a device, which is written directly.
    temporary: Option<PathBuf>,
}

impl Draft {
    pub fn begin(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        let is_special = existing.as_ref().is_some_and(|found| !found.is_file());
        // Follow a link rather than replace it.
        let target = fs::canonicalize(path)
            .ok()
            .filter(|_| !is_special)
            .unwrap_or_else(|| path.to_owned());
        let temporary = (!is_special)
            .then(|| target.with_added_extension(format!("{}.part", std::process::id())));
        let file = File::create(temporary.as_ref().unwrap_or(&target));
        let file = file.map_err(|error| describe("write", path, &error))?;
        Ok(Self {
            file,
            path: target,
            temporary,
        })
    }

    pub fn publish(mut self) -> Result<()> {
        if let Some(temporary) = &self.temporary {
            let renamed = self
                .file
                .sync_all()
                .and_then(|()| fs::rename(temporary, &self.path));
            renamed.map_err(|error| describe("write", &self.path, &error))?;
        }
        self.temporary = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            let _ = fs::remove_file(temporary);
        }
    }
}

/// The platform's usual folders, or `BOO_HOME` in place of both.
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
        let folder = path.parent().unwrap_or(&self.data);
        fs::create_dir_all(folder).map_err(|error| describe("create", folder, &error))?;
        Ok(path)
    }
}

impl Store for Folders {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        match read_bounded(&self.path(name), MAX_FILE_BYTES) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
            Err(error) => Err(describe("read", &self.path(name), &error)),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write(&self.path_to_write(name)?, bytes)
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<()> {
        fs::rename(self.path(name), self.path(new_name))
            .map_err(|error| describe("move", &self.path(name), &error))
    }

    fn remove(&self, name: &str) {
        let _ = fs::remove_file(self.path(name));
    }

    /// The system releases the lock if the game is killed, so none is ever left stale.
    fn lock(&self) -> Result<StoreLock> {
        let path = self.path_to_write(".lock")?;
        let file = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(&path);
        let file = file.map_err(|error| describe("write in", &self.data, &error))?;
        let start = Instant::now();
        // A file system without locks gives another error; saving there is still atomic.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if start.elapsed() > LOCK_PATIENCE {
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
