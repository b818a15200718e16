//! Where a player's things are kept: folders on the desktop, the browser's storage on the web.

use anyhow::{Context, Result, anyhow};

use super::Replay;

/// Held while a file is read, changed and written back. Dropping it lets other copies in.
pub type StoreLock = Box<dyn std::any::Any>;

pub trait Store {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>>;
    /// Replaces the file whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()>;
    fn rename(&self, name: &str, new_name: &str) -> Result<()>;
    /// A file that cannot be removed is only clutter, so this cannot fail.
    fn remove(&self, name: &str);
    fn lock(&self) -> Result<StoreLock>;
    /// Where the player would find the file.
    fn locate(&self, name: &str) -> String;

    /// The same store for another thread, if it can be reached from one.
    fn for_another_thread(&self) -> Option<Box<dyn Store + Send>> {
        None
    }

    /// Moves a damaged file out of the way, and returns a notice that says where to.
    fn set_aside(&self, name: &str, why: &anyhow::Error) -> Result<anyhow::Error> {
        let numbered = |number: u32| format!("{name}.damaged-{number}");
        let mut number = 1;
        while self.read(&numbered(number))?.is_some() {
            number += 1;
        }
        let aside = numbered(number);
        self.rename(name, &aside)
            .with_context(|| format!("{why:#}. It could not be set aside"))?;
        let place = self.locate(&aside);
        Ok(anyhow!("{why:#}. The damaged file is kept as {place}"))
    }
}

impl Replay {
    /// Any error names the file.
    pub fn load(store: &dyn Store, path: &str) -> Result<Self> {
        let place = store.locate(path);
        let bytes = store.read(path)?;
        let bytes = bytes.with_context(|| format!("{place} is gone"))?;
        Self::from_bytes(&bytes).context(place)
    }
}

#[cfg(test)]
#[derive(Clone, Default)]
pub struct MemoryStore {
    pub files: std::rc::Rc<std::cell::RefCell<std::collections::BTreeMap<String, Vec<u8>>>>,
    /// The most that its files may take together.
    pub room: std::rc::Rc<std::cell::Cell<Option<usize>>>,
}

#[cfg(test)]
impl MemoryStore {
    pub fn full() -> Self {
        let store = Self::default();
        store.room.set(Some(0));
        store
    }
}

#[cfg(test)]
impl Store for MemoryStore {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.files.borrow().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let taken: usize = self.files.borrow().values().map(Vec::len).sum();
        if self
            .room
            .get()
            .is_some_and(|room| taken + bytes.len() > room)
        {
            anyhow::bail!("{name}: the disk is full");
        }
        self.files
            .borrow_mut()
            .insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn rename(&self, name: &str, new_name: &str) -> Result<()> {
        self.write(new_name, &self.read(name)?.unwrap())?;
        self.remove(name);
        Ok(())
    }

    fn remove(&self, name: &str) {
        self.files.borrow_mut().remove(name);
    }

    fn lock(&self) -> Result<StoreLock> {
        Ok(Box::new(()))
    }

    fn locate(&self, name: &str) -> String {
        name.to_owned()
    }
}
