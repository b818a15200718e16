//! A bot at the controls: the mode decides, and this makes it wait as a person would.

use super::Game;
use crate::{modes::Mind, sim::Command};

pub struct Bot {
    player: usize,
    uses_light: bool,
    /// Decisions on their way to its hands, oldest first.
    committed: Vec<Command>,
    last: Command,
}

impl Bot {
    pub fn new(player: usize) -> Self {
        Self {
            player,
            uses_light: true,
            committed: Vec::new(),
            last: Command::default(),
        }
    }

    /// Acts on what it saw `ticks` ago.
    pub fn reacting_in(self, ticks: u32) -> Self {
        Self {
            committed: vec![Command::default(); ticks as usize],
            ..self
        }
    }

    pub fn without_light(self) -> Self {
        Self {
            uses_light: false,
            ..self
        }
    }

    pub fn command(&mut self, game: &Game) -> Command {
        let mind = Mind {
            last: self.last,
            committed: &self.committed,
            uses_light: self.uses_light,
        };
        self.last = game.mode().bot(self.player, &mind);
        self.committed.push(self.last);
        self.committed.remove(0)
    }
}
