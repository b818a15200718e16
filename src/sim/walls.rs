//! What stops light. The CPU tests hits against these segments, and the renderer casts its
//! shadows from the same ones.

use glam::{IVec2, UVec2, Vec2};

use super::{cells_in, cells_within};

const BUCKET_PX: f32 = 128.0;

/// A segment that stops light one way only: going from its right side to its left, as one walks
/// from `from` to `to` on the screen. So a clockwise outline lets light into a pillar, which shows
/// the pillar, and not out of its far side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub from: Vec2,
    pub to: Vec2,
}

impl Wall {
    pub fn faces(&self, light: Vec2) -> bool {
        (self.to - self.from).perp_dot(light - self.from) > 0.0
    }

    #[inline]
    pub fn shades(&self, light: Vec2, point: Vec2) -> bool {
        let ray = point - light;
        self.faces(light)
            && !self.faces(point)
            && (self.from - light).perp_dot(ray) >= 0.0
            && ray.perp_dot(self.to - light) >= 0.0
    }

    /// An outline of these keeps light out of a solid, instead of in it.
    pub fn reversed(self) -> Self {
        let Self { from: to, to: from } = self;
        Self { from, to }
    }

    /// The outline of a solid thing, whichever way round its corners are listed.
    pub fn around(corners: &[Vec2]) -> impl Iterator<Item = Self> {
        let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
        let is_clockwise = sides().map(|(a, b)| a.perp_dot(*b)).sum::<f32>() > 0.0;
        sides().map(move |(&from, &to)| match is_clockwise {
            true => Self { from, to },
            false => Self { from: to, to: from },
        })
    }

    /// The outlines of a grid's solid cells, in as few segments as will do, drawn `inset_px`
    /// inside them. An inset of 4 px or more keeps the blur of soft lights from showing through.
    /// `is_solid` is also asked about the cells just outside the grid.
    pub fn around_cells(
        size: UVec2,
        cell_px: f32,
        inset_px: f32,
        is_solid: impl Fn(IVec2) -> bool,
    ) -> Vec<Self> {
        let mut walls = Vec::new();
        let size = size.as_ivec2();
        for along in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let outward = -along.perp();
            let is_exposed = |cell: IVec2| {
                cell.as_uvec2().cmplt(size.as_uvec2()).all()
                    && is_solid(cell)
                    && !is_solid(cell + outward)
            };
            // Short of an outer corner and past an inner one, where it meets the next segment.
            // Where two cells touch only by their corners, it runs on so that no light slips by.
            let end = |cell: IVec2, onward: IVec2| {
                let is_inner = is_solid(cell + onward) || is_solid(cell + onward + outward);
                let reach = cell_px / 2.0 + if is_inner { inset_px } else { -inset_px };
                (cell.as_vec2() + 0.5) * cell_px
                    + outward.as_vec2() * (cell_px / 2.0 - inset_px)
                    + onward.as_vec2() * reach
            };
            for first in cells_within(size) {
                if is_exposed(first) && !is_exposed(first - along) {
                    let mut last = first;
                    while is_exposed(last + along) {
                        last += along;
                    }
                    walls.push(Self {
                        from: end(first, -along),
                        to: end(last, along),
                    });
                }
            }
        }
        walls
    }

    /// Whether its own box touches this one.
    pub fn overlaps(&self, min: Vec2, max: Vec2) -> bool {
        self.from.max(self.to).cmpge(min).all() && self.from.min(self.to).cmple(max).all()
    }
}

/// A level's walls, sorted into squares so that those near a place are quick to find.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    buckets: Vec<Vec<Wall>>,
    size: IVec2,
}

