//! The part of a hole that never moves: its lawn, surfaces, slopes and walls.

pub mod raster;

use glam::{Vec2, vec2};

use self::raster::{LIGHTEST, Pixel, Quad, REPEAT_PX, Raster, Texture};
use super::hole::{Barrier, Fall, Hole, Outline, Patch, Slope, Surface, WALL_HALF_WIDTH_PX};
use crate::sim::{Level, Tile};

const PLAIN: u8 = 5;
/// A wall's top stands this far above its line, and its face reaches this far below.
const WALL_TOP: Vec2 = Vec2::new(0.0, -3.0);
const WALL_FOOT: Vec2 = Vec2::new(0.0, 3.0);
const WALL_SHADOW: Vec2 = Vec2::new(3.0, 8.0);
const ARROW_SPACING_PX: f32 = 36.0;

pub struct Backdrop {
    pub quads: Vec<Quad>,
    /// Where the slopes show an arrow, and which way it points.
    pub arrows: Vec<(Vec2, Vec2)>,
}

impl Backdrop {
    pub fn new(hole: &Hole, level: &Level) -> Self {
        let mut raster = Raster::new(level.size_px().as_ivec2());
        // Where the map has a ground of its own, that is the lawn.
        let is_painted = |pos| level.own_tile_at(0, level.cell_at(pos)) != Tile::NONE;
        let rings: Vec<&Outline> = hole.boundaries.iter().map(|ring| &ring.outline).collect();
        raster.fill(&rings, Vec2::ZERO, |pos, pixel| {
            let mown = pos.as_ivec2() / (REPEAT_PX / 2);
            *pixel = match is_painted(pos) {
                true => full(Texture::Painted, PLAIN),
                false => full(Texture::Ground(Surface::Grass), PLAIN + (mown.x & 1) as u8),
            };
        });
        hole.patches
            .iter()
            .for_each(|patch| draw_patch(patch, &mut raster));
        hole.slopes
            .iter()
            .for_each(|slope| draw_slope(slope, &mut raster));
        draw_walls(hole, &mut raster);
        Self {
            quads: raster.into_quads(),
            arrows: hole
                .slopes
                .iter()
                .flat_map(|slope| arrows(slope, hole))
                .collect(),
        }
    }
}

const fn full(texture: Texture, tone: u8) -> Pixel {
    Pixel { texture, tone }
}

fn draw_patch(patch: &Patch, raster: &mut Raster) {
    let texture = Texture::Ground(patch.surface);
    // A pond may lie outside the course too, as scenery.
    let may_cover =
        |pixel: &Pixel| pixel.texture != Texture::Bare || patch.surface == Surface::Water;
    let shade = |texture, tone| {
        move |_, pixel: &mut Pixel| {
            if may_cover(pixel) {
                *pixel = Pixel { texture, tone };
            }
        }
    };
    let (rim, rim_tone, tone) = match patch.surface {
        Surface::Water => (Texture::Foam, PLAIN, LIGHTEST),
        Surface::Ice => (texture, LIGHTEST, PLAIN),
        Surface::Planks => (Texture::Ink, PLAIN, LIGHTEST),
        Surface::Grass => (texture, 3, PLAIN),
        Surface::Mud | Surface::Paving => (texture, 2, 6),
    };
    raster.fill(&[&patch.outline], Vec2::ZERO, shade(texture, tone));
    if patch.surface == Surface::Water {
        raster.stroke(&patch.outline, Vec2::Y * 2.0, 4.0, |_, pixel| {
            if pixel.texture == texture {
                *pixel = full(Texture::Ground(Surface::Mud), 3);
            }
        });
    }
    raster.stroke(&patch.outline, Vec2::ZERO, 1.4, shade(rim, rim_tone));
}

/// In bands like a map's, lighter where it is higher.
fn draw_slope(slope: &Slope, raster: &mut Raster) {
    let centre = slope.outline.bounds.centre();
    let half = slope.outline.bounds.size() / 2.0;
    let height = |pos: Vec2| match slope.fall {
        Fall::Toward(way) => 0.5 - 0.5 * way.dot(pos - centre) / way.abs().dot(half),
        Fall::Outward => 1.0 - ((pos - centre) / half).length(),
        Fall::Inward => ((pos - centre) / half).length(),
    };
    raster.fill(&[&slope.outline], Vec2::ZERO, |pos, pixel| {
        pixel.tone = ((3.0 + 7.0 * height(pos)) as u8).clamp(3, LIGHTEST);
    });
}

fn arrows<'a>(slope: &'a Slope, hole: &'a Hole) -> impl Iterator<Item = (Vec2, Vec2)> + 'a {
    let bounds = slope.outline.bounds;
    let reach = (bounds.size() / 2.0 / ARROW_SPACING_PX).as_ivec2() + 1;
    let rows = (-reach.y..=reach.y).flat_map(move |y| {
        let stagger = (y & 1) as f32 / 2.0;
        (-reach.x..=reach.x).map(move |x| vec2(x as f32 + stagger, y as f32))
    });
    let has_room = move |&pos: &Vec2| {
        let corners = [
            vec2(-9.0, -9.0),
            vec2(9.0, -9.0),
            vec2(9.0, 9.0),
            vec2(-9.0, 9.0),
        ];
        corners
            .iter()
            .all(|corner| slope.outline.contains(pos + corner))
            && hole.pull_at(pos).dot(slope.downhill(pos)) > 0.0
            && hole.is_on_course(pos)
            && hole.surface_at(pos) != Surface::Water
            && hole.rails.iter().all(|rail| rail.gap(pos).0 > 6.0)
    };
    let spots = rows.map(move |spot| bounds.centre() + spot * ARROW_SPACING_PX);
    spots.filter(has_room).map(|pos| (pos, slope.downhill(pos)))
}

/// Each layer goes on all the walls before the next, so that walls that meet are one.
fn draw_walls(hole: &Hole, raster: &mut Raster) {
    type Shader = fn(&Barrier, &mut Pixel);

    let half = WALL_HALF_WIDTH_PX;
    let layers: [(Vec2, f32, Shader); 6] = [
        (WALL_SHADOW, half, |_, pixel| pixel.tone = pixel.tone.min(2)),
        (WALL_FOOT, half, |_, pixel| *pixel = full(Texture::Ink, 0)),
        (WALL_TOP, half, |_, pixel| *pixel = full(Texture::Ink, 0)),
        (WALL_FOOT, half - 1.0, |wall, pixel| {
            *pixel = full(Texture::WallFace(wall.style), 6)
        }),
        (WALL_TOP, half - 1.0, |wall, pixel| {
            *pixel = full(Texture::WallTop(wall.style), LIGHTEST)
        }),
        (WALL_TOP + Vec2::Y, half - 2.5, |wall, pixel| {
            *pixel = full(Texture::WallTop(wall.style), PLAIN)
        }),
    ];
    for (offset, radius, shade) in layers {
        for wall in hole.barriers() {
            raster.stroke(&wall.outline, offset, radius, |_, pixel| shade(wall, pixel));
        }
    }
    for wall in &hole.walls {
        let top = full(Texture::WallTop(wall.style), PLAIN);
        raster.fill(&[&wall.outline], WALL_TOP, |_, pixel| *pixel = top);
    }
}
