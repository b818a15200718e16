//! Charges: the batteries that banished boos sometimes leave, out where the boos were.

use glam::Vec2;
use serde::Serialize;

use super::{
    mario::{FLOOR_MAX, FLOOR_MIN, Mario},
    rules::Rules,
};
use crate::sim::{Cue, Random, Scratch, ticks};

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

    /// Gives a boo banished at `pos` its chance to leave a charge, and says where it lies.
    pub fn maybe_drop(&mut self, pos: Vec2, rules: &Rules, random: &mut Random) -> Option<Vec2> {
        let free = self.0.iter_mut().find(|slot| slot.is_none())?;
        *free = random.chance(rules.charges.drop_chance).then(|| Charge {
            pos: pos.clamp(FLOOR_MIN, FLOOR_MAX),
            ticks_left: ticks(rules.charges.lasts_s),
        });
        free.map(|charge| charge.pos)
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
