//! Files on a real disk: bounded reads, atomic writes, and the player's folders.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use super::{MAX_FILE_BYTES, Settings, Store, StoreLock};

/// A save takes milliseconds, so a copy that holds the lock for this long has hung.
const LOCK_TIMEOUT: Duration = Duration::from_secs(5);

/// The context for an error of the disk.
pub fn cannot(action: &str, path: &Path) -> impl Fn() -> String + Copy {
    move || format!("cannot {action} {}", path.display())
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(cannot("create", path))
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
    read_bounded(path, limit).with_context(cannot("read", path))
}

/// Writes beside `path` and then renames, so a crash leaves the old file or the new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut output = AtomicFile::create(path)?;
    let written = output.file.write_all(bytes);
    written.with_context(cannot("write", path))?;
    output.commit()
}

/// A file being written, which takes its real name only once it is whole. Creating one early
/// also shows at once whether it can be written at all.
pub struct AtomicFile {
    pub file: File,
    path: PathBuf,
    /// `None` for a pipe or a device, which is written directly.
    temporary: Option<TempPath>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).with_context(cannot("write", path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Ok(Self {
                file: File::create(path)?,
                path: path.to_owned(),
                temporary: None,
            });
        }
        // Follow a link rather than replace it.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().unwrap_or(&path);
        // `tempfile_in` would make a file that only its owner can read.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(path.file_name().unwrap_or_default())
            .suffix(".part")
            .make_in(folder, |name| File::create_new(name))?
            .into_parts();
        Ok(Self {
            file,
            path,
            temporary: Some(temporary),
        })
    }

    pub fn commit(self) -> Result<()> {
        if let Some(temporary) = &self.temporary {
            let failure = cannot("write", &self.path);
            self.file.sync_all().with_context(failure)?;
            // Unlike `persist`, this replaces on Windows a file that another copy is reading.
            fs::rename(temporary, &self.path).with_context(failure)?;
        }
        Ok(())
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
        create_folder(path.parent().unwrap_or(&self.data))?;
        Ok(path)
    }
}

impl Store for Folders {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        use io::ErrorKind::{NotADirectory, NotFound};
        match read_bounded(&self.path(name), MAX_FILE_BYTES) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
            Err(error) => Err(error).with_context(cannot("read", &self.path(name))),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write(&self.path_to_write(name)?, bytes)
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<()> {
        let path = self.path(name);
        fs::rename(&path, self.path(new_name)).with_context(cannot("move", &path))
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
            .open(&path)
            .with_context(cannot("write in", &self.data))?;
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
