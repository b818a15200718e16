//! Boos that keep to a course for a time, and then join the hunt.
//!
//! Marchers are the last boos of the swarm, so whatever looks at the swarm sees them too. For the
//! length of a tick they step out into a swarm of their own, which has the same rules but does not
//! steer.

use glam::Vec2;
use serde::Serialize;

use crate::{
    modes::survival::FIELD,
    sim::{
        TICKS_PER_SECOND,
        memory::OutOfMemory,
        swarm::{Boo, Contact, Prey, Swarm, SwarmRules, SwarmScratch},
    },
};

/// Any more than this hunt from the start.
const MOST_MARCHERS: usize = 4000;
/// A packed heading holds no more.
const FASTEST_PX_PER_TICK: f32 = 15.0;
/// Wheels turn around the middle of the floor, and are as much wider than high as the room is.
pub const HUB: Vec2 = Vec2::new(FIELD.x / 2.0, 376.0);
pub const WHEEL_SHAPE: Vec2 = Vec2::new(1.85, 1.0);

#[derive(Clone, Copy, Debug, Serialize)]
pub enum Course {
    /// In px per tick.
    Straight(Vec2),
    /// Each tick turns and scales its place, as seen from the [`HUB`], by this complex number.
    Wheel(Vec2),
}

impl Course {
    pub fn velocity_at(self, pos: Vec2) -> Vec2 {
        let velocity = match self {
            Self::Straight(velocity) => velocity,
            Self::Wheel(turn) => (turn - Vec2::X).rotate((pos - HUB) / WHEEL_SHAPE) * WHEEL_SHAPE,
        };
        velocity.clamp_length_max(FASTEST_PX_PER_TICK)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct March {
    pub course: Course,
    pub ticks_left: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Marchers {
    /// One for each marcher, in their order.
    marches: Vec<March>,
    /// Empty between ticks.
    ranks: Swarm,
    /// How many have joined the hunt since this was last taken.
    pub joined: usize,
}

impl Marchers {
    pub fn new() -> Result<Self, OutOfMemory> {
        let mut ranks = Swarm::new(FIELD, 0);
        ranks.make_room(MOST_MARCHERS)?;
        let marches = Vec::with_capacity(MOST_MARCHERS);
        Ok(Self {
            marches,
            ranks,
            joined: 0,
        })
    }

    /// Between ticks: the course of the boo at this index of the swarm, if it has one.
    pub fn course_of(&self, index: usize, swarm: &Swarm) -> Option<Course> {
        let nth = index.checked_sub(swarm.len() - self.marches.len())?;
        Some(self.marches[nth].course)
    }

    /// Between ticks.
    pub fn fastest_px_per_s(&self, swarm: &Swarm) -> f32 {
        let marchers = self.marches.iter().rev().zip(swarm.iter().rev());
        let paces = marchers.map(|(march, boo)| march.course.velocity_at(boo.pos).length());
        paces.fold(0.0, f32::max) * TICKS_PER_SECOND as f32
    }

    /// Between ticks: the boos at these ascending indices are about to be removed from the swarm.
    pub fn forget(&mut self, indices: &[usize], swarm: &Swarm) {
        let mut index = swarm.len() - self.marches.len();
        self.marches.retain(|_| {
            index += 1;
            indices.binary_search(&(index - 1)).is_err()
        });
    }

    pub fn step_out_of(&mut self, swarm: &mut Swarm) {
        let theirs = swarm.len() - self.marches.len()..swarm.len();
        for (index, march) in theirs.clone().zip(&self.marches) {
            let boo = swarm.get(index);
            let velocity = march.course.velocity_at(boo.pos);
            self.ranks.push(Boo { velocity, ..boo });
        }
        swarm.remove(theirs);
    }

    /// Within a tick. Says whether there was room.
    pub fn enlist(&mut self, boo: Boo, march: March) -> bool {
        let has_room = self.marches.len() < MOST_MARCHERS;
        if has_room {
            self.ranks.push(boo);
            self.marches.push(march);
        }
        has_room
    }

    /// Within a tick: moves and lights them, as [`Swarm::step`] does. `None` if there are none.
    pub fn step(
        &mut self,
        rules: &SwarmRules,
        prey: &Prey,
        scratch: &mut SwarmScratch,
    ) -> Option<Contact> {
        let unswerving = SwarmRules {
            agility: 0.0,
            ..rules.clone()
        };
        (!self.marches.is_empty()).then(|| self.ranks.step(&unswerving, prey, scratch))
    }

    pub fn ranks(&self) -> &Swarm {
        &self.ranks
    }

    /// After a [`Marchers::step`]. A march ends with its time, at a wall, or in the light.
    pub fn step_into(&mut self, swarm: &mut Swarm, scratch: &SwarmScratch) {
        let mut banished = scratch.banished().peekable();
        for (index, march) in self.marches.iter_mut().enumerate() {
            let boo = self.ranks.get(index);
            let next = boo.pos + march.course.velocity_at(boo.pos);
            let is_stopped = boo.mood.hold() > 0 || next != next.clamp(Vec2::ZERO, FIELD);
            let is_banished = banished.next_if_eq(&index).is_some();
            march.ticks_left = match boo.mood.is_appearing() {
                true => march.ticks_left.max(1),
                false if is_stopped || is_banished => 0,
                false => march.ticks_left.saturating_sub(1),
            };
            if march.ticks_left == 0 && !is_banished {
                self.joined += 1;
                swarm.push(boo);
            }
        }
        for (boo, march) in self.ranks.iter().zip(&self.marches) {
            if march.ticks_left > 0 {
                swarm.push(boo);
            }
        }
        self.marches.retain(|march| march.ticks_left > 0);
        self.ranks.remove(0..self.ranks.len());
    }
}
