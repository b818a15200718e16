//! A tick for a swarm with several to hunt, and with lights that only its mode can test. It runs
//! the scalar rules one boo at a time, which suits tens of thousands.

use glam::Vec2;

use super::{
    BLOCK, Prey, Swarm, SwarmRules, SwarmScratch, age,
    mood::{APPEARING, EXPOSURE, EXPOSURE_SHIFT, HOLD, PERSONA},
    orders::Orders,
    record::Record,
    scalar,
};

/// What a mode knows of the place that its swarm is in.
pub trait Surroundings {
    /// The ticks' worth of light that a boo here gets, if it is lit at all.
    fn dose_at(&self, pos: Vec2) -> Option<u32>;
    /// Boos steer at half speed here.
    fn is_slow_at(&self, pos: Vec2) -> bool;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Encounter {
    /// A bit for each prey that a boo has touched.
    pub caught: u32,
    /// Where the light stopped a boo that was moving.
    pub startled: Option<Vec2>,
}

impl Swarm {
    /// Each boo hunts the nearest of `preys`, whose own beams are ignored. The banished are listed
    /// in `scratch`, and the caller must remove them.
    pub fn roam(
        &mut self,
        rules: &SwarmRules,
        preys: &[Prey],
        around: &impl Surroundings,
        scratch: &mut SwarmScratch,
    ) -> Encounter {
        let slow_rules = SwarmRules {
            speed_px_per_s: rules.speed_px_per_s / 2.0,
            ..rules.clone()
        };
        let for_prey = |prey| [rules, &slow_rules].map(|rules| Orders::new(self, rules, prey));
        scratch.hunts.clear();
        scratch.hunts.extend(preys.iter().map(for_prey));
        scratch.banished.clear();
        scratch.fit(&self.records.blocks);
        let hunts = &scratch.hunts;
        let mut encounter = Encounter::default();
        let Some([orders, _]) = hunts.first() else {
            return encounter;
        };
        scratch.censuses.resize(self.crowd.pushes().len(), 0);

        // Nothing here draws sketches, or keeps them true.
        self.sketches.clear();
        self.note_held_boos();
        let len = self.len();
        for block in orders.steering(0..self.written_at.len()) {
            let boos = &mut self.records[block * BLOCK..len.min((block + 1) * BLOCK)];
            scalar::catch_up(boos, &mut self.written_at[block], self.tick, self.field);
            for boo in boos.chunks_mut(1) {
                let pos = boo[0].start;
                let distance = |hunt: &&[Orders; 2]| hunt[0].prey.distance_squared(pos).to_bits();
                let nearest = hunts.iter().min_by_key(distance).unwrap_or(&hunts[0]);
                let orders = &nearest[usize::from(around.is_slow_at(pos))];
                scalar::steer(boo, orders, &self.crowd, &mut scratch.censuses);
            }
            self.held[block] = scalar::held(boos);
        }
        self.tick = self.tick.wrapping_add(1);

        for (index, boo) in self.records.iter_mut().enumerate() {
            let age = age(self.written_at[index / BLOCK], self.tick);
            let (pos, mut mood) = (boo.position(age, self.field), boo.mood_after(age));
            if let Some(dose) = around.dose_at(pos) {
                if boo.heading != 0 {
                    encounter.startled = Some(pos);
                }
                let exposure = (mood & EXPOSURE)
                    + ((dose.min(255) as i32 * orders.exposure_step.signum()) << EXPOSURE_SHIFT);
                let hold = (mood & HOLD).max(orders.hold_when_lit);
                mood = (mood & PERSONA) | hold | exposure.min(EXPOSURE);
                *boo = Record {
                    start: pos,
                    heading: 0,
                    mood: mood.wrapping_add(age),
                };
                self.held[index / BLOCK] |= 1 << (index % BLOCK);
                scratch.banished[index / BLOCK] |=
                    u64::from(exposure > orders.exposure_limit) << (index % BLOCK);
            }
            if mood & (orders.harmless_bits | APPEARING) == 0 {
                for (nth, prey) in preys.iter().enumerate() {
                    encounter.caught |=
                        u32::from((pos - prey.pos).abs().cmple(orders.catch_reach).all()) << nth;
                }
            }
        }

        self.crowd.absorb(&mut scratch.censuses);
        if orders.ends_round() {
            self.crowd.settle(rules, self.field, orders.prey);
        }
        encounter
    }
}
