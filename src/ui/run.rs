//! A run that a person plays: its clock, and where its score will stand.

use std::time::Duration;

use anyhow::Result;

use super::{
    coach::Coach,
    controls::Controls,
    plan::{open_presets, sequence},
    profile::Profile,
};
use crate::{
    audio::Audio,
    files::{Board, MAX_TICKS, Score, Scores},
    modes::{MAIN_MODE, ModeInfo, Sequence, Setup, state_hash},
    play::{Date, Game, TickClock, fresh_seed},
    scene::Viewport,
    sim::{Cue, Level},
};

/// What to play, and play again.
#[derive(Clone, Debug)]
pub struct Launch {
    pub setup: Setup,
    /// The player chose the seed, so a retry keeps it.
    pub keeps_seed: bool,
    /// The date of the daily challenge that it is.
    pub daily: Option<String>,
}

/// Whether a run counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Ranked(Board),
    Practice { key: String, because: &'static str },
}

/// The board for one player. For the daily challenge, that is today's.
pub fn board(mode: &ModeInfo, rules: &str) -> Board {
    Board {
        mode: mode.name.to_owned(),
        rules: rules.to_owned(),
        players: 1,
        date: Date::today().to_string(),
    }
}

/// The level being played, unless the mode has made it up.
pub fn level_of(game: &Game) -> Option<&Level> {
    let setup = game.setup();
    let index = match setup.first_level {
        Some(first) => game.status().level.checked_sub(first)?,
        None => 0,
    };
    setup.levels.get(index).map(|level| &**level)
}

impl Launch {
    pub fn again(&self) -> Self {
        let seed = if self.keeps_seed {
            self.setup.seed
        } else {
            fresh_seed()
        };
        Self {
            setup: Setup {
                seed,
                ..self.setup.clone()
            },
            ..self.clone()
        }
    }

    pub fn standing(&self) -> Standing {
        let Setup {
            mode,
            seed,
            rules_name,
            rules,
            boos,
            players,
            levels,
            first_level,
        } = &self.setup;
        let board = |rules| Board {
            players: *players,
            ..board(mode, rules)
        };
        let because = match self.daily.clone() {
            Some(date) => {
                return Standing::Ranked(Board {
                    date,
                    ..board(Board::DAILY)
                });
            }
            None if rules_name == Setup::CUSTOM_RULES => "custom rules",
            None if first_level.is_none() => "a single level",
            None if *boos > 0 => "extra boos",
            None if self.keeps_seed => "chosen seed",
            None => return Standing::Ranked(board(rules_name)),
        };
        let key = state_hash(&(
            mode.name,
            self.keeps_seed.then_some(seed),
            rules.to_string(),
            *boos as u64,
        ));
        let key = match levels.first() {
            Some(level) => state_hash(&(key, *players as u64, first_level.is_some(), level)),
            None => key,
        };
        Standing::Practice { key, because }
    }
}

impl Standing {
    pub fn best(&self, scores: &Scores) -> Option<u64> {
        match self {
            Self::Ranked(board) => scores.on(board).next().map(|entry| entry.score),
            Self::Practice { key, .. } => scores.practice_best(key),
        }
    }
}

pub struct Run {
    pub launch: Launch,
    pub game: Game,
    pub standing: Standing,
    /// The best before this run.
    pub best: Option<u64>,
    /// The lowest game speed so far, in percent.
    pub speed: u32,
    /// Its place on the board, from 0, and its replay's name, once it has one.
    pub placed: Option<(usize, String)>,
    /// The preset that winning it has opened.
    pub unlocked: Option<&'static str>,
    /// The name of its replay among the suspended games.
    pub suspended_as: Option<String>,
    pub coach: Option<Coach>,
    pub clock: TickClock,
    /// The tick after its end before which the game-over menu stays away.
    pub menu_not_before: u32,
    /// Its replay has gone to the server.
    pub is_sent: bool,
}

impl Run {
    pub fn start(launch: Launch, profile: &Profile) -> Result<Self> {
        let standing = launch.standing();
        Ok(Self {
            game: Game::start(launch.setup.clone())?,
            coach: (!profile.settings.player.taught && launch.setup.mode.name == MAIN_MODE.name)
                .then(Coach::default),
            best: standing.best(&profile.scores),
            standing,
            launch,
            speed: 100,
            placed: None,
            unlocked: None,
            suspended_as: None,
            is_sent: false,
            clock: TickClock::default(),
            menu_not_before: 0,
        })
    }

    pub fn is_new_best(&self) -> bool {
        self.best.is_none_or(|best| self.game.status().score > best)
    }

