//! Named surges: each has a shape, which lightning announces and which then marches.

mod layout;
mod march;
mod shape;

use arrayvec::ArrayVec;
use serde::Serialize;

pub use layout::{HEARTH, Layout, Strike};
pub use march::Marchers;
pub use shape::Shape;

use self::shape::Deck;
use super::{
    FIELD,
    rules::{Rules, ShapeRules},
    spawner::{Room, surge_due},
};
use crate::sim::{
    Cue, TICKS_PER_SECOND,
    memory::OutOfMemory,
    per_tick,
    swarm::{Boo, Mood},
    ticks,
};

/// A surge's second shape follows its first by this long, or by half the time to the next surge.
const OVERLAP_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
/// A boo that is poured after the warning fades in for this long.
const POURED_APPEAR_TICKS: u32 = 14;

/// One shape's boos.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Wave {
    /// Of the surge that it is part of.
    pub number: u32,
    pub began_at: u32,
    pub layout: Layout,
    boos: u32,
    arrived: u32,
}

#[derive(Clone, Debug, Serialize)]
pub struct NamedSurges {
    deck: Deck,
    /// The latest few, oldest first. Any before them have arrived in full.
    pub waves: ArrayVec<Wave, 4>,
    /// The tick and the size of a second shape that is yet to come.
    follower: Option<(u32, u32)>,
    pub marchers: Marchers,
}

impl NamedSurges {
    /// `None` if the rules have plain formations instead.
    pub fn under(rules: &Rules, seed: u64) -> Result<Option<Self>, OutOfMemory> {
        let Some(deck) = rules.shapes().and_then(|rules| Deck::new(seed, rules)) else {
            return Ok(None);
        };
        Ok(Some(Self {
            deck,
            waves: ArrayVec::new(),
            follower: None,
            marchers: Marchers::new()?,
        }))
    }

    /// No more boos than this come of the surges that have begun.
    pub fn yet_to_arrive(&self) -> usize {
        let waiting = self.waves.iter().map(|wave| wave.boos - wave.arrived);
        let following = self.follower.map(|(_, boos)| boos);
        waiting.chain(following).sum::<u32>() as usize
    }

    /// While the marchers have stepped out.
    pub fn step(&mut self, tick: u32, room: &mut Room) {
        let rules = room.rules;
        let Some(shapes) = &rules.shapes else { return };
        if let Some((number, mut boos)) = surge_due(tick, rules) {
            if (1..=number).contains(&shapes.overlap_from_surge) && boos > 1 {
                let wait = OVERLAP_TICKS.min(ticks(rules.surges.every_s) / 2);
                self.follower = Some((tick + wait, boos / 2));
                boos -= boos / 2;
            }
            self.begin(number, tick, boos, room);
        }
        if let Some((_, boos)) = self.follower.take_if(|(due, _)| *due == tick) {
            let number = self.waves.last().map_or(0, |wave| wave.number);
            self.begin(number, tick, boos, room);
        }
        for wave in &mut self.waves {
            wave.arrive(tick, shapes, room, &mut self.marchers);
        }
    }

    fn begin(&mut self, number: u32, tick: u32, boos: u32, room: &mut Room) {
        let layout = Layout::new(self.deck.draw(), room.mario, room.random);
        let struck = layout.strikes().first().map_or(room.mario, |it| it.pos);
        room.scratch.cue(Cue::SurgeBegan, struck);
        if self.waves.is_full() {
            self.waves.remove(0);
        }
        self.waves.push(Wave {
            number,
            began_at: tick,
            layout,
            boos,
            arrived: 0,
        });
    }
}

impl Wave {
    pub fn is_arriving(&self) -> bool {
        self.arrived < self.boos
    }

    fn arrive(&mut self, tick: u32, shapes: &ShapeRules, room: &mut Room, marchers: &mut Marchers) {
        let (age, surges) = (tick - self.began_at, &room.rules.surges);
        let warning = ticks(shapes.warning_s.min(surges.every_s));
        let lasts = u64::from(ticks(surges.lasts_s.min(surges.every_s)));
        // An eighth stand ready, for the lightning to show.
        let poured = u64::from(age.saturating_sub(warning)).min(lasts);
        let due = match self.layout.shape.is_poured() {
            true => (u64::from(self.boos) * (lasts + 7 * poured) / (8 * lasts)) as u32,
            false => self.boos,
        };
        let appear_ticks = warning.saturating_sub(age).max(POURED_APPEAR_TICKS);
        for nth in std::mem::replace(&mut self.arrived, due)..due {
            self.bring(nth, appear_ticks, shapes, room, marchers);
        }
    }

    fn bring(
        &self,
        mut nth: u32,
        appear_ticks: u32,
        shapes: &ShapeRules,
        room: &mut Room,
        marchers: &mut Marchers,
    ) {
        let pace = per_tick(room.rules.boos.speed_px_per_s) * shapes.march_speed;
        // A post may be outside the room or too near Mario. Then another will do, or anywhere.
        for _ in 0..8 {
            let (pos, march) = (self.layout).post((nth, self.boos), room.mario, pace, room.random);
            let is_inside = pos.min(FIELD - pos).min_element() > 0.0;
            if is_inside && pos.distance(room.mario) >= shapes.min_distance_px {
                let boo = Boo::at_rest(pos, Mood::appearing(room.random.bits(), appear_ticks));
                if !march.is_some_and(|march| marchers.enlist(boo, march)) {
                    room.swarm.push(boo);
                }
                return;
            }
            nth = room.random.below(self.boos);
        }
        room.spawn_anywhere();
    }
}
