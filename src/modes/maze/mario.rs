//! Mario's running and turning. He keeps going until a hedge stops him.

use glam::IVec2;
use serde::Serialize;

use super::{
    grid::{Grid, Way, Ways},
    mover::{Mover, UNITS_PER_PX},
    rules::MarioRules,
};
use crate::sim::Command;

/// A stick must lean this far, of 127, to mean a way.
const LEAST_TILT: i32 = 40;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mario {
    pub mover: Mover,
    pub facing: Way,
    /// Ticks since he last stood still.
    pub ran_ticks: u32,
    /// A way that was pressed and has not yet been open.
    wish: Option<Way>,
    held: Ways,
    /// He waits at the start until he is given a way.
    has_set_off: bool,
}

impl Mario {
    pub fn at(cell: IVec2) -> Self {
        Self {
            mover: Mover::at(cell, Way::South),
            facing: Way::South,
            ran_ticks: 0,
            wish: None,
            held: Ways::default(),
            has_set_off: false,
        }
    }

    /// Takes note of what is newly pressed. A way that is merely still held replaces no wish, so
    /// rolling from one key to the next never costs a turn.
    pub fn listen(&mut self, command: Command, grid: &Grid) {
        let (before, heading) = (self.held, self.mover.way);
        self.held = ways_of(command);
        let pressed = self.held.that(|way| !before.has(way));
        if pressed.has(heading.back()) && self.mover.progress > 0 {
            self.mover.turn_back(grid);
            self.facing = self.mover.way;
        }
        let turns = pressed.preferring(|way| way.crosses(heading));
        if let Some(way) = turns.iter().next() {
            self.wish = Some(way);
            if self.ran_ticks == 0 {
                self.facing = way;
            }
        }
    }

    /// Whether he has only just passed an opening that way, and would step back to take it.
    pub fn has_just_missed(&self, way: Way, grid: &Grid, rules: &MarioRules) -> bool {
        let grace = (rules.late_turn_px * UNITS_PER_PX as f32) as i32;
        (1..=grace).contains(&self.mover.progress)
            && way.crosses(self.mover.way)
            && grid.exits(self.mover.cell).has(way)
    }

    pub fn run(&mut self, grid: &Grid, speed: i32, rules: &MarioRules) {
        if self
            .wish
            .is_some_and(|way| self.has_just_missed(way, grid, rules))
        {
            self.mover.turn_back(grid);
        }
        self.mover.advance(grid, speed, |cell, heading| {
            let exits = grid.exits(cell);
            let wished = self.wish.take_if(|way| exits.has(*way));
            let held = self.held.that(|way| exits.has(way));
            let turn = held.preferring(|way| way.crosses(heading)).iter().next();
            let onward = Some(heading).filter(|&way| self.has_set_off && exits.has(way));
            let way = wished.or(turn).or(onward)?;
            (self.facing, self.has_set_off) = (way, true);
            Some(way)
        });
        self.ran_ticks = match self.mover.moved {
            IVec2::ZERO => 0,
            _ => self.ran_ticks + 1,
        };
    }
}

/// One way, or two for a diagonal.
pub fn ways_of(command: Command) -> Ways {
    let tilt = IVec2::from(command.movement.map(i32::from));
    Ways::ALL.that(|way| {
        let along = tilt.dot(way.step());
        along >= LEAST_TILT && 3 * along >= 2 * tilt.abs().max_element()
    })
}
