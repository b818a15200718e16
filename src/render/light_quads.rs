//! Lights and their shadows as one list of quads, for one draw however many lights there are.
//!
//! Each light is listed after its shadows, and each quad lies a little nearer than the light
//! before it. A shadow adds no light but leaves its depth, so its own light fails the depth test
//! there, and no later light does. See `shaders/light_quads.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::{
    pipelines::{VertexStage, instance_layout},
    shaders,
};
use crate::{
    scene::{Lamp, Rect, Scene},
    sim::{Beam, Wall},
};

/// 16 bits of depth tell this many lights and their shadows apart, with room for rounding.
const MOST_LIGHTS: u32 = 4000;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct LightQuad {
    /// In the world, in the order of a triangle strip.
    corners: [Vec2; 4],
    origin: Vec2,
    /// Zero for a beam.
    radius_px: f32,
    depth: f32,
    /// A beam's far corners.
    far: [Vec2; 2],
    /// Black for a shadow.
    colour: Vec3,
}

pub const PLACE_LIGHT: VertexStage = VertexStage::quad(shaders::TORCHES, "place_light").instanced(
    &instance_layout::<LightQuad>(&wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x3
    ]),
);

pub struct LightQuads<'a> {
    pub quads: Vec<LightQuad>,
    walls: &'a [Wall],
    view: Rect,
    lights: u32,
    /// The sum of the quads' areas, with none counted as larger than the view.
    area_px: f32,
}

impl<'a> LightQuads<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self {
            quads: Vec::new(),
            walls: &scene.lighting.walls,
            view: scene.view(),
            lights: 0,
            area_px: 0.0,
        }
    }

    /// Only shadows do.
    pub fn needs_depth(&self) -> bool {
        !self.walls.is_empty()
    }

    /// At most how many times over the quads cover the view.
    pub fn overdraw(&self) -> f32 {
        self.area_px / self.view.size().element_product()
    }

    /// The light is drawn as far as `reach_px` from its centre.
    pub fn add_round(&mut self, lamp: &Lamp, reach_px: f32) {
        const TAN_22_5_DEGREES: f32 = 0.414_213_57;
        let centre = lamp.pos;
        if self.view.shrunk(-reach_px).contains(centre) && reach_px > 0.0 {
            let light = LightQuad {
                origin: centre,
                radius_px: lamp.radius_px,
                // All three corners are one point, so its area is zero however a GPU rounds.
                far: [centre; 2],
                colour: lamp.colour,
                ..Zeroable::zeroed()
            };
            // An octagon has a sixth fewer pixels than a square.
            let (far, near) = (reach_px, reach_px * TAN_22_5_DEGREES);
            let half = [[-near, -far], [near, -far], [far, -near], [far, near]].map(Vec2::from);
            let outline =
                [half, half.map(|corner| -corner)].map(|half| half.map(|corner| centre + corner));
            self.add(light, outline.as_flattened());
        }
    }

    /// The quad is a little larger than the beam, so that the shader's test decides its edge.
    pub fn add_beam(&mut self, beam: &Beam, colour: Vec3) {
        const MARGIN_PX: f32 = 2.0;
        let [apex, left, right] = beam.0;
        let doubled_area = (left - apex).perp_dot(right - apex).abs();
        if doubled_area > 0.0 {
            let sides = [
                left.distance(right),
                apex.distance(right),
                apex.distance(left),
            ];
            let perimeter: f32 = sides.iter().sum();
            let incentre = (apex * sides[0] + left * sides[1] + right * sides[2]) / perimeter;
            let growth = 1.0 + MARGIN_PX * perimeter / doubled_area;
            let light = LightQuad {
                origin: apex,
                far: [left, right],
                colour,
                ..Zeroable::zeroed()
            };
            let outline = beam.0.map(|corner| incentre + (corner - incentre) * growth);
            self.add(light, &outline);
        }
    }

    fn add(&mut self, light: LightQuad, outline: &[Vec2]) {
        if self.lights == MOST_LIGHTS {
            return;
        }
        self.lights += 1;
        let depth = |lights: f32| 1.0 - lights / (MOST_LIGHTS + 1) as f32;
        let shadow = LightQuad {
            colour: Vec3::ZERO,
            depth: depth(self.lights as f32 + 0.5),
            ..light
        };
        let min = outline.iter().copied().fold(light.origin, Vec2::min);
        let max = outline.iter().copied().fold(light.origin, Vec2::max);
        let (mut shape, mut spare) = (Vec::new(), Vec::new());
        for wall in self.walls {
            if wall.overlaps(min, max) && wall.faces(light.origin) {
                // What `Wall::shades` tests: past the wall, and between the rays through its ends.
                outline.clone_into(&mut shape);
                for [from, to] in [
                    [wall.to, wall.from],
                    [light.origin, wall.from],
                    [wall.to, light.origin],
                ] {
                    keep_right_of(from, to, &mut shape, &mut spare);
                }
                self.push_fan(shadow, &shape);
            }
        }
        let depth = depth(self.lights as f32);
        self.push_fan(LightQuad { depth, ..light }, outline);
    }

    /// A convex shape as quads that share its first corner.
    fn push_fan(&mut self, like: LightQuad, shape: &[Vec2]) {
        let mut area_px = 0.0;
        for second in (1..shape.len().saturating_sub(1)).step_by(2) {
            let last = shape[(second + 2).min(shape.len() - 1)];
            let corners = [shape[second], shape[0], shape[second + 1], last];
            let diagonals = [corners[2] - corners[1], corners[3] - corners[0]];
            area_px += diagonals[0].perp_dot(diagonals[1]).abs() / 2.0;
            self.quads.push(LightQuad { corners, ..like });
        }
        self.area_px += area_px.min(self.view.size().element_product());
    }
}

/// Cuts a convex shape down to one side of a line.
fn keep_right_of(from: Vec2, to: Vec2, shape: &mut Vec<Vec2>, spare: &mut Vec<Vec2>) {
    let side = |point: Vec2| (to - from).perp_dot(point - from);
    spare.clear();
    for (index, &corner) in shape.iter().enumerate() {
        let next = shape[(index + 1) % shape.len()];
        let (here, there) = (side(corner), side(next));
        if here >= 0.0 {
            spare.push(corner);
        }
        if (here >= 0.0) != (there >= 0.0) {
            spare.push(corner.lerp(next, here / (here - there)));
        }
    }
    std::mem::swap(shape, spare);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_halos_beam_has_no_area_on_a_gpu_that_fuses_multiply_and_add() {
        let mut lights = LightQuads {
            quads: Vec::new(),
            walls: &[],
            view: Rect::new(Vec2::ZERO, Vec2::splat(1000.0)),
            lights: 0,
            area_px: 0.0,
        };
        let halo = Lamp {
            pos: Vec2::new(640.3, 360.7),
            radius_px: 100.0,
            colour: Vec3::ONE,
        };
        lights.add_round(&halo, halo.radius_px);
        let [left, right] = lights.quads[0].far.map(|corner| corner - halo.pos);
        assert_eq!(libm::fmaf(left.x, right.y, -(left.y * right.x)), 0.0);
    }
}
