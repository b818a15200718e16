//! Where each boo of a shape stands, and the course that it takes. Paces are multiples of the
//! boos' own speed.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use arrayvec::ArrayVec;
use glam::{Vec2, vec2};
use serde::Serialize;

use super::{
    march::{Course, HUB, March, WHEEL_SHAPE},
    shape::Shape,
};
use crate::{modes::survival::FIELD, sim::Random};

/// The middle of the fireplace's mouth.
pub const HEARTH: Vec2 = vec2(768.0, 34.0);
/// From a wall to the first boo.
const EDGE_PX: f32 = 22.0;
/// Between two boos in a crowd: Mario cannot slip through, and neither hides the other's eyes.
const SHOULDER_PX: f32 = 24.0;
/// However many boos there are, a shape gets no thicker than this.
const MOST_ROWS: u32 = 8;

const CORNER_INSET: Vec2 = vec2(120.0, 120.0);
const WALL_GAP_PX: f32 = 150.0;
const JAW_REACH: Vec2 = vec2(130.0, 170.0);
const RING_RADIUS_PX: f32 = 290.0;
const LANE_HALF_WIDTH_PX: f32 = 85.0;
/// These two are upright distances from the hub.
const WHEEL_RIM_PX: f32 = 325.0;
const WHEEL_HOLE_PX: f32 = 85.0;

/// A shape as it has been fitted to the room and to where Mario stood.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Layout {
    pub shape: Shape,
    /// The wall's gap, where the jaws meet, the ring's centre, where the stampede starts, or the
    /// corner that stays empty.
    focus: Vec2,
    /// Where it heads, or where a wheel's first arm points.
    way: Vec2,
    /// 1 for a wheel that turns clockwise, and otherwise -1.
    spin: f32,
}

/// Where lightning strikes, and which way the boos will go from there.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub pos: Vec2,
    /// Zero for boos that hunt at once.
    pub way: Vec2,
}

impl Layout {
    pub fn new(shape: Shape, mario: Vec2, random: &mut Random) -> Self {
        let spin = if random.chance(0.5) { 1.0 } else { -1.0 };
        let (far_side, inward) = match mario.x > HUB.x {
            true => (EDGE_PX, Vec2::X),
            false => (FIELD.x - EDGE_PX, -Vec2::X),
        };
        let (focus, way) = match shape {
            Shape::Corners => {
                let is_before = mario.cmplt(FIELD / 2.0);
                let corner = Vec2::select(is_before, CORNER_INSET, FIELD - CORNER_INSET);
                (corner, Vec2::ZERO)
            }
            Shape::Fireplace => (HEARTH, (mario - HEARTH).normalize_or(Vec2::Y)),
            Shape::Wall => {
                // He has to go and look for the gap.
                let aside = random.between(150.0, 240.0) * (HUB.y - mario.y).signum();
                (vec2(far_side, mario.y + aside), inward)
            }
            Shape::Pincer => (mario.clamp(vec2(440.0, 200.0), vec2(840.0, 530.0)), Vec2::X),
            Shape::Ring => (mario, Vec2::X),
            Shape::Downpour => (Vec2::ZERO, Vec2::Y),
            Shape::Stampede => {
                let gate = vec2(far_side + inward.x * 50.0, random.between(170.0, 590.0));
                (gate, (mario - gate).normalize_or(inward))
            }
            Shape::Spiral => (HUB, random.direction()),
            // The blades start as far from him as they can.
            Shape::Scythe => (
                HUB,
                ((mario - HUB) / WHEEL_SHAPE).normalize_or(Vec2::Y).perp(),
            ),
        };
        Self {
            shape,
            focus,
            way,
            spin,
        }
    }

