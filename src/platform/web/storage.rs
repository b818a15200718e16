//! The player's files in the browser's `localStorage`.

use anyhow::{Result, anyhow};

use super::page;
use crate::files::{Store, StoreLock};

pub struct BrowserStorage;

impl Store for BrowserStorage {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        page::read_stored(name).map_err(|error| anyhow!(String::from(error.message())))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        page::write_stored(name, bytes).map_err(|error| anyhow!(String::from(error.message())))
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<()> {
        self.write(new_name, &self.read(name)?.unwrap_or_default())?;
        self.remove(name);
        Ok(())
    }

    fn remove(&self, name: &str) {
        page::remove_stored(name);
    }

    /// A save is one synchronous step, and only the tab in front is ever playing.
    fn lock(&self) -> Result<StoreLock> {
        Ok(Box::new(()))
    }

    fn locate(&self, name: &str) -> String {
        format!("{name} in this browser's storage")
    }
}
