//! Spreading without pairs. Boos count themselves into a coarse grid as they steer; once all
//! have, each cell works out one push, away from its fuller neighbours. A boo reads the push at a
//! slight offset of its own, or whole cells would move as one and clump.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{SwarmRules, mood::pack_heading};

pub const USUAL_CELL_PX: f32 = 32.0;
/// Below this many boos per cell the push fades, so a boo does not run from its own count.
const COMFORTABLE_COUNT: f32 = 1.5;
/// The blur's weights, 1-2-1 along each axis, sum to this.
const BLUR_WEIGHT: f32 = 16.0;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Crowd {
    columns: usize,
    rows: usize,
    /// A power of two. No snapshot holds a crowd with any other than the usual one.
    #[serde(skip, default = "usual_cell_px")]
    cell_px: f32,
    /// The count in progress.
    census: Vec<u32>,
    /// The last full count, blurred.
    density: Vec<u32>,
    /// A packed heading per cell.
    pushes: Vec<i32>,
}

fn usual_cell_px() -> f32 {
    USUAL_CELL_PX
}

impl Crowd {
    pub(super) fn new(field: Vec2, cell_px: f32) -> Self {
        let [columns, rows] = (field / cell_px).ceil().to_array().map(|n| n as usize);
        Self {
            columns,
            rows,
            cell_px,
            census: vec![0; columns * rows],
            density: vec![0; columns * rows],
            pushes: vec![0; columns * rows],
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.rows]
    }

    pub fn cell_px(&self) -> f32 {
        self.cell_px
    }

    /// Boos to a square pixel around `pos`, at the last full count.
    pub fn density_at(&self, pos: Vec2) -> f32 {
        let cell = (pos / self.cell_px).clamp(Vec2::ZERO, self.last_cell());
        let count = self.density[cell.y as usize * self.columns + cell.x as usize];
        count as f32 / (BLUR_WEIGHT * self.cell_px * self.cell_px)
    }

    /// Whether its grids have the sizes of `other`'s.
    pub(super) fn is_shaped_like(&self, other: &Self) -> bool {
        let lengths = [self.census.len(), self.density.len(), self.pushes.len()];
        self.size() == other.size() && lengths == [other.census.len(); 3]
    }

    pub(super) fn pushes(&self) -> &[i32] {
        &self.pushes
    }

    /// The column and row of the last cell.
    pub(super) fn last_cell(&self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows as f32) - 1.0
    }

    /// Adds one worker's count, and clears it for the next tick.
    pub(super) fn absorb(&mut self, counts: &mut [u32]) {
        for (total, count) in self.census.iter_mut().zip(counts) {
            *total += std::mem::take(count);
        }
    }

    /// Turns the finished count into the usual pushes, and starts a new count.
    pub(super) fn settle(&mut self, rules: &SwarmRules, field: Vec2, prey: Vec2) {
        self.settle_by(rules, |crowd, centre| {
            let cell = (centre / crowd.cell_px).as_uvec2();
            let mut push = crowd.pressure(cell.x as usize, cell.y as usize) * rules.spread;
            if rules.whirl != 0.0 {
                push += draught(centre, field, prey) * rules.whirl;
            }
            push
        });
    }

    /// `push_at` gives the push at a cell's centre, as a share of a boo's speed.
    pub(super) fn settle_by(&mut self, rules: &SwarmRules, push_at: impl Fn(&Self, Vec2) -> Vec2) {
        self.blur_census();
        let top_speed = rules.top_speed();
        for row in 0..self.rows {
            for column in 0..self.columns {
                let centre = (Vec2::new(column as f32, row as f32) + 0.5) * self.cell_px;
                // Twice the speed is all that a boo can use, and still fits a heading.
                let push = push_at(self, centre).clamp_length_max(2.0) * top_speed;
                self.pushes[row * self.columns + column] = pack_heading(push);
            }
        }
    }

    fn blur_census(&mut self) {
        for row in 0..self.rows {
            let [above, below] = neighbours(row, self.rows);
            for column in 0..self.columns {
                let [left, right] = neighbours(column, self.columns);
                let across = |row: usize| {
                    let counts = &self.census[row * self.columns..];
                    counts[left] + 2 * counts[column] + counts[right]
                };
                self.density[row * self.columns + column] =
                    across(above) + 2 * across(row) + across(below);
            }
        }
        self.census.fill(0);
    }

    /// The slope of the density relative to the density itself, so that one strength suits a
    /// hundred boos and a million.
    fn pressure(&self, column: usize, row: usize) -> Vec2 {
        let at = |column: usize, row: usize| self.density[row * self.columns + column] as f32;
        let slope = |before: f32, after: f32| {
            (before - after) / (COMFORTABLE_COUNT * BLUR_WEIGHT + (before + after) / 2.0)
        };
        let [left, right] = neighbours(column, self.columns);
        let [above, below] = neighbours(row, self.rows);
        Vec2::new(
            slope(at(left, row), at(right, row)),
            slope(at(column, above), at(column, below)),
        )
    }
}

fn neighbours(index: usize, count: usize) -> [usize; 2] {
    [index.saturating_sub(1), (index + 1).min(count - 1)]
}

/// A wind that circles the prey. It follows the contours of a hill that peaks at the prey and
/// falls to zero at the walls, so it neither piles boos up nor blows them out of the field.
fn draught(pos: Vec2, field: Vec2, prey: Vec2) -> Vec2 {
    let height = |pos: Vec2| {
        let to_wall = pos.min(field - pos).max(Vec2::ZERO);
        let to_walls = to_wall.x * to_wall.y / (to_wall.length() + 1.0);
        to_walls / (to_walls + pos.distance(prey) + 1.0)
    };
    let rise = |step: Vec2| (height(pos + step) - height(pos - step)) / USUAL_CELL_PX;
    let slope = Vec2::new(
        rise(Vec2::X * USUAL_CELL_PX / 2.0),
        rise(Vec2::Y * USUAL_CELL_PX / 2.0),
    );
    slope.perp() * (field.min_element() / 2.0)
}
