//! The JSON files that the game keeps for itself, and the care that each of them gets.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Problem, Store,
    text::{Unreadable, check_version, decode},
};

const MAX_BYTES: usize = 32 << 20;

#[derive(Serialize)]
struct Versioned<Contents> {
    version: u64,
    #[serde(flatten)]
    contents: Contents,
}

pub trait Saved: Default + DeserializeOwned + Serialize {
    const FILE: &str;
    const VERSION: u64;

    /// Puts right whatever an editor may have disturbed.
    fn tidy(&mut self) {}

    /// The paths of the replays that it names. One that it stops naming is removed.
    fn replay_paths(&self) -> BTreeSet<String>;

    fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Version {
            version: u64,
        }
        let damaged = |error: serde_json::Error| Unreadable::Damaged(Problem::new(error));
        let text = decode(bytes, MAX_BYTES).map_err(Unreadable::Damaged)?;
        let Version { version } = serde_json::from_str(&text).map_err(damaged)?;
        check_version(version, Self::VERSION).map_err(|why| Unreadable::Newer(why.into()))?;
        let mut saved: Self = serde_json::from_str(&text).map_err(damaged)?;
        saved.tidy();
        Ok(saved)
    }

    /// A damaged file is set aside with a notice. Any other that cannot be read is left alone.
    fn load(store: &dyn Store, notices: &mut Vec<anyhow::Error>) -> Result<Self> {
        let place = store.locate(Self::FILE);
        match store.read(Self::FILE)?.as_deref().map(Self::parse) {
            None => Ok(Self::default()),
            Some(Ok(saved)) => Ok(saved),
            Some(Err(Unreadable::Newer(why))) => Err(why.in_file(place)),
            Some(Err(Unreadable::Damaged(why))) => {
                notices.push(store.set_aside(Self::FILE, &why.in_file(place))?);
                Ok(Self::default())
            }
        }
    }

    /// Makes `change` to the file as it is now, which another copy of the game may have added to.
    /// If that fails, it is made in memory alone, so that the game can play on.
    fn update(
        &mut self,
        store: &dyn Store,
        notices: &mut Vec<anyhow::Error>,
        change: impl Fn(&mut Self),
    ) -> Result<()> {
        let mut save = || {
            let _lock = store.lock()?;
            let mut saved = Self::load(store, notices)?;
            let before = saved.replay_paths();
            change(&mut saved);
            let file = Versioned {
                version: Self::VERSION,
                contents: &saved,
            };
            let bytes = serde_json::to_vec_pretty(&file)?;
            store.write(Self::FILE, &bytes)?;
            for dropped in before.difference(&saved.replay_paths()) {
                store.remove(dropped);
            }
            anyhow::Ok(saved)
        };
        *self = save().inspect_err(|_| change(self))?;
        Ok(())
    }
}

/// Only the file name counts, so a doctored file cannot reach outside the folder.
pub fn path_in(folder: &str, named: &str) -> String {
    let file_name = named.rsplit(['/', '\\', ':']).next().unwrap_or_default();
    format!("{folder}/{file_name}")
}
