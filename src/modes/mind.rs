//! A bot's side of a game, which is no part of the state.

use std::any::Any;

use crate::sim::Command;

/// What a bot knows about itself.
pub struct Mind {
    /// What it last decided.
    pub last: Command,
    /// What it has decided that has yet to happen, oldest first: its reaction time.
    pub committed: Vec<Command>,
    pub uses_light: bool,
    /// It aims and times things no better than a person, in modes where that matters.
    pub errs: bool,
    /// Set once it finds no way on, with why.
    pub gave_up: Option<String>,
    memory: Box<dyn Any + Send>,
}

impl Default for Mind {
    fn default() -> Self {
        Self {
            last: Command::default(),
            committed: Vec::new(),
            uses_light: true,
            errs: false,
            gave_up: None,
            memory: Box::new(()),
        }
    }
}

impl Mind {
    /// Whatever the mode's bot keeps from tick to tick, such as a plan.
    pub fn memory<Memory: Any + Default + Send>(&mut self) -> &mut Memory {
        if !self.memory.is::<Memory>() {
            self.memory = Box::<Memory>::default();
        }
        self.memory
            .downcast_mut()
            .expect("it has just been given this type")
    }
}
