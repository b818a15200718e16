//! Bodies, and how they move through the tiles. A body is always on whole pixels and moves one at
//! a time, so no speed passes through a tile and no seam between two can catch it.

use glam::{IVec2, Vec2, ivec2};
use serde::Serialize;

use super::{TILE, bounds::Bounds, terrain::Terrain};
use crate::sim::per_tick;

/// How everything but Mario falls.
const GRAVITY_PX_PER_S2: f32 = 1900.0;
const TOP_FALL_PX_PER_S: f32 = 600.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Body {
    /// The middle of its bottom edge.
    pub feet: IVec2,
    /// Where its feet were a tick ago.
    pub before: IVec2,
    pub size: IVec2,
    /// In px per second.
    pub velocity: Vec2,
    /// The part of a pixel that it has yet to move.
    remainder: Vec2,
}

/// What stopped a body in a tick.
#[derive(Clone, Copy)]
pub struct Stops {
    pub wall: bool,
    pub floor: bool,
}

impl Body {
    pub fn new(feet: IVec2, size: IVec2) -> Self {
        Self {
            feet,
            before: feet,
            size,
            velocity: Vec2::ZERO,
            remainder: Vec2::ZERO,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::standing(self.feet, self.size)
    }

    pub fn centre(&self) -> Vec2 {
        self.bounds().centre()
    }

    /// Its feet between the last two ticks.
    pub fn drawn_feet(&self, blend: f32) -> Vec2 {
        self.before
            .as_vec2()
            .lerp(self.feet.as_vec2(), blend)
            .round()
    }

    /// The whole pixels that its velocity carries it in this tick.
    pub fn stride(&mut self) -> IVec2 {
        self.remainder += self.velocity * per_tick(1.0);
        let whole = self.remainder.as_ivec2();
        self.remainder -= whole.as_vec2();
        whole
    }

    pub fn fits(&self, offset: IVec2, terrain: &Terrain) -> bool {
        !terrain.blocks(self.bounds().moved(offset))
    }

    /// Moves sideways, and says whether a wall stopped it.
    pub fn slide(&mut self, px: i32, terrain: &Terrain) -> bool {
        for _ in 0..px.abs() {
            let Bounds { min, max } = self.bounds();
            let enters_a_column = (if px > 0 { max.x } else { min.x }) % TILE == 0;
            if enters_a_column && !self.fits(ivec2(px.signum(), 0), terrain) {
                return true;
            }
            self.feet.x += px.signum();
        }
        false
    }

    /// Moves up or down, and says whether a ceiling or a floor stopped it.
    pub fn sink(&mut self, px: i32, terrain: &Terrain) -> bool {
        for _ in 0..px.abs() {
            let is_stopped = match px > 0 {
                true => terrain.supports(self.bounds()),
                false => !self.fits(IVec2::NEG_Y, terrain),
            };
            if is_stopped {
                return true;
            }
            self.feet.y += px.signum();
        }
        false
    }

    /// A tick of falling, through everything.
    pub fn tumble(&mut self) {
        self.feel_gravity();
        let stride = self.stride();
        self.feet += stride;
    }

    /// A tick of falling and moving among the tiles.
    pub fn roam(&mut self, terrain: &Terrain) -> Stops {
        self.feel_gravity();
        let stride = self.stride();
        let wall = self.slide(stride.x, terrain);
        let is_stopped = self.sink(stride.y, terrain);
        let floor = self.velocity.y >= 0.0 && terrain.supports(self.bounds());
        if is_stopped || floor {
            self.velocity.y = 0.0;
        }
        Stops { wall, floor }
    }

    fn feel_gravity(&mut self) {
        self.velocity.y = (self.velocity.y + per_tick(GRAVITY_PX_PER_S2)).min(TOP_FALL_PX_PER_S);
    }
}
