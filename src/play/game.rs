//! A game being played: a mode's state, with its recording and its effects beside it.

use std::sync::Arc;

use anyhow::Result;
use web_time::{Duration, Instant};

use super::{Bot, effects::Effects, recording::Recording};
use crate::{
    files::{Replay, Track},
    modes::{Mode, Outcome, Setup, Status},
    scene::Scene,
    sim::{Command, Event, Level, Scratch, swarm::Engine},
};

const TICKS_PER_SAMPLE: u32 = 15;
/// This much of a frame may go to catching up, so that the window stays alive.
const CATCH_UP_SLICE: Duration = Duration::from_millis(60);

/// A moment of the run, for the chart at its end.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub boos: usize,
    pub battery: f32,
}

#[derive(Clone)]
pub struct Game {
    setup: Arc<Setup>,
    mode: Box<dyn Mode>,
    scratch: Scratch,
    recording: Recording,
    /// For the seats that no player has.
    bots: Vec<Bot>,
    commands: Vec<Command>,
    samples: Vec<Sample>,
    pub effects: Effects,
}

impl Game {
    pub fn start(setup: Setup) -> Result<Self> {
        let (mode, setup) = (setup.start()?, Arc::new(setup));
        let recording = Recording::new(Arc::clone(&setup), mode.status());
        Ok(Self {
            mode,
            scratch: Scratch::roomy(),
            recording,
            bots: (setup.players..setup.seats()).map(Bot::new).collect(),
            commands: Vec::new(),
            samples: Vec::new(),
            effects: Effects::default(),
            setup,
        })
    }

    /// Every engine gives the same game, so this is only for measuring and comparing them.
    pub fn use_engine(&mut self, engine: Engine) {
        self.scratch.swarm.engine = engine;
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn mode(&self) -> &dyn Mode {
        &*self.mode
    }

    pub fn status(&self) -> Status {
        self.mode.status()
    }

    pub fn is_over(&self) -> bool {
        self.status().outcome != Outcome::Playing
    }

    /// The level being played, unless the mode has made it up.
    pub fn level(&self) -> Option<&Level> {
        let index = match self.setup.first_level {
            Some(first) => self.status().level.checked_sub(first)?,
            None => 0,
        };
        self.setup.levels.get(index).map(|level| &**level)
    }

    /// What happened in the latest tick.
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Runs one tick, with a command for each player; bots play any seats that are left. Once
    /// the game is over, only its effects go on.
    pub fn step(&mut self, commands: &[Command]) {
        self.scratch.events.clear();
        let was_over = self.is_over();
        if !was_over {
            self.commands.clear();
            self.commands.extend(commands);
            if commands.len() < self.setup.seats() {
                let bots = self.bots.iter_mut();
                self.commands
                    .extend(bots.map(|bot| bot.command(&*self.mode)));
            }
            self.recording.add(&self.commands);
            self.mode.step(&self.commands, &mut self.scratch);
            let status = self.status();
            self.recording.note(status);
            if status.ticks % TICKS_PER_SAMPLE == 1 {
                self.samples.push(Sample {
                    boos: status.boos,
                    battery: self.mode.ambience().battery,
                });
            }
        }
        self.effects.step(&self.scratch.events, was_over);
    }

    /// Runs the next tick of `tracks`, and says whether there was one.
    pub fn follow(&mut self, tracks: &[Track]) -> bool {
        let tick = self.status().ticks;
        let commands: Option<Vec<Command>> = tracks.iter().map(|track| track.at(tick)).collect();
        commands
            .filter(|_| !self.is_over())
            .map(|commands| self.step(&commands))
            .is_some()
    }

    /// Follows `tracks` for a slice of time, and says whether it has got to `tick` or to its end.
    pub fn catch_up(&mut self, tracks: &[Track], tick: u32) -> bool {
        let start = Instant::now();
        while self.status().ticks < tick && self.follow(tracks) {
            if start.elapsed() > CATCH_UP_SLICE {
                return false;
            }
        }
        true
    }

    pub fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.moment.overtime = self.effects.overtime();
        if self.is_over() {
            scene.moment.blend = 1.0;
        }
        self.mode.scene(scene);
        self.effects
            .draw(scene, self.status().outcome == Outcome::Lost);
    }

    pub fn replay(&self) -> Replay {
        self.recording.so_far()
    }

    /// Makes this the game whose replay a crash saves.
    pub fn rescue_in_a_crash(&self) {
        self.recording.rescue_in_a_crash();
    }
}
