//! A hole as the game plays it, read once from a level and never changed.

mod boundary;
mod gate;
mod outline;
mod rail;
pub mod read;
mod script;

use glam::Vec2;
use serde::Serialize;

pub use self::{
    gate::{Gate, GateMotion, MOST_GATES},
    outline::Outline,
    rail::{Curve, Material, Rail, first_touch},
    script::{Ending, Goal, Lesson, Script},
};
use super::rules::FrictionRules;
use crate::{
    scene::Rect,
    sim::{Tile, Wall, compass_direction},
};

pub const TILE_PX: u32 = 40;
pub const WALL_HALF_WIDTH_PX: f32 = 8.0;
pub const BALL_RADIUS_PX: f32 = 6.0;
pub const GRAVE_RADIUS_PX: f32 = 17.0;
pub const BUMPER_RADIUS_PX: f32 = 16.0;

#[derive(Clone, Debug, Default)]
pub struct Hole {
    pub script: Script,
    pub tee: Vec2,
    /// Which way the putter points at first.
    pub tee_facing: Option<Vec2>,
    pub mouth: Vec2,
    /// A multiple of the rules' friction, for every surface.
    pub friction: f32,
    pub boundaries: Vec<Barrier>,
    pub walls: Vec<Barrier>,
    pub bumpers: Vec<Vec2>,
    /// The boundaries, walls and bumpers, as the ball meets them.
    pub rails: Vec<Rail>,
    /// Later ones lie on top.
    pub patches: Vec<Patch>,
    pub slopes: Vec<Slope>,
    pub gates: Vec<Gate>,
    pub graves: Vec<[Grave; 2]>,
    pub ornaments: Vec<(Tile, Vec2)>,
    pub lamps: Vec<Vec2>,
}

#[derive(Clone, Debug)]
pub struct Barrier {
    pub outline: Outline,
    pub style: Style,
}

/// What a wall looks like. They all bounce alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Stone,
    Hedge,
    Wood,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Surface {
    Grass,
    Mud,
    Ice,
    Paving,
    Planks,
    Water,
}

#[derive(Clone, Debug)]
pub struct Patch {
    pub outline: Outline,
    pub surface: Surface,
    /// As a multiple of grass, in place of the surface's usual one.
    pub friction: Option<f32>,
}

#[derive(Clone, Debug)]
pub struct Slope {
    pub outline: Outline,
    pub fall: Fall,
    pub pull_px_per_s2: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum Fall {
    Toward(Vec2),
    Outward,
    Inward,
}

impl Slope {
    pub fn downhill(&self, pos: Vec2) -> Vec2 {
        let outward = || (pos - self.outline.bounds.centre()).normalize_or_zero();
        match self.fall {
            Fall::Toward(way) => way,
            Fall::Outward => outward(),
            Fall::Inward => -outward(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Grave {
    pub pos: Vec2,
    /// The way in which a ball leaves it, if not the way that it was going.
    pub facing: Option<Vec2>,
}

impl Hole {
    fn patch_at(&self, pos: Vec2) -> Option<&Patch> {
        let mut from_the_top = self.patches.iter().rev();
        from_the_top.find(|patch| patch.outline.contains(pos))
    }

    pub fn surface_at(&self, pos: Vec2) -> Surface {
        self.patch_at(pos)
            .map_or(Surface::Grass, |patch| patch.surface)
    }

    /// In px/s².
    pub fn friction_at(&self, pos: Vec2, rules: &FrictionRules) -> f32 {
        let of_patch = |patch: &Patch| {
            patch.friction.unwrap_or(match patch.surface {
                Surface::Grass | Surface::Planks | Surface::Water => 1.0,
                Surface::Mud => rules.mud,
                Surface::Ice => rules.ice,
                Surface::Paving => rules.paving,
            })
        };
        rules.grass_px_per_s2 * self.friction * self.patch_at(pos).map_or(1.0, of_patch)
    }

    /// In px/s².
    pub fn pull_at(&self, pos: Vec2) -> Vec2 {
        let under = self
            .slopes
            .iter()
            .filter(|slope| slope.outline.contains(pos));
        under
            .map(|slope| slope.downhill(pos) * slope.pull_px_per_s2)
            .sum()
    }

    /// The grave that a ball at `pos` is in, and the other of its pair.
    pub fn passage_at(&self, pos: Vec2) -> Option<(Grave, Grave)> {
        let mut passages = self.graves.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
        passages.find(|(entrance, _)| entrance.pos.distance(pos) <= GRAVE_RADIUS_PX)
    }

    /// Inside the boundary, and in no solid wall.
    pub fn is_on_course(&self, pos: Vec2) -> bool {
        let holds = |barrier: &&Barrier| barrier.outline.contains(pos);
        self.boundaries.iter().filter(holds).count() % 2 == 1
            && !self.walls.iter().any(|wall| holds(&wall))
    }

    pub fn barriers(&self) -> impl Iterator<Item = &Barrier> {
        self.boundaries.iter().chain(&self.walls)
    }

    /// Light gets into a solid thing, which shows it, and not out again.
    pub fn shadow_casters(&self) -> Vec<Wall> {
        let mut walls = Vec::new();
        for Barrier { outline, .. } in &self.boundaries {
            walls.extend(Wall::around(&outline.points));
        }
        for Barrier { outline, .. } in &self.walls {
            if outline.is_closed {
                walls.extend(Wall::around(&outline.points));
            } else {
                let both_ways = outline.steps().flat_map(|[a, b]| [(a, b), (b, a)]);
                walls.extend(both_ways.map(|(from, to)| Wall { from, to }));
            }
        }
        for &bumper in &self.bumpers {
            let corner = |nth| bumper + compass_direction(nth) * BUMPER_RADIUS_PX;
            let corners: [Vec2; 8] = std::array::from_fn(corner);
            walls.extend(Wall::around(&corners));
        }
        walls.retain(|wall| wall.from != wall.to);
        walls
    }

    /// Around all the boundaries.
    pub fn bounds(&self) -> Rect {
        let boxes = || self.boundaries.iter().map(|ring| ring.outline.bounds);
        Rect {
            min: boxes().fold(self.tee, |min, bounds| min.min(bounds.min)),
            max: boxes().fold(self.tee, |max, bounds| max.max(bounds.max)),
        }
    }
}
