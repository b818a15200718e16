//! Prediction and rollback. The client keeps two copies of the game: one that follows the server
//! exactly, and one that runs ahead of it on the guess that the others hold what they held.

use std::collections::VecDeque;

use anyhow::{Context, Result};

use super::{shown_events::ShownEvents, smoothing::Smoothing};
use crate::{
    modes::{Mode, Outcome, Report, Shared},
    net::{Row, SEATS},
    sim::{Command, Scratch},
};

pub struct Prediction {
    seat: usize,
    confirmed: Box<dyn Mode>,
    /// The commands of the last confirmed tick.
    held: Row,
    predicted: Box<dyn Mode>,
    /// The commands that lead from `confirmed` to `predicted`.
    guesses: VecDeque<Row>,
    scratch: Scratch,
    pub events: ShownEvents,
    /// The own seat has none, since its beam must be drawn where it hits.
    pub smoothing: Smoothing,
    /// The confirmed game on the tick that ended its latest round.
    pub round_end: Option<Report>,
}

pub fn shared(mode: &dyn Mode) -> &dyn Shared {
    mode.shared().expect("rooms play only shared modes")
}

impl Prediction {
    pub fn new(game: Box<dyn Mode>, seat: usize) -> Self {
        Self {
            seat,
            predicted: game.clone(),
            confirmed: game,
            held: Row::default(),
            guesses: VecDeque::new(),
            scratch: Scratch::default(),
            events: ShownEvents::default(),
            smoothing: Smoothing::default(),
            round_end: None,
        }
    }

    pub fn confirmed(&self) -> &dyn Mode {
        &*self.confirmed
    }

    pub fn predicted(&self) -> &dyn Mode {
        &*self.predicted
    }

    /// Only the server's word ends a game.
    pub fn is_over(&self) -> bool {
        self.confirmed.status().outcome != Outcome::Playing
    }

    pub fn lead(&self) -> u32 {
        self.guesses.len() as u32
    }

    /// The next tick to be predicted.
    pub fn tick(&self) -> u32 {
        self.confirmed.status().ticks + self.lead()
    }

    pub fn predict(&mut self, own: Command) {
        let mut row = self.held;
        row[self.seat] = own;
        self.scratch.events.clear();
        self.predicted.step(&row, &mut self.scratch);
        self.events.add(self.tick(), &self.scratch.events);
        self.guesses.push_back(row);
    }

    /// Plays the server's ticks, and if any guess about them was wrong, predicts afresh.
    pub fn confirm(&mut self, changes: &[[Option<Command>; SEATS]]) {
        let mut was_wrong = false;
        for change in changes {
            let (tick, rounds) = (self.confirmed.status().ticks, self.rounds_finished());
            self.held = std::array::from_fn(|seat| change[seat].unwrap_or(self.held[seat]));
            if self.guesses.pop_front() != Some(self.held)
                && !std::mem::replace(&mut was_wrong, true)
            {
                self.events.undo_from(tick);
            }
            self.scratch.events.clear();
            self.confirmed.step(&self.held, &mut self.scratch);
            if was_wrong {
                self.events.add(tick, &self.scratch.events);
            }
            self.note_round_end(rounds);
        }
        if was_wrong || self.is_over() {
            self.predict_again();
        }
        self.events.forget_before(self.confirmed.status().ticks);
    }

    pub fn restore(&mut self, snapshot: &[u8], held: Row) -> Result<()> {
        let game = shared(&*self.confirmed).restored(snapshot);
        let game = game
            .context("the server's game does not fit this one; both must run the same release")?;
        let (tick, before) = (game.status().ticks, self.confirmed.status().ticks);
        // A newcomer has seen none of the rounds that are over.
        let rounds = if before == 0 {
            u32::MAX
        } else {
            self.rounds_finished()
        };
        let skipped = tick.saturating_sub(before).min(self.lead());
        self.guesses.drain(..skipped as usize);
        (self.confirmed, self.held) = (game, held);
        self.note_round_end(rounds);
        self.events.undo_from(tick);
        self.predict_again();
        Ok(())
    }

    fn rounds_finished(&self) -> u32 {
        shared(&*self.confirmed).rounds_finished()
    }

    fn note_round_end(&mut self, rounds_before: u32) {
        // Whoever came back after the last round has seen no other end.
        if self.rounds_finished() > rounds_before || (self.is_over() && self.round_end.is_none()) {
            self.round_end = Some(Report {
                outcome: shared(&*self.confirmed).outcome_of(self.seat),
                ..self.confirmed.report()
            });
        }
    }

    fn predict_again(&mut self) {
        let wrong = std::mem::replace(&mut self.predicted, self.confirmed.clone());
        for guess in std::mem::take(&mut self.guesses) {
            if !self.is_over() {
                self.predict(guess[self.seat]);
            }
        }
        for seat in (0..SEATS).filter(|&seat| seat != self.seat) {
            if let (Some(guessed), Some(corrected)) =
                (wrong.player(seat), self.predicted.player(seat))
            {
                self.smoothing.correct(seat, guessed.pos, corrected.pos);
            }
        }
    }
}
