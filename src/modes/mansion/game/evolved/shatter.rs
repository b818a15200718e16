//! Shatter. A banished boo throws shards of light at its neighbours. Those that are frozen
//! shatter in their turn, and the others freeze.

use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::needle;
use crate::{
    modes::mansion::{
        cues,
        evolutions::Evolution,
        game::{Mansion, ghosts::Doing, lights::Shine},
        rules::BuildRules,
    },
    sim::Scratch,
};

pub const MOST_SHARDS: usize = 24;
const SHARDS_EACH: usize = 3;
const SHARD_TICKS: u32 = 9;
const SHARD_HALF_WIDTH_PX: f32 = 6.0;
/// Enough to freeze, and little more.
const CHILL_POWER: f32 = 0.25;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Shard {
    pub from: Vec2,
    pub to: Vec2,
    at_the_frozen: bool,
    age: u32,
}

impl Shard {
    /// From 0 to 1.
    pub fn flown(&self) -> f32 {
        self.age as f32 / SHARD_TICKS as f32
    }
}

impl Mansion {
    /// For a boo that has just been banished at `pos`, and has left the swarm.
    pub fn shatter_at(&mut self, pos: Vec2, scratch: &mut Scratch) {
        let is_evolved = self.has_evolved(Evolution::Shatter);
        let (Some(build), Some(rules)) = (&mut self.build, &self.rules.build) else {
            return;
        };
        let shards = &mut build.lights.shards;
        if !is_evolved || shards.remaining_capacity() < SHARDS_EACH {
            return;
        }
        let boos = self.swarm.foremost();
        let boos = boos.map(|boo| (boo.pos, boo.mood.hold() > 0 && !boo.mood.is_appearing()));
        let ghosts = (self.ghosts.iter()).map(|ghost| (ghost.pos, ghost.doing == Doing::Stunned));
        // The frozen first, and then the nearest.
        let rank = |shard: &Shard| (!shard.at_the_frozen, shard.to.distance(pos).to_bits());
        let mut thrown = ArrayVec::<Shard, { SHARDS_EACH + 1 }>::new();
        for (to, at_the_frozen) in boos.chain(ghosts) {
            if to.distance(pos) < rules.shatter_px
                && !shards.iter().any(|shard| shard.to == to)
                && !self.floor.walls.shade(pos, to)
            {
                let shard = Shard {
                    from: pos,
                    to,
                    at_the_frozen,
                    age: 0,
                };
                let place = thrown.partition_point(|other| rank(other) <= rank(&shard));
                thrown.insert(place, shard);
                thrown.truncate(SHARDS_EACH);
            }
        }
        if !thrown.is_empty() {
            scratch.cue(cues::CRACK, pos);
        }
        shards.extend(thrown);
    }

    /// A shard's power owes nothing to the bulb or to the hour: ice breaks alike all night.
    pub(super) fn step_shards(
        &mut self,
        shards: &mut ArrayVec<Shard, MOST_SHARDS>,
        rules: &BuildRules,
    ) {
        shards.retain(|shard| shard.age < SHARD_TICKS);
        for shard in shards {
            shard.age += 1;
            let (power, glare) = match shard.at_the_frozen {
                true => (rules.shatter_power, 0.9),
                false => (CHILL_POWER, 0.5),
            };
            let shine = Shine::new(needle(shard.from, shard.to, SHARD_HALF_WIDTH_PX), power);
            let glare = glare * (1.0 - 0.6 * shard.flown());
            self.lights.shines.push(shine.flashing(glare));
        }
    }
}
