//! Which board a replay belongs on, and what it really scores.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use crate::{
    files::{self, Replay, level, rules},
    modes::{MODES, ModeInfo, Outcome, Setup, state_hash},
    play::{Date, Game},
    server::limits::{DAILY_OPEN_DAYS, REPLAY_TICKS},
};

const DAILY: &str = files::Board::DAILY;
const DEADLINE_CHECK_TICKS: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Board {
    pub mode: &'static str,
    /// A preset, or `daily`.
    pub rules: &'static str,
    /// Only the daily challenge has one.
    pub date: Option<String>,
    /// A hash of the mode's behaviour, the preset and the levels. Retuning starts a new board.
    pub version: String,
}

/// A game that the server has played itself.
#[derive(Debug)]
pub struct VerifiedRun {
    pub board: Board,
    pub score: u64,
    pub ticks: u32,
    pub by_bot: bool,
    /// The hash of its last state, which tells a game that has been sent before.
    pub ending: String,
}

/// The version of each mode's each preset.
pub struct Boards(BTreeMap<(&'static str, &'static str), String>);

impl Boards {
    pub fn built_in() -> Result<Self> {
        let mut versions = BTreeMap::new();
        for mode in MODES.iter().filter(|mode| mode.is_solitary()) {
            let levels = state_hash(&level::built_in(mode)?);
            for preset in mode.presets {
                let rules = rules::preset(mode, preset.name, 0)?.rules.to_string();
                let version = state_hash(&(mode.behaviour_version, rules, &levels));
                versions.insert((mode.name, preset.name), version);
            }
        }
        Ok(Self(versions))
    }

    pub fn current(&self, mode: &'static ModeInfo, rules: &str) -> Result<Board> {
        ensure!(
            mode.is_solitary(),
            "{} has no online board, since it is not played alone",
            mode.name
        );
        let is_daily = rules.eq_ignore_ascii_case(DAILY);
        let wanted = if is_daily { mode.default_preset } else { rules };
        let mut versions = self.0.iter();
        let found = versions
            .find(|((name, preset), _)| *name == mode.name && preset.eq_ignore_ascii_case(wanted));
        let (&(_, preset), version) = found.with_context(|| {
            let names: Vec<&str> = mode.presets.iter().map(|preset| preset.name).collect();
            let names = names.join(", ");
            format!("{} has boards only for: {names}, {DAILY}", mode.name)
        })?;
        Ok(Board {
            mode: mode.name,
            rules: if is_daily { DAILY } else { preset },
            date: is_daily.then(|| Date::today().to_string()),
            version: version.clone(),
        })
    }

    /// `check_deadline` is called now and then, and its error ends the playing.
    pub fn verify(
        &self,
        replay: &[u8],
        check_deadline: impl Fn() -> Result<()>,
    ) -> Result<VerifiedRun> {
        let replay = Replay::of_at_most(REPLAY_TICKS, replay)?;
        let (board, setup) = self.built_in_game(&replay.setup)?;
        let mut game = Game::start(setup)?;
        while game.follow(&replay.tracks) {
            if game.status().ticks.is_multiple_of(DEADLINE_CHECK_TICKS) {
                check_deadline()?;
            }
        }
        game.check_memory()?;
        let status = game.status();
        if status.outcome == Outcome::Playing {
            bail!("the replay stops before its game has ended");
        }
        Ok(VerifiedRun {
            board,
            score: status.score,
            ticks: status.ticks,
            by_bot: replay.by_bot,
            ending: game.mode().hash(),
        })
    }

    /// The server's own setup for what `claimed` says it is. Only the seed and the choices that
    /// the menus offer are taken from it.
    fn built_in_game(&self, claimed: &Setup) -> Result<(Board, Setup)> {
        let Setup { mode, seed, .. } = *claimed;
        let refusal = match claimed.first_level {
            _ if claimed.players != 1 => Some("several players"),
            _ if claimed.rules_name == Setup::CUSTOM_RULES => Some("custom rules"),
            _ if claimed.boos > 0 => Some("extra boos"),
            None => Some("a single level"),
            Some(_) => None,
        };
        if let Some(what) = refusal {
            bail!("a game with {what} has no online board");
        }
        let mut board = self.current(mode, &claimed.rules_name)?;
        let setup = rules::preset_from(mode, board.rules, claimed.first_level.unwrap_or(0), seed)?;
        ensure!(
            setup.rules == claimed.rules
                && state_hash(&setup.levels) == state_hash(&claimed.levels),
            "the replay's rules or levels are not this server's; it may be from another release"
        );
        // The seed names the day. Once that board has closed, it is a game like any other.
        let open_days = (0..=DAILY_OPEN_DAYS).map(Date::days_ago);
        for day in open_days.filter(|day| day.seed() == seed) {
            let daily = day.challenge(mode)?;
            if daily.rules_name == setup.rules_name && daily.first_level == setup.first_level {
                (board.rules, board.date) = (DAILY, Some(day.to_string()));
            }
        }
        Ok((board, setup))
    }
}
