//! Tickets on the desktop: a file each, which the copy that has the seat keeps locked. The system
//! lifts the lock when that copy dies, so the next one can tell a crash from a neighbour.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};

use super::ticket::Ticket;

/// Longer than any game. Until then a ticket can at least say that a game was missed.
const KEPT_FOR: Duration = Duration::from_secs(24 * 3600);
const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 4096;

#[derive(Default)]
pub struct Keeper(Option<(File, PathBuf)>);

impl Keeper {
    /// The latest such ticket that no running copy has.
    pub fn claim(is_it: impl Fn(&Ticket) -> bool) -> Option<(Self, Ticket)> {
        let entries = fs::read_dir(folder()).ok()?.flatten().take(MOST_FILES);
        let mut files: Vec<(Duration, PathBuf)> = entries
            .filter_map(|entry| {
                let about = entry.metadata().ok().filter(fs::Metadata::is_file)?;
                let age = about.modified().ok()?.elapsed().unwrap_or_default();
                Some((age, entry.path()))
            })
            .collect();
        files.sort();
        let expired = files.split_off(files.partition_point(|(age, _)| *age < KEPT_FOR));
        for (_, path) in expired {
            let _ = fs::remove_file(path);
        }
        files.into_iter().find_map(|(_, path)| {
            let file = File::options().read(true).write(true).open(&path).ok()?;
            let reader = io::BufReader::new((&file).take(MOST_BYTES));
            let ticket = serde_json::from_reader(reader).ok().filter(&is_it)?;
            file.try_lock().ok()?;
            Some((Self(Some((file, path))), ticket))
        })
    }

    pub fn keep(&mut self, ticket: &Ticket) -> Result<()> {
        let folder = folder();
        self.write(&folder, &serde_json::to_vec(ticket)?)
            .with_context(|| format!("cannot write in {}", folder.display()))
    }

    /// In place, since a file that replaced this one would not have its lock.
    fn write(&mut self, folder: &Path, bytes: &[u8]) -> io::Result<()> {
        let (file, _) = match &mut self.0 {
            Some(held) => held,
            None => {
                fs::create_dir_all(folder)?;
                let (file, path) = tempfile::Builder::new()
                    .prefix("")
                    .suffix(".json")
                    .tempfile_in(folder)?
                    .keep()?;
                // Where there are no locks, no other copy can claim it either.
                let _ = file.try_lock();
                self.0.insert((file, path))
            }
        };
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)
    }

    pub fn forget(&mut self) {
        if let Some((_locked, path)) = self.0.take() {
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(not(test))]
fn folder() -> PathBuf {
    crate::files::disk::Folders::of_user().data.join("seats")
}

/// Each test has one of its own, which all its players share.
#[cfg(test)]
fn folder() -> PathBuf {
    thread_local! {
        static FOLDER: tempfile::TempDir = tempfile::tempdir().expect("a temporary folder");
    }
    FOLDER.with(|folder| folder.path().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::RoomCode;

    fn kept(token: u64) -> Keeper {
        let (mut keeper, name) = (Keeper::default(), "Ann".to_owned());
        let ticket = Ticket {
            server: String::new(),
            room: RoomCode::from_seed(1),
            mode: String::new(),
            is_public: false,
            is_playing: false,
            token: u64::MAX,
            invited_as: None,
            name,
        };
        keeper.keep(&ticket).unwrap();
        keeper.keep(&Ticket { token, ..ticket }).unwrap();
        keeper
    }

    #[test]
    fn a_copy_that_has_left_and_a_day_old_ticket_leave_nothing_and_a_damaged_one_is_passed_over() {
        let (mut left, old, _running) = (kept(1), kept(2), kept(3));
        left.forget();
        let (file, _) = old.0.unwrap();
        file.set_modified(std::time::SystemTime::now() - KEPT_FOR)
            .unwrap();
        drop(file);
        fs::write(folder().join("cut.json"), "{\"server\":").unwrap();
        assert!(Keeper::claim(|_| true).is_none());
        assert_eq!(fs::read_dir(folder()).unwrap().count(), 2);
    }
}
