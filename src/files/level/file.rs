//! A level on a real disk, which is read again whenever its author saves it.

use std::{
    cell::RefCell,
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use anyhow::Result;

use super::MAX_BYTES;
use crate::{files::disk, modes::ModeInfo, sim::Level};

const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// When a file was last written and how long it is, or `None` if it is not there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let found = fs::metadata(path).ok()?;
    Some((found.modified().ok()?, found.len()))
}

/// Only a plain file: a map that names a pipe as its tileset must not hang the game.
pub fn read_neighbour(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| disk::read(path, MAX_BYTES).ok())?
}

pub struct LevelFile {
    mode: &'static ModeInfo,
    /// The level's own file, and then the tilesets and templates that it asked for.
    paths: Vec<PathBuf>,
    when_read: Vec<Stamp>,
    at_last_look: Vec<Stamp>,
}

impl LevelFile {
    pub fn new(mode: &'static ModeInfo, path: &Path) -> Self {
        Self {
            mode,
            paths: vec![path.to_owned()],
            when_read: Vec::new(),
            at_last_look: Vec::new(),
        }
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn read(&mut self) -> Result<Level> {
        // A file is stamped before it is read, so that a save in between is not missed.
        let path = self.paths[0].clone();
        let asked_for = RefCell::new(vec![(path.clone(), stamp(&path))]);
        let neighbours = |path: &Path| {
            asked_for.borrow_mut().push((path.to_owned(), stamp(path)));
            read_neighbour(path)
        };
        let level = disk::read(&path, MAX_BYTES)
            .and_then(|bytes| super::parse(self.mode, &path, &bytes, &neighbours));
        (self.paths, self.when_read) = asked_for.into_inner().into_iter().unzip();
        level
    }

    /// A save counts once two looks in a row agree, since an editor may still be writing, or may
    /// have moved the old file away and not yet put the new one there.
    pub(super) fn read_if_saved(&mut self) -> Option<Result<Level>> {
        let stamps: Vec<Stamp> = self.paths.iter().map(|path| stamp(path)).collect();
        let is_saved = stamps != self.when_read && stamps == self.at_last_look;
        self.at_last_look = stamps;
        (is_saved && self.at_last_look[0].is_some()).then(|| self.read())
    }

    /// Gives the level once for each save. It is cheap enough to call on every frame.
    pub fn watch(mut self) -> impl FnMut() -> Option<Result<Level>> {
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
