//! One player's commands over time: what a script says and what a replay stores.

use crate::sim::Command;

/// The longest game that can be run, scripted or recorded: 46 hours.
pub const MAX_TICKS: u32 = 10_000_000;

/// Runs of equal commands, each with the tick at which it ends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track(Vec<(u32, Command)>);

impl Track {
    pub fn ticks(&self) -> u32 {
        self.0.last().map_or(0, |&(end, _)| end)
    }

    /// Says whether the ticks fit under [`MAX_TICKS`], and adds them if so.
    pub fn push(&mut self, ticks: u32, command: Command) -> bool {
        let end = self.ticks().saturating_add(ticks);
        match self.0.last_mut() {
            _ if end > MAX_TICKS => return false,
            _ if ticks == 0 => {}
            Some(last) if last.1 == command => last.0 = end,
            _ => self.0.push((end, command)),
        }
        true
    }

    /// The command for a game that has run `tick` ticks so far.
    pub fn at(&self, tick: u32) -> Option<Command> {
        let run = self.0.get(self.0.partition_point(|&(end, _)| end <= tick));
        run.map(|&(_, command)| command)
    }

    /// Each run's length and command.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = (u32, Command)> {
        let mut start = 0;
        self.0
            .iter()
            .map(move |&(end, command)| (end - std::mem::replace(&mut start, end), command))
    }
}
