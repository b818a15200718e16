//! The open screens, and the transition to the top one.

use std::time::Duration;

use crate::ui::{
    menu_screen::MenuScreen,
    screen::{Screen, ScreenId},
    screens::Title,
};

const TRANSITION: Duration = Duration::from_millis(220);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transition {
    /// A panel slides into place.
    Slide,
    /// The whole picture fades in.
    Fade,
    /// The menu is there at once, and the demo fades in behind it.
    Launch,
}

/// At the bottom are the menus that lead to games, from the title on. The last of those is
/// "home", which a game's own screens lie on and return to.
pub struct Stack {
    screens: Vec<Box<dyn Screen>>,
    transition: Transition,
    transition_left: Duration,
}

impl Default for Stack {
    fn default() -> Self {
        Self {
            screens: vec![Title.open()],
            transition: Transition::Launch,
            transition_left: TRANSITION,
        }
    }
}

impl Stack {
    pub fn top(&self) -> &dyn Screen {
        &**self.screens.last().expect("the title stays")
    }

    pub fn top_mut(&mut self) -> &mut Box<dyn Screen> {
        self.screens.last_mut().expect("the title stays")
    }

    pub fn push(&mut self, screen: Box<dyn Screen>) {
        self.screens.push(screen);
    }

    pub fn pop(&mut self) {
        self.screens.truncate((self.screens.len() - 1).max(1));
    }

    fn home_index(&self) -> usize {
        let ids = self.screens[1..].iter().map(|screen| screen.id());
        ids.take_while(ScreenId::is_home).count()
    }

    pub fn home(&self) -> ScreenId {
        self.screens[self.home_index()].id()
    }

    pub fn above_home(&self) -> Option<ScreenId> {
        self.screens
            .get(self.home_index() + 1)
            .map(|screen| screen.id())
    }

    pub fn pop_to_home(&mut self) {
        self.screens.truncate(self.home_index() + 1);
    }

    pub fn begin_transition(&mut self, transition: Transition) {
        (self.transition, self.transition_left) = (transition, TRANSITION);
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.transition_left = self
            .transition_left
            .saturating_sub(elapsed.min(TRANSITION / 3));
    }

    pub fn is_in_transition(&self) -> bool {
        !self.transition_left.is_zero()
    }

    /// How much of this kind of transition is left, from 1 to 0.
    pub fn remaining(&self, transition: Transition) -> f32 {
        match self.transition == transition {
            true => self.transition_left.div_duration_f32(TRANSITION),
            false => 0.0,
        }
    }
}
