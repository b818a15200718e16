//! Candles, which a beam lights, and the rooms that are safer while all of theirs burn.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Mansion;
use crate::{
    modes::mansion::{cues, floor::Floor, upgrades::Upgrade},
    scene::Rect,
    sim::{Scratch, ticks},
};

/// With matches, a candle this near is lit in passing.
const MATCH_REACH_PX: f32 = 90.0;
const FLARE_EVERY_TICKS: u32 = 100;
const FLARE_POWER: f32 = 5.0;
/// A burnt-out room's candles are too hot to light for this long, so no room is safe for ever.
const COOLING_TICKS: u32 = 1200;
const ROOM_SCORE: u64 = 500;

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub enum Candle {
    #[default]
    Dark,
    /// With the ticks left.
    Burning(u32),
    Cooling(u32),
}

impl Candle {
    pub fn burns(self) -> bool {
        matches!(self, Self::Burning(_))
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Candles {
    /// As many as the floor has.
    pub all: Vec<Candle>,
    /// For each room, whether it has ever been safe.
    pub won_rooms: Vec<bool>,
    /// The room that last became safe, and the tick of the night on which it did.
    pub latest_safe: Option<(u32, u32)>,
    /// Each room whose candles all burn, by its index, with its corners.
    safe_rooms: Vec<(u32, [Vec2; 2])>,
}

impl Candles {
    pub fn new(floor: &Floor) -> Self {
        Self {
            all: vec![Candle::Dark; floor.candles.len()],
            won_rooms: vec![false; floor.rooms.len()],
            latest_safe: None,
            safe_rooms: Vec::with_capacity(floor.rooms.len()),
        }
    }

    pub fn is_safe_at(&self, pos: Vec2) -> bool {
        self.safe_rooms
            .iter()
            .any(|&(_, [min, max])| Rect { min, max }.contains(pos))
    }

    pub fn safe_rooms(&self) -> impl Iterator<Item = usize> {
        self.safe_rooms.iter().map(|&(room, _)| room as usize)
    }
}

impl Mansion {
    /// Each with where it stands.
    pub fn placed_candles(&self) -> impl Iterator<Item = (Vec2, Candle)> {
        let placed = self.floor.candles.iter().zip(&self.candles.all);
        placed.map(|(&pos, &candle)| (pos, candle))
    }

    pub fn dark_candles(&self) -> impl Iterator<Item = Vec2> {
        let is_dark = |(pos, candle)| (candle == Candle::Dark).then_some(pos);
        self.placed_candles().filter_map(is_dark)
    }

    pub fn step_candles(&mut self, scratch: &mut Scratch) {
        let flare_px = 80.0
            + self
                .loadout
                .times(Upgrade::Matches, self.rules.upgrades.matches_px);
        for index in 0..self.candles.all.len() {
            let pos = self.floor.candles[index];
            match self.candles.all[index] {
                Candle::Dark if self.is_being_lit(pos) => self.light_candle(index, scratch),
                Candle::Dark => {}
                Candle::Burning(0) => self.put_out(index, Candle::Cooling(COOLING_TICKS), scratch),
                Candle::Burning(left) => {
                    self.candles.all[index] = Candle::Burning(left - 1);
                    let is_due = self.loadout.has(Upgrade::Matches)
                        && (left + 23 * index as u32).is_multiple_of(FLARE_EVERY_TICKS);
                    if is_due
                        && self.lights.has_room_to_flash()
                        && self
                            .swarm
                            .foremost()
                            .any(|boo| boo.pos.distance(pos) < flare_px)
                    {
                        self.lights.flash(pos, flare_px, FLARE_POWER);
                    }
                }
                Candle::Cooling(left) => {
                    self.candles.all[index] =
                        left.checked_sub(1).map_or(Candle::Dark, Candle::Cooling)
                }
            }
        }
    }

    fn is_being_lit(&self, pos: Vec2) -> bool {
        let walls = &self.floor.walls;
        let has_a_match = |by: Vec2| by.distance(pos) < MATCH_REACH_PX && !walls.shade(by, pos);
        self.lights.at(pos, walls).is_some()
            || (self.loadout.has(Upgrade::Matches)
                && self.standing().any(|player| has_a_match(player.body.pos)))
    }

    fn light_candle(&mut self, index: usize, scratch: &mut Scratch) {
        let pos = self.floor.candles[index];
        let fresh = Candle::Burning(ticks(self.rules.candles.burn_s));
        self.candles.all[index] = fresh;
        scratch.cue(cues::CANDLE_LIT, pos);
        let Some(nth) = self.floor.room_at(pos) else {
            return;
        };
        let room = &self.floor.rooms[nth];
        if !room
            .candles
            .iter()
            .all(|&candle| self.candles.all[candle].burns())
        {
            return;
        }
        room.candles
            .iter()
            .for_each(|&candle| self.candles.all[candle] = fresh);
        self.candles
            .safe_rooms
            .push((nth as u32, [room.rect.min, room.rect.max]));
        self.candles.latest_safe = Some((nth as u32, self.night_ticks));
        scratch.cue(cues::ROOM_SAFE, pos);
        if !std::mem::replace(&mut self.candles.won_rooms[nth], true) {
            self.score += ROOM_SCORE;
            self.scatter_wisps(pos, self.rules.candles.room_wisps);
            self.drop_heart(pos);
        }
    }

    pub fn put_out(&mut self, index: usize, left: Candle, scratch: &mut Scratch) {
        let pos = self.floor.candles[index];
        if std::mem::replace(&mut self.candles.all[index], left).burns() {
            let room = self.floor.room_at(pos);
            self.candles
                .safe_rooms
                .retain(|&(safe, _)| Some(safe as usize) != room);
            scratch.cue(cues::CANDLE_OUT, pos);
        }
    }
}
