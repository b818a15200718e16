//! The ways other than a tile's own class in which a map can say what a thing is.

use anyhow::Result;
use glam::{IVec2, Vec2};

use super::limits::at_most;
use crate::sim::{Level, Object, Properties, Shape, cells_in};

const SOLID_WORDS: &str = "wall solid collision collide collider obstacle blocked blocking";
/// Cells in a shape's box, times its corners.
const MAX_COVERING_STEPS: usize = 50_000_000;

/// `Walls 2` and `wall layer` both say `wall`.
fn is_word_for(class: &str, name: &str) -> bool {
    let name = name
        .to_lowercase()
        .replace("layer", "")
        .replace([' ', '_'], "-");
    let name = name.trim_matches(|letter: char| !letter.is_alphabetic());
    !class.is_empty() && (name == class || name.strip_suffix('s') == Some(class))
}

pub fn means_solid(name: &str) -> bool {
    SOLID_WORDS.split(' ').any(|word| is_word_for(word, name))
}

/// As in the habit of marking tiles with `collides`.
pub fn marks_solid(properties: &Properties) -> bool {
    (properties.0.keys()).any(|name| means_solid(name) && properties.is_on(name))
}

/// The one of `known` that a layer's class or name stands for.
pub fn named_by<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    known.iter().copied().find(|class| is_word_for(class, name))
}

/// The cells whose middles these shapes cover. A thin one counts as a tile thick.
pub fn covered(shapes: &[Object], level: &Level) -> Result<Vec<IVec2>> {
    let (mut is_covered, mut steps) = (vec![false; level.cells().count()], 0);
    for object in shapes {
        let half = object.size.max(Vec2::splat(level.tile_px as f32)) / 2.0;
        let first = level.cell_at(object.centre - half).max(IVec2::ZERO);
        let last = level
            .cell_at(object.centre + half)
            .min(level.size.as_ivec2() - 1);
        let area = (last.saturating_sub(first) + 1)
            .max(IVec2::ZERO)
            .element_product() as usize;
        steps += area
            .saturating_mul(match &object.shape {
                Shape::Polygon(corners) => corners.len(),
                _ => 1,
            })
            .min(MAX_COVERING_STEPS + 1);
        at_most(
            steps,
            MAX_COVERING_STEPS,
            "cells under solid shapes, once for each corner",
        )?;
        for cell in cells_in(first, last).take(area) {
            let middle = level.centre_of(cell);
            let share = (middle - object.centre) / half;
            let is_inside = match &object.shape {
                Shape::Polygon(corners) => encloses(corners, middle),
                Shape::Ellipse => share.length_squared() <= 1.0,
                _ => share.cmpgt(Vec2::NEG_ONE).all() && share.cmple(Vec2::ONE).all(),
            };
            if let Some(index) = level.index_of(cell).filter(|_| is_inside) {
                is_covered[index] = true;
            }
        }
    }
    let cells = level.cells().zip(is_covered);
    Ok(cells.filter_map(|(cell, is)| is.then_some(cell)).collect())
}

/// By whether a ray to the left crosses an odd number of sides.
fn encloses(corners: &[Vec2], point: Vec2) -> bool {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses = |&(from, to): &(&Vec2, &Vec2)| {
        (from.y > point.y) != (to.y > point.y)
            && from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) < point.x
    };
    sides.filter(crosses).count() % 2 == 1
}
