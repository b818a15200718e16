//! What a ball bounces off: a line or an arc with some thickness, and where a moving ball first
//! touches one. The answer is exact at any speed, so nothing is too thin to stop a ball.

use glam::Vec2;

use super::BALL_RADIUS_PX;
use crate::scene::Rect;

/// Lets neighbouring arcs overlap by a hair, so that rounding opens no seam between them.
const SEAM_RADIANS: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub enum Curve {
    /// A post is a line of no length.
    Line { from: Vec2, to: Vec2 },
    /// Less than half a turn, clockwise on the screen between two directions from its centre.
    Arc {
        centre: Vec2,
        radius: f32,
        from: Vec2,
        to: Vec2,
    },
}

impl Curve {
    pub fn ends(&self) -> [Vec2; 2] {
        match *self {
            Self::Line { from, to } => [from, to],
            Self::Arc {
                centre,
                radius,
                from,
                to,
            } => [from, to].map(|way| centre + way * radius),
        }
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        match *self {
            Self::Line { from, to } => {
                let along = to - from;
                let share = (point - from).dot(along) / along.length_squared().max(1e-6);
                from + along * share.clamp(0.0, 1.0)
            }
            Self::Arc {
                centre,
                radius,
                from,
                to,
            } => {
                let way = (point - centre).normalize_or(from);
                let nearer_end = if way.dot(from) > way.dot(to) {
                    from
                } else {
                    to
                };
                centre
                    + radius
                        * if spans(from, to, way) {
                            way
                        } else {
                            nearer_end
                        }
            }
        }
    }

    fn bounds(&self) -> Rect {
        let [mut min, mut max] = self.ends();
        (min, max) = (min.min(max), min.max(max));
        if let Self::Arc { centre, radius, .. } = *self {
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                let furthest = self.nearest(centre + way * radius);
                (min, max) = (min.min(furthest), max.max(furthest));
            }
        }
        Rect { min, max }
    }
}

fn spans(from: Vec2, to: Vec2, way: Vec2) -> bool {
    from.perp_dot(way) >= -SEAM_RADIANS && way.perp_dot(to) >= -SEAM_RADIANS
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Wall,
    Gate,
    Bumper,
}

#[derive(Clone, Copy, Debug)]
pub struct Rail {
    pub curve: Curve,
    pub material: Material,
    /// How near to the curve a ball's centre can come.
    reach_px: f32,
    /// Around all the places where a ball would touch it.
    pub bounds: Rect,
}

impl Rail {
    pub fn new(curve: Curve, half_width_px: f32, material: Material) -> Self {
        let reach_px = half_width_px + BALL_RADIUS_PX;
        Self {
            curve,
            material,
            reach_px,
            bounds: curve.bounds().shrunk(-reach_px),
        }
    }

    /// The room between this and a ball at `pos`, and the way straight out from it.
    pub fn gap(&self, pos: Vec2) -> (f32, Vec2) {
        let (outward, distance) = (pos - self.curve.nearest(pos)).normalize_and_length();
        (distance - self.reach_px, outward)
    }

    /// How far a ball goes from `pos` along `heading` until it touches, if it does so within
    /// `limit_px`.
    pub fn sweep(&self, pos: Vec2, heading: Vec2, limit_px: f32) -> Option<f32> {
        let (gap, outward) = self.gap(pos);
        if gap > limit_px {
            return None;
        }
        if gap <= 0.0 && heading.dot(outward) < 0.0 {
            return Some(0.0);
        }
        let entry = |centre: Vec2, radius: f32| Some(crossings(pos - centre, heading, radius)?[0]);
        let [first_end, last_end] = self.curve.ends().map(|end| entry(end, self.reach_px));
        let [outside, inside] = match self.curve {
            Curve::Line { from, to } => [self.sweep_side(from, to, pos, heading), None],
            Curve::Arc {
                centre,
                radius,
                from,
                to,
            } => {
                let exit = crossings(pos - centre, heading, radius - self.reach_px);
                let is_on_arc = |travel: &f32| {
                    spans(
                        from,
                        to,
                        (pos + heading * travel - centre).normalize_or_zero(),
                    )
                };
                [
                    entry(centre, radius + self.reach_px),
                    exit.map(|[_, exit]| exit),
                ]
                .map(|travel| travel.filter(is_on_arc))
            }
        };
        let touches = [first_end, last_end, outside, inside].into_iter().flatten();
        touches
            .filter(|travel| (0.0..=limit_px).contains(travel))
            .min_by(f32::total_cmp)
    }

    fn sweep_side(&self, from: Vec2, to: Vec2, pos: Vec2, heading: Vec2) -> Option<f32> {
        let (along, length) = (to - from).normalize_and_length();
        let height = along.perp_dot(pos - from);
        let closing = -along.perp_dot(heading) * height.signum();
        let travel = (height.abs() - self.reach_px) / closing;
        let is_beside = (0.0..length).contains(&along.dot(pos + heading * travel - from));
        (closing > 0.0 && is_beside).then_some(travel)
    }
}

/// How far along a ray from `offset` it enters and leaves a circle around the origin.
fn crossings(offset: Vec2, heading: Vec2, radius: f32) -> Option<[f32; 2]> {
    let (closest, miss) = (-offset.dot(heading), offset.perp_dot(heading).abs());
    let half_chord = (miss < radius).then(|| ((radius - miss) * (radius + miss)).sqrt())?;
    Some([closest - half_chord, closest + half_chord])
}

/// The first of `rails` in a ball's way, and how far off it is.
pub fn first_touch<'a>(
    rails: impl IntoIterator<Item = &'a Rail>,
    pos: Vec2,
    heading: Vec2,
    limit_px: f32,
) -> Option<(&'a Rail, f32)> {
    let end = pos + heading * limit_px;
    let (min, max) = (pos.min(end), pos.max(end));
    let mut first = None;
    for rail in rails {
        let Rect {
            min: near,
            max: far,
        } = rail.bounds;
        if near.x <= max.x && far.x >= min.x && near.y <= max.y && far.y >= min.y {
            let limit_px = first.map_or(limit_px, |(_, travel)| travel);
            let travel = rail.sweep(pos, heading, limit_px);
            first = travel.map(|travel| (rail, travel)).or(first);
        }
    }
    first
}
