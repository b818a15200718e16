//! Chain lightning. A burst leaps to the nearest ghost beyond it, bursts there, and leaps again.

use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::needle;
use crate::{
    modes::mansion::{
        cues,
        evolutions::Evolution,
        game::{
            Mansion,
            lights::{Shine, ring},
        },
        rules::BuildRules,
    },
    sim::Scratch,
};

pub const MOST_BOLTS: usize = 4;
const LEAP_TICKS: u32 = 9;
const BURST_PX: f32 = 48.0;
const BURST_SIDES: u32 = 6;
const ARC_HALF_WIDTH_PX: f32 = 5.0;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Bolt {
    /// The two are the same until its first leap.
    pub from: Vec2,
    pub to: Vec2,
    leaps: u32,
    age: u32,
}

impl Mansion {
    /// Makes the afterglow at `pos` the start of a chain, if there is room for one.
    pub fn chain_from(&mut self, pos: Vec2) {
        let is_evolved = self.has_evolved(Evolution::ChainLightning);
        if let Some(build) = self.build.as_mut().filter(|_| is_evolved) {
            _ = build.lights.bolts.try_push(Bolt {
                from: pos,
                to: pos,
                leaps: 0,
                age: 0,
            });
        }
    }

    pub(super) fn step_bolts(
        &mut self,
        bolts: &mut ArrayVec<Bolt, MOST_BOLTS>,
        rules: &BuildRules,
        power: f32,
        scratch: &mut Scratch,
    ) {
        bolts.retain(|bolt| {
            bolt.age += 1;
            if bolt.age < LEAP_TICKS {
                return true;
            }
            let can_leap = bolt.leaps < rules.chain_lightning_leaps;
            let next = can_leap.then(|| self.next_in_chain(bolt, rules.chain_lightning_px));
            next.flatten().is_some_and(|to| {
                *bolt = Bolt {
                    from: bolt.to,
                    to,
                    leaps: bolt.leaps + 1,
                    age: 0,
                };
                scratch.cue(cues::ARC, to);
                true
            })
        });
        for bolt in bolts.iter().filter(|bolt| bolt.leaps > 0) {
            let arc = needle(bolt.from, bolt.to, ARC_HALF_WIDTH_PX);
            let glare = 0.8 - 0.5 * bolt.age as f32 / LEAP_TICKS as f32;
            for beam in ring(bolt.to, BURST_PX, BURST_SIDES).chain([arc]) {
                let shine = Shine::new(beam, power * rules.chain_lightning_power);
                self.lights.shines.push(shine.flashing(glare));
            }
        }
    }

    /// The nearest ghost in sight that neither of its last two bursts has reached.
    fn next_in_chain(&self, bolt: &Bolt, reach_px: f32) -> Option<Vec2> {
        let ghosts = (self.swarm.foremost().map(|boo| boo.pos))
            .chain(self.ghosts.iter().map(|ghost| ghost.pos))
            .chain(self.giant.iter().map(|giant| giant.pos));
        let (mut nearest, mut next) = (reach_px, None);
        for pos in ghosts {
            let distance = pos.distance(bolt.to);
            if (BURST_PX * 1.5..nearest).contains(&distance)
                && pos.distance(bolt.from) > BURST_PX
                && !self.floor.walls.shade(bolt.to, pos)
            {
                (nearest, next) = (distance, Some(pos));
            }
        }
        next
    }
}
