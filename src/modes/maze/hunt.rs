//! How a ghost moves, and how it chooses at a junction. Routes are real shortest paths, so no
//! shape of hedge can trap one.

use glam::IVec2;

use super::{
    board::{Board, GHOSTS},
    cues,
    ghost::{Doing, Ghost, Habit},
    grid::{Grid, Way, Ways},
    mover::Mover,
    rules::{GhostRules, Pace},
    search::Search,
};
use crate::sim::{Cue, Random, Scratch, ticks};

/// On a board with no house, a ghost does not come out this near to Mario.
const ELBOW_ROOM_PX: f32 = 40.0;
/// This near to its place, an ambush is laid.
const ARRIVED_CELLS: u32 = 3;
/// A ghost does not take a corridor down which another has gone less far than this.
const TRAILING_CELLS: usize = 4;

/// All that a ghost goes by in one tick.
pub struct Hunt<'a> {
    pub board: &'a Board,
    pub rules: &'a GhostRules,
    pub pace: Pace,
    pub mario: Mover,
    /// As they were before this tick.
    pub ghosts: [Ghost; GHOSTS],
    /// They make for their corners.
    pub is_lull: bool,
    pub random: &'a mut Random,
    pub search: &'a mut Search,
}

impl Ghost {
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
                self.destination.take_if(|destination| *destination == cell);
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

impl Hunt<'_> {
    pub fn way_by_habit(&mut self, ghost: &mut Ghost, cell: IVec2, ways: Ways) -> Option<Way> {
        if self.random.chance(self.rules.whim) {
            return self.any(ways);
        }
        let ways = ways.preferring(|way| !self.would_trail(cell, way));
        let prey = self.mario.nearest(&self.board.grid);
        let (goal, shunned) = match ghost.habit {
            habit if self.is_lull => (self.board.corners[habit as usize], None),
            Habit::Follow => (prey, None),
            Habit::Ambush => (self.ambush(cell, prey), None),
            Habit::Flank => (prey, self.followers_side(prey)),
            Habit::Wander => (self.destination(ghost), None),
        };
        let way = self.way_to(goal, cell, ways, shunned);
        way.or_else(|| self.any(ways))
    }

    /// Any way but the one that leads to Mario soonest.
    fn way_to_flee(&mut self, cell: IVec2, ways: Ways) -> Option<Way> {
        let prey = self.mario.nearest(&self.board.grid);
        let toward = self.way_to(prey, cell, ways, None);
        let away = ways.preferring(|way| Some(way) != toward);
        let apart = away.preferring(|way| !self.would_trail(cell, way));
        self.any(apart.preferring(|way| way.step().dot(prey - cell) <= 0))
    }

    /// The start of the shortest route over paths and through the house.
    fn haunted_way(&mut self, from: IVec2, is_goal: impl Fn(IVec2) -> bool) -> Option<Way> {
        let grid = &self.board.grid;
        self.search
            .spread(grid, from, Ways::ALL, |reach| grid.is_haunted(reach.cell))
            .find_map(|reach| is_goal(reach.cell).then_some(reach.first))
    }

    fn way_to(
        &mut self,
        goal: IVec2,
        from: IVec2,
        ways: Ways,
        shunned: Option<IVec2>,
    ) -> Option<Way> {
        let grid = &self.board.grid;
        let is_allowed = |cell| grid.is_path(cell) && Some(cell) != shunned;
        self.search
            .spread(grid, from, ways, |reach| is_allowed(reach.cell))
            .find_map(|reach| (reach.cell == goal).then_some(reach.first))
    }

    fn any(&mut self, ways: Ways) -> Option<Way> {
        ways.iter().nth(self.random.below(ways.count()) as usize)
    }

    fn would_trail(&self, cell: IVec2, way: Way) -> bool {
        let corridor = self.board.grid.corridor(cell, way).take(TRAILING_CELLS);
        std::iter::once(cell).chain(corridor).any(|ahead| {
            self.ghosts.iter().any(|Ghost { doing, mover, .. }| {
                let has_gone_on = mover.cell != cell || mover.progress > 0;
                *doing == Doing::Roaming && mover.cell == ahead && mover.way == way && has_gone_on
            })
        })
    }

    /// Where Mario will be if he keeps going, or Mario himself if he stands still or the ambush is laid.
    fn ambush(&self, from: IVec2, prey: IVec2) -> IVec2 {
        let grid = &self.board.grid;
        let (mut cell, mut heading) = (prey, self.mario.way);
        for _ in 0..self.rules.ambush_cells {
            let onward = grid.exits(cell).that(|way| way != heading.back());
            if let Some(way) = onward.preferring(|way| way == heading).iter().next() {
                (cell, heading) = (grid.next(cell, way), way);
            }
        }
        match self.mario.moved == IVec2::ZERO || from.manhattan_distance(cell) <= ARRIVED_CELLS {
            true => prey,
            false => cell,
        }
    }

    /// The cell beside Mario through which the follower would come. Shunning it makes a pincer.
    fn followers_side(&mut self, prey: IVec2) -> Option<IVec2> {
        let grid = &self.board.grid;
        let follower = self.ghosts[Habit::Follow as usize].mover.nearest(grid);
        let mut around = self.search.walk(grid, prey, Ways::ALL);
        let route = around.find(|reach| reach.cell == follower)?;
        Some(grid.next(prey, route.first))
    }

    fn destination(&mut self, ghost: &mut Ghost) -> IVec2 {
        let paths = &self.board.paths;
        let anywhere = || paths[self.random.below(paths.len() as u32) as usize];
        *ghost.destination.get_or_insert_with(anywhere)
    }
}

fn sees(grid: &Grid, from: IVec2, way: Way, prey: IVec2) -> bool {
    let is_in_line = (prey - from).perp_dot(way.step()) == 0;
    is_in_line && grid.corridor(from, way).any(|cell| cell == prey)
}
