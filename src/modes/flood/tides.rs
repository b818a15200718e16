//! When each tide comes, from where, and how large it is.

use arrayvec::ArrayVec;
use glam::Vec2;
use serde::Serialize;

use super::{
    moor::{FIELD, MARGIN_PX, SUMMIT},
    rules::{MOST_ALIVE, Rules},
};
use crate::sim::{
    Random, compass_direction,
    swarm::{Boo, Mood, Swarm},
    ticks,
};

/// A tide comes in this many waves, and along each side in this many tongues.
const WAVES: u32 = 3;
const TONGUES: usize = 3;
/// To either side of a tongue's middle, as a share of the side's length.
const TONGUE_WIDTH: f32 = 0.3;
/// Boos come in out of sight, in this band along the field's edge.
const BAND_PX: f32 = MARGIN_PX - 16.0;
const SHORTEST_INTERVAL_S: f32 = 3.0;
/// The tides with these numbers are the first to come from two, three and four sides.
const WIDER_FROM: [u32; 3] = [3, 8, 14];

/// By its place among the compass directions, which is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Side(pub usize);

impl Side {
    pub fn name(self) -> &'static str {
        ["east", "south", "west", "north"][self.0 / 2]
    }

    pub fn outward(self) -> Vec2 {
        compass_direction(self.0)
    }

    /// `along` runs from -1 to 1.
    fn place(self, along: f32, inset_px: f32) -> Vec2 {
        let outward = self.outward();
        SUMMIT + (outward + outward.perp() * along) * (FIELD / 2.0) - outward * inset_px
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Tide {
    /// From 1.
    pub number: u32,
    pub boos: u32,
    pub announced_at: u32,
    pub begins_at: u32,
    pub lasts_ticks: u32,
    /// Each with the middles of its tongues.
    fronts: ArrayVec<(Side, [f32; TONGUES]), 4>,
}

impl Tide {
    pub fn sides(&self) -> impl ExactSizeIterator<Item = Side> {
        self.fronts.iter().map(|&(side, _)| side)
    }

    /// How many have come by `tick`. Each wave swells and ebbs.
    fn arrived_by(&self, tick: u32) -> u32 {
        let age = tick.saturating_sub(self.begins_at).min(self.lasts_ticks);
        let waves = f64::from(age * WAVES) / f64::from(self.lasts_ticks);
        let swell = waves.fract() * waves.fract() * (3.0 - 2.0 * waves.fract());
        (f64::from(self.boos) * (waves.floor() + swell) / f64::from(WAVES)) as u32
    }

    pub fn arrivals_in(&self, tick: u32) -> usize {
        self.arrived_by(tick)
            .saturating_sub(self.arrived_by(tick - 1)) as usize
    }

    pub fn pour(&self, boos: usize, swarm: &mut Swarm, random: &mut Random) {
        swarm.add(boos, || {
            let tongue = random.below((self.fronts.len() * TONGUES) as u32) as usize;
            let (side, middles) = self.fronts[tongue / TONGUES];
            let share = middles[tongue % TONGUES] + (random.unit() - random.unit()) * TONGUE_WIDTH;
            // What overshoots a corner is folded back.
            let along = 1.0 - 2.0 * (1.0 - share.abs()).abs();
            let pos = side.place(along, random.unit() * BAND_PX);
            Boo::at_rest(pos, Mood::awake(random.bits()))
        });
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Tides {
    pub latest: Option<Tide>,
    /// How many times faster the boos are than at first.
    pub haste: f32,
    /// Of the next tide.
    announce_at: u32,
    boos: f32,
    interval_s: f32,
}

impl Tides {
    pub fn new(rules: &Rules) -> Self {
        Self {
            latest: None,
            haste: 1.0,
            announce_at: ticks(rules.tides.first_at_s),
            boos: rules.tides.boos as f32,
            interval_s: rules.tides.every_s,
        }
    }

    pub fn number(&self) -> u32 {
        self.latest.as_ref().map_or(0, |tide| tide.number)
    }

    /// No more of the latest comes, and the next is not announced before `tick`.
    pub fn hold_until(&mut self, tick: u32) {
        self.announce_at = tick;
        if let Some(tide) = &mut self.latest {
            tide.boos = 0;
        }
    }

    /// Returns the next tide if it is due.
    pub fn announce(
        &mut self,
        tick: u32,
        is_endless: bool,
        rules: &Rules,
        random: &mut Random,
    ) -> Option<&Tide> {
        if tick < self.announce_at {
            return None;
        }
        let (number, share) = (self.number() + 1, self.interval_s / rules.tides.every_s);
        let interval = ticks(self.interval_s);
        // It is over before the next is announced.
        let warning = ticks(rules.tides.warning_s * share).min(interval / 2);
        let tide = Tide {
            number,
            boos: self.boos as u32,
            announced_at: tick,
            begins_at: tick + warning,
            lasts_ticks: ticks(rules.tides.rolls_in_s * share).clamp(1, interval - warning),
            fronts: fronts(number, random),
        };
        self.announce_at = tick + interval;
        self.boos = (self.boos * (1.0 + rules.tides.growth_each_time)).min(MOST_ALIVE as f32);
        if is_endless {
            let sooner = self.interval_s * (1.0 - rules.endless.sooner_each_time);
            self.interval_s = sooner.max(SHORTEST_INTERVAL_S.min(self.interval_s));
            self.haste += rules.endless.faster_each_time * self.haste.min(100.0);
        } else if number > 1 {
            self.haste += rules.tides.faster_each_time;
        }
        Some(self.latest.insert(tide))
    }
}

fn fronts(number: u32, random: &mut Random) -> ArrayVec<(Side, [f32; TONGUES]), 4> {
    let count = 1 + WIDER_FROM.iter().filter(|&&from| number >= from).count();
    // The first comes by a short way, from the north or the south.
    let sides = (0..4).filter(|nth| number > 1 || nth % 2 == 1);
    let mut sides: ArrayVec<Side, 4> = sides.map(|nth| Side(2 * nth)).collect();
    let front = |_| {
        let side = sides.remove(random.below(sides.len() as u32) as usize);
        (
            side,
            std::array::from_fn(|nth| (nth as f32 + random.unit()) / TONGUES as f32),
        )
    };
    (0..count).map(front).collect()
}
