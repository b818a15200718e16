//! Joins a boundary that was drawn as lines into rings, or finds the gap in it.

use anyhow::Result;
use glam::Vec2;

use super::outline::{Outline, rounding_of};
use crate::sim::Object;

/// Ends that are this near count as joined, since nobody clicks the same pixel twice.
const JOINS_WITHIN_PX: f32 = 8.0;

/// Each ring, with the first of the objects that it was made from.
pub fn rings<'a>(mut lines: Vec<(&'a Object, &[Vec2])>) -> Result<Vec<(&'a Object, Outline)>> {
    let joins = |a: Option<&Vec2>, b: Vec2| a.is_some_and(|a| a.distance(b) <= JOINS_WITHIN_PX);
    let mut rings = Vec::new();
    while !lines.is_empty() {
        let (object, first) = lines.remove(0);
        let mut corners = first.to_vec();
        while let Some(end) = corners.pop() {
            if corners.len() > 2 && joins(corners.first(), end) {
                break;
            }
            let next = lines
                .iter()
                .position(|(_, line)| joins(line.first(), end) || joins(line.last(), end));
            let (_, line) = lines.remove(next.ok_or_else(|| object.problem(gap_at(end)))?);
            match joins(line.first(), end) {
                true => corners.extend(line),
                false => corners.extend(line.iter().rev()),
            }
        }
        let ring = rounding_of(object).and_then(|round| Outline::through(&corners, true, round));
        rings.push((object, ring.map_err(|what| object.problem(what))?));
    }
    Ok(rings)
}

fn gap_at(Vec2 { x, y }: Vec2) -> String {
    format!(
        "the boundary is open at x {x:.0}, y {y:.0}; bring another end to within \
         {JOINS_WITHIN_PX} px of there, or draw the boundary as a polygon"
    )
}
