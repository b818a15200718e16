//! Where and when boos arrive: a steady trickle anywhere in the room, and surges in plain
//! formations with a lull after each.

use glam::Vec2;
use serde::Serialize;

use super::{FIELD, rules::Rules};
use crate::sim::{
    Cue, Event, Random, Scratch, TICKS_PER_SECOND,
    swarm::{Boo, Mood, Swarm},
    ticks,
};

/// Keeps a new boo wholly in view.
const MARGIN_PX: f32 = 20.0;
const WALL_BAND_PX: f32 = 70.0;
const RING_RADIUS_PX: f32 = 340.0;
const PACK_RADIUS_PX: f32 = 110.0;
/// Growth is compounded, so custom rules could otherwise ask for more than any memory holds.
const LARGEST_SURGE: f32 = 1_000_000.0;
const MOST_VANISH_EVENTS: usize = 1024;

#[derive(Clone, Copy, Debug, Serialize)]
enum Formation {
    /// Along one wall, numbered clockwise from the left.
    Wall(u32),
    /// Along that wall and the one facing it.
    Pincer(u32),
    /// Around where Mario stood when the surge began.
    Ring(Vec2),
    Packs([Vec2; 3]),
}

#[derive(Clone, Debug, Serialize)]
pub struct Surge {
    /// The first is number 1.
    pub number: u32,
    pub began_at: u32,
    boos: u32,
    arrived: u32,
    formation: Formation,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Spawner {
    /// Ticks of waiting toward the next boo of the trickle.
    waited: f32,
    /// The latest surge.
    pub surge: Option<Surge>,
}

/// The parts of the game that spawning touches.
pub struct Room<'a> {
    pub rules: &'a Rules,
    pub swarm: &'a mut Swarm,
    pub random: &'a mut Random,
    pub mario: Vec2,
    pub scratch: &'a mut Scratch,
}

impl Spawner {
    /// For rules with no named shapes.
    pub fn surge(&mut self, tick: u32, room: &mut Room) {
        self.begin_surge_if_due(tick, room);
        self.continue_surge(tick, room);
    }

    /// No more boos than this come in `tick`, which is the next.
    pub fn most_arrivals(&self, tick: u32, rules: &Rules) -> usize {
        let (waiting, every) = trickle_pace(tick, rules);
        // One more, for what the subtractions round.
        let trickle = ((self.waited + waiting) / every) as usize + 1;
        let surge = match (surge_due(tick, rules), &self.surge) {
            (Some((_, boos)), _) => boos,
            (None, Some(surge)) => surge.boos - surge.arrived,
            (None, None) => 0,
        };
        trickle + surge as usize
    }

    pub fn trickle(&mut self, tick: u32, room: &mut Room) {
        let (waiting, every) = trickle_pace(tick, room.rules);
        self.waited += waiting;
        while self.waited >= every {
            self.waited -= every;
            room.spawn_anywhere();
        }
    }

    fn begin_surge_if_due(&mut self, tick: u32, room: &mut Room) {
        let Some((number, boos)) = surge_due(tick, room.rules) else {
            return;
        };
        let formation = match number % 4 {
            1 => Formation::Wall(room.random.below(4)),
            2 => Formation::Packs([0; 3].map(|_| room.point_away_from_mario(None))),
            3 => Formation::Pincer(room.random.below(4)),
            _ => Formation::Ring(room.mario),
        };
        self.surge = Some(Surge {
            number,
            began_at: tick,
            boos,
            arrived: 0,
            formation,
        });
        room.scratch.cue(Cue::SurgeBegan, room.mario);
    }

    fn continue_surge(&mut self, tick: u32, room: &mut Room) {
        let Some(surge) = &mut self.surge else { return };
        let lasts = ticks(room.rules.surges.lasts_s.min(room.rules.surges.every_s));
        let gone = (tick - surge.began_at + 1).min(lasts);
        // A third come at once, in time for the lightning to show them.
        let due = u64::from(surge.boos) * u64::from(lasts + 2 * gone) / u64::from(3 * lasts);
        for _ in surge.arrived..due as u32 {
            room.spawn(Some(surge.formation));
        }
        surge.arrived = due as u32;
    }
}

