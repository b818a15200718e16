//! The three lessons of a first run.

use crate::sim::{Ambience, Command, TICKS_PER_SECOND};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lesson {
    #[default]
    Move,
    Shine,
    Recharge,
    Done,
}

/// Each lesson lasts until the player has done it for a moment.
#[derive(Default)]
pub struct Coach {
    pub lesson: Lesson,
    practised_ticks: u32,
}

impl Coach {
    pub fn watch(&mut self, command: Command, ambience: &Ambience) {
        let (is_doing_it, ticks, next) = match self.lesson {
            Lesson::Move => (
                command.movement != [0, 0],
                TICKS_PER_SECOND / 2,
                Lesson::Shine,
            ),
            Lesson::Shine => (ambience.light_on, TICKS_PER_SECOND, Lesson::Recharge),
            Lesson::Recharge => (!ambience.light_on, 3 * TICKS_PER_SECOND, Lesson::Done),
            Lesson::Done => return,
        };
        self.practised_ticks += u32::from(is_doing_it);
        if self.practised_ticks >= ticks {
            (self.lesson, self.practised_ticks) = (next, 0);
        }
    }
}
