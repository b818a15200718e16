//! Files that are read again whenever their author saves one of them.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Result, ensure};

use crate::files::{Folder, bundle::MAX_FILES};

const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// When a file was last written and how long it is, or `None` if there is no such file.
type Stamp = Option<(SystemTime, u64)>;
type Stamps = BTreeMap<PathBuf, Stamp>;

fn stamp(path: &Path) -> Stamp {
    let found = fs::metadata(path).ok().filter(|found| !found.is_dir())?;
    Some((found.modified().ok()?, found.len()))
}

/// The real disk. It and its clones keep one list of the files that they were asked for.
#[derive(Clone, Debug, Default)]
pub struct Disk(Arc<Mutex<Stamps>>);

impl Disk {
    /// Called before a file is read, so that a save in between is not missed.
    pub fn note(&self, path: &Path) {
        let mut stamps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stamps.entry(path.to_owned()).or_insert_with(|| stamp(path));
    }
}

impl Folder for Disk {
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        self.note(path);
        // A map that names a pipe as its tileset must not hang the game.
        ensure!(
            path.is_file(),
            "cannot read {}: there is no such file",
            path.display()
        );
        super::read(path, limit)
    }

    fn near(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(Path::new(".").join(folder))
            .into_iter()
            .flatten();
        let names = entries
            .flatten()
            .take(MAX_FILES)
            .map(|entry| entry.file_name());
        let mut paths: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
        paths.sort();
        paths
    }
}

type Load<Made> = Box<dyn Fn(&Path, &Disk) -> Result<Made>>;

/// Something that is made from a file or a folder, and from whatever else that leads to.
pub struct Watched<Made> {
    path: PathBuf,
    load: Load<Made>,
    when_read: Stamps,
    at_last_look: Stamps,
}

impl<Made> Watched<Made> {
    pub fn new(path: &Path, load: impl Fn(&Path, &Disk) -> Result<Made> + 'static) -> Self {
        Self {
            path: path.to_owned(),
            load: Box::new(load),
            when_read: Stamps::new(),
            at_last_look: Stamps::new(),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.when_read.keys()
    }

    pub fn read(&mut self) -> Result<Made> {
        let disk = Disk::default();
        disk.note(&self.path);
        let made = (self.load)(&self.path, &disk);
        // The mend for a fault may be in a file that this reading never came to.
        if made.is_err() {
            self.paths().for_each(|path| disk.note(path));
        }
        self.when_read = std::mem::take(&mut disk.0.lock().unwrap_or_else(PoisonError::into_inner));
        made
    }

    /// A save counts once two looks in a row agree, since an editor may still be writing, or may
    /// have moved the old file away and not yet put the new one there.
    pub fn read_if_saved(&mut self) -> Option<Result<Made>> {
        let stamps: Stamps = self
            .paths()
            .map(|path| (path.clone(), stamp(path)))
            .collect();
        let is_saved = stamps != self.when_read && stamps == self.at_last_look;
        self.at_last_look = stamps;
        (is_saved && self.path.exists()).then(|| self.read())
    }

    /// Gives it anew once for each save. It is cheap enough to call on every frame.
    pub fn watch(mut self) -> impl FnMut() -> Option<Result<Made>> {
        let mut last_look = Instant::now();
        move || {
            if last_look.elapsed() < TIME_BETWEEN_LOOKS {
                return None;
            }
            last_look = Instant::now();
            self.read_if_saved()
        }
    }
}
