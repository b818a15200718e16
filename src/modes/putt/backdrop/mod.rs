//! The part of a hole that never moves: its lawn, surfaces, slopes and walls.

pub mod raster;

use glam::{Vec2, vec2};

use self::raster::{Canvas, Coat, LIGHTEST, Paint, REPEAT_PX, Swatch};
use super::hole::{Barrier, Fall, Hole, Outline, Patch, Slope, Surface, WALL_HALF_WIDTH_PX};

const PLAIN: u8 = 5;
/// A wall's top stands this far above its line, and its face reaches this far below.
const WALL_TOP: Vec2 = Vec2::new(0.0, -3.0);
const WALL_FOOT: Vec2 = Vec2::new(0.0, 3.0);
const WALL_SHADOW: Vec2 = Vec2::new(3.0, 8.0);
const ARROW_SPACING_PX: f32 = 36.0;

pub struct Backdrop {
    pub swatches: Vec<Swatch>,
    /// Where the slopes show an arrow, and which way it points.
    pub arrows: Vec<(Vec2, Vec2)>,
}

impl Backdrop {
    pub fn paint(hole: &Hole, size: Vec2) -> Self {
        let mut canvas = Canvas::new(size.as_ivec2());
        let rings: Vec<&Outline> = hole.boundaries.iter().map(|ring| &ring.outline).collect();
        canvas.fill(&rings, Vec2::ZERO, |pos, paint| {
            let mown = pos.as_ivec2() / (REPEAT_PX / 2);
            *paint = Paint {
                coat: Coat::Ground(Surface::Grass),
                tone: PLAIN + (mown.x & 1) as u8,
            };
        });
        hole.patches
            .iter()
            .for_each(|patch| paint_patch(patch, &mut canvas));
        hole.slopes
            .iter()
            .for_each(|slope| paint_slope(slope, &mut canvas));
        paint_walls(hole, &mut canvas);
        Self {
            swatches: canvas.into_swatches(),
            arrows: hole
                .slopes
                .iter()
                .flat_map(|slope| arrows(slope, hole))
                .collect(),
        }
    }
}

fn paint_patch(patch: &Patch, canvas: &mut Canvas) {
    let coat = Coat::Ground(patch.surface);
    // A pond may lie outside the course too, as scenery.
    let may_cover = |paint: &Paint| paint.coat != Coat::Bare || patch.surface == Surface::Water;
    let brush = |coat, tone| {
        move |_, paint: &mut Paint| {
            if may_cover(paint) {
                *paint = Paint { coat, tone };
            }
        }
    };
    let (rim, rim_tone, tone) = match patch.surface {
        Surface::Water => (Coat::Foam, PLAIN, LIGHTEST),
        Surface::Ice => (coat, LIGHTEST, PLAIN),
        Surface::Planks => (Coat::Ink, PLAIN, LIGHTEST),
        Surface::Grass => (coat, 3, PLAIN),
        Surface::Mud | Surface::Paving => (coat, 2, 6),
    };
    canvas.fill(&[&patch.outline], Vec2::ZERO, brush(coat, tone));
    if patch.surface == Surface::Water {
        canvas.stroke(&patch.outline, Vec2::Y * 2.0, 4.0, |_, paint| {
            if paint.coat == coat {
                *paint = Paint {
                    coat: Coat::Ground(Surface::Mud),
                    tone: 3,
                };
            }
        });
    }
    canvas.stroke(&patch.outline, Vec2::ZERO, 1.4, brush(rim, rim_tone));
}

/// In bands like a map's, lighter where it is higher.
fn paint_slope(slope: &Slope, canvas: &mut Canvas) {
    let centre = slope.outline.bounds.centre();
    let half = slope.outline.bounds.size() / 2.0;
    let height = |pos: Vec2| match slope.fall {
        Fall::Toward(way) => 0.5 - 0.5 * way.dot(pos - centre) / way.abs().dot(half),
        Fall::Outward => 1.0 - ((pos - centre) / half).length(),
        Fall::Inward => ((pos - centre) / half).length(),
    };
    canvas.fill(&[&slope.outline], Vec2::ZERO, |pos, paint| {
        paint.tone = ((3.0 + 7.0 * height(pos)) as u8).clamp(3, LIGHTEST);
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

/// Each coat goes on all the walls before the next, so that walls that meet are one.
fn paint_walls(hole: &Hole, canvas: &mut Canvas) {
    type Brush = fn(&Barrier, &mut Paint);
    const fn full(coat: Coat, tone: u8) -> Paint {
        Paint { coat, tone }
    }
    let half = WALL_HALF_WIDTH_PX;
    let coats: [(Vec2, f32, Brush); 6] = [
        (WALL_SHADOW, half, |_, paint| paint.tone = paint.tone.min(2)),
        (WALL_FOOT, half, |_, paint| *paint = full(Coat::Ink, 0)),
        (WALL_TOP, half, |_, paint| *paint = full(Coat::Ink, 0)),
        (WALL_FOOT, half - 1.0, |wall, paint| {
            *paint = full(Coat::WallFace(wall.style), 6)
        }),
        (WALL_TOP, half - 1.0, |wall, paint| {
            *paint = full(Coat::WallTop(wall.style), LIGHTEST)
        }),
        (WALL_TOP + Vec2::Y, half - 2.5, |wall, paint| {
            *paint = full(Coat::WallTop(wall.style), PLAIN)
        }),
    ];
    for (offset, radius, brush) in coats {
        for wall in hole.barriers() {
            canvas.stroke(&wall.outline, offset, radius, |_, paint| brush(wall, paint));
        }
    }
    for wall in &hole.walls {
        let top = full(Coat::WallTop(wall.style), PLAIN);
        canvas.fill(&[&wall.outline], WALL_TOP, |_, paint| *paint = top);
    }
}
