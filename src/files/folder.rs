//! Where a file finds the others that it names: on a disk, or among those that came with it.

use std::{
    collections::BTreeMap,
    fmt::Debug,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result};

pub trait Folder: Debug {
    /// At most one byte past `limit`, which is enough for a parser to refuse the file.
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>>;

    /// The files among which to look for one that belongs in `folder`, the likeliest first.
    fn near(&self, folder: &Path) -> Vec<PathBuf>;

    /// Looks where the file at `from` says, then beside it, and then in any letter case, since
    /// paths come from other people's systems.
    fn find(&self, named: &str, from: &Path, limit: usize) -> Option<(PathBuf, Vec<u8>)> {
        let (home, name) = (folder_of(from), file_name(named));
        let asked = home.join(named.trim().replace('\\', "/"));
        let read = |path: PathBuf| self.read(&path, limit).ok().map(|bytes| (path, bytes));
        let namesake = |folder: &Path| {
            let mut near = self.near(folder).into_iter();
            near.find(|path| name_of(path).eq_ignore_ascii_case(name))
        };
        (read(asked.clone()).or_else(|| read(home.join(name))))
            .or_else(|| read(namesake(folder_of(&asked)).or_else(|| namesake(home))?))
    }
}

/// The last part of a path from any system.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default().trim()
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// In lower case.
pub fn extension_of(name: &str) -> String {
    let parts = file_name(name).rsplit_once('.');
    parts.map_or(String::new(), |(_, extension)| extension.to_lowercase())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// Files in memory: out of a zip, or given to a page.
#[derive(Debug, Default)]
pub struct Held(BTreeMap<PathBuf, Vec<u8>>);

impl Held {
    pub fn insert(&mut self, path: &Path, bytes: Vec<u8>) {
        self.0.insert(without_steps_back(path), bytes);
    }

    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(&without_steps_back(path))
    }
}

impl Folder for Held {
    fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        let bytes = self.0.get(&without_steps_back(path));
        let bytes = bytes.with_context(|| format!("there is no {}", path.display()))?;
        Ok(bytes[..bytes.len().min(limit + 1)].to_vec())
    }

    /// All of them, since files that are picked one by one have lost their folders.
    fn near(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = without_steps_back(folder);
        let paths = self.0.keys().cloned();
        let (inside, others): (Vec<_>, _) = paths.partition(|path| folder_of(path) == folder);
        [inside, others].concat()
    }
}

pub fn without_steps_back(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}
