//! The moor, and how far back the camera is from it.
//!
//! Everything that moves is in the field: the picture, and a margin where the tides come in. What
//! stands on the land has a place in the world, which the zoom turns into one in the field. So the
//! swarm's grids and speeds suit every zoom.

use glam::{Vec2, vec2};
use serde::Serialize;

use crate::scene::Rect;

pub const PICTURE: Vec2 = vec2(1280.0, 720.0);
pub const MARGIN_PX: f32 = 48.0;
pub const FIELD: Vec2 = vec2(PICTURE.x + 2.0 * MARGIN_PX, PICTURE.y + 2.0 * MARGIN_PX);
/// In the field. It is the world's origin.
pub const SUMMIT: Vec2 = vec2(FIELD.x / 2.0, FIELD.y / 2.0);
/// Where Mario's centre can go. No boo comes in on top of him, and the counter never covers him.
pub const FLOOR: Rect = Rect {
    min: vec2(MARGIN_PX + 40.0, MARGIN_PX + 100.0),
    max: vec2(FIELD.x - MARGIN_PX - 40.0, FIELD.y - MARGIN_PX - 44.0),
};
/// The middle of the mansion, and the radius of its knoll, in the world.
pub const HOUSE: Vec2 = vec2(-5600.0, -3500.0);
pub const KNOLL_PX: f32 = 1400.0;

pub const FARTHEST_ZOOM: f32 = 16.0;
/// The camera starts back at tides of this many boos, and is farthest at that many.
const NEAREST_BOOS: f32 = 400.0;
const FARTHEST_BOOS: f32 = 1_100_000.0;
/// Above 1, so that boos draw together on the land as they shrink, and faces close up into water.
const PACKING: f32 = 1.17;
/// Of what is left, in each tick.
const PULL_BACK: f32 = 0.03;

/// World pixels to one of the field's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Zoom {
    pub now: f32,
    /// It never shrinks.
    pub goal: f32,
}

impl Zoom {
    pub fn showing(boos: f32) -> Self {
        let power = libm::logf(FARTHEST_ZOOM) / libm::logf(FARTHEST_BOOS / NEAREST_BOOS);
        let now = libm::powf(boos / NEAREST_BOOS, power).clamp(1.0, FARTHEST_ZOOM);
        Self { now, goal: now }
    }

    pub fn make_room_for(&mut self, boos: f32) {
        self.goal = self.goal.max(Self::showing(boos).goal);
    }

    /// Runs a tick, and returns where it takes something that stands on the land at `pos`.
    pub fn step(&mut self, pos: Vec2) -> Vec2 {
        if self.now == self.goal {
            return pos;
        }
        let on_land = self.in_world(pos);
        let stride = PULL_BACK * (self.goal - self.now + 0.01 * self.goal);
        self.now = (self.now + stride).min(self.goal);
        self.in_field(on_land)
    }

    pub fn in_world(self, pos: Vec2) -> Vec2 {
        (pos - SUMMIT) * self.now
    }

    pub fn in_field(self, on_land: Vec2) -> Vec2 {
        SUMMIT + on_land / self.now
    }

    /// How many times closer together boos lie in the field than at first.
    pub fn closeness(self) -> f32 {
        libm::powf(self.now, PACKING)
    }
}
