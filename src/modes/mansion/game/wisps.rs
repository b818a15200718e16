//! What banished ghosts leave behind, and the upgrades that it earns.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Mansion;
use crate::{
    modes::mansion::{cues, upgrades::Upgrade},
    sim::Scratch,
};

/// Past this many, a new wisp joins the one nearest to it.
const MOST_PICKUPS: usize = 240;
const TAKEN_WITHIN_PX: f32 = 14.0;
/// A heart waits to be walked into, so that it can be kept for later.
const HEART_REACH_PX: f32 = 30.0;
/// In px per tick, each tick.
const PULL: f32 = 0.5;
const FASTEST_PX: f32 = 12.0;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum Gift {
    Wisps(u32),
    Heart,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Pickup {
    pub gift: Gift,
    pub pos: Vec2,
    /// Zero until it starts to fly to a player.
    pub last_step: Vec2,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Wisps {
    pub pickups: Vec<Pickup>,
    /// Toward the next upgrade.
    pub held: u32,
    pub upgrades_earned: u32,
}

impl Wisps {
    pub fn new() -> Self {
        Self {
            // Hearts come on top of the limit.
            pickups: Vec::with_capacity(2 * MOST_PICKUPS),
            held: 0,
            upgrades_earned: 0,
        }
    }
}

impl Mansion {
    pub fn wisps_needed(&self) -> u32 {
        let (rules, earned) = (&self.rules.wisps, self.wisps.upgrades_earned as f32);
        let steady = rules.first_upgrade as f32 + rules.more_each_time as f32 * earned;
        let for_all = self.crowding() * steady * libm::powf(1.0 + rules.growth_each_time, earned);
        (for_all as u32).max(1)
    }

    pub fn drop_wisps(&mut self, pos: Vec2, count: u32) {
        let pickups = &mut self.wisps.pickups;
        if pickups.len() < MOST_PICKUPS {
            return self.drop_gift(pos, Gift::Wisps(count));
        }
        let wisps = pickups
            .iter_mut()
            .filter(|pickup| pickup.gift != Gift::Heart);
        if let Some(Pickup {
            gift: Gift::Wisps(held),
            ..
        }) = wisps.min_by_key(|pickup| pickup.pos.distance_squared(pos).to_bits())
        {
            *held = held.saturating_add(count);
        }
    }

    pub fn scatter_wisps(&mut self, centre: Vec2, count: u32) {
        let piles = count.min(8);
        for nth in 0..piles {
            let pos = centre + self.random.direction() * self.random.between(16.0, 48.0);
            self.drop_wisps(pos, (count + nth) / piles);
        }
    }

    /// Only if someone could use it.
    pub fn drop_heart(&mut self, near: Vec2) {
        if self.is_anyone_hurt() {
            self.drop_gift(near + Vec2::Y * 30.0, Gift::Heart);
        }
    }

    /// What falls in a wall rolls out toward the nearest player.
    fn drop_gift(&mut self, pos: Vec2, gift: Gift) {
        let player = self.players[self.nearest_player(pos)].body.pos;
        let mut on_the_way = (0..16).map(|step| pos.move_towards(player, step as f32 * 16.0));
        let pos = on_the_way
            .find(|&place| self.floor.is_open_at(place))
            .unwrap_or(player);
        self.wisps.pickups.push(Pickup {
            gift,
            pos,
            last_step: Vec2::ZERO,
        });
    }

    pub fn step_wisps(&mut self, scratch: &mut Scratch) {
        let mut pickups = std::mem::take(&mut self.wisps.pickups);
        pickups.retain_mut(|pickup| !self.is_taken(pickup, scratch));
        self.wisps.pickups = pickups;
        if self.wisps.held >= self.wisps_needed() {
            self.wisps.held -= self.wisps_needed();
            self.wisps.upgrades_earned += 1;
            self.make_an_offer();
            scratch.cue(cues::LEVEL_UP, self.players[0].body.pos);
        }
    }

    fn is_taken(&mut self, pickup: &mut Pickup, scratch: &mut Scratch) -> bool {
        let nearest = self.nearest_player(pickup.pos);
        let (player, rules) = (&mut self.players[nearest], &self.rules);
        let distance = pickup.pos.distance(player.body.pos);
        let Gift::Wisps(count) = pickup.gift else {
            let is_taken = distance < HEART_REACH_PX
                && player.is_standing()
                && player.hearts < self.loadout.hearts(rules);
            if is_taken {
                player.hearts += 1;
                scratch.cue(cues::HEAL, pickup.pos);
            }
            return is_taken;
        };
        let reach_px = rules.wisps.reach_px
            + self
                .loadout
                .times(Upgrade::Magnet, rules.upgrades.magnet_px);
        if distance < reach_px || pickup.last_step != Vec2::ZERO {
            let to = pickup.pos.move_towards(
                player.body.pos,
                (pickup.last_step.length() + PULL).min(FASTEST_PX),
            );
            pickup.last_step = to - std::mem::replace(&mut pickup.pos, to);
        }
        if distance < TAKEN_WITHIN_PX {
            self.wisps.held = self.wisps.held.saturating_add(count);
            let charge = rules.wisps.charge_each
                * count as f32
                * (1.0 + self.loadout.times(Upgrade::Magnet, 0.25));
            player.torch.battery.gain(charge.min(1.0), &rules.battery);
            scratch.cue(cues::WISP, pickup.pos);
        }
        distance < TAKEN_WITHIN_PX
    }
}
