//! What the rest of the game knows about a mode before it starts.

use anyhow::{Context, Result};

use super::{ControlScheme, Limit, Mode, Preset, Setup};
use crate::{
    scene::{clock_text, grouped_digits},
    sim::{Level, TICKS_PER_SECOND},
    words,
};

/// Of a score that someone types, in a mode that is scored by time.
const LONGEST_TIME_S: u64 = 24 * 3600;

#[derive(Debug)]
pub struct ModeInfo {
    pub name: &'static str,
    /// The goal in a line.
    pub goal: &'static str,
    /// Raised when the same replay would no longer play the same; the old branch is kept.
    pub behaviour_version: u32,
    pub max_players: usize,
    /// A game has at least this many seats. Bots take those that players leave empty.
    pub seats: usize,
    /// The most that `--boos` may be: 0 for a mode with no swarm.
    pub max_boos: usize,
    pub controls: ControlScheme,
    /// Its score is the ticks survived, and shows as a clock.
    pub scores_time: bool,
    /// Every rule, as TOML, for each `version` of a rules file from 1 on. A file is read on top of
    /// its own version's, so retuning the last changes no older file.
    pub base_rules: &'static [&'static str],
    /// The built-in rules, in the order that the menu offers them.
    pub presets: &'static [Preset],
    pub default_preset: &'static str,
    /// The menu offers a preset only once the one before it has been won.
    pub presets_unlock: bool,
    /// In groups: its own, and those that it shares.
    pub limits: &'static [&'static [Limit]],
    pub levels: Option<LevelInfo>,
    pub start: fn(&Setup) -> Result<Box<dyn Mode>>,
}

impl ModeInfo {
    pub fn all_limits(&self) -> impl Iterator<Item = Limit> + use<> {
        self.limits.iter().copied().flatten().copied()
    }

    pub fn sequence(&self) -> Option<Sequence> {
        self.levels.as_ref().map(|levels| levels.sequence)
    }

    /// Its place among the presets.
    pub fn preset_named(&self, name: &str) -> Option<usize> {
        let mut presets = self.presets.iter();
        presets.position(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// Whether one player has the game alone. Only then does a replay prove a score, since a
    /// replay holds the commands of the rivals too.
    pub fn is_solitary(&self) -> bool {
        self.seats == 1
    }

    /// How a score reads on the screen.
    pub fn score_writer(&self) -> fn(u64) -> String {
        match self.scores_time {
            true => clock_text,
            false => grouped_digits,
        }
    }

    /// A score as [`ModeInfo::parse_score`] reads it back, to the tick.
    pub fn exact_score(&self, score: u64) -> String {
        if !self.scores_time {
            return score.to_string();
        }
        let hundredths = score * 100 / u64::from(TICKS_PER_SECOND);
        let (minutes, seconds) = (hundredths / 6000, hundredths / 100 % 60);
        format!("{minutes}:{seconds:02}.{:02}", hundredths % 100)
    }

    /// A count, or where the score is a time, `1:23.4` or `83.4`.
    pub fn parse_score(&self, typed: &str) -> Result<u64> {
        match self.scores_time {
            true => ticks_in(typed).context("it must be a time such as 1:23.4, up to 24 hours"),
            false => words::count(typed, 1, 999_999_999_999),
        }
    }
}

fn ticks_in(time: &str) -> Option<u64> {
    let (minutes, seconds) = time.trim().split_once(':').unwrap_or(("", time.trim()));
    let seconds: f64 = seconds.parse().ok()?;
    let minutes: u32 = match time.contains(':') {
        true => minutes
            .parse()
            .ok()
            .filter(|_| (0.0..60.0).contains(&seconds))?,
        false => 0,
    };
    let ticks = ((f64::from(minutes) * 60.0 + seconds) * f64::from(TICKS_PER_SECOND)).round();
    let most = (LONGEST_TIME_S * u64::from(TICKS_PER_SECOND)) as f64;
    (1.0..=most).contains(&ticks).then_some(ticks as u64)
}

/// A mode's built-in levels are the maps in `assets/levels/MODE/`, in the order of their names.
/// A number and a dash at the start of a file's name are no part of the level's.
#[derive(Debug)]
pub struct LevelInfo {
    /// What the menus call one, such as `floor` or `hole`.
    pub noun: &'static str,
    pub sequence: Sequence,
    pub tile_px: u32,
    /// The class of the tiles that stop Mario, which a map can give them in other ways too.
    pub solid: Option<&'static str>,
    pub object_classes: &'static [&'static str],
    /// It draws its own tiles where they are placed as objects, so they are not left to the scenery.
    pub has_ornaments: bool,
    /// Says what makes a level unplayable, and where.
    pub check: fn(&Level) -> Result<()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequence {
    /// A game is one level, and the player chooses any.
    AnyOne,
    /// A game goes through all the levels from the first.
    FromFirst,
    /// A game goes on from any level that the player has reached.
    FromReached,
}

#[cfg(test)]
mod tests {
    use crate::modes::MAIN_MODE;

    #[test]
    fn a_time_is_read_back_to_the_tick_and_nothing_doubtful_is_guessed() {
        for ticks in (1..4000).chain([24 * 3600 * 60]) {
            let typed = MAIN_MODE.exact_score(ticks);
            assert_eq!(MAIN_MODE.parse_score(&typed).ok(), Some(ticks), "{typed}");
        }
        for typed in ["1:23.5", " 83.5 ", "01:23.50"] {
            assert_eq!(MAIN_MODE.parse_score(typed).ok(), Some(5010), "{typed}");
        }
        let bad = "|0|-1|1:60|1:-5|:5|1:|1:2:3|nan|inf|1:nan|soon|1,5|86401|99999999999:00";
        for typed in bad.split('|') {
            assert!(MAIN_MODE.parse_score(typed).is_err(), "{typed}");
        }
    }
}