    pub fn can_be_sent(&self) -> bool {
        let setup = &self.launch.setup;
        let is_ranked = matches!(self.standing, Standing::Ranked(_));
        is_ranked
            && self.game.status().score > 0
            && setup.mode.is_solitary()
            && setup.players == 1
            && self.speed == 100
            && !self.is_sent
    }

    pub fn level(&self) -> Option<&Level> {
        level_of(&self.game)
    }

    /// Whether it is played by the built-in rules on the built-in levels.
    fn earns_progress(&self) -> bool {
        let setup = &self.launch.setup;
        setup.first_level.is_some() && setup.rules_name != Setup::CUSTOM_RULES
    }

    fn record_level(&self, profile: &mut Profile) {
        let mode = self.launch.setup.mode;
        let can_be_chosen = self.earns_progress() && sequence(mode) == Some(Sequence::FromReached);
        if let Some(level) = self.level().filter(|_| can_be_chosen) {
            let name = level.name.clone();
            profile.update_progress(move |progress| {
                let done = progress.of_mut(mode.name);
                if done.reached.insert(name.clone()) {
                    done.level.clone_from(&name);
                }
            });
        }
    }

    pub fn record_win(&mut self, profile: &mut Profile) {
        if !self.earns_progress() {
            return;
        }
        let (mode, rules) = (self.launch.setup.mode, self.launch.setup.rules_name.clone());
        let open = |profile: &Profile| {
            let won = profile.progress.of(mode.name).map(|done| done.won.clone());
            open_presets(mode, &won.unwrap_or_default())
        };
        let before = open(profile);
        profile.update_progress(move |progress| {
            _ = progress.of_mut(mode.name).won.insert(rules.clone())
        });
        self.unlocked = mode.presets[before.min(open(profile))..open(profile)]
            .last()
            .map(|preset| preset.name);
    }

    /// Runs the ticks that are due.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        viewport: &Viewport,
        controls: &mut Controls,
        profile: &mut Profile,
        audio: &mut Audio,
    ) {
        let speed = if self.game.is_over() {
            100
        } else {
            profile.settings.comfort.speed
        };
        self.clock.advance(elapsed, speed as f32 / 100.0);
        while self.game.status().ticks < MAX_TICKS && self.clock.take_tick() {
            self.speed = self.speed.min(speed);
            let mode = self.game.mode();
            let mario = mode.ambience().listener - mode.camera(0, viewport).as_vec2();
            controls.ask(mode.answers(viewport.overlay_bounds));
            let commands = controls.take_commands(&profile.settings, mario);
            let level = mode.status().level;
            self.game.step(&commands);
            if self.game.status().level != level {
                self.record_level(profile);
            }
            self.clock.stop_for(self.game.effects.take_hit_stop());

            let ambience = self.game.mode().ambience();
            audio.tick(self.game.events(), &ambience);
            if self
                .game
                .events()
                .iter()
                .any(|event| event.cue == Cue::BatteryEmpty)
            {
                controls.switch_off_dead_lights(self.game.mode(), 0);
            }
            if let Some(coach) = self.coach.as_mut().filter(|_| !self.game.is_over()) {
                coach.watch(commands[0], &ambience);
                profile.settings.player.taught = coach.is_done();
            }
        }
    }

    /// Saves the score at once, under the last name used, so that nothing can lose it.
    pub fn record_score(&mut self, profile: &mut Profile) {
        let status = self.game.status();
        let board = match &self.standing {
            Standing::Practice { key, .. } => {
                let key = key.clone();
                return profile
                    .update_scores(move |scores| scores.add_practice(&key, status.score));
            }
            Standing::Ranked(board) => board,
        };
        if status.score == 0 || profile.scores.place_for(board, status.score).is_none() {
            return;
        }
        let replay = self.game.replay();
        let score = Score {
            mode: board.mode.clone(),
            rules: board.rules.clone(),
            players: board.players,
            level: self
                .level()
                .filter(|_| sequence(replay.setup.mode) == Some(Sequence::AnyOne))
                .map(|level| level.title().to_owned()),
            name: profile.settings.player.name.clone(),
            score: status.score,
            ticks: status.ticks,
            date: board.date.clone(),
            speed: self.speed,
            replay: replay.file_name(),
        };
        // The score goes first, in case there is room for only one of the two.
        let entry = score.clone();
        profile.update_scores(move |scores| scores.add(entry.clone()));
        if let Err(error) = profile
            .store
            .write(&score.replay_path(), &replay.to_bytes())
            && profile.scores.is_saved()
        {
            profile
                .notices
                .warn(error.context("Could not save the replay"));
        }
        self.placed = profile
            .scores
            .on(board)
            .position(|entry| entry.replay == score.replay)
            .map(|place| (place, score.replay));
    }
}
