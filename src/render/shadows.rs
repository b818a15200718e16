//! Lights and their shadows as one list of quads, for one draw however many lights there are.
//!
//! Each light is listed after its shadows, and each quad lies a little nearer than the light
//! before it. A shadow adds no light but leaves its depth, so its own light fails the depth test
//! there, and no later light does. See `shaders/shadows.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::instances::Layout;
use crate::{
    scene::{Lamp, Rect},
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

pub const LIGHT_QUAD_LAYOUT: Layout = Layout::of::<LightQuad>(
    1,
    &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x3
    ],
);

#[derive(Default)]
pub struct LightQuads {
    pub quads: Vec<LightQuad>,
    lights: u32,
    /// A shadow's outline, and room to clip it in.
    outlines: [Vec<Vec2>; 2],
}

impl LightQuads {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.lights = 0;
    }

    /// The light is drawn as far as `reach_px` from its centre.
    pub fn add_round(&mut self, lamp: &Lamp, reach_px: f32, walls: &[Wall], view: Rect) {
        const TAN_22_5_DEGREES: f32 = 0.414_213_57;
        let centre = lamp.pos;
        if view.shrunk(-reach_px).contains(centre) && reach_px > 0.0 {
            let light = LightQuad {
                origin: centre,
                radius_px: lamp.radius_px,
                colour: lamp.colour,
                ..Zeroable::zeroed()
            };
            // An octagon has a sixth fewer pixels than a square.
            let (far, near) = (reach_px, reach_px * TAN_22_5_DEGREES);
            let half = [[-near, -far], [near, -far], [far, -near], [far, near]].map(Vec2::from);
            let outline =
                [half, half.map(|corner| -corner)].map(|half| half.map(|corner| centre + corner));
            self.add(light, outline.as_flattened(), walls);
        }
    }

    /// The quad is a little larger than the beam, so that the shader's test decides its edge.
    pub fn add_beam(&mut self, beam: &Beam, colour: Vec3, walls: &[Wall]) {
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
            self.add(
                light,
                &beam.0.map(|corner| incentre + (corner - incentre) * growth),
                walls,
            );
        }
    }

    fn add(&mut self, light: LightQuad, outline: &[Vec2], walls: &[Wall]) {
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
        for wall in walls {
            if wall.overlaps(min, max) && wall.faces(light.origin) {
                // What `Wall::shades` tests: past the wall, and between the rays through its ends.
                let [shape, spare] = &mut self.outlines;
                outline.clone_into(shape);
                for [from, to] in [
                    [wall.to, wall.from],
                    [light.origin, wall.from],
                    [wall.to, light.origin],
                ] {
                    keep_right_of(from, to, shape, spare);
                }
                push_fan(&mut self.quads, shadow, shape);
            }
        }
        let depth = depth(self.lights as f32);
        push_fan(&mut self.quads, LightQuad { depth, ..light }, outline);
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

/// A convex shape as quads that share its first corner.
fn push_fan(quads: &mut Vec<LightQuad>, like: LightQuad, shape: &[Vec2]) {
    for second in (1..shape.len().saturating_sub(1)).step_by(2) {
        let last = shape[(second + 2).min(shape.len() - 1)];
        let corners = [shape[second], shape[0], shape[second + 1], last];
        quads.push(LightQuad { corners, ..like });
    }
}
