//! The choices before a game, on the title screen or a mode's page, and what they add up to.

use std::sync::Arc;

use anyhow::Result;

use super::{
    rows,
    wording::{capitalised, streak_text},
};
use crate::{
    files::{Board, ModeProgress, level, medals, rules},
    modes::{MAIN_MODE, ModeInfo, Sequence},
    play::{Date, Launch, Streak, board, fresh_seed, medals_on},
    scene::medal::MEDALS,
    sim::Level,
    ui::{
        menu::{RowInput, Value},
        menu_screen::Row,
        profile::Profile,
        screen::{Next, ScreenId},
    },
};

#[derive(Clone, Copy)]
pub enum Choice {
    Play,
    Difficulty,
    Level,
    Players,
}

/// The rows for the daily challenge, the scores and any medals, beside a game for the `chosen` board.
pub fn goal_rows(chosen: Board, mode: &'static ModeInfo, profile: &Profile) -> Vec<Row<Choice>> {
    let (today, note) = (Date::today(), |text| Value::Columns(vec![(text, 0.0)]));
    let twist = today.twist(mode);
    let daily = rows::opens(
        "Daily challenge",
        ScreenId::Daily(mode.name, chosen.players),
    )
    .showing(match Streak::of(mode, &profile.scores).days_on(today) {
        0 => Value::None,
        days => note(streak_text(days)),
    })
    .hinting(
        &twist.map_or("The same night for everyone".to_owned(), |twist| {
            format!("Today's twist is {}", twist.title)
        }),
    );
    let mut items = vec![daily, rows::opens("Scores", ScreenId::Scores(chosen))];
    let presets = medals::of_mode(mode);
    if !presets.is_empty() {
        let held =
            |(preset, _): &(&str, _)| medals_on(mode, preset, &profile.scores, &profile.progress);
        let (held, all) = (
            presets.iter().map(held).sum::<usize>(),
            presets.len() * MEDALS.len(),
        );
        items.push(
            rows::opens("Medals and looks", ScreenId::Medals(mode.name))
                .showing(note(format!("{held} of {all}")))
                .hinting("Medals unlock looks for the torch and the room"),
        );
    }
    items
}

pub struct GameChoices {
    pub mode: &'static ModeInfo,
    /// All the built-in ones.
    pub levels: Vec<Arc<Level>>,
    pub preset: usize,
    pub level: usize,
    pub players: usize,
    /// How many of the presets, from the first, may be played.
    pub open_presets: usize,
    pub open_levels: usize,
}

impl GameChoices {
    /// As it was last played.
    pub fn new(mode: &'static ModeInfo, profile: &Profile) -> Result<Self> {
        let (levels, nothing) = (level::built_in(mode)?, ModeProgress::default());
        let done = profile.progress.of(mode.name).unwrap_or(&nothing);
        let furthest = levels
            .iter()
            .rposition(|level| done.reached.contains(&level.name));
        let open_levels = match mode.sequence() {
            Some(Sequence::AnyOne) => levels.len(),
            Some(Sequence::FromReached) => furthest.unwrap_or(0) + 1,
            Some(Sequence::FromFirst) | None => 1,
        };
        let level = levels.iter().position(|level| level.name == done.level);
        let open_presets = profile.open_presets(mode);
        Ok(Self {
            mode,
            preset: profile.chosen_preset(mode).min(open_presets - 1),
            level: level.unwrap_or(0).min(open_levels - 1),
            players: done.players.clamp(1, mode.max_players),
            levels,
            open_presets,
            open_levels,
        })
    }

    pub fn choose(
        &mut self,
        choice: Choice,
        input: RowInput,
        profile: &mut Profile,
    ) -> Result<Next> {
        match (choice, input) {
            // Enter starts the game from any of its choices.
            (Choice::Play, _) | (_, RowInput::Confirm) => return self.play(profile),
            (Choice::Difficulty, _) => {
                self.preset = input.pick(self.preset, self.mode.presets.len());
                if self.mode.name == MAIN_MODE.name {
                    profile.settings.player.difficulty = self.board().rules;
                    profile.offered_difficulty = None;
                }
            }
            (Choice::Level, _) => self.level = input.pick(self.level, self.levels.len()),
            (Choice::Players, _) => {
                self.players = input.pick(self.players - 1, self.mode.max_players) + 1
            }
        }
        Ok(Next::Stay)
    }

    fn play(&self, profile: &mut Profile) -> Result<Next> {
        if let Some(lock) = self.lock() {
            profile.notices.info(lock);
            return Ok(Next::Stay);
        }
        let launch = self.launch(profile.offered_seed)?;
        self.remember(profile);
        Ok(Next::Play(Box::new(launch)))
    }

    pub fn board(&self) -> Board {
        board(self.mode, self.mode.presets[self.preset].name, self.players)
    }

    /// Why the game cannot be played yet.
    pub fn lock(&self) -> Option<String> {
        self.preset_lock().or(self.level_lock())
    }

    /// What must be done before the chosen preset can be played.
    pub fn preset_lock(&self) -> Option<String> {
        (self.preset >= self.open_presets).then(|| {
            let before = capitalised(self.mode.presets[self.preset - 1].name);
            format!("Win on {before} to unlock this")
        })
    }

    pub fn level_lock(&self) -> Option<String> {
        let noun = self.mode.levels.as_ref()?.noun;
        (self.level >= self.open_levels).then(|| format!("Reach this {noun} to start from it"))
    }

    /// With a fresh seed, unless one is given.
    pub fn launch(&self, seed: Option<u64>) -> Result<Launch> {
        let preset = self.mode.presets[self.preset].name;
        let first_seed = seed.unwrap_or_else(fresh_seed);
        let setup = rules::preset_from(self.mode, preset, self.level, first_seed)?;
        Ok(Launch::new(
            setup.with_players(self.players),
            seed.is_some(),
        ))
    }

    /// Keeps the choices for next time. The main mode's are in the settings already.
    fn remember(&self, profile: &mut Profile) {
        let (mode, players) = (self.mode.name, self.players);
        let rules = self.mode.presets[self.preset].name;
        let level = self.levels.get(self.level).map(|level| level.name.clone());
        if mode != MAIN_MODE.name {
            profile.update_progress(move |progress| {
                let done = progress.of_mut(mode);
                (done.rules, done.players) = (rules.to_owned(), players);
                done.level = level.clone().unwrap_or_default();
            });
        }
    }
}
