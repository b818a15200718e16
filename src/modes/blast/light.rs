//! What the flashlights reach. The picture casts its shadows from the same walls.

use glam::{IVec2, Vec2, vec2};

use super::cellar::{Cellar, SIDE_PX, TILE_PX, WAYS, centre_px, inner_cell_at};
use crate::sim::{Beam, Wall, cells_in};

/// A block counts as lit when the beam reaches this far from its middle, toward any face.
const FACE_PX: f32 = 17.0;
/// Light goes this far into the border, which shows its face.
const LIT_BORDER_PX: f32 = 8.0;

/// Clockwise, so light enters the square and does not leave it.
fn square(corner: Vec2, side_px: f32) -> [Wall; 4] {
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
        .map(|(x, y)| corner + vec2(x, y) * side_px);
    std::array::from_fn(|side| Wall {
        from: corners[side],
        to: corners[(side + 1) % 4],
    })
}

/// The border, and the outlines of the pillars and crates that touch a box.
pub fn walls(cellar: &Cellar, min: Vec2, max: Vec2) -> impl Iterator<Item = Wall> {
    let inset = TILE_PX - LIT_BORDER_PX;
    cells_in(inner_cell_at(min), inner_cell_at(max))
        .filter(|&cell| cellar[cell].is_solid())
        .flat_map(|cell| square(cell.as_vec2() * TILE_PX, TILE_PX))
        .chain(square(Vec2::splat(inset), SIDE_PX - 2.0 * inset))
}

pub fn reaches(beam: &Beam, point: Vec2, cellar: &Cellar) -> bool {
    let [torch, ..] = beam.0;
    let (min, max) = (torch.min(point), torch.max(point));
    is_in_bounds(beam, point)
        && beam.contains(point)
        && !walls(cellar, min, max).any(|wall| wall.shades(torch, point))
}

pub fn reaches_block(beam: &Beam, cell: IVec2, cellar: &Cellar) -> bool {
    let faces = WAYS.map(|way| centre_px(cell) + way.as_vec2() * FACE_PX);
    faces.into_iter().any(|face| reaches(beam, face, cellar))
}

/// The cells that the beam could touch if nothing stood in its way.
pub fn cells_under(beam: &Beam) -> impl Iterator<Item = IVec2> + use<> {
    let [min, max] = beam.bounds();
    cells_in(inner_cell_at(min), inner_cell_at(max))
}

fn is_in_bounds(beam: &Beam, point: Vec2) -> bool {
    let [min, max] = beam.bounds();
    point.cmpge(min).all() && point.cmple(max).all()
}
