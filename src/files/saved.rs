//! The JSON files that the game keeps for itself, and the care that each of them gets.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Problem, Replay, Store,
    text::{Unreadable, check_version, decode},
};

const MAX_BYTES: usize = 32 << 20;

#[derive(Serialize)]
struct Versioned<Contents> {
    version: u64,
    #[serde(flatten)]
    contents: Contents,
}

type Edit<File> = Box<dyn Fn(&mut File) + Send>;

/// What is to be done to a file, whatever it holds by then.
#[derive(Default)]
pub struct Changes<File> {
    /// Each is safe to make twice.
    pub edits: Vec<Edit<File>>,
    /// Those that the edits name, by path.
    pub replays: BTreeMap<String, Replay>,
}

impl<File: Saved> Changes<File> {
    pub fn of(edit: impl Fn(&mut File) + Send + 'static) -> Self {
        Self {
            edits: vec![Box::new(edit)],
            replays: BTreeMap::new(),
        }
    }

    pub fn with_replay(mut self, path: String, replay: Replay) -> Self {
        self.replays.insert(path, replay);
        self
    }

    pub fn append(&mut self, later: Self) {
        self.edits.extend(later.edits);
        self.replays.extend(later.replays);
    }

    pub fn apply(&self, file: &mut File) {
        self.edits.iter().for_each(|edit| edit(file));
    }

    /// Makes them to the file as it is now, which another copy of the game may have added to.
    /// Replays are written first and removed last, so the file never names one that is missing.
    pub fn save(&self, store: &dyn Store, notices: &mut Vec<anyhow::Error>) -> Result<File> {
        let _lock = store.lock()?;
        let mut file = File::load(store, notices)?;
        let before = file.replay_paths();
        self.apply(&mut file);
        let named = file.replay_paths();
        let replays = || {
            self.replays
                .iter()
                .filter(|(path, _)| named.contains(*path))
        };
        let written = replays()
            .try_for_each(|(path, replay)| store.write(path, &replay.to_bytes()))
            .and_then(|()| file.write(store));
        if let Err(error) = written {
            let mut can_go_without = false;
            for (path, _) in replays().filter(|(path, _)| !before.contains(*path)) {
                store.remove(path);
                can_go_without |= file.go_without(path);
            }
            if !can_go_without {
                return Err(error);
            }
            file.write(store)?;
            notices.push(error.context("Could not save the replay"));
        }
        for dropped in before.difference(&file.replay_paths()) {
            store.remove(dropped);
        }
        Ok(file)
    }
}

pub trait Saved: Default + DeserializeOwned + Serialize + Send + 'static {
    const FILE: &str;
    const VERSION: u64;

    /// Puts right whatever an editor may have disturbed.
    fn tidy(&mut self) {}

    /// The paths of the replays that it names. One that it stops naming is removed.
    fn replay_paths(&self) -> BTreeSet<String>;

    /// Stops naming a replay that there is no room for, if what names it is worth keeping alone.
    fn go_without(&mut self, _replay_path: &str) -> bool {
        false
    }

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

    fn write(&self, store: &dyn Store) -> Result<()> {
        let file = Versioned {
            version: Self::VERSION,
            contents: self,
        };
        store.write(Self::FILE, &serde_json::to_vec_pretty(&file)?)
    }
}

/// Only the file name counts, so a doctored file cannot reach outside the folder.
pub fn path_in(folder: &str, named: &str) -> String {
    let file_name = named.rsplit(['/', '\\', ':']).next().unwrap_or_default();
    format!("{folder}/{file_name}")
}
