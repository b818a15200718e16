//! The one flow field that every walking ghost follows: each cell's number of steps from the
//! nearest player. It reaches only so far, so a larger floor costs no more.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::floor::Floor;
use crate::sim::COMPASS;

const MOST_STEPS: u8 = 48;
const UNREACHED: u8 = u8::MAX;

/// It follows from the players' cells alone, so only those are part of the state.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct FlowField {
    sources: Vec<IVec2>,
    #[serde(skip)]
    steps: Vec<u8>,
    /// Nearest first.
    #[serde(skip)]
    reached: Vec<IVec2>,
}

impl FlowField {
    /// Says whether anything changed.
    pub fn lead_to(&mut self, floor: &Floor, players: impl Iterator<Item = Vec2> + Clone) -> bool {
        let level = &floor.level;
        let cells = players.map(|pos| level.cell_at(pos));
        if cells.clone().eq(self.sources.iter().copied()) {
            return false;
        }
        self.sources.clear();
        self.sources.extend(cells);
        self.spread(floor);
        true
    }

    pub fn spread(&mut self, floor: &Floor) {
        let level = &floor.level;
        self.steps
            .resize(level.size.element_product() as usize, UNREACHED);
        for index in self
            .reached
            .drain(..)
            .filter_map(|cell| level.index_of(cell))
        {
            self.steps[index] = UNREACHED;
        }
        // Each source reaches a diamond of cells at most.
        let diamond = 2 * (usize::from(MOST_STEPS) + 1).pow(2);
        self.reached.reserve(self.sources.len() * diamond);
        for nth in 0..self.sources.len() {
            self.reach(floor, self.sources[nth], 0);
        }
        let mut next = 0;
        while let Some(&cell) = self.reached.get(next)
            && let Some(steps) = self
                .steps_from(floor, cell)
                .filter(|&steps| steps < MOST_STEPS)
        {
            for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                if floor.is_open(cell + way) {
                    self.reach(floor, cell + way, steps + 1);
                }
            }
            next += 1;
        }
    }

    fn reach(&mut self, floor: &Floor, cell: IVec2, steps: u8) {
        if let Some(index) = floor
            .level
            .index_of(cell)
            .filter(|&index| self.steps[index] == UNREACHED)
        {
            self.steps[index] = steps;
            self.reached.push(cell);
        }
    }

    pub fn steps_from(&self, floor: &Floor, cell: IVec2) -> Option<u8> {
        let steps = self.steps.get(floor.level.index_of(cell)?)?;
        Some(*steps).filter(|&steps| steps != UNREACHED)
    }

    /// The cells from `nearest` up to, but not including, `furthest` steps away.
    pub fn between(&self, floor: &Floor, nearest: u8, furthest: u8) -> &[IVec2] {
        let first_at = |steps| {
            self.reached
                .partition_point(|&cell| self.steps_from(floor, cell) < Some(steps))
        };
        &self.reached[first_at(nearest)..first_at(furthest)]
    }

    /// The neighbour of `cell` that is nearest to a player, and cuts no corner.
    pub fn next_cell(&self, floor: &Floor, cell: IVec2) -> Option<IVec2> {
        let ways = COMPASS
            .map(|[x, y]| IVec2::new(x.into(), y.into()))
            .into_iter();
        let is_clear = |way: &IVec2| {
            way.x * way.y == 0
                || [way.with_x(0), way.with_y(0)]
                    .iter()
                    .all(|&side| floor.is_open(cell + side))
        };
        let rated = ways
            .filter(is_clear)
            .filter_map(|way| Some((self.steps_from(floor, cell + way)?, cell + way)));
        rated.min_by_key(|&(steps, _)| steps).map(|(_, next)| next)
    }

    /// Where a walker at `pos` heads for next: straight for `goal` once that is near.
    pub fn waypoint(&self, floor: &Floor, pos: Vec2, goal: Vec2) -> Option<Vec2> {
        let cell = floor.level.cell_at(pos);
        match self.steps_from(floor, cell)? {
            0 | 1 => Some(goal),
            _ => self
                .next_cell(floor, cell)
                .map(|next| floor.level.centre_of(next)),
        }
    }
}
