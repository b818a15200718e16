//! A bot's side of a game, which is no part of the state.

use std::any::Any;

use dyn_clone::DynClone;

use crate::sim::Command;

pub trait Memory: Any + DynClone + Send {}

impl<T: Any + Clone + Send> Memory for T {}

dyn_clone::clone_trait_object!(Memory);

/// What a bot knows about itself.
#[derive(Clone)]
pub struct Mind {
    /// What it last decided.
    pub last: Command,
    /// What it has decided that has yet to happen, oldest first: its reaction time.
    pub committed: Vec<Command>,
    pub uses_light: bool,
    /// Whether it plays for chains, in modes that have them.
    pub minds_chains: bool,
    /// It aims and times things no better than a person, in modes where that matters.
    pub errs: bool,
    /// Set once it finds no way on, with why.
    pub gave_up: Option<String>,
    memory: Box<dyn Memory>,
}

impl Default for Mind {
    fn default() -> Self {
        Self {
            last: Command::default(),
            committed: Vec::new(),
            uses_light: true,
            minds_chains: true,
            errs: false,
            gave_up: None,
            memory: Box::new(()),
        }
    }
}

impl Mind {
    /// Whatever the mode's bot keeps from tick to tick, such as a plan.
    pub fn memory<T: Memory + Default>(&mut self) -> &mut T {
        if !(&*self.memory as &dyn Any).is::<T>() {
            self.memory = Box::<T>::default();
        }
        (&mut *self.memory as &mut dyn Any)
            .downcast_mut()
            .expect("it has just been given this type")
    }
}
