//! Which board a replay belongs on, and what it really scores.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::Value;

use crate::{
    files::{self, Replay, level, rules, tuning, twists},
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
    /// A hash of the mode's behaviour, the rules and the levels. Retuning starts a new board.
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

/// Which of a board's versions is meant.
#[derive(Clone, Copy, Default)]
pub enum Tuning {
    #[default]
    Current,
    /// What a release plays under that knows no twist and no retuning.
    First,
}

/// Each tuning's rules and version, the oldest first.
type History = Vec<(Value, String)>;

/// By mode, and by preset or twist.
pub struct Boards(BTreeMap<(&'static str, &'static str), History>);

impl Boards {
    pub fn built_in() -> Result<Self> {
        let mut histories = BTreeMap::new();
        for mode in MODES.iter().filter(|mode| mode.is_solitary()) {
            let levels = state_hash(&level::built_in(mode)?);
            let versioned = |rules: Value| {
                let version = state_hash(&(mode.behaviour_version, rules.to_string(), &levels));
                (rules, version)
            };
            let presets = mode.presets.iter().map(|preset| preset.name);
            for name in presets.chain(twists::all(mode).iter().map(|twist| twist.name)) {
                let history = tuning::history(mode, name)?.into_iter().map(versioned);
                histories.insert((mode.name, name), history.collect());
            }
        }
        Ok(Self(histories))
    }

    /// `rules` is a preset or `daily`, and only for that does the `day` matter.
    pub fn find(
        &self,
        mode: &'static ModeInfo,
        rules: &str,
        day: Date,
        tuning: Tuning,
    ) -> Result<Board> {
        ensure!(
            mode.is_solitary(),
            "{} has no online board, since it is not played alone",
            mode.name
        );
        let is_daily = rules.eq_ignore_ascii_case(DAILY);
        let name = match (is_daily, tuning) {
            (true, Tuning::Current) => Some(day.rules_name(mode)),
            (true, Tuning::First) => Some(mode.default_preset),
            (false, _) => mode.preset_named(rules).map(|nth| mode.presets[nth].name),
        };
        let name = name.with_context(|| {
            let names: Vec<&str> = mode.presets.iter().map(|preset| preset.name).collect();
            let names = names.join(", ");
            format!("{} has boards only for: {names}, {DAILY}", mode.name)
        })?;
        let history = &self.0[&(mode.name, name)];
        let (_, version) = match tuning {
            Tuning::Current => &history[history.len() - 1],
            Tuning::First => &history[0],
        };
        Ok(Board {
            mode: mode.name,
            rules: if is_daily { DAILY } else { name },
            date: is_daily.then(|| day.to_string()),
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
        let twist = twists::named(mode, &claimed.rules_name);
        let preset = twist.map_or(&*claimed.rules_name, |_| mode.default_preset);
        let mut board = self.find(mode, preset, Date::today(), Tuning::Current)?;
        let plain = rules::preset_from(mode, board.rules, claimed.first_level.unwrap_or(0), seed)?;
        let name = twist.map_or(board.rules, |twist| twist.name);
        let mut tunings = self.0[&(mode.name, name)].iter();
        let (rules, version) = tunings
            .rfind(|(rules, _)| *rules == claimed.rules)
            .filter(|_| plain.levels == claimed.levels)
            .context(
                "the replay's rules or levels are not this server's; it may be from another release",
            )?;
        board.version.clone_from(version);
        // The seed names the day. Without the day's twist a game is under another version, and once
        // the board has closed it is a game like any other.
        let open_days = (0..=DAILY_OPEN_DAYS).map(Date::days_ago);
        for day in open_days.filter(|day| day.seed() == seed) {
            if [day.rules_name(mode), mode.default_preset].contains(&name)
                && day.challenge(mode)?.first_level == plain.first_level
            {
                (board.rules, board.date) = (DAILY, Some(day.to_string()));
            }
        }
        ensure!(
            twist.is_none() || board.date.is_some(),
            "a twist has a board only as its own day's challenge, and for {DAILY_OPEN_DAYS} days after"
        );
        let setup = Setup {
            rules_name: name.to_owned(),
            rules: rules.clone(),
            ..plain
        };
        Ok((board, setup))
    }
}
