//! A tick for a swarm with several to hunt, and with lights that only its mode can test. It runs
//! the scalar rules one boo at a time, which suits tens of thousands.

use glam::Vec2;

use super::{
    BLOCK, Columns, Prey, Swarm, SwarmRules, SwarmScratch,
    mood::{APPEARING, EXPOSURE, EXPOSURE_SHIFT, HOLD, PERSONA},
    orders::Orders,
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
        let hunts: Vec<[Orders; 2]> = preys.iter().map(for_prey).collect();
        scratch.banished.clear();
        scratch.banished.resize(self.len().div_ceil(BLOCK), 0);
        let mut encounter = Encounter::default();
        let Some([orders, _]) = hunts.first() else {
            return encounter;
        };
        scratch.censuses.resize(self.crowd.pushes().len(), 0);

        let mut boos = Columns {
            x: &mut self.x,
            y: &mut self.y,
            heading: &mut self.heading,
            mood: &mut self.mood,
        };
        for index in (0..boos.x.len()).filter(|index| orders.steers(index / BLOCK)) {
            let pos = Vec2::new(boos.x[index], boos.y[index]);
            let distance = |hunt: &&[Orders; 2]| hunt[0].prey.distance_squared(pos).to_bits();
            let nearest = hunts.iter().min_by_key(distance).unwrap_or(&hunts[0]);
            let mut boo = Columns {
                x: &mut boos.x[index..=index],
                y: &mut boos.y[index..=index],
                heading: &mut boos.heading[index..=index],
                mood: &mut boos.mood[index..=index],
            };
            let orders = &nearest[usize::from(around.is_slow_at(pos))];
            scalar::steer(&mut boo, orders, &self.crowd, &mut scratch.censuses);
        }
        scalar::drift(&mut boos, orders);

        for index in 0..boos.x.len() {
            let (pos, mood) = (
                Vec2::new(boos.x[index], boos.y[index]),
                &mut boos.mood[index],
            );
            *mood = if *mood & HOLD > 1 {
                *mood - 1
            } else {
                *mood & PERSONA
            };
            if let Some(dose) = around.dose_at(pos) {
                if std::mem::take(&mut boos.heading[index]) != 0 {
                    encounter.startled = Some(pos);
                }
                let exposure = (*mood & EXPOSURE)
                    + ((dose.min(255) as i32 * orders.exposure_step.signum()) << EXPOSURE_SHIFT);
                let hold = (*mood & HOLD).max(orders.hold_when_lit);
                *mood = (*mood & PERSONA) | hold | exposure.min(EXPOSURE);
                scratch.banished[index / BLOCK] |=
                    u64::from(exposure > orders.exposure_limit) << (index % BLOCK);
            }
            if *mood & (orders.harmless_bits | APPEARING) == 0 {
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
        self.tick = self.tick.wrapping_add(1);
        encounter
    }
}
