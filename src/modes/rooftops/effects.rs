//! Dust, shards, knocked blocks and rising points: what is left of an event for a moment. No rule
//! reads these, so they are outside the hash and the bot's copies.

use glam::Vec2;

use super::cues;
use crate::sim::{Cue, Event};

pub const LASTS_TICKS: u32 = 48;
const MOST: usize = 96;
const KNOCK_TICKS: u32 = 12;

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub cue: Cue,
    pub pos: Vec2,
    pub age: u32,
    pub points: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Effects(pub Vec<Effect>);

impl Effects {
    /// The `points` of this tick are shown at the last of its events that earns any.
    pub fn step(&mut self, events: &[Event], mut points: u64) {
        self.0.retain_mut(|effect| {
            effect.age += 1;
            effect.age < LASTS_TICKS
        });
        for &Event { cue, pos, .. } in events.iter().rev().take(MOST - self.0.len()) {
            let earns = matches!(
                cue,
                cues::STOMPED | cues::KICKED | cues::GREW | cues::MOONSTONE | cues::CRUMBLED
            );
            let points = if earns {
                std::mem::take(&mut points)
            } else {
                0
            };
            self.0.push(Effect {
                cue,
                pos,
                age: 0,
                points,
            });
        }
    }

    /// Ticks since this last happened, if that was a moment ago.
    pub fn age_of(&self, cue: Cue) -> Option<u32> {
        self.0
            .iter()
            .rfind(|effect| effect.cue == cue)
            .map(|effect| effect.age)
    }

    /// How far a knock has lifted the block with this centre.
    pub fn knock_px(&self, centre: Vec2) -> f32 {
        let knock = self
            .0
            .iter()
            .rfind(|effect| effect.cue == cues::BUMPED && effect.pos == centre);
        knock.map_or(0.0, |knock| {
            (knock.age * KNOCK_TICKS.saturating_sub(knock.age)) as f32 / 4.0
        })
    }
}
