//! A ghost: leaving the house, cruising, seeing Mario, being held, fleeing and going home.

use glam::IVec2;
use serde::Serialize;

use super::{
    board::Board,
    cues,
    grid::{Grid, Way, Ways},
    habit::{Habit, Hunt},
    mover::Mover,
    rules::GhostRules,
};
use crate::sim::{Cue, Scratch, ticks};

pub const GHOSTS: usize = 4;
/// Each tick in the light earns this many of daze, so flickering it saves little.
const DAZE_PER_LIT_TICK: u32 = 2;
/// On a board with no house, a ghost does not come out this near to Mario.
const ELBOW_ROOM_PX: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Doing {
    Waiting { ticks_left: u32 },
    Leaving,
    Roaming,
    GoingHome,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ghost {
    pub habit: Habit,
    pub mover: Mover,
    pub doing: Doing,
    pub is_scared: bool,
    /// It is still and harmless until this runs out.
    pub held_ticks: u32,
    /// For how long it has had Mario in sight.
    pub seen_ticks: u32,
    /// Where the wanderer is making for.
    pub errand: Option<IVec2>,
}

impl Ghost {
    pub fn all_at_home(board: &Board, rules: &GhostRules) -> [Self; GHOSTS] {
        Habit::ALL.map(|habit| Self {
            habit,
            mover: Mover::at(board.homes[habit as usize], Way::South),
            doing: Doing::Waiting {
                ticks_left: ticks(rules.leave_every_s * habit as u8 as f32),
            },
            is_scared: false,
            held_ticks: 0,
            seen_ticks: 0,
            errand: None,
        })
    }

    pub fn is_out(&self) -> bool {
        matches!(self.doing, Doing::Leaving | Doing::Roaming)
    }

    pub fn is_dangerous(&self) -> bool {
        self.is_out() && !self.is_scared && self.held_ticks == 0
    }

    /// As the JSON gives it.
    pub fn state_name(&self) -> &'static str {
        match self.doing {
            Doing::GoingHome => "eaten",
            Doing::Waiting { .. } => "waiting",
            _ if self.is_scared => "fleeing",
            _ if self.held_ticks > 0 => "held",
            _ if self.seen_ticks > 0 => "chasing",
            _ => "cruising",
        }
    }

    /// Runs a tick of being in the beam or out of it, and says whether the light newly holds it.
    pub fn feel_light(&mut self, is_lit: bool, rules: &GhostRules) -> bool {
        let was_free = self.held_ticks == 0;
        self.held_ticks = match is_lit && self.is_out() {
            true => (self.held_ticks + DAZE_PER_LIT_TICK).min(ticks(rules.daze_s) + 1),
            false => self.held_ticks.saturating_sub(1),
        };
        was_free && self.held_ticks > 0
    }

    pub fn be_eaten(&mut self) {
        (self.doing, self.is_scared) = (Doing::GoingHome, false);
        (self.held_ticks, self.seen_ticks) = (0, 0);
    }

    pub fn step(&mut self, hunt: &mut Hunt, scratch: &mut Scratch) {
        let grid = &hunt.board.grid;
        if let Doing::Waiting { ticks_left } = &mut self.doing {
            *ticks_left = ticks_left.saturating_sub(1);
            let has_room = !grid.is_path(self.mover.cell)
                || self.mover.distance_px(&hunt.mario, grid) >= ELBOW_ROOM_PX;
            if *ticks_left == 0 && has_room {
                self.doing = Doing::Leaving;
                scratch.cue(Cue::Appearing, self.mover.pos(grid));
            }
        }
        let mut mover = self.mover;
        mover.advance(grid, self.speed(hunt), |cell, heading| {
            self.choose(cell, heading, hunt)
        });
        self.mover = mover;

        let prey = hunt.mario.nearest(grid);
        let can_look = self.is_dangerous() && self.doing == Doing::Roaming;
        let sees_him = can_look && sees(grid, mover.cell, mover.way, prey);
        self.seen_ticks = if sees_him { self.seen_ticks + 1 } else { 0 };
        if self.seen_ticks == 1 {
            scratch.cue(cues::SPOTTED, mover.pos(grid));
        }
    }

    fn speed(&self, hunt: &Hunt) -> i32 {
        match self.doing {
            Doing::Waiting { .. } => 0,
            Doing::GoingHome => hunt.pace.eaten,
            _ if self.held_ticks > 0 => 0,
            _ if self.is_scared => hunt.pace.flee,
            _ if self.seen_ticks > ticks(hunt.rules.warning_s) => hunt.pace.chase,
            _ => hunt.pace.cruise,
        }
    }

    fn choose(&mut self, cell: IVec2, heading: Way, hunt: &mut Hunt) -> Option<Way> {
        let grid = &hunt.board.grid;
        let home = hunt.board.homes[self.habit as usize];
        match self.doing {
            Doing::GoingHome if cell == home => {
                let ticks_left = ticks(hunt.rules.rest_s);
                self.doing = Doing::Waiting { ticks_left };
                None
            }
            Doing::GoingHome => hunt.haunted_way(cell, |goal| goal == home),
            Doing::Leaving if !grid.is_path(cell) => {
                hunt.haunted_way(cell, |goal| grid.is_path(goal))
            }
            _ => {
                self.doing = Doing::Roaming;
                self.errand.take_if(|errand| *errand == cell);
                let ways = grid.exits(cell).preferring(|way| way != heading.back());
                self.choose_among(ways, cell, hunt)
            }
        }
    }

    fn choose_among(&mut self, ways: Ways, cell: IVec2, hunt: &mut Hunt) -> Option<Way> {
        let grid = &hunt.board.grid;
        let prey = hunt.mario.nearest(grid);
        if ways.count() == 1 {
            ways.iter().next()
        } else if self.is_scared {
            hunt.way_to_flee(cell, ways)
        } else {
            let in_sight = ways.iter().find(|&way| sees(grid, cell, way, prey));
            in_sight.or_else(|| hunt.way_by_habit(self, cell, ways))
        }
    }
}

fn sees(grid: &Grid, from: IVec2, way: Way, prey: IVec2) -> bool {
    let is_in_line = (prey - from).perp_dot(way.step()) == 0;
    is_in_line && grid.corridor(from, way).any(|cell| cell == prey)
}
