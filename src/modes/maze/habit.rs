//! How a ghost chooses at a junction when it cannot see Mario. Routes are real shortest paths, so
//! no shape of hedge can trap one.

use glam::IVec2;
use serde::Serialize;

use super::{
    board::Board,
    ghost::{Doing, GHOSTS, Ghost},
    grid::{Way, Ways},
    mover::Mover,
    rules::{GhostRules, Pace},
    search::Search,
};
use crate::sim::Random;

/// This near to its place, an ambush is laid.
const ARRIVED_CELLS: u32 = 3;
/// A ghost does not take a corridor down which another has gone less far than this.
const TRAILING_CELLS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Habit {
    Follow,
    Ambush,
    Flank,
    Wander,
}

impl Habit {
    pub const ALL: [Self; GHOSTS] = [Self::Follow, Self::Ambush, Self::Flank, Self::Wander];
}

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
            Habit::Wander => (self.errand(ghost), None),
        };
        let way = self.way_to(goal, cell, ways, shunned);
        way.or_else(|| self.any(ways))
    }

    /// Any way but the one that leads to Mario soonest.
    pub fn way_to_flee(&mut self, cell: IVec2, ways: Ways) -> Option<Way> {
        let prey = self.mario.nearest(&self.board.grid);
        let toward = self.way_to(prey, cell, ways, None);
        let away = ways.preferring(|way| Some(way) != toward);
        let apart = away.preferring(|way| !self.would_trail(cell, way));
        self.any(apart.preferring(|way| way.step().dot(prey - cell) <= 0))
    }

    /// The start of the shortest route over paths and through the house.
    pub fn haunted_way(&mut self, from: IVec2, is_goal: impl Fn(IVec2) -> bool) -> Option<Way> {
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

    fn errand(&mut self, ghost: &mut Ghost) -> IVec2 {
        let paths = &self.board.paths;
        let anywhere = || paths[self.random.below(paths.len() as u32) as usize];
        *ghost.errand.get_or_insert_with(anywhere)
    }
}
