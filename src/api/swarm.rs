//! The swarm with no game around it.

use glam::Vec2;

use super::Error;
use crate::{
    files::rules,
    modes::MAIN_MODE,
    sim::{
        Beam, Random,
        swarm::{self, MAX_BOOS, Mood, Prey, SwarmRules, SwarmScratch},
    },
};

const SIDE_PX: std::ops::RangeInclusive<f32> = 64.0..=16_384.0;

/// Boos that chase one point and keep apart, as in survival. It uses vectors, and
/// rayon's threads once it is large, and gives the same bits with any of them.
pub struct Swarm {
    swarm: swarm::Swarm,
    field: Vec2,
    rules: SwarmRules,
    random: Random,
    scratch: SwarmScratch,
}

/// What happened in one tick of a [`Swarm`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SwarmTick {
    /// A boo touched the prey.
    pub caught: bool,
    /// How many the beam finished off. They have left the swarm.
    pub banished: usize,
}

impl Swarm {
    /// An empty field from the origin to `size`, in pixels. Each side is from 64 to 16,384.
    pub fn new(size: [f32; 2], seed: u64) -> Result<Self, Error> {
        if !size.iter().all(|side| SIDE_PX.contains(side)) {
            return Err(Error(format!(
                "the field is {size:?}, but each side must be in {SIDE_PX:?}"
            )));
        }
        let first = rules::parse(MAIN_MODE, b"version = 1").map_err(|it| Error(it.message))?;
        let rules = serde::Deserialize::deserialize(&first["boos"]);
        let mut random = Random::new(seed);
        Ok(Self {
            swarm: swarm::Swarm::new(size.into(), random.bits()),
            field: size.into(),
            rules: rules.map_err(|error| Error(error.to_string()))?,
            random,
            scratch: SwarmScratch::default(),
        })
    }

    /// Adds a boo. Fails outside the field, past 64,000,000 boos, and when memory runs out.
    pub fn spawn(&mut self, pos: [f32; 2]) -> Result<(), Error> {
        if self.len() == MAX_BOOS {
            return Err(Error(format!("a swarm has at most {MAX_BOOS} boos")));
        }
        let room = self.swarm.make_room_for_more(1);
        room.map_err(|error| Error::of(error.into()))?;
        let (pos, mood) = (self.in_field(pos)?, Mood::awake(self.random.bits()));
        self.swarm.push(swarm::Boo {
            pos,
            velocity: Vec2::ZERO,
            mood,
        });
        Ok(())
    }

    /// Runs 1/60 s. Boos in the triangle `beam` stop, and are soon banished. Fails if `prey` is
    /// outside the field, or a corner of the beam is not finite.
    pub fn step(
        &mut self,
        prey: [f32; 2],
        beam: Option<[[f32; 2]; 3]>,
    ) -> Result<SwarmTick, Error> {
        if !beam
            .iter()
            .flatten()
            .flatten()
            .all(|value| value.is_finite())
        {
            return Err(Error(format!("the beam {beam:?} is not finite")));
        }
        let prey = Prey {
            pos: self.in_field(prey)?,
            stride: Vec2::ZERO,
            beam: beam.map(|corners| Beam(corners.map(Vec2::from))),
        };
        let contact = self.swarm.step(&self.rules, &prey, &mut self.scratch);
        self.swarm.remove(self.scratch.banished());
        Ok(SwarmTick {
            caught: contact.caught,
            banished: self.scratch.banished_count() as usize,
        })
    }

    /// Where each boo is, oldest first.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = [f32; 2]> {
        (0..self.len()).map(|index| self.swarm.get(index).pos.into())
    }

    /// How many boos there are.
    pub fn len(&self) -> usize {
        self.swarm.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn in_field(&self, pos: [f32; 2]) -> Result<Vec2, Error> {
        let is_inside = |pos: &Vec2| pos.cmpge(Vec2::ZERO).all() && pos.cmple(self.field).all();
        // Adding zero turns -0 into 0, which the vector code relies on.
        let inside = Some(Vec2::from(pos) + 0.0).filter(is_inside);
        inside.ok_or_else(|| {
            Error(format!(
                "{pos:?} is outside the field, which ends at {}",
                self.field
            ))
        })
    }
}