/// The ticks of waiting that `tick` counts as, and how many of them bring a boo.
fn trickle_pace(tick: u32, rules: &Rules) -> (f32, f32) {
    let minutes = tick as f32 / (60 * TICKS_PER_SECOND) as f32;
    let every = ticks(rules.spawns.every_s).max(1) as f32;
    (1.0 + rules.spawns.growth_per_min * minutes, every)
}

/// The number and the size of the surge that begins in `tick`, if one does.
pub fn surge_due(tick: u32, rules: &Rules) -> Option<(u32, u32)> {
    let rules = &rules.surges;
    let since_first = tick.checked_sub(ticks(rules.first_at_s).max(1))?;
    let every = ticks(rules.every_s);
    if since_first % every != 0 {
        return None;
    }
    let earlier = (since_first / every) as f32;
    let size = (rules.boos as f32 + rules.more_boos_each_time as f32 * earlier)
        * libm::powf(1.0 + rules.growth_each_time, earlier).min(LARGEST_SURGE);
    (size >= 1.0).then(|| (since_first / every + 1, size.min(LARGEST_SURGE) as u32))
}

impl Room<'_> {
    /// Announces the boos from index `first` on, who have just arrived. Over the cap, a boo
    /// vanishes for each of them, and for each of the marchers that have `joined` the hunt.
    pub fn greet_from(&mut self, first: usize, joined: usize) {
        let arrived = self.swarm.len() - first;
        if arrived > 0 {
            self.scratch.events.push(Event {
                cue: Cue::Appearing,
                pos: self.swarm.get(first).pos,
                count: arrived as u32,
            });
        }
        let cap = self.rules.spawns.max_boos as usize;
        if cap > 0 {
            for nth in 0..(arrived + joined).min(self.swarm.len().saturating_sub(cap)) {
                let index = self.random.below(self.swarm.len() as u32) as usize;
                if nth < MOST_VANISH_EVENTS {
                    self.scratch.cue(Cue::Vanished, self.swarm.get(index).pos);
                }
                self.swarm.remove([index]);
            }
        }
    }

    pub fn spawn_anywhere(&mut self) {
        self.spawn(None);
    }

    fn spawn(&mut self, formation: Option<Formation>) {
        let pos = self.point_away_from_mario(formation);
        let mood = Mood::appearing(self.random.bits(), ticks(self.rules.boos.appear_s));
        self.swarm.push(Boo::at_rest(pos, mood));
    }

    fn point_away_from_mario(&mut self, formation: Option<Formation>) -> Vec2 {
        let (min, max) = (Vec2::splat(MARGIN_PX), FIELD - MARGIN_PX);
        for attempt in 0..32 {
            let pos = match formation {
                // Mario may be standing in the formation; then anywhere will do.
                Some(formation) if attempt < 8 => formation.point(self.random).clamp(min, max),
                _ => self.random.point_in(min, max),
            };
            if pos.distance(self.mario) >= self.rules.spawns.min_distance_px {
                return pos;
            }
        }
        Vec2::select(self.mario.cmplt(FIELD / 2.0), max, min)
    }
}

impl Formation {
    fn point(self, random: &mut Random) -> Vec2 {
        match self {
            Self::Wall(wall) => {
                let (along, depth) = (random.unit(), MARGIN_PX + random.unit() * WALL_BAND_PX);
                match wall % 4 {
                    0 => Vec2::new(depth, along * FIELD.y),
                    1 => Vec2::new(along * FIELD.x, depth),
                    2 => Vec2::new(FIELD.x - depth, along * FIELD.y),
                    _ => Vec2::new(along * FIELD.x, FIELD.y - depth),
                }
            }
            Self::Pincer(wall) => Self::Wall(wall + 2 * random.below(2)).point(random),
            Self::Ring(centre) => {
                centre + random.direction() * (RING_RADIUS_PX + random.unit() * WALL_BAND_PX)
            }
            Self::Packs(centres) => {
                let centre = centres[random.below(centres.len() as u32) as usize];
                centre + random.direction() * random.unit().sqrt() * PACK_RADIUS_PX
            }
        }
    }
}
