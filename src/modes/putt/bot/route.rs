//! How far every place on a hole is from the mouth, round the walls and through the graves.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{IVec2, Vec2};

use crate::{
    modes::putt::{
        hole::{Hole, Surface, first_touch},
        rules::Rules,
    },
    sim::{COMPASS, index_within},
};

const CELL_PX: f32 = 8.0;
/// A ball that is this much further off takes about one more stroke.
const PX_PER_STROKE: f32 = 420.0;
/// What it adds to have a wall between the ball and the mouth.
const BLIND_STROKES: f32 = 0.4;
const NO_WAY_STROKES: f32 = 20.0;
/// Ground beside water counts as this many times as long.
const SHORE_DETOUR: f32 = 5.0;
const SHORE_PX: f32 = 24.0;

#[derive(Clone)]
pub struct Route {
    origin: Vec2,
    size: IVec2,
    /// In tenths of a pixel, row by row.
    distances: Vec<Option<u32>>,
}

impl Route {
    pub fn new(hole: &Hole, rules: &Rules) -> Self {
        let bounds = hole.bounds();
        let size = (bounds.size() / CELL_PX).as_ivec2() + 1;
        let mut route = Self {
            origin: bounds.min,
            size,
            distances: vec![None; size.element_product() as usize],
        };
        let mut tolls = vec![None; route.distances.len()];
        let mut frontier = BinaryHeap::from([Reverse((0, route.cell_at(hole.mouth).to_array()))]);
        while let Some(Reverse((distance, cell))) = frontier.pop() {
            let cell = IVec2::from(cell);
            let Some(index) = route
                .index_of(cell)
                .filter(|&at| route.distances[at].is_none())
            else {
                continue;
            };
            route.distances[index] = Some(distance);
            if let Some((_, other)) = hole.passage_at(route.centre_of(cell)) {
                frontier.push(Reverse((distance, route.cell_at(other.pos).to_array())));
            }
            for step in COMPASS.map(|step| IVec2::from(step.map(i32::from))) {
                let next = route
                    .index_of(cell + step)
                    .filter(|&at| route.distances[at].is_none());
                let find_toll = || toll(hole, rules, route.centre_of(cell + step));
                if let Some(toll) = next.and_then(|at| *tolls[at].get_or_insert_with(find_toll)) {
                    let length = 10.0 * CELL_PX * step.as_vec2().length() * toll;
                    frontier.push(Reverse((
                        distance + length as u32,
                        (cell + step).to_array(),
                    )));
                }
            }
        }
        route
    }

    fn cell_at(&self, pos: Vec2) -> IVec2 {
        ((pos - self.origin) / CELL_PX).floor().as_ivec2()
    }

    fn centre_of(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * CELL_PX
    }

    fn index_of(&self, cell: IVec2) -> Option<usize> {
        index_within(self.size, cell)
    }

    pub fn distance_px(&self, pos: Vec2) -> Option<f32> {
        let at = |step: [i8; 2]| {
            let cell = self.cell_at(pos) + IVec2::from(step.map(i32::from));
            self.distances[self.index_of(cell)?]
        };
        // A ball against a wall may lie in a cell whose centre has no room for it.
        let tenths = at([0, 0]).or_else(|| COMPASS.into_iter().filter_map(at).min());
        tenths.map(|tenths| tenths as f32 / 10.0)
    }

    /// A guess at the strokes that are left from `pos`.
    pub fn strokes_from(&self, pos: Vec2, hole: &Hole) -> f32 {
        let (heading, straight_px) = (hole.mouth - pos).normalize_and_length();
        let is_blind = first_touch(&hole.rails, pos, heading, straight_px).is_some();
        let far = self
            .distance_px(pos)
            .map_or(NO_WAY_STROKES, |px| px / PX_PER_STROKE);
        1.0 + far + if is_blind { BLIND_STROKES } else { 0.0 }
    }
}

/// How many times its length a step at `pos` counts for, or `None` where no ball can be.
fn toll(hole: &Hole, rules: &Rules, pos: Vec2) -> Option<f32> {
    let is_wet = |offset: Vec2| hole.surface_at(pos + offset * SHORE_PX) == Surface::Water;
    let mut near = hole.rails.iter().filter(|rail| rail.bounds.contains(pos));
    if is_wet(Vec2::ZERO) || near.any(|rail| rail.gap(pos).0 < -2.0) {
        return None;
    }
    let is_shore = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .into_iter()
        .any(is_wet);
    let drag = hole.friction_at(pos, &rules.friction) / rules.friction.grass_px_per_s2;
    Some(if is_shore {
        SHORE_DETOUR
    } else {
        drag.max(1.0).sqrt()
    })
}
