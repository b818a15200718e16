//! The three lessons of a first run.

use glam::vec2;

use super::{
    legend::{Legend, plate},
    profile::Profile,
    prompt::Prompt,
};
use crate::{
    modes::{Control, MAIN_MODE},
    scene::{Align, Overlay},
    sim::{Ambience, Command, TICKS_PER_SECOND},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Lesson {
    #[default]
    Move,
    Shine,
    Recharge,
    Done,
}

/// Each lesson lasts until the player has done it for a moment.
#[derive(Default)]
pub struct Coach {
    lesson: Lesson,
    practised_ticks: u32,
}

impl Coach {
    pub fn is_done(&self) -> bool {
        self.lesson == Lesson::Done
    }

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

    pub fn draw(&self, overlay: &mut Overlay, profile: &Profile) {
        let keys = |control| {
            Legend::new(MAIN_MODE, profile)
                .prompt(control)
                .unwrap_or_default()
        };
        let prompt = match self.lesson {
            Lesson::Move => keys(Control::Move).words("to move"),
            Lesson::Shine => keys(Control::Light).words("to shine at the boos"),
            Lesson::Recharge => {
                Prompt::default().words("The battery recharges while the light is off")
            }
            Lesson::Done => return,
        };
        let size = vec2(prompt.width(overlay), 30.0);
        let centre = plate(overlay, size, overlay.bounds.shrunk(50.0)).centre();
        prompt.draw(overlay, centre, Align::Centre);
    }
}
