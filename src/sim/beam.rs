//! The flashlight's triangle. The swarm is tested against these corners, and the same corners go
//! to `shaders/beam.wgsl`.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Walls;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct FlashlightRules {
    pub angle_degrees: f32,
    pub depth_px: f32,
    /// The faint light around its owner, which reveals but never hits.
    pub halo_px: f32,
}

/// A triangle, apex first.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Beam(pub [Vec2; 3]);

/// One side of a beam, running so that the inside has a cross product of zero or more.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: Vec2,
    pub along: Vec2,
}

impl Edge {
    /// The sign of a cross product, written as a comparison of its two terms.
    #[inline(always)]
    pub fn has_inside(&self, point: Vec2) -> bool {
        self.along.x * (point.y - self.from.y) >= self.along.y * (point.x - self.from.x)
    }
}

impl Beam {
    /// `facing` has length 1.
    pub fn new(apex: Vec2, facing: Vec2, rules: &FlashlightRules) -> Self {
        let half_width = rules.depth_px * libm::tanf(rules.angle_degrees.to_radians() / 2.0);
        let far = apex + facing * rules.depth_px;
        let across = facing.perp() * half_width;
        Self([apex, far + across, far - across])
    }

    pub fn moved_by(self, offset: Vec2) -> Self {
        Self(self.0.map(|corner| corner + offset))
    }

    /// `None` for a collapsed triangle, which lights nothing.
    pub fn edges(&self) -> Option<[Edge; 3]> {
        let [a, b, c] = self.0;
        let doubled_area = (b - a).perp_dot(c - a);
        let edge = |from: Vec2, to: Vec2| Edge {
            from,
            along: (to - from) * doubled_area.signum(),
        };
        (doubled_area != 0.0).then(|| [edge(a, b), edge(b, c), edge(c, a)])
    }

    /// The corners of the box around it.
    pub fn bounds(&self) -> [Vec2; 2] {
        let [a, b, c] = self.0;
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// Whether `point` is in it, with no wall in the way.
    pub fn reaches(&self, point: Vec2, walls: &Walls) -> bool {
        self.contains(point) && !walls.shade(self.0[0], point)
    }

    /// Whether `point` is inside the triangle or on its edge.
    pub fn contains(&self, point: Vec2) -> bool {
        self.edges()
            .is_some_and(|edges| edges.iter().all(|edge| edge.has_inside(point)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{COMPASS, Random};
    use glam::vec2;

    const RULES: FlashlightRules = FlashlightRules {
        angle_degrees: 45.0,
        depth_px: 200.0,
        halo_px: 100.0,
    };

    #[test]
    fn the_triangle_is_45_degrees_wide_and_200_deep_in_all_eight_directions() {
        let mut random = Random::new(2);
        for direction in COMPASS {
            let facing = Vec2::from(direction.map(f32::from)).normalize();
            let apex = random.point_in(Vec2::ZERO, vec2(1280.0, 720.0));
            let beam = Beam::new(apex, facing, &RULES);
            assert!(beam.0.iter().all(|&corner| beam.contains(corner)));
            let mut inside = 0;
            for _ in 0..20_000 {
                let offset = random.point_in(Vec2::splat(-250.0), Vec2::splat(250.0));
                let degrees_off = facing.angle_to(offset).abs().to_degrees();
                let depth = offset.dot(facing);
                if (degrees_off - 22.5).abs() > 0.01 && (depth - 200.0).abs() > 0.01 {
                    let expected = degrees_off < 22.5 && depth < 200.0;
                    assert_eq!(beam.contains(apex + offset), expected, "{offset}");
                    inside += u32::from(expected);
                }
            }
            assert!(inside > 1000);
        }
    }

    #[test]
    fn edges_count_as_inside_in_either_winding() {
        let [a, b, c] = [vec2(0.0, 0.0), vec2(8.0, 0.0), vec2(0.0, 8.0)];
        for beam in [Beam([a, b, c]), Beam([a, c, b])] {
            for point in [vec2(4.0, 0.0), vec2(0.0, 4.0), vec2(4.0, 4.0)] {
                assert!(beam.contains(point));
            }
            assert!(!beam.contains(vec2(4.0, 4.001)));
            assert!(!beam.contains(vec2(9.0, 0.0)));
        }
    }

    #[test]
    fn a_collapsed_triangle_lights_nothing() {
        assert!(!Beam([Vec2::ONE; 3]).contains(Vec2::ONE));
        assert!(!Beam([Vec2::ZERO, Vec2::ONE, Vec2::splat(2.0)]).contains(Vec2::ONE));
    }
}
