//! Charges: the batteries that banished boos sometimes leave, out where the boos were.

use glam::Vec2;
use serde::Serialize;

use super::{
    mario::{Mario, on_the_floor},
    rules::Rules,
};
use crate::sim::{Cue, Event, Random, Scratch, swarm::Swarm, ticks};

/// More than a few at once would tempt nobody.
const MOST_ON_THE_FLOOR: usize = 3;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Charge {
    pub pos: Vec2,
    pub ticks_left: u32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Charges([Option<Charge>; MOST_ON_THE_FLOOR]);

impl Charges {
    pub fn iter(&self) -> impl Iterator<Item = &Charge> {
        self.0.iter().flatten()
    }

    /// Gives each boo that the latest step of `swarm` has banished its chance to leave a charge.
    pub fn drop_from(
        &mut self,
        swarm: &Swarm,
        rules: &Rules,
        random: &mut Random,
        scratch: &mut Scratch,
    ) {
        for index in scratch.swarm.banished() {
            let Some(free) = self.0.iter_mut().find(|slot| slot.is_none()) else {
                return;
            };
            if random.chance(rules.charges.drop_chance) {
                let (cue, pos) = (
                    Cue::ChargeDropped,
                    on_the_floor(swarm.get(index).pos, rules),
                );
                let ticks_left = ticks(rules.charges.lasts_s);
                *free = Some(Charge { pos, ticks_left });
                scratch.events.push(Event { cue, pos, count: 1 });
            }
        }
    }

    pub fn step(&mut self, mario: &mut Mario, rules: &Rules, scratch: &mut Scratch) {
        for slot in &mut self.0 {
            let Some(charge) = slot else { continue };
            charge.ticks_left -= 1;
            if charge.pos.distance(mario.body.pos) <= rules.charges.reach_px {
                mario.torch.battery.gain(rules.charges.gain, &rules.battery);
                scratch.cue(Cue::ChargeTaken, charge.pos);
                *slot = None;
            } else if charge.ticks_left == 0 {
                *slot = None;
            }
        }
    }
}
