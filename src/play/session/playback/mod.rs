//! Playing a replay back, with pause, speed and seek.

mod keyframes;

use anyhow::Result;
use web_time::{Duration, Instant};

use self::keyframes::Keyframes;
use super::Players;
use crate::{
    files::Replay,
    play::{Game, TickClock},
};

/// This much of a frame may go to a seek, so that the window stays alive.
const SEEK_SLICE: Duration = Duration::from_millis(60);

pub struct Playback {
    pub replay: Replay,
    pub game: Game,
    pub is_paused: bool,
    pub speed: f32,
    clock: TickClock,
    keyframes: Keyframes,
    seeking_to: Option<u32>,
}

impl Playback {
    pub fn new(replay: Replay) -> Result<Self> {
        Ok(Self {
            game: Game::start(replay.setup.clone())?,
            replay,
            is_paused: false,
            speed: 1.0,
            clock: TickClock::default(),
            keyframes: Keyframes::default(),
            seeking_to: None,
        })
    }

    pub fn has_ended(&self) -> bool {
        match self.game.is_over() {
            true => self.game.effects.iris_has_closed(),
            false => self.game.status().ticks >= self.replay.ticks(),
        }
    }

    pub fn is_moving(&self) -> bool {
        self.seeking_to.is_some() || !(self.is_paused || self.has_ended())
    }

    pub fn position(&self) -> u32 {
        self.seeking_to.unwrap_or(self.game.status().ticks)
    }

    pub fn seek(&mut self, tick: u32) {
        let now = self.game.status().ticks;
        let nearer = match self.keyframes.before(tick) {
            Some(keyframe) => {
                (tick < now || keyframe.status().ticks > now).then(|| keyframe.clone())
            }
            None if tick < now => Game::start(self.replay.setup.clone()).ok(),
            None => None,
        };
        if let Some(game) = nearer {
            self.game = game;
        }
        self.seeking_to = Some(tick.min(self.replay.ticks()));
    }

    pub fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused && !self.has_ended();
        if self.has_ended() {
            self.seek(0);
        }
    }

    /// A seek takes the place of the ticks, for as many frames as it needs.
    pub(super) fn ticks_due(&mut self, elapsed: Duration) -> u32 {
        let Some(tick) = self.seeking_to else {
            return self.clock.ticks_due(elapsed, self.speed);
        };
        let start = Instant::now();
        while start.elapsed() < SEEK_SLICE {
            if self.game.status().ticks >= tick || !self.follow() {
                self.seeking_to = None;
                break;
            }
        }
        0
    }

    /// Runs the replay's next tick, and says whether there was one.
    fn follow(&mut self) -> bool {
        let has_stepped = self.game.follow(&self.replay.tracks);
        self.keyframes.offer(&self.game);
        has_stepped
    }

    pub(super) fn tick(&mut self, players: &mut dyn Players) {
        if self.is_moving() {
            if !self.follow() {
                self.game.step(&[]);
            }
            let mode = self.game.mode();
            players.after_tick(mode, 0, self.game.events(), &mode.ambience());
        }
    }

    pub(super) fn blend(&self) -> f32 {
        if self.is_moving() {
            self.clock.blend()
        } else {
            1.0
        }
    }
}
