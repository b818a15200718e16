//! Chains of banishings, and the bursts that they are banked as.

use glam::Vec2;
use serde::Serialize;

use super::{cues, mario::Mario, rules::ChainRules};
use crate::sim::{Cue, Scratch, ticks};

/// A burst banishes for this long, and has its full radius after the shorter time.
pub const BURST_TICKS: u32 = 14;
const SPREAD_TICKS: u32 = 7;
/// From this length on, a burst shakes the room.
const GREAT_CHAIN: u32 = 30;
/// The scale goes up a step at each of these lengths.
const SCALE: [u32; 15] = [2, 3, 4, 6, 8, 11, 15, 20, 26, 34, 44, 58, 76, 100, 140];

#[derive(Clone, Debug, Default, Serialize)]
pub struct Chain {
    pub length: u32,
    /// The tick of the latest banishing.
    pub grew_at: u32,
    pub longest: u32,
    /// How many chains have been banked.
    pub bursts: u32,
    /// The latest, which may be long over.
    pub burst: Option<Burst>,
    pub loss: Option<Loss>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Burst {
    pub centre: Vec2,
    pub radius_px: f32,
    pub began_at: u32,
    pub banished: u32,
}

/// A chain that was long enough to bank, and was not.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Loss {
    pub length: u32,
    pub at: u32,
    /// The battery ran out. Otherwise the next banishing came too late.
    pub is_forfeit: bool,
    /// Mario's place and facing at the time.
    pub pos: Vec2,
    pub facing: Vec2,
}

impl ChainRules {
    /// `None` for a chain that is too short to bank.
    pub fn burst_radius_px(&self, length: u32) -> Option<f32> {
        let radius = self.burst_px + self.burst_px_per_root * (length as f32).sqrt();
        (length >= self.shortest).then(|| radius.min(self.largest_burst_px))
    }
}

impl Chain {
    /// Ends the chain if the torch, which has just had its tick, or the gap says so.
    pub fn step(&mut self, tick: u32, mario: &Mario, rules: &ChainRules, scratch: &mut Scratch) {
        let is_forfeit = mario.torch.battery.is_flat();
        let has_lapsed = tick - self.grew_at >= ticks(rules.gap_s);
        if !is_forfeit && !has_lapsed && mario.torch.is_on {
            return;
        }
        let (length, pos) = (std::mem::take(&mut self.length), mario.body.pos);
        let Some(radius_px) = rules.burst_radius_px(length) else {
            return;
        };
        if is_forfeit || has_lapsed {
            self.loss = Some(Loss {
                length,
                at: tick,
                is_forfeit,
                pos,
                facing: mario.body.facing,
            });
        } else {
            self.bursts += 1;
            self.burst = Some(Burst {
                centre: pos,
                radius_px,
                began_at: tick,
                banished: 0,
            });
        }
        let cue = match length {
            _ if is_forfeit => cues::CHAIN_FORFEITED,
            _ if has_lapsed => cues::CHAIN_LAPSED,
            GREAT_CHAIN.. => cues::GREAT_BURST,
            _ => cues::BURST,
        };
        scratch.cue(cue, pos);
    }

    /// Adds the boos that the beam has banished in this tick.
    pub fn grow(&mut self, tick: u32, boos: u32, mario: &Mario, scratch: &mut Scratch) {
        if boos == 0 || mario.torch.battery.is_flat() {
            return;
        }
        (self.length, self.grew_at) = (self.length.saturating_add(boos), tick);
        self.longest = self.longest.max(self.length);
        let step = SCALE.partition_point(|&length| length <= self.length);
        scratch.cue(Cue::Chained(step as u8), mario.body.pos);
    }
}

impl Burst {
    /// How far it banishes in `tick`, unless it is over.
    pub fn reach_px(&self, tick: u32) -> Option<f32> {
        let age = tick.wrapping_sub(self.began_at);
        let left = 1.0 - (age.min(SPREAD_TICKS) as f32 / SPREAD_TICKS as f32);
        (age < BURST_TICKS).then_some(self.radius_px * (1.0 - 0.55 * left * left))
    }
}
