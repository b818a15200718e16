//! Files that open as one: a drop, a choice in the picker, a folder or a zip.

#[cfg(not(target_arch = "wasm32"))]
mod on_disk;
#[cfg(test)]
mod tests;
mod zip;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};

use super::{
    Folder, Held, Kind, MAX_FILE_BYTES,
    folder::{extension_of, file_name, name_of, without_steps_back},
    level, rules,
    text::{check_size, decode},
};
use crate::scene::Sheet;
#[cfg(not(target_arch = "wasm32"))]
pub use zip::zipped;

pub const MAX_FILES: usize = 10_000;
/// Looking for one may mean going through every file.
const MOST_TILE_PICTURES: usize = 256;
/// Those of a folder or a zip that have any other extension are their maker's own business.
const EXTENSIONS: &str = "png tmx tmj tsx tsj tx tj tiled-project json xml csv tsv txt toml replay";

#[derive(Debug)]
struct Member {
    path: PathBuf,
    kind: Kind,
    /// It was given by itself, and not in a folder or a zip.
    is_loose: bool,
}

impl Member {
    fn is_sheet(&self) -> bool {
        Sheet::from_file_name(&name_of(&self.path)).is_some()
    }
}

#[derive(Debug, Default)]
pub struct Bundle {
    held: Held,
    /// Has whatever is not held.
    disk: Option<Box<dyn Folder + Send>>,
    members: Vec<Member>,
    /// Each picture with a sheet's name that a map or a tileset asks for, and the file that asks.
    tile_pictures: BTreeSet<(String, PathBuf)>,
    files: usize,
    bytes: usize,
    /// What could not be taken, each with its name.
    pub failures: Vec<anyhow::Error>,
}

/// Whether a file in a folder or a zip, by its path there, is worth reading.
pub fn may_belong(path: &str) -> bool {
    let extension = extension_of(path);
    !path.split('/').any(is_hidden) && EXTENSIONS.split(' ').any(|known| known == extension)
}

/// macOS packs a second, hidden file for each real one.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

impl Bundle {
    /// Adds a file that is in memory, and says whether there is room for more.
    pub fn hold(&mut self, path: &Path, bytes: Result<Vec<u8>>, is_loose: bool) -> bool {
        match bytes.with_context(|| path.display().to_string()) {
            Ok(bytes) if self.take(path, &bytes, is_loose) => self.held.insert(path, bytes),
            Ok(_) => {}
            Err(error) => self.failures.push(error),
        }
        self.has_room()
    }

    fn has_room(&self) -> bool {
        self.files <= MAX_FILES && self.bytes <= MAX_FILE_BYTES
    }

    /// Says whether it fits within the limits.
    fn count(&mut self, path: &Path, bytes: usize) -> bool {
        let had_room = self.has_room();
        (self.files, self.bytes) = (self.files + 1, self.bytes.saturating_add(bytes));
        if had_room && !self.has_room() {
            self.failures.push(anyhow!(
                "{} and the rest were left out, past the limit of {MAX_FILES} files and {} MiB",
                path.display(),
                MAX_FILE_BYTES >> 20
            ));
        }
        self.has_room()
    }

    /// Says whether it is a file that may be read later.
    fn take(&mut self, path: &Path, bytes: &[u8], is_loose: bool) -> bool {
        let in_file = || path.display().to_string();
        if let Err(error) = check_size(bytes, MAX_FILE_BYTES) {
            self.failures.push(error.context(in_file()));
            return false;
        }
        // A zip within a folder or a zip stays shut, since that could go on for ever.
        if is_loose && Kind::is_zip(&name_of(path), bytes) {
            let unpacked = self.unzip(path, bytes).with_context(in_file);
            self.failures.extend(unpacked.err());
            return false;
        }
        let fits = self.count(path, bytes.len());
        if fits {
            self.sort(path, bytes, is_loose);
        }
        fits
    }

