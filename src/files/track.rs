//! One player's commands over time: what a script says and what a replay stores.

use crate::sim::{
    Command,
    memory::{self, OutOfMemory},
};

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

    /// After this, `runs` more pushes do not allocate.
    pub fn make_room(&mut self, runs: usize) -> Result<(), OutOfMemory> {
        if self.0.capacity() - self.0.len() >= runs {
            return Ok(());
        }
        let (more, what) = (runs.max(self.0.len()), "so many commands");
        memory::check_room((self.0.len() + more) * size_of::<(u32, Command)>(), what)?;
        self.0.try_reserve(more).map_err(|_| OutOfMemory::new(what))
    }

    /// Drops whatever comes after the first `ticks`.
    pub fn truncate(&mut self, ticks: u32) {
        let whole_runs = self.0.partition_point(|&(end, _)| end <= ticks);
        let cut = self.at(ticks);
        self.0.truncate(whole_runs);
        if let Some(command) = cut {
            self.push(ticks - self.ticks(), command);
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Buttons;

    #[test]
    fn a_truncated_track_is_the_one_that_stopped_there() {
        let track_of = |ticks: u32| {
            let mut track = Track::default();
            for tick in 0..ticks {
                track.push(1, Command::keys([(tick / 3 % 2) as i8, 0], Buttons::NONE));
            }
            track
        };
        for ticks in 0..10 {
            let mut track = track_of(8);
            track.truncate(ticks);
            assert_eq!(track, track_of(ticks.min(8)));
        }
    }
}