impl Walls {
    pub fn new(walls: impl IntoIterator<Item = Wall>, field_px: Vec2) -> Self {
        let size = (field_px / BUCKET_PX).as_ivec2().max(IVec2::ZERO) + 1;
        let mut sorted = Self {
            buckets: vec![Vec::new(); size.element_product() as usize],
            size,
        };
        for wall in walls {
            for bucket in sorted.buckets_in(wall.from.min(wall.to), wall.from.max(wall.to)) {
                sorted.buckets[(bucket.y * size.x + bucket.x) as usize].push(wall);
            }
        }
        sorted
    }

    fn bucket_at(&self, pos: Vec2) -> IVec2 {
        (pos / BUCKET_PX)
            .as_ivec2()
            .max(IVec2::ZERO)
            .min(self.size - 1)
    }

    fn buckets_in(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = IVec2> + use<> {
        let (first, last) = (self.bucket_at(min).max(IVec2::ZERO), self.bucket_at(max));
        cells_in(first, last)
    }

    /// Each wall whose own box touches this one, once.
    pub fn within(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = Wall> {
        self.buckets_in(min, max).flat_map(move |bucket| {
            let walls = self.buckets[(bucket.y * self.size.x + bucket.x) as usize].iter();
            walls.copied().filter(move |wall| {
                wall.overlaps(min, max) && self.bucket_at(wall.from.min(wall.to).max(min)) == bucket
            })
        })
    }

    /// Whether `point` is in shadow from a light at `light`.
    pub fn shade(&self, light: Vec2, point: Vec2) -> bool {
        let mut between = self.within(light.min(point), light.max(point));
        between.any(|wall| wall.shades(light, point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;
    use glam::vec2;

    #[test]
    fn a_pillar_is_lit_and_shades_what_is_behind_it() {
        let mut corners = [
            vec2(40.0, 40.0),
            vec2(60.0, 40.0),
            vec2(60.0, 60.0),
            vec2(40.0, 60.0),
        ];
        for _ in 0..2 {
            let walls = Walls::new(Wall::around(&corners), Vec2::splat(100.0));
            let shaded = |x, y| walls.shade(vec2(0.0, 50.0), vec2(x, y));
            assert!(shaded(61.0, 50.0) && shaded(90.0, 70.0));
            assert!(!shaded(30.0, 50.0) && !shaded(59.0, 50.0) && !shaded(90.0, 75.0));
            corners.reverse();
        }
    }

    #[test]
    fn light_crosses_open_cells_and_never_the_heart_of_a_solid_one() {
        for seed in 0..20 {
            let mut random = Random::new(seed);
            let cells: Vec<bool> = (0..400).map(|_| random.chance(0.15)).collect();
            let is_solid = |cell: IVec2| {
                cell.as_uvec2().max_element() < 20 && cells[(cell.y * 20 + cell.x) as usize]
            };
            let cell_at = |pos: Vec2| (pos / 32.0).floor().as_ivec2();
            let outline = Wall::around_cells(UVec2::splat(20), 32.0, 5.0, is_solid);
            let walls = Walls::new(outline.iter().copied(), Vec2::splat(640.0));
            assert_eq!(
                walls.within(Vec2::ZERO, Vec2::splat(640.0)).count(),
                outline.len()
            );
            for _ in 0..500 {
                let [light, point] =
                    [(); 2].map(|()| random.point_in(Vec2::ZERO, Vec2::splat(640.0)));
                if is_solid(cell_at(light)) || is_solid(cell_at(point)) {
                    continue;
                }
                let mut path = (0..2000).map(|step| light.lerp(point, step as f32 / 2000.0));
                let around = |pos: Vec2| {
                    [-6.0, 6.0].map(|x| [-6.0, 6.0].map(|y| is_solid(cell_at(pos + vec2(x, y)))))
                };
                if path.clone().any(|pos| around(pos) == [[true; 2]; 2]) {
                    assert!(walls.shade(light, point), "{light} {point}");
                } else if path.all(|pos| around(pos) == [[false; 2]; 2]) {
                    assert!(!walls.shade(light, point), "{light} {point}");
                }
            }
        }
    }
}