    /// The place and the march of the `nth` boo of so `many`. `pace` is the boos' speed in px per
    /// tick. The place may be outside the room.
    pub fn post(
        &self,
        (nth, many): (u32, u32),
        mario: Vec2,
        pace: f32,
        random: &mut Random,
    ) -> (Vec2, Option<March>) {
        let Self { focus, way, .. } = *self;
        let straight = |way: Vec2, times: f32, distance_px: f32| March {
            course: Course::Straight(way * times * pace),
            ticks_left: (distance_px / (times * pace)) as u32,
        };
        let (side, half) = ([1.0, -1.0][nth as usize % 2], (nth / 2, many.div_ceil(2)));
        let (pos, march) = match self.shape {
            Shape::Corners => {
                let radius = (8.0 * (many as f32).sqrt()).clamp(50.0, 130.0);
                let offset = random.direction() * random.unit().sqrt() * radius;
                return (self.corners()[nth as usize % 3] + offset, None);
            }
            Shape::Fireplace => {
                let pos = HEARTH + random.point_in(vec2(-20.0, -8.0), vec2(20.0, 14.0));
                let sway =
                    Vec2::from_angle(0.12 * libm::sinf(nth as f32 / many as f32 * 3.0 * TAU));
                let way = sway.rotate((mario - pos).normalize_or(Vec2::Y));
                (pos, straight(way, 1.6, 0.6 * pos.distance(mario)))
            }
            Shape::Wall => {
                let (along, depth) = in_rows((nth, many), FIELD.y - WALL_GAP_PX);
                let y = along * (FIELD.y - WALL_GAP_PX);
                let is_past_gap = y > focus.y - WALL_GAP_PX / 2.0;
                let y = y + if is_past_gap { WALL_GAP_PX } else { 0.0 };
                (
                    vec2(focus.x + way.x * depth, y),
                    straight(way, 1.3, FIELD.x),
                )
            }
            Shape::Pincer => {
                let (along, depth) = in_rows(half, 2.0 * JAW_REACH.length());
                let (jaw, across) = (self.jaw(side), 2.0 * along - 1.0);
                let offset = vec2(
                    side * (across.abs() * JAW_REACH.x + depth),
                    across * JAW_REACH.y,
                );
                // Both jaws get there at once.
                let distance = (focus.x - jaw.x).abs() - JAW_REACH.x;
                (
                    jaw + offset,
                    straight(way * side, distance / 280.0, distance),
                )
            }
            Shape::Ring => {
                // It must not be too tight once it has closed.
                let (along, depth) = in_rows((nth, many), 0.7 * TAU * RING_RADIUS_PX);
                let outward = Vec2::from_angle(along * TAU);
                let pos = focus + outward * (RING_RADIUS_PX + depth);
                (pos, straight(-outward, 1.0, RING_RADIUS_PX - 70.0))
            }
            Shape::Downpour => {
                let pos = random.point_in(vec2(EDGE_PX, 14.0), vec2(FIELD.x - EDGE_PX, 60.0));
                (pos, straight(way, random.between(1.4, 1.9), FIELD.y))
            }
            Shape::Stampede => {
                let spread = vec2(45.0, LANE_HALF_WIDTH_PX);
                let pos = focus + way.rotate(random.point_in(-spread, spread));
                (pos, straight(way, random.between(2.7, 3.0), 2.0 * FIELD.x))
            }
            Shape::Spiral => {
                let (along, depth) = in_rows(half, 1100.0);
                // The outer part of an arm is the longer.
                let out = along.sqrt();
                let radius = WHEEL_HOLE_PX + (WHEEL_RIM_PX - WHEEL_HOLE_PX) * out - depth * 0.8;
                let arm = Vec2::from_angle(-self.spin * out * 1.7 * PI).rotate(way * side);
                (
                    on_wheel(arm * radius),
                    self.wheel(pace / 240.0, 0.3, 0.9 * PI),
                )
            }
            Shape::Scythe => {
                let (along, depth) = in_rows(half, (WHEEL_RIM_PX - WHEEL_HOLE_PX) * WHEEL_SHAPE.x);
                let radius = WHEEL_HOLE_PX + (WHEEL_RIM_PX - WHEEL_HOLE_PX) * along;
                let blade = Vec2::from_angle(self.spin * (0.5 * along * along - depth / 420.0));
                let pos = on_wheel(blade.rotate(way * side) * radius);
                (pos, self.wheel(pace / 210.0, 0.0, PI + FRAC_PI_2 / 2.0))
            }
        };
        (pos, Some(march))
    }

