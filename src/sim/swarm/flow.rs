//! The swarm as a sea: it flows with a current that the mode gives, among several lights, and
//! thousands of boos may leave it in a tick. It runs the same vector code as [`Swarm::step`].

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};
use glam::Vec2;

use super::{
    BLOCK, Contact, Crowd, Prey, Record, Swarm, SwarmRules, SwarmScratch, mood::HOLD,
    orders::Orders, prefetch,
};
use crate::sim::Beam;

/// The prey's own included.
pub const MOST_BEAMS: usize = 8;
/// Fine enough for an eddy to turn in.
const CELL_PX: f32 = 16.0;

/// What lights boos, beside the prey's own beam.
#[derive(Clone, Debug, Default)]
pub struct Lights {
    pub beams: ArrayVec<Beam, { MOST_BEAMS - 1 }>,
    pub ring: Option<Ring>,
}

/// It lights every boo between its radii, and banishes a share of them at once.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    /// Within the field.
    pub centre: Vec2,
    pub inner_px: f32,
    pub outer_px: f32,
    pub share_banished: f32,
    /// Which boos those are.
    pub salt: u32,
}

impl Swarm {
    /// For [`Swarm::flow`].
    pub fn sea(field: Vec2, seed: u32) -> Self {
        Self {
            crowd: Crowd::new(field, CELL_PX),
            ..Self::new(field, seed)
        }
    }

    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// A tick. In place of the usual spreading and whirling, `current` gives the push at a place,
    /// as a share of a boo's speed.
    pub fn flow(
        &mut self,
        rules: &SwarmRules,
        prey: &Prey,
        lights: &Lights,
        current: impl Fn(&Crowd, Vec2) -> Vec2,
        scratch: &mut SwarmScratch,
    ) -> Contact {
        let mut orders = Orders::new(self, rules, prey);
        orders.add_lights(lights);
        let contact = self.follow(&orders, scratch);
        if orders.ends_round() {
            self.crowd.settle_by(rules, current);
        }
        contact
    }

    /// Removes the boos that the last tick banished, at a cost that the swarm's size has no part
    /// in: the last boo takes each one's place. So unlike [`Swarm::remove`], it changes the order.
    pub fn swap_out_banished(&mut self, scratch: &SwarmScratch) {
        let mut len = self.len();
        // Other threads wrote these last, so they are all asked for before any is waited on.
        dispatch!(Level::new(), simd => scratch.banished_from_last(|index| {
            prefetch(simd, &self.records[index]);
            self.sketches[index / BLOCK].prefetch(simd);
        }));
        scratch.banished_from_last(|index| {
            len -= 1;
            self.move_boo(len, index / BLOCK, index % BLOCK);
        });
        self.resize(len);
        self.sketches.truncate(self.written_at.len());
        self.held.truncate(self.written_at.len());
    }

    /// Its record is rewritten as of the tick that its new block is of.
    fn move_boo(&mut self, from: usize, block: usize, lane: usize) {
        let (boo, age) = (self.get(from), self.age_of(block));
        let record = Record {
            start: boo.pos - boo.velocity * age as f32,
            heading: self.records[from].heading,
            mood: boo.mood.0 + if boo.mood.0 & HOLD == 0 { 0 } else { age },
        };
        self.records[block * BLOCK + lane] = record;
        self.sketches[block].replace(lane, &record, self.written_at[block], self.field);
        self.held[block] |= 1 << lane;
    }
}
