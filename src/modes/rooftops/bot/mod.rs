//! The bot. It plans a whole level by trying moves on copies of the real game, and then presses
//! what it planned. So a level that it finishes can be finished.

mod distances;
mod moves;
pub mod search;

use std::collections::VecDeque;

use super::world::{Phase, World};
use crate::{
    modes::Mind,
    sim::{Command, Scratch},
};
use search::Objective;

#[derive(Clone, Default)]
struct Memory(VecDeque<Command>);

pub fn decide(world: &World, mind: &mut Mind) -> Command {
    if mind.memory::<Memory>().0.is_empty() && mind.gave_up.is_none() {
        // A slow bot plans from where the commands that it has already given will leave it.
        let mut world = world.clone();
        for &command in &mind.committed {
            world.step(command, &mut Scratch::default());
        }
        if world.phase == Phase::Running {
            match search::find_way(&world, Objective::Goal, mind.uses_light) {
                Ok(way) => mind.memory::<Memory>().0 = way.into(),
                Err(why) => mind.gave_up = Some(why.to_string()),
            }
        }
    }
    mind.memory::<Memory>().0.pop_front().unwrap_or_default()
}
