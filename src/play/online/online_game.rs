//! A room's game as one player has it. It knows messages and no socket. `now` is the client's
//! clock, in ticks.

use anyhow::{Result, bail};

use super::{
    pacing::Pacing,
    prediction::{Prediction, shared},
};
use crate::{
    files::Replay,
    modes::{self, Mode, Outcome, Report, Setup, Summary},
    net::{Row, SEATS, Ticks, ToRoom},
    play::Effects,
    scene::Scene,
    sim::{Ambience, Command, Event, TICKS_PER_SECOND},
};

/// Further ahead than this a guess is worthless, and the game waits for the server.
const MOST_LEAD_TICKS: u32 = TICKS_PER_SECOND;
const SENDS_AT_MOST_EVERY_TICKS: f64 = 2.0;
/// With nothing new to say, so that the server knows that the player is there.
const SENDS_AT_LEAST_EVERY_TICKS: f64 = 15.0;
/// A longer one is a stall, which the lead need not allow for.
const LONGEST_FRAME_TICKS: u32 = 8;

pub struct OnlineGame {
    pub setup: Setup,
    pub seat: usize,
    pub effects: Effects,
    /// How many snapshots have put a divergence right.
    pub resyncs: u32,
    prediction: Prediction,
    pacing: Pacing,
    unsent: Vec<(u32, Command)>,
    /// What the server has been told is held.
    told: Option<Command>,
    sent_at: f64,
    health: Health,
}

#[derive(PartialEq)]
enum Health {
    InStep,
    Diverged,
    AwaitingSnapshot,
}

impl OnlineGame {
    pub fn begin(setup: &[u8], seat: usize) -> Result<Self> {
        let setup = Replay::of_at_most(0, setup)?.setup;
        modes::find_for_room(setup.mode.name)?;
        if setup.seats() != SEATS || setup.boos > 0 || seat >= SEATS {
            bail!("the server's game is not one for a room");
        }
        Ok(Self {
            prediction: Prediction::new(setup.start()?, seat),
            setup,
            seat,
            effects: Effects::default(),
            resyncs: 0,
            pacing: Pacing::default(),
            unsent: Vec::new(),
            told: None,
            sent_at: f64::MIN,
            health: Health::InStep,
        })
    }

    /// What the player sees, which is a little ahead of the server.
    pub fn mode(&self) -> &dyn Mode {
        self.prediction.predicted()
    }

    pub fn ambience(&self) -> Ambience {
        shared(self.mode()).ambience_of(self.seat)
    }

    pub fn is_over(&self) -> bool {
        self.prediction.is_over()
    }

    /// `names` are by seat.
    pub fn summary(&self, names: &[String]) -> Summary {
        let game = shared(self.mode());
        let (mut summary, has_won) = (game.summary_of(self.seat), |seat| {
            game.outcome_of(seat) == Outcome::Won
        });
        if let Some((_, name)) = (0..SEATS)
            .zip(names)
            .find(|&(seat, _)| has_won(seat) && !has_won(self.seat))
        {
            summary.heading = "Beaten!";
            summary.lines.insert(0, format!("{name} wins"));
        }
        summary
    }

    pub fn round_end(&self) -> Option<&Report> {
        self.prediction.round_end.as_ref()
    }

    /// The server has been silent for so long that the game stands still.
    pub fn is_stalled(&self) -> bool {
        self.prediction.lead() >= MOST_LEAD_TICKS
    }

    pub fn blend(&self) -> f32 {
        if self.is_over() || self.is_stalled() {
            1.0
        } else {
            self.pacing.blend()
        }
    }

    pub fn receive_ticks(&mut self, ticks: &Ticks, now: f64) {
        self.prediction.confirm(&ticks.changes);
        let confirmed = self.prediction.confirmed();
        self.pacing
            .receive(now, confirmed.status().ticks, ticks.echo);
        if ticks
            .hash
            .as_ref()
            .is_some_and(|hash| *hash != confirmed.hash())
        {
            self.health = Health::Diverged;
        }
    }

    pub fn receive_snapshot(&mut self, state: &[u8], held: Row) -> Result<()> {
        self.resyncs += u32::from(self.health != Health::InStep);
        // What was sent on a connection that has since broken may never have arrived.
        (self.health, self.told) = (Health::InStep, None);
        self.prediction.restore(state, held)
    }

    /// How often to call [`OnlineGame::step`] now.
    pub fn ticks_due(&mut self, now: f64) -> u32 {
        let overtime = self.effects.overtime();
        let due = self
            .pacing
            .ticks_due(now, self.prediction.tick() + overtime);
        due.min(MOST_LEAD_TICKS.saturating_sub(self.prediction.lead()))
    }

    /// Predicts one tick, and gives what is new to see and hear. Once the game is over, only its
    /// effects go on.
    pub fn step(&mut self, command: Command) -> Vec<Event> {
        let is_over = self.is_over();
        if !is_over {
            if self.told.replace(command) != Some(command) {
                self.unsent.push((self.prediction.tick(), command));
            }
            self.prediction.predict(command);
        }
        self.prediction.smoothing.ease();
        let events = self.prediction.events.take();
        self.effects.step(&events, is_over);
        events
    }

    pub fn take_message(&mut self, now: f64) -> Option<ToRoom> {
        if self.health == Health::Diverged {
            self.health = Health::AwaitingSnapshot;
            return Some(ToRoom::Resync);
        }
        let interval = match self.unsent.is_empty() {
            true => SENDS_AT_LEAST_EVERY_TICKS,
            false => SENDS_AT_MOST_EVERY_TICKS,
        };
        if now - self.sent_at < interval || self.is_over() {
            return None;
        }
        self.sent_at = now;
        // Time spent waiting here is part of the trip.
        let oldest = self.unsent.first().map(|&(tick, _)| tick);
        let waited = oldest.map_or(0, |tick| self.prediction.tick().saturating_sub(tick + 1));
        let excess = self.unsent.len().saturating_sub(MOST_LEAD_TICKS as usize);
        Some(ToRoom::Input {
            sent_at: (now as u32).saturating_sub(waited.min(LONGEST_FRAME_TICKS)),
            changes: self.unsent.drain(..).skip(excess).collect(),
        })
    }

    pub fn draw<'a>(&'a self, scene: &mut Scene<'a>) {
        scene.moment.overtime = self.effects.overtime();
        scene.moment.blend = self.blend();
        scene.seating.own = Some(self.seat);
        scene.seating.smoothing = &self.prediction.smoothing.0;
        self.mode().scene(scene);
        self.effects
            .draw(scene, self.mode().status().outcome == Outcome::Lost);
    }
}
