//! A bot at the controls: the mode decides, and this makes it wait as a person would.

use crate::{
    modes::{Mind, Mode},
    sim::Command,
};

#[derive(Clone)]
pub struct Bot {
    player: usize,
    pub mind: Mind,
}

impl Bot {
    pub fn new(player: usize) -> Self {
        Self {
            player,
            mind: Mind::default(),
        }
    }

    /// Acts on what it saw `ticks` ago.
    pub fn reacting_in(mut self, ticks: u32) -> Self {
        self.mind.committed = vec![Command::default(); ticks as usize];
        self
    }

    pub fn command(&mut self, mode: &dyn Mode) -> Command {
        self.mind.last = mode.bot(self.player, &mut self.mind);
        self.mind.committed.push(self.mind.last);
        self.mind.committed.remove(0)
    }
}
