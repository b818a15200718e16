//! A rollback plays ticks again. This lets each bang be seen and heard once all the same.

use crate::sim::{Cue, Event};

/// A cue that a rollback has moved by no more than this is still the same one.
const SAME_WITHIN_TICKS: u32 = 10;
/// After a long absence, what was missed stays missed.
const MOST_WAITING: usize = 64;

struct Shown {
    tick: u32,
    cue: Cue,
    /// Its tick has been undone, and it has not happened again.
    is_undone: bool,
}

#[derive(Default)]
pub struct ShownEvents {
    shown: Vec<Shown>,
    waiting: Vec<Event>,
}

impl ShownEvents {
    /// The ticks from `first` on will be played again.
    pub fn undo_from(&mut self, first: u32) {
        for shown in &mut self.shown {
            shown.is_undone |= shown.tick >= first;
        }
    }

    pub fn forget_before(&mut self, tick: u32) {
        self.shown
            .retain(|shown| shown.tick + SAME_WITHIN_TICKS >= tick);
    }

    pub fn add(&mut self, tick: u32, events: &[Event]) {
        for &event in events {
            let again = Shown {
                tick,
                cue: event.cue,
                is_undone: false,
            };
            let is_same = |shown: &&mut Shown| {
                shown.is_undone
                    && shown.cue == event.cue
                    && shown.tick.abs_diff(tick) <= SAME_WITHIN_TICKS
            };
            if let Some(shown) = self.shown.iter_mut().find(is_same) {
                *shown = again;
            } else {
                self.shown.push(again);
                self.waiting
                    .extend((self.waiting.len() < MOST_WAITING).then_some(event));
            }
        }
    }

    /// Those that are new to the player.
    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.waiting)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replayed_event_shows_once_and_one_that_was_not_foreseen_shows_late() {
        let event = |cue| Event {
            cue,
            pos: glam::Vec2::ZERO,
            count: 1,
        };
        let mut events = ShownEvents::default();
        events.add(20, &[event(Cue::LightOn)]);
        assert_eq!(events.take(), [event(Cue::LightOn)]);
        events.undo_from(15);
        events.add(16, &[event(Cue::Caught)]);
        events.add(22, &[event(Cue::LightOn)]);
        assert_eq!(events.take(), [event(Cue::Caught)]);
        events.add(23, &[event(Cue::LightOn)]);
        assert_eq!(events.take(), [event(Cue::LightOn)]);
    }
}
