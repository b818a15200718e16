//! The `Frame` of `shaders/frame.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::lamps::glow_extent_px;
use crate::scene::Scene;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FrameUniforms {
    camera: Vec2,
    picture_px: Vec2,
    screen_px: Vec2,
    picture_origin: Vec2,
    overlay_origin: Vec2,
    picture_scale: f32,
    overlay_scale: f32,
    halo_centre: Vec2,
    halo_radius_px: f32,
    iris_radius_px: f32,
    ambient: f32,
    lightning: f32,
    beam_brightness: f32,
    seconds: f32,
    glow_extent_px: Vec2,
    padding: Vec2,
    flood: [f32; 4],
    beam: [Vec2; 4],
}

impl FrameUniforms {
    pub fn of(scene: &Scene) -> Self {
        let (viewport, lighting) = (&scene.viewport, &scene.lighting);
        let [apex, left, right] = lighting
            .beams
            .first()
            .map_or([Vec2::ZERO; 3], |beam| beam.0);
        Self {
            camera: scene.camera.as_vec2(),
            picture_px: viewport.picture.as_vec2(),
            screen_px: viewport.screen.as_vec2(),
            picture_origin: viewport.picture_origin,
            overlay_origin: viewport.overlay_origin,
            picture_scale: viewport.picture_scale,
            overlay_scale: viewport.overlay_scale,
            halo_centre: lighting.first_halo(),
            halo_radius_px: lighting.halo_radius_px,
            iris_radius_px: lighting.iris_radius_px.unwrap_or(1e6),
            ambient: lighting.ambient,
            lightning: lighting.lightning,
            beam_brightness: lighting.beam_brightness,
            seconds: lighting.seconds,
            glow_extent_px: glow_extent_px(viewport.picture),
            padding: Vec2::ZERO,
            flood: lighting.flood.extend(0.0).into(),
            beam: [apex, left, right, Vec2::ZERO],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_is_the_shaders() {
        macro_rules! offsets {
            ($($field:ident)+) => {
                vec![$((stringify!($field), std::mem::offset_of!(FrameUniforms, $field))),+]
            };
        }
        let in_rust = offsets!(
            camera picture_px screen_px picture_origin overlay_origin picture_scale overlay_scale
            halo_centre halo_radius_px iris_radius_px ambient lightning beam_brightness seconds
            glow_extent_px padding flood beam
        );
        let module = naga::front::wgsl::parse_str(crate::render::shaders::SPRITES.source).unwrap();
        let mut types = module.types.iter().map(|(_, ty)| ty);
        let frame = types
            .find(|ty| ty.name.as_deref() == Some("Frame"))
            .unwrap();
        let naga::TypeInner::Struct { members, span } = &frame.inner else {
            panic!("Frame is not a struct");
        };
        let in_wgsl = members
            .iter()
            .map(|field| (field.name.as_deref().unwrap(), field.offset as usize));
        assert_eq!(in_rust, in_wgsl.collect::<Vec<_>>());
        assert_eq!(size_of::<FrameUniforms>(), *span as usize);
    }
}
