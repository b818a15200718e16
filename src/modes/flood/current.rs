//! What makes the boos flow like water. Each heads for Mario by itself, and this is the push that is
//! added to that, worked out for each cell of the crowd's grid a few times a second.

use glam::{IVec2, Vec2, vec2};

use super::{
    moor::{FIELD, HOUSE, KNOLL_PX, MARGIN_PX, SUMMIT, Zoom},
    rules::SeaRules,
};
use crate::sim::{
    scramble,
    swarm::{Crowd, SwarmRules},
};

/// Each size of eddy: its width and its strength as shares of the largest's, and the ticks in
/// which it turns round and back.
const EDDIES: [(f32, f32, u32); 3] = [(1.0, 1.0, 1024), (0.42, 0.7, 640), (0.21, 0.35, 512)];
/// This far from the field's edge the sea is shoved inward, so that none of it lingers unseen.
const SHORE_PX: f32 = MARGIN_PX + 32.0;
const SHOVE: f32 = 1.3;

pub struct Current<'a> {
    pub sea: &'a SeaRules,
    pub boos: &'a SwarmRules,
    /// Boos to a square pixel where the sea is at rest.
    pub resting_density: f32,
    pub mario: Vec2,
    pub zoom: Zoom,
    pub seed: u32,
    pub tick: u32,
}

impl Current<'_> {
    /// As a share of a boo's speed.
    pub fn push_at(&self, crowd: &Crowd, pos: Vec2) -> Vec2 {
        let to_mario = (self.mario - pos).normalize_or_zero();
        let pace = self.pace(self.depth(crowd, pos));
        to_mario * (self.boos.pull * (pace - 1.0))
            + to_mario.perp() * self.boos.whirl
            + self.pressure(crowd, pos) * self.boos.spread
            + self.eddies(pos) * self.sea.eddies
            + self.slopes(pos)
            + shove(pos)
    }

    /// 1 is the sea at rest.
    fn depth(&self, crowd: &Crowd, pos: Vec2) -> f32 {
        crowd.density_at(pos) / self.resting_density
    }

    /// As with traffic, deep water is slow, which keeps the sea from piling up on Mario. Thin water
    /// is slow too, so what follows catches it up, and a wave has a sharp front.
    fn pace(&self, depth: f32) -> f32 {
        match depth < 1.0 {
            true => self.sea.spray_pace + (1.0 - self.sea.spray_pace) * depth,
            false => (1.0 - (depth - 1.0) / (self.sea.jams_at - 1.0)).max(0.0),
        }
    }

    /// Only water that is deeper than at rest spreads, so a wake stays open.
    fn pressure(&self, crowd: &Crowd, pos: Vec2) -> Vec2 {
        let excess = |pos: Vec2| (self.depth(crowd, pos) - 1.0).max(0.0);
        let fall = |step: Vec2| {
            let (before, after) = (excess(pos - step), excess(pos + step));
            (before - after) / (1.0 + (before + after) / 2.0)
        };
        vec2(
            fall(Vec2::X * crowd.cell_px()),
            fall(Vec2::Y * crowd.cell_px()),
        )
    }

    /// Curl noise: a flow along the contours of slowly heaving hills. It neither gathers nor thins
    /// the sea, and only draws it out into tongues and whorls.
    fn eddies(&self, pos: Vec2) -> Vec2 {
        let mut flow = Vec2::ZERO;
        for (size, (width, strength, period)) in (0..).zip(EDDIES) {
            let place = pos / (width * self.sea.eddy_px) + vec2(0.37, 0.61) * size as f32;
            let (corner, within) = (place.as_ivec2(), place.fract());
            let height = |across: i32, down: i32| {
                let knot = corner + IVec2::new(across, down);
                let luck = scramble(self.seed ^ (size << 20 | knot.y << 10 | knot.x) as u32);
                let phase = (luck % period + self.tick % period) % period;
                2.0 * smooth((2.0 * phase as f32 / period as f32 - 1.0).abs()) - 1.0
            };
            let (a, b, c, d) = (height(0, 0), height(1, 0), height(0, 1), height(1, 1));
            let rise = vec2(
                (b - a) + (a - b - c + d) * smooth(within.y),
                (c - a) + (a - b - c + d) * smooth(within.x),
            );
            flow += (rise * within * (1.0 - within)).perp() * (3.0 * strength);
        }
        flow
    }

    /// The sea climbs the hill slowly, and parts around the mansion's knoll.
    fn slopes(&self, pos: Vec2) -> Vec2 {
        let downhill = |top: Vec2, radius_px: f32| {
            let steepness = (2.0 - 2.0 * pos.distance(top) / radius_px).clamp(0.0, 1.0);
            (pos - top).normalize_or_zero() * steepness
        };
        // A knoll that is not yet in the picture would only dam the margin.
        let house = self.zoom.in_field(HOUSE);
        let knoll = if house.min_element() > MARGIN_PX {
            2.0
        } else {
            0.0
        };
        downhill(SUMMIT, self.sea.hill_px) * self.sea.hill
            + downhill(house, KNOLL_PX / self.zoom.now) * knoll
    }
}

fn smooth(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

fn shove(pos: Vec2) -> Vec2 {
    let from_edge = |gap: Vec2| (1.0 - gap / SHORE_PX).max(Vec2::ZERO);
    (from_edge(pos) - from_edge(FIELD - pos)) * SHOVE
}
