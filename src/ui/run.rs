//! A run that a person plays: its clock, and where its score will stand.

use std::time::Duration;

use super::{coach::Coach, controls::Controls, profile::Profile};
use crate::{
    audio::Audio,
    files::{Board, MAX_TICKS, Score, Scores},
    modes::{Setup, state_hash},
    play::{Date, Game, TickClock, fresh_seed},
    scene::Viewport,
    sim::Cue,
};

/// What to play, and play again.
#[derive(Clone, Debug)]
pub struct Launch {
    pub setup: Setup,
    /// The player chose the seed, so a retry keeps it.
    pub keeps_seed: bool,
    pub daily: Option<Date>,
}

/// Whether a run counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Ranked(Board),
    Practice { key: String, because: &'static str },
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
            ..
        } = &self.setup;
        let because = match self.daily {
            None if rules_name == Setup::CUSTOM_RULES => "custom rules",
            None if *boos > 0 => "extra boos",
            None if self.keeps_seed => "chosen seed",
            daily => {
                return Standing::Ranked(Board {
                    mode: mode.name.to_owned(),
                    rules: daily
                        .map_or(rules_name.as_str(), |_| Board::DAILY)
                        .to_owned(),
                    date: daily.unwrap_or_else(Date::today).to_string(),
                });
            }
        };
        let key = state_hash(&(
            mode.name,
            self.keeps_seed.then_some(seed),
            rules.to_string(),
            *boos as u64,
        ));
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
    pub coach: Option<Coach>,
    pub clock: TickClock,
    /// The tick after its end before which the game-over menu stays away.
    pub menu_not_before: u32,
}

impl Run {
    pub fn start(launch: Launch, profile: &Profile) -> Result<Self, String> {
        let standing = launch.standing();
        Ok(Self {
            game: Game::start(launch.setup.clone())?,
            coach: (!profile.settings.player.taught
                && launch.setup.mode.name == crate::modes::MAIN_MODE.name)
                .then(Coach::default),
            best: standing.best(&profile.scores),
            standing,
            launch,
            speed: 100,
            placed: None,

            clock: TickClock::default(),
            menu_not_before: 0,
        })
    }

    pub fn is_new_best(&self) -> bool {
        self.best.is_none_or(|best| self.game.status().score > best)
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
            let mario = mode.ambience().listener - mode.camera(viewport).as_vec2();
            controls.ask(mode.answers(viewport.overlay_bounds));
            let commands = controls.take_commands(&profile.settings, mario);
            self.game.step(&commands);
            self.clock.stop_for(self.game.effects.take_hit_stop());

            let ambience = self.game.mode().ambience();
            audio.tick(self.game.events(), &ambience);
            if self
                .game
                .events()
                .iter()
                .any(|event| event.cue == Cue::BatteryEmpty)
            {
                controls.switch_lights_off();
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
        if profile.scores.place_for(board, status.score).is_none() {
            return;
        }
        let replay = self.game.replay();
        let score = Score {
            mode: board.mode.clone(),
            rules: board.rules.clone(),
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
            && profile.are_scores_saved()
        {
            profile
                .notices
                .warn(format!("Could not save the replay: {error}"));
        }
        self.placed = profile
            .scores
            .on(board)
            .position(|entry| entry.replay == score.replay)
            .map(|place| (place, score.replay));
    }
}