    fn sort(&mut self, path: &Path, bytes: &[u8], is_loose: bool) {
        let name = name_of(path);
        let kind = Kind::of(&name, bytes);
        if matches!(kind, Kind::Level | Kind::Tileset) {
            self.note_pictures(path, &decode(bytes, level::MAX_BYTES).unwrap_or_default());
        }
        // A folder may have tables and settings of quite another program.
        let is_meant = match kind {
            Kind::Level if !is_loose => level::is_map(&name, bytes) || level::is_grid(bytes),
            Kind::Rules if !is_loose => rules::are_meant(bytes),
            _ => true,
        };
        let path = path.to_owned();
        self.members.extend(is_meant.then_some(Member {
            path,
            kind,
            is_loose,
        }));
    }

    fn note_pictures(&mut self, from: &Path, text: &str) {
        let is_sheet = |named: &&str| Sheet::from_file_name(file_name(named)).is_some();
        let pictures = text
            .split(['"', '\''])
            .filter(|named| extension_of(named) == "png");
        let room = MOST_TILE_PICTURES.saturating_sub(self.tile_pictures.len());
        let sheets = pictures.filter(is_sheet).take(room);
        self.tile_pictures
            .extend(sheets.map(|named| (named.to_owned(), from.to_owned())));
    }

    /// Where a file of it, and those that it names, are read from.
    pub fn folder_of(&self, path: &Path) -> &dyn Folder {
        match &self.disk {
            Some(disk) if !self.held.has(path) => &**disk,
            _ => &self.held,
        }
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.folder_of(path).read(path, MAX_FILE_BYTES)
    }

    /// Those nearest to the top, by name, so that a folder of old copies within is passed over.
    fn topmost(&self, is_wanted: impl Fn(&Member) -> bool) -> Vec<&Path> {
        let depth = |member: &Member| member.path.components().count();
        let wanted = || self.members.iter().filter(|member| is_wanted(member));
        let least = wanted().filter(|member| !member.is_loose).map(depth).min();
        let topmost = wanted().filter(|member| member.is_loose || Some(depth(member)) == least);
        let paths: BTreeSet<&Path> = topmost.map(|member| &*member.path).collect();
        paths.into_iter().collect()
    }

    pub fn all(&self, kind: Kind) -> Vec<&Path> {
        self.topmost(|member| member.kind == kind)
    }

    /// The files that are named like a sheet, whatever is in them.
    pub fn sheets(&self) -> Vec<&Path> {
        self.topmost(Member::is_sheet)
    }

    /// The sheets, but for those that are a map's tileset.
    pub fn skin(&self) -> Vec<&Path> {
        let has_map = self.has(Kind::Level);
        let named = self.tile_pictures.iter().filter(|_| has_map);
        let found = named.filter_map(|(named, from)| self.folder_of(from).find(named, from, 0));
        let tiles: BTreeSet<PathBuf> = found.map(|(path, _)| without_steps_back(&path)).collect();
        self.topmost(|member| {
            member.is_sheet() && !tiles.contains(&without_steps_back(&member.path))
        })
    }

    fn has(&self, kind: Kind) -> bool {
        self.members.iter().any(|member| member.kind == kind)
    }

    /// What to say of each file that seems meant for the game, and that it has no use for.
    pub fn strays(&self) -> Vec<anyhow::Error> {
        let (has_map, sheets) = (self.has(Kind::Level), self.sheets());
        let is_by_sheets = |path: &Path| sheets.iter().any(|it| it.parent() == path.parent());
        let stray = |Member {
                         path,
                         kind,
                         is_loose,
                     }: &Member| {
            let name = name_of(path);
            let why = match kind {
                _ if Sheet::from_file_name(&name).is_some() => return None,
                Kind::Sheet if has_map || !(*is_loose || is_by_sheets(path)) => return None,
                Kind::Sheet => super::skin::no_such_sheet(&name),
                Kind::Level | Kind::Rules | Kind::Replay => return None,
                Kind::Tileset | Kind::MapPart if has_map => return None,
                _ if !is_loose => return None,
                kind => kind.misplaced("the game opens maps, skins, rules and replays"),
            };
            Some(why.context(path.display().to_string()))
        };
        self.members.iter().filter_map(stray).collect()
    }
}
