//! A game that waits for an answer, such as the choice of an upgrade.

use glam::Vec2;

use crate::{scene::Rect, sim::Command, ui::Phase};

/// For this long, whatever is pressed was meant for the game that the question broke into.
const LOCKOUT_TICKS: u32 = 12;

#[derive(Default)]
pub struct ModalChoice {
    answers: Vec<(Rect, Command)>,
    ticks: u32,
    /// The finger, or the mouse, that is down on an answer, and which.
    pressed: Option<(Option<u64>, usize)>,
    chosen: Option<Command>,
}

impl ModalChoice {
    pub fn tick(&mut self, answers: Vec<(Rect, Command)>) {
        self.answers = answers;
        self.ticks += 1;
    }

    pub fn is_locked_out(&self) -> bool {
        self.ticks <= LOCKOUT_TICKS
    }

    pub fn point(&mut self, finger: Option<u64>, phase: Phase, pos: Vec2) {
        let index = self.answers.iter().position(|(rect, _)| rect.contains(pos));
        let Some(index) = index.filter(|_| !self.is_locked_out()) else {
            return;
        };
        match phase {
            Phase::Down => self.pressed = Some((finger, index)),
            Phase::Up if self.pressed == Some((finger, index)) => {
                (self.pressed, self.chosen) = (None, Some(self.answers[index].1));
            }
            _ => {}
        }
    }

    pub fn take_chosen(&mut self) -> Option<Command> {
        self.chosen.take()
    }

    pub fn forget_taps(&mut self) {
        (self.pressed, self.chosen) = (None, None);
    }
}
