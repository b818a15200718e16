//! `progress.json`: for each mode, how far the player has come, the medals won and the games left
//! suspended.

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
    #[serde(default)]
    pub looks: ChosenLooks,
}

/// By name. One that is empty or unknown is the usual look.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct ChosenLooks {
    pub torch: String,
    pub room: String,
}

/// Levels and presets go by name, so that adding one disturbs nothing.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct ModeProgress {
    pub reached: BTreeSet<String>,
    pub won: BTreeSet<String>,
    /// How many have been won on each preset.
    pub medals: BTreeMap<String, usize>,
    /// The last choices on the mode's page.
    pub rules: String,
    pub level: String,
    pub players: usize,
    /// The latest. Version 1 has no others.
    suspended: Option<Suspended>,
    /// The later first.
    suspended_earlier: Vec<Suspended>,
}

impl ModeProgress {
    /// The latest first.
    pub fn suspended(&self) -> impl Iterator<Item = &Suspended> {
        self.suspended.iter().chain(&self.suspended_earlier)
    }

    fn set_suspended(&mut self, games: Vec<Suspended>) {
        let mut games = games.into_iter();
        (self.suspended, self.suspended_earlier) = (games.next(), games.collect());
    }
}

/// What a suspended game's replay does not say, and what the menus show of it.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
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
    /// The score of the challenge that it answers.
    #[serde(default)]
    pub beat: Option<u64>,
    /// The name of its rules, and the day in UTC on which it was last played.
    #[serde(default)]
    pub rules: String,
    #[serde(default)]
    pub date: String,
}

impl Suspended {
    pub fn replay_path(&self) -> String {
        path_in("suspended", &self.replay)
    }
}

impl Saved for Progress {
    const FILE: &str = "progress.json";
    const VERSION: u64 = 3;

    fn replay_paths(&self) -> BTreeSet<String> {
        let games = self.modes.values().flat_map(ModeProgress::suspended);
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

    /// With their modes. The latest is first.
    pub fn suspended(&self) -> Vec<(&str, &Suspended)> {
        let modes = self.modes.iter();
        let games =
            modes.flat_map(|(mode, done)| done.suspended().map(move |game| (&**mode, game)));
        let mut games: Vec<_> = games.collect();
        games.sort_by_key(|(mode, _)| *mode != self.last_suspended);
        games
    }

    /// It takes the place of no game but an earlier save of itself.
    pub fn suspend(&mut self, mode: &str, game: &Suspended) {
        let done = self.of_mut(mode);
        let others = done.suspended().filter(|other| other.replay != game.replay);
        done.set_suspended([game].into_iter().chain(others).cloned().collect());
        mode.clone_into(&mut self.last_suspended);
    }

    /// Leaves it alone if another copy has played it further since.
    pub fn discard(&mut self, mode: &str, game: &Suspended) {
        let done = self.of_mut(mode);
        let stays = |kept: &&Suspended| kept.replay != game.replay || kept.ticks > game.ticks;
        done.set_suspended(done.suspended().filter(stays).cloned().collect());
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
        let [("mansion", game)] = progress.suspended()[..] else {
            panic!("{progress:?}");
        };
        assert_eq!((game.ticks, game.speed), (7200, 80));
        let astray = Suspended {
            replay: "../scores.json".into(),
            ..game.clone()
        };
        assert_eq!(astray.replay_path(), "suspended/scores.json");
    }

    #[test]
    fn the_sample_with_medals_opens_whole() {
        let sample = include_bytes!("../../tests/samples/progress-v3.json");
        let progress = Progress::parse(sample).ok().unwrap();
        assert_eq!(progress.of("survival").unwrap().medals["normal"], 3);
        assert_eq!(progress.suspended()[0].1.beat, Some(5007));
        assert_eq!(progress.looks.torch, "brass");
    }

    #[test]
    fn the_sample_with_several_games_lists_the_latest_first() {
        let sample = include_bytes!("../../tests/samples/progress-v2.json");
        let progress = Progress::parse(sample).ok().unwrap();
        let games = progress.suspended().into_iter();
        assert_eq!(
            games
                .map(|(mode, game)| (mode, game.ticks))
                .collect::<Vec<_>>(),
            [("survival", 2400), ("survival", 900), ("mansion", 7200)]
        );
    }
}
