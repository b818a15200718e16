//! The shapes that a hole is made of: corners joined by lines, and rounded by true arcs.

use std::f32::consts::{PI, TAU};

use anyhow::{Result, bail};
use glam::{Vec2, vec2};

use super::Curve;
use crate::{
    scene::Rect,
    sim::{Object, Shape},
};

/// Rounded as far as they go, the corners of a regular polygon make an exact circle.
const ELLIPSE_CORNERS: u32 = 12;
const SAME_PLACE_PX: f32 = 0.05;
/// The most by which `points` cut an arc short.
const FLATNESS_PX: f32 = 0.3;

#[derive(Clone, Debug)]
pub struct Outline {
    pub curves: Vec<Curve>,
    /// The same in short straight steps. A closed outline ends where it starts.
    pub points: Vec<Vec2>,
    pub is_closed: bool,
    pub bounds: Rect,
}

impl Outline {
    pub fn of(object: &Object) -> Result<Self> {
        let rounding = rounding_of(object)?;
        let placed = |corner: Vec2| object.centre + corner * object.size / 2.0;
        match &object.shape {
            Shape::Polyline(corners) => Self::through(corners, false, rounding),
            Shape::Polygon(corners) => Self::through(corners, true, rounding),
            Shape::Rectangle | Shape::Point => {
                let corners = [
                    vec2(-1.0, -1.0),
                    vec2(1.0, -1.0),
                    Vec2::ONE,
                    vec2(-1.0, 1.0),
                ];
                Self::through(&corners.map(placed), true, rounding)
            }
            Shape::Ellipse => {
                let count = ELLIPSE_CORNERS as f32;
                let corner = |nth: u32| {
                    Vec2::from_angle((nth as f32 + 0.5) * TAU / count) / libm::cosf(PI / count)
                };
                let corners: Vec<Vec2> = (0..ELLIPSE_CORNERS).map(corner).map(placed).collect();
                Self::through(&corners, true, f32::INFINITY)
            }
        }
    }

    pub fn through(corners: &[Vec2], is_closed: bool, rounding_px: f32) -> Result<Self> {
        let mut corners = corners.to_vec();
        corners.dedup_by(|a, b| a.distance(*b) < 1.0);
        if is_closed && corners.len() > 1 && corners[0].distance(corners[corners.len() - 1]) < 1.0 {
            corners.pop();
        }
        let count = corners.len();
        if count < 2 + usize::from(is_closed) {
            bail!("it has no size; draw it as a rectangle, an ellipse or a polygon");
        }
        let mut outline = Self {
            curves: Vec::new(),
            points: Vec::new(),
            is_closed,
            bounds: Rect::new(corners[0], Vec2::ZERO),
        };
        for (nth, &corner) in corners.iter().enumerate() {
            let is_end = !is_closed && (nth == 0 || nth == count - 1);
            let neighbours = [count - 1, 1].map(|step| corners[(nth + step) % count]);
            outline.turn(corner, neighbours, if is_end { 0.0 } else { rounding_px });
        }
        if is_closed {
            outline.line_to(outline.points[0]);
        }
        let points = || outline.points.iter().copied();
        outline.bounds = Rect {
            min: points().fold(Vec2::MAX, Vec2::min),
            max: points().fold(Vec2::MIN, Vec2::max),
        };
        Ok(outline)
    }

    fn line_to(&mut self, to: Vec2) {
        let last = self.points.last().copied();
        if let Some(from) = last.filter(|from| from.distance(to) > SAME_PLACE_PX) {
            self.curves.push(Curve::Line { from, to });
        }
        self.points.push(to);
    }

    /// An arc may take up to half of each side.
    fn turn(&mut self, corner: Vec2, neighbours: [Vec2; 2], rounding_px: f32) {
        let [(back, back_px), (on, on_px)] =
            neighbours.map(|neighbour| (neighbour - corner).normalize_and_length());
        let cosine = back.dot(on);
        if rounding_px < 1.0 || cosine.abs() > 0.998 {
            return self.line_to(corner);
        }
        let half_tangent = ((1.0 - cosine) / (1.0 + cosine)).sqrt();
        let cut = (rounding_px / half_tangent).min(back_px.min(on_px) / 2.0);
        let radius = cut * half_tangent;
        let centre = corner + (back + on).normalize() * vec2(cut, radius).length();
        let [start, end] = [back, on].map(|side| (corner + side * cut - centre) / radius);
        let sweep = start.angle_to(end);
        let [from, to] = if sweep > 0.0 {
            [start, end]
        } else {
            [end, start]
        };

        self.line_to(corner + back * cut);
        self.curves.push(Curve::Arc {
            centre,
            radius,
            from,
            to,
        });
        let steps = (sweep.abs() * (radius / (8.0 * FLATNESS_PX)).sqrt()).ceil();
        for step in 1..=steps as u32 {
            let turned = Vec2::from_angle(sweep * step as f32 / steps).rotate(start);
            self.points.push(centre + turned * radius);
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        self.points.windows(2).map(|pair| [pair[0], pair[1]])
    }

    /// The x of each place where it crosses a level line.
    pub fn crossings(&self, y: f32) -> impl Iterator<Item = f32> {
        let crossing = self.steps().filter(move |[a, b]| (a.y > y) != (b.y > y));
        crossing.map(move |[a, b]| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.is_closed
            && self.bounds.contains(point)
            && self.crossings(point.y).filter(|&x| x > point.x).count() % 2 == 1
    }
}

pub fn rounding_of(object: &Object) -> Result<f32> {
    object.properties.number_or("round", 0.0, 1000.0, 0.0)
}
