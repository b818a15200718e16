//! The boos that end a round: a rank from each wall, with one boo to each row or column. All that
//! lies behind them is theirs.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{
    cellar::{MIDDLE_PX, SIDE, SIDE_PX, TILE_PX, WAYS, inner_cell_at},
    cues,
    rules::BooRules,
};
use crate::sim::{Cue, Random, Scratch, ticks};

const LANES: usize = SIDE as usize - 2;
/// From the middle of a wall to the middle of the cellar.
const CROSSING_PX: f32 = (SIDE_PX - TILE_PX) / 2.0;
/// The ranks are this ragged, so that two players are seldom caught in the same tick.
const RAGGED_PX: f32 = 8.0;
/// A boo catches this far ahead of its middle.
const REACH_PX: f32 = 6.0;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Boos {
    /// The round's tick at which they leave the walls.
    pub come_at: u32,
    /// Only bots are left, and nobody should have to watch them for long.
    pub are_hurried: bool,
    /// How far a boo has come if no light has held it.
    march_px: f32,
    /// For each of [`WAYS`], the rank that goes that way.
    ranks: [[Marcher; LANES]; 4],
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
struct Marcher {
    behind_px: f32,
    is_lit: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Boo {
    pub pos: Vec2,
    pub way: IVec2,
    /// Its row or column.
    pub lane: i32,
    pub is_lit: bool,
}

impl Boos {
    pub fn new(rules: &BooRules, random: &mut Random) -> Self {
        let mut marcher = |_| Marcher {
            behind_px: random.between(0.0, RAGGED_PX),
            is_lit: false,
        };
        Self {
            come_at: ticks(rules.come_after_s),
            are_hurried: false,
            march_px: 0.0,
            ranks: [(); 4].map(|()| std::array::from_fn(&mut marcher)),
        }
    }

    pub fn have_come(&self) -> bool {
        self.march_px > 0.0
    }

    /// How many are out of the walls, at the front or behind it.
    pub fn count(&self) -> usize {
        usize::from(self.have_come()) * WAYS.len() * LANES
    }

    /// Whether they can be seen at this tick of the round, in the walls or out of them.
    pub fn are_awake(&self, tick: u32, rules: &BooRules) -> bool {
        tick + ticks(rules.warning_s) > self.come_at
    }

    pub fn hurry(&mut self, tick: u32) {
        self.are_hurried = true;
        self.come_at = self.come_at.min(tick);
    }

    /// How many times as fast as usual they march and bite.
    pub fn haste(&self, rules: &BooRules) -> f32 {
        match self.are_hurried {
            true => rules.hurry_times,
            false => 1.0,
        }
    }

    pub fn step(
        &mut self,
        tick: u32,
        rules: &BooRules,
        is_lit: impl Fn(Vec2) -> bool,
        scratch: &mut Scratch,
    ) {
        if self.are_awake(tick, rules) && (tick == 1 || !self.are_awake(tick - 1, rules)) {
            scratch.cue(cues::BOOS_WAKE, MIDDLE_PX);
        }
        if tick <= self.come_at {
            return;
        }
        if !self.have_come() {
            scratch.cue(Cue::SurgeBegan, MIDDLE_PX);
        }
        let step_px = CROSSING_PX / ticks(rules.cross_in_s) as f32 * self.haste(rules);
        let most_behind_px = RAGGED_PX + CROSSING_PX * rules.most_delay_s / rules.cross_in_s;
        self.march_px += step_px;
        for (rank, lane) in places() {
            let boo = self.boo(rank, lane);
            let marcher = &mut self.ranks[rank][lane];
            marcher.is_lit = is_lit(boo.pos);
            if marcher.is_lit {
                let behind_px = marcher.behind_px + step_px * (1.0 - rules.lit_share);
                marcher.behind_px = behind_px.min(most_behind_px);
                if !boo.is_lit {
                    scratch.cue(Cue::Startled, boo.pos);
                }
            }
        }
    }

    fn boo(&self, rank: usize, lane: usize) -> Boo {
        let (way, Marcher { behind_px, is_lit }) = (WAYS[rank], self.ranks[rank][lane]);
        let to_go_px = (CROSSING_PX - self.march_px + behind_px).max(0.0);
        let aside_px = (lane as f32 - (LANES / 2) as f32) * TILE_PX;
        Boo {
            pos: MIDDLE_PX - way.as_vec2() * to_go_px + way.perp().abs().as_vec2() * aside_px,
            way,
            lane: lane as i32 + 1,
            is_lit,
        }
    }

    /// How far ahead of a rank's boo a place is, in the place's own lane.
    fn lead_px(&self, rank: usize, pos: Vec2) -> f32 {
        let lane = inner_cell_at(pos).dot(WAYS[rank].perp().abs()) - 1;
        let boo = self.boo(rank, lane as usize);
        (pos - boo.pos).dot(boo.way.as_vec2()) - REACH_PX
    }

    /// The nearest rank's way, and its distance: below zero where the boos have passed.
    pub fn nearest(&self, pos: Vec2) -> (IVec2, f32) {
        let leads = [0, 1, 2, 3].map(|rank| (WAYS[rank], self.lead_px(rank, pos)));
        let nearer = |a: (IVec2, f32), b: (IVec2, f32)| if b.1 < a.1 { b } else { a };
        leads.into_iter().fold(leads[0], nearer)
    }

    pub fn have_taken(&self, pos: Vec2) -> bool {
        self.have_come() && self.nearest(pos).1 < 0.0
    }

    pub fn all(&self) -> impl Iterator<Item = Boo> {
        places().map(|(rank, lane)| self.boo(rank, lane))
    }

    /// The boos at the edge of what is left, without those that the ranks beside them have passed.
    pub fn front(&self) -> impl Iterator<Item = Boo> {
        places().filter_map(|(rank, lane)| {
            let boo = self.boo(rank, lane);
            let ahead = boo.pos + boo.way.as_vec2() * TILE_PX / 2.0;
            let flanks = [(rank + 1) % 4, (rank + 3) % 4];
            let is_passed = |flank: usize| self.lead_px(flank, ahead) < -TILE_PX / 2.0;
            (!flanks.into_iter().any(is_passed)).then_some(boo)
        })
    }

    pub fn are_sound(&self) -> bool {
        let marchers = self.ranks.iter().flatten();
        let mut distances = marchers.map(|boo| boo.behind_px).chain([self.march_px]);
        distances.all(|px| (0.0..1e7).contains(&px))
    }
}

fn places() -> impl Iterator<Item = (usize, usize)> {
    (0..WAYS.len()).flat_map(|rank| (0..LANES).map(move |lane| (rank, lane)))
}
