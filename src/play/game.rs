//! A game being played: a mode's state, with its recording and its effects beside it.

use std::sync::Arc;

use anyhow::{Result, bail};
use glam::vec2;
use web_time::{Duration, Instant};

use super::{Bot, effects::Effects, recording::Recording};
use crate::{
    files::{Replay, Track},
    modes::{Mode, Outcome, Setup, Status},
    render::span,
    scene::{Align, Overlay, Rect, Scene, palette},
    sim::{Command, Event, Level, Scratch, memory::OutOfMemory, swarm::Engine},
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

    fn can_go_on(&self) -> bool {
        !self.is_over() && self.scratch.out_of_memory.is_none()
    }

    /// Fails once the game has stopped for lack of memory.
    pub fn check_memory(&self) -> Result<()> {
        match &self.scratch.out_of_memory {
            Some(error) => bail!(
                "the game stopped after {} ticks: {error}",
                self.status().ticks
            ),
            None => Ok(()),
        }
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
    /// the game is over, only its effects go on. If memory runs out, the game stays at its latest
    /// tick for good, and [`Game::check_memory`] fails.
    pub fn step(&mut self, commands: &[Command]) {
        span!("tick");
        self.scratch.events.clear();
        let was_over = self.is_over();
        if self.can_go_on() {
            self.commands.clear();
            self.commands.extend(commands);
            if commands.len() < self.setup.seats() {
                let bots = self.bots.iter_mut();
                self.commands
                    .extend(bots.map(|bot| bot.command(&*self.mode)));
            }
            match self.recording.add(&self.commands) {
                Ok(()) => self.mode.step(&self.commands, &mut self.scratch),
                Err(error) => self.scratch.out_of_memory = Some(error),
            }
            let status = self.status();
            if self.scratch.out_of_memory.is_some() {
                return self.recording.truncate(status.ticks);
            }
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
            .filter(|_| self.can_go_on())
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
        span!("scene");
        scene.moment.overtime = self.effects.overtime();
        if !self.can_go_on() {
            scene.moment.blend = 1.0;
        }
        self.mode.scene(scene);
        self.effects
            .draw(scene, self.status().outcome == Outcome::Lost);
        if let Some(error) = &self.scratch.out_of_memory {
            draw_out_of_memory(error, &mut scene.overlay);
        }
    }

    /// For a game that runs for days and is never replayed, whose memory must not grow.
    pub fn forget_the_past(&mut self) {
        self.samples.clear();
        self.recording.clear();
    }

    pub fn replay(&self) -> Replay {
        self.recording.so_far()
    }

    /// Whether there is the memory to make a file of [`Game::replay`].
    pub fn check_room_for_replay(&self) -> Result<()> {
        Ok(self.recording.check_room_to_save()?)
    }

    /// Makes this the game whose replay a crash saves.
    pub fn rescue_in_a_crash(&self) {
        self.recording.rescue_in_a_crash();
    }
}

fn draw_out_of_memory(error: &OutOfMemory, overlay: &mut Overlay) {
    const LINE_PX: f32 = 24.0;
    let text = format!("The game cannot go on: {error}.");
    let lines = overlay.wrap(&text, (overlay.bounds.size().x - 80.0).min(480.0));
    let size = vec2(overlay.widest(&lines), LINE_PX * lines.len() as f32);
    let centre = overlay.bounds.centre() + vec2(0.0, overlay.bounds.size().y / 4.0);
    overlay.panel(Rect::around(centre, size + 40.0));
    let pen = centre - vec2(0.0, (size.y - LINE_PX) / 2.0);
    overlay.lines(&lines, pen, Align::Centre, LINE_PX, palette::TEXT);
}
