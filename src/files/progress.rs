//! `progress.json`: for each mode, how far the player has come and the game left suspended.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Saved, saved::path_in};

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Progress {
    /// By name. A mode that this version does not have is kept as it is.
    modes: BTreeMap<String, ModeProgress>,
    /// The mode whose game was suspended last.
    #[serde(default)]
    last_suspended: String,
}

/// Levels and presets go by name, so that adding one disturbs nothing.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct ModeProgress {
    pub reached: BTreeSet<String>,
    pub won: BTreeSet<String>,
    /// The last choices on the mode's page.
    pub rules: String,
    pub level: String,
    pub players: usize,
    pub suspended: Option<Suspended>,
}

/// What a suspended game's replay does not say, and what the menus show of it.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Suspended {
    /// A file name in `suspended/`.
    pub replay: String,
    pub ticks: u32,
    /// The title of the level being played.
    pub level: String,
    /// The lowest game speed so far, in percent.
    pub speed: u32,
    pub keeps_seed: bool,
    /// The date of the daily challenge that it is.
    pub daily: Option<String>,
}

impl Suspended {
    pub fn replay_path(&self) -> String {
        path_in("suspended", &self.replay)
    }
}

impl Saved for Progress {
    const FILE: &str = "progress.json";
    const VERSION: u64 = 1;

    fn replay_paths(&self) -> BTreeSet<String> {
        let games = self.modes.values().flat_map(|mode| &mode.suspended);
        games.map(Suspended::replay_path).collect()
    }
}

impl Progress {
    pub fn of(&self, mode: &str) -> Option<&ModeProgress> {
        self.modes.get(mode)
    }

    pub fn of_mut(&mut self, mode: &str) -> &mut ModeProgress {
        self.modes.entry(mode.to_owned()).or_default()
    }

    pub fn suspended(&self, mode: &str) -> Option<&Suspended> {
        self.of(mode)?.suspended.as_ref()
    }

    /// The modes that have a suspended game, the latest first.
    pub fn suspended_modes(&self) -> impl Iterator<Item = &str> {
        let modes = [&self.last_suspended].into_iter().chain(self.modes.keys());
        let modes = modes.map(String::as_str);
        modes.filter(|mode| self.suspended(mode).is_some())
    }

    /// A mode keeps one game, so this replaces any other.
    pub fn suspend(&mut self, mode: &str, game: Suspended) {
        self.of_mut(mode).suspended = Some(game);
        mode.clone_into(&mut self.last_suspended);
    }

    /// Leaves alone a game that another copy has suspended since.
    pub fn discard(&mut self, mode: &str, replay: &str) {
        let suspended = &mut self.of_mut(mode).suspended;
        suspended.take_if(|game| game.replay == replay);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_still_opens_whole_and_no_replay_lies_outside_its_folder() {
        let sample = include_bytes!("../../tests/samples/progress-v1.json");
        let progress = Progress::parse(sample).ok().unwrap();
        let (mansion, rooftops) = (
            progress.of("mansion").unwrap(),
            progress.of("rooftops").unwrap(),
        );
        assert!(mansion.won.contains("dusk") && rooftops.reached.contains("chimneys"));
        assert_eq!(
            (&*mansion.rules, &*mansion.level, mansion.players),
            ("dusk", "attic", 2)
        );
        assert_eq!(progress.suspended_modes().next(), Some("mansion"));

        let game = mansion.suspended.clone().unwrap();
        assert_eq!((game.ticks, game.speed), (7200, 80));
        let astray = Suspended {
            replay: "../scores.json".into(),
            ..game
        };
        assert_eq!(astray.replay_path(), "suspended/scores.json");
    }
}
