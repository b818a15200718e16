//! Blackouts. They change what can be seen, by the player and the bot alike, and nothing else.

use glam::Vec2;
use serde::Serialize;

use super::{
    cues,
    rules::{BlackoutRules, Rules},
};
use crate::sim::{Scratch, TICKS_PER_SECOND, ticks};

/// The lights go out under the surge's lightning, and come back more slowly.
const FALL_TICKS: u32 = 36;
const RISE_TICKS: u32 = 70;
/// Lightning shows the whole room for the first of these, and has died away after the second.
const FLASH_TICKS: u32 = 40;
const STRIKE_TICKS: u32 = 66;
/// Once the fast boos have gone, the sight closes in at this pace.
const SIGHT_SHRINKS_PX: f32 = 1.5;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Blackout {
    pub began_at: u32,
    pub ends_at: u32,
    struck_at: u32,
    /// Eyes show within this distance of Mario.
    pub sight_px: f32,
}

impl BlackoutRules {
    pub fn comes_with(&self, surge: u32) -> bool {
        self.every_surges > 0 && surge.is_multiple_of(self.every_surges)
    }
}

impl Blackout {
    /// One that begins before the `latest` has lifted only prolongs it.
    pub fn begin(tick: u32, latest: Option<Self>, rules: &BlackoutRules) -> Self {
        let unlifted = latest.filter(|latest| latest.darkness(tick) == 1.0);
        Self {
            began_at: unlifted.map_or(tick, |latest| latest.began_at),
            ends_at: tick + ticks(rules.lasts_s),
            struck_at: tick,
            sight_px: 0.0,
        }
    }

    /// `fastest_px_per_s` is the pace of the fastest boo in the room.
    pub fn step(
        &mut self,
        tick: u32,
        mario: Vec2,
        fastest_px_per_s: f32,
        rules: &Rules,
        scratch: &mut Scratch,
    ) {
        let Some(own) = &rules.blackouts else { return };
        // Mario may be running straight at it.
        let closing_px = (fastest_px_per_s + rules.mario.speed_px_per_s) * own.sight_s;
        let reach = Vec2::new(rules.boos.catch_across_px, rules.boos.catch_up_down_px);
        self.sight_px = (closing_px + reach.length()).max(self.sight_px - SIGHT_SHRINKS_PX);

        let every = ticks(own.lightning_every_s);
        let is_due = every > 0 && tick - self.struck_at >= every.max(2 * TICKS_PER_SECOND);
        if tick == self.began_at {
            scratch.cue(cues::LIGHTS_OUT, mario);
        } else if tick == self.ends_at {
            scratch.cue(cues::LIGHTS_BACK, mario);
        } else if is_due && tick + TICKS_PER_SECOND < self.ends_at {
            self.struck_at = tick;
            scratch.cue(cues::FAR_THUNDER, mario);
        }
    }

    /// From 0, with the candles and the moon as usual, to 1.
    pub fn darkness(&self, tick: u32) -> f32 {
        let fallen = tick.saturating_sub(self.began_at) as f32 / FALL_TICKS as f32;
        let risen = tick.saturating_sub(self.ends_at) as f32 / RISE_TICKS as f32;
        fallen.min(1.0 - risen).clamp(0.0, 1.0)
    }

    /// Whether lightning is all that lights the room.
    pub fn is_lit_up(&self, tick: u32) -> bool {
        self.darkness(tick) == 1.0
            && self.struck_at > self.began_at
            && tick - self.struck_at < STRIKE_TICKS
    }

    /// Whether the boos beyond its sight are hidden.
    pub fn hides(&self, tick: u32) -> bool {
        self.darkness(tick) > 0.5 && tick - self.struck_at >= FLASH_TICKS
    }
}