    pub fn strikes(&self) -> ArrayVec<Strike, 4> {
        let Self { focus, way, .. } = *self;
        let mut strikes = ArrayVec::new();
        let mut strike = |pos: Vec2, way: Vec2| {
            if pos == pos.clamp(Vec2::ZERO, FIELD) {
                strikes.push(Strike { pos, way });
            }
        };
        match self.shape {
            Shape::Corners => (self.corners().into_iter()).for_each(|pos| strike(pos, Vec2::ZERO)),
            Shape::Fireplace => strike(focus, way),
            Shape::Wall => {
                // The middle of each part.
                for end in [-WALL_GAP_PX / 2.0, FIELD.y + WALL_GAP_PX / 2.0] {
                    strike(vec2(focus.x + way.x * 40.0, (end + focus.y) / 2.0), way);
                }
            }
            Shape::Pincer => [1.0, -1.0]
                .into_iter()
                .for_each(|side| strike(self.jaw(side), way * side)),
            Shape::Ring => {
                for outward in [
                    vec2(0.8, 0.6),
                    vec2(-0.8, 0.6),
                    vec2(-0.8, -0.6),
                    vec2(0.8, -0.6),
                ] {
                    strike(focus + outward * RING_RADIUS_PX, -outward);
                }
            }
            Shape::Downpour => {
                for eighth in [1.0, 3.0, 5.0, 7.0] {
                    strike(vec2(FIELD.x * eighth / 8.0, 70.0), way);
                }
            }
            Shape::Stampede => {
                for side in [1.0, -1.0] {
                    strike(focus + way.perp() * side * LANE_HALF_WIDTH_PX, way);
                }
            }
            Shape::Spiral | Shape::Scythe => {
                let tip = if self.shape == Shape::Spiral {
                    -1.7 * PI
                } else {
                    0.4
                };
                for side in [1.0, -1.0] {
                    let arm = Vec2::from_angle(self.spin * tip).rotate(way * side);
                    let around = (arm.perp() * self.spin * WHEEL_SHAPE).normalize();
                    strike(on_wheel(arm * 0.92 * WHEEL_RIM_PX), around);
                }
            }
        }
        strikes
    }

    fn corners(&self) -> [Vec2; 3] {
        let (near, far) = (self.focus, FIELD - self.focus);
        [far, vec2(near.x, far.y), vec2(far.x, near.y)]
    }

    /// The back of the jaw that heads east, if `side` is 1, or west.
    fn jaw(&self, side: f32) -> Vec2 {
        vec2(HUB.x - side * (HUB.x - EDGE_PX), self.focus.y)
    }

    /// It turns by `turn` a tick until it has turned by `in_all`, and closes in by the share
    /// `pitch` of that.
    fn wheel(&self, turn: f32, pitch: f32, in_all: f32) -> March {
        March {
            course: Course::Wheel(Vec2::from_angle(self.spin * turn) * (1.0 - pitch * turn)),
            ticks_left: (in_all / turn) as u32,
        }
    }
}

fn on_wheel(from_hub: Vec2) -> Vec2 {
    HUB + from_hub * WHEEL_SHAPE
}

/// Stands boos in as many rows as a line of this length needs: how far along it the `nth` is, from
/// 0 to 1, and how many px from the first row.
fn in_rows((nth, many): (u32, u32), length_px: f32) -> (f32, f32) {
    let rows = ((many as f32 * SHOULDER_PX / length_px).round() as u32).clamp(1, MOST_ROWS);
    let along = (nth as f32 + 0.5) / many as f32;
    (along, (nth % rows) as f32 * SHOULDER_PX)
}
