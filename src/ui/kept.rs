//! A saved file's contents, with the changes that have not reached it yet.

use std::{
    mem::take,
    ops::Deref,
    thread::{self, JoinHandle},
};

use anyhow::Result;

use super::notices::Notices;
use crate::files::{Changes, Replay, Saved, Store};

pub struct Kept<File> {
    contents: File,
    unsaved: Changes<File>,
    /// A save on another thread.
    saving: Option<JoinHandle<Attempt<File>>>,
    /// The player has been told that saves are failing.
    has_warned: bool,
    /// What a notice calls it.
    noun: &'static str,
}

struct Attempt<File> {
    changes: Changes<File>,
    outcome: Result<File>,
    warnings: Vec<anyhow::Error>,
}

impl<File: Saved> Attempt<File> {
    fn make(changes: Changes<File>, store: &dyn Store) -> Self {
        let mut warnings = Vec::new();
        Self {
            outcome: changes.save(store, &mut warnings),
            changes,
            warnings,
        }
    }
}

impl<File> Deref for Kept<File> {
    type Target = File;

    fn deref(&self) -> &File {
        &self.contents
    }
}

impl<File: Saved> Kept<File> {
    pub fn load(noun: &'static str, store: &dyn Store, warnings: &mut Vec<anyhow::Error>) -> Self {
        let loaded = File::load(store, warnings).map_err(|error| warnings.push(error));
        Self {
            contents: loaded.unwrap_or_default(),
            unsaved: Changes::default(),
            saving: None,
            has_warned: false,
            noun,
        }
    }

    /// Whether the latest save to have ended has failed.
    pub fn has_failed(&self) -> bool {
        !self.unsaved.edits.is_empty()
    }

    pub fn unsaved_replay(&self, path: &str) -> Option<&Replay> {
        self.unsaved.replays.get(path)
    }

    /// If they cannot be saved, they are made in memory and tried again with the next ones.
    pub fn save(&mut self, changes: Changes<File>, store: &dyn Store, notices: &mut Notices) {
        self.finish_saving(notices);
        self.note(changes);
        self.has_warned = false;
        if !self.unsaved.edits.is_empty() {
            let attempt = Attempt::make(take(&mut self.unsaved), store);
            self.conclude(attempt, notices);
        }
    }

    /// For saves that come again and again during play, where waiting for the disk would drop
    /// frames. It does nothing while one is under way, and warns only of the first that fails.
    pub fn save_in_passing(
        &mut self,
        changes: impl FnOnce() -> Changes<File>,
        store: &dyn Store,
        notices: &mut Notices,
    ) {
        if self
            .saving
            .as_ref()
            .is_some_and(|thread| !thread.is_finished())
        {
            return;
        }
        self.finish_saving(notices);
        self.note(changes());
        let changes = take(&mut self.unsaved);
        match store.for_another_thread() {
            // If no thread can be had, the next pause makes up for this save.
            Some(store) => {
                self.saving = thread::Builder::new()
                    .spawn(move || Attempt::make(changes, &*store))
                    .ok()
            }
            None => self.conclude(Attempt::make(changes, store), notices),
        }
    }

    fn note(&mut self, changes: Changes<File>) {
        changes.apply(&mut self.contents);
        self.unsaved.append(changes);
    }

    fn finish_saving(&mut self, notices: &mut Notices) {
        if let Some(Ok(attempt)) = self.saving.take().map(JoinHandle::join) {
            self.conclude(attempt, notices);
        }
    }

    fn conclude(&mut self, attempt: Attempt<File>, notices: &mut Notices) {
        attempt
            .warnings
            .into_iter()
            .for_each(|warning| notices.warn(warning));
        match attempt.outcome {
            Ok(contents) => (self.contents, self.has_warned) = (contents, false),
            Err(error) => {
                self.unsaved = attempt.changes;
                if !std::mem::replace(&mut self.has_warned, true) {
                    notices.warn(error.context(format!("Could not save {}", self.noun)));
                }
            }
        }
    }

    /// Takes in what other copies of the game have saved. A fault is left for a save to report.
    pub fn refresh(&mut self, store: &dyn Store, notices: &mut Notices) {
        self.finish_saving(notices);
        if let Ok(Some(bytes)) = store.read(File::FILE)
            && let Ok(contents) = File::parse(&bytes)
        {
            self.contents = contents;
            self.unsaved.apply(&mut self.contents);
        }
    }
}
