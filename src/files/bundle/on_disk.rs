//! A bundle of paths, whose files stay on the disk until they are wanted.

use std::{
    collections::VecDeque,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{Bundle, is_hidden, may_belong};
use crate::files::{
    Kind, MAX_FILE_BYTES,
    disk::{self, Disk},
    folder::{extension_of, name_of},
};

impl Bundle {
    pub fn of_paths(paths: &[PathBuf], disk: &Disk) -> Self {
        let mut bundle = Self {
            disk: Some(Box::new(disk.clone())),
            ..Self::default()
        };
        for path in paths {
            let added = match path.is_dir() {
                true => bundle.add_folder(path),
                false => bundle.add_file(path, true),
            };
            bundle.failures.extend(added.err());
        }
        bundle
    }

    /// Whether a path is a folder or a zip. A pipe can be read only once, so it is neither.
    pub fn is_at(path: &Path) -> bool {
        let is_zip = |opening: Vec<u8>| Kind::is_zip(&name_of(path), &opening);
        path.is_dir() || (path.is_file() && disk::read(path, 8).is_ok_and(is_zip))
    }

    fn add_file(&mut self, path: &Path, is_loose: bool) -> Result<()> {
        // A pack of art may have thousands of pictures, of which a map needs a few.
        let is_told_by_name = !is_loose && extension_of(&name_of(path)) == "png";
        let bytes = match is_told_by_name {
            true => Vec::new(),
            false => disk::read(path, MAX_FILE_BYTES)?,
        };
        self.take(path, &bytes, is_loose);
        Ok(())
    }

    /// From the top down, so that the limit costs only what lies deepest.
    fn add_folder(&mut self, top: &Path) -> Result<()> {
        let mut folders = VecDeque::from([top.to_owned()]);
        while let Some(folder) = folders.pop_front().filter(|_| self.has_room()) {
            let entries = match fs::read_dir(&folder) {
                Err(_) if folder != top => continue,
                entries => entries.with_context(disk::cannot("read", top))?,
            };
            for entry in entries.flatten() {
                let (path, name) = (entry.path(), name_of(&entry.path()));
                // Not through a link, which could lead in a circle.
                let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
                if !self.has_room() {
                    break;
                } else if may_belong(&name) && path.is_file() {
                    let added = self.add_file(&path, false);
                    self.failures.extend(added.err());
                } else if self.count(&path, 0) && is_folder && !is_hidden(&name) {
                    folders.push_back(path);
                }
            }
        }
        Ok(())
    }
}
