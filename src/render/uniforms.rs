//! The `Frame` of `shaders/frame.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::passes::lamps::glow_extent_px;
use crate::scene::Scene;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FrameUniforms {
    camera: Vec2,
    picture_px: Vec2,
    screen_px: Vec2,
    picture_origin: Vec2,
    overlay_origin: Vec2,
    glow_extent_px: Vec2,
    iris_centre: Vec2,
    picture_scale: f32,
    overlay_scale: f32,
    iris_radius_px: f32,
    ambient: f32,
    lightning: f32,
    beam_brightness: f32,
    seconds: f32,
    blackout: f32,
    sight_px: f32,
    padding: [f32; 1],
    flood: [f32; 4],
    beam_colour: [f32; 4],
    halo_colour: [f32; 4],
    moon_colour: [f32; 4],
    dark_colour: [f32; 4],
}

impl FrameUniforms {
    pub fn of(scene: &Scene) -> Self {
        let (viewport, lighting) = (&scene.viewport, &scene.lighting);
        Self {
            camera: scene.camera.as_vec2(),
            picture_px: viewport.picture.as_vec2(),
            screen_px: viewport.screen.as_vec2(),
            picture_origin: viewport.picture_origin,
            overlay_origin: viewport.overlay_origin,
            picture_scale: viewport.picture_scale,
            overlay_scale: viewport.overlay_scale,
            iris_centre: lighting.first_halo(),
            iris_radius_px: lighting.iris_radius_px.unwrap_or(1e6),
            ambient: lighting.ambient,
            lightning: lighting.lightning,
            beam_brightness: lighting.beam_brightness,
            seconds: lighting.seconds,
            glow_extent_px: glow_extent_px(viewport.picture),
            padding: [0.0; _],
            flood: lighting.flood.extend(0.0).into(),
            blackout: lighting.blackout,
            sight_px: lighting.sight_px.max(1.0),
            beam_colour: lighting.colours.beam.extend(0.0).into(),
            halo_colour: lighting.colours.halo.extend(0.0).into(),
            moon_colour: lighting.colours.moon.extend(0.0).into(),
            dark_colour: lighting.colours.dark.extend(0.0).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        render::{shaders, swarm::SwarmUniforms},
        scene::{Cells, PoseRules},
    };

    /// The size of a struct, and the name and offset of each field but its padding.
    type Layout = (usize, Vec<(String, usize)>);

    fn in_wgsl(name: &str) -> Layout {
        let module = naga::front::wgsl::parse_str(shaders::SWARM.source).unwrap();
        let mut types = module.types.iter().map(|(_, ty)| ty);
        let found = types.find(|ty| ty.name.as_deref() == Some(name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else {
            panic!("{name} is not a struct");
        };
        let fields = members
            .iter()
            .map(|field| (field.name.clone().unwrap(), field.offset as usize));
        (*span as usize, fields.collect())
    }

    macro_rules! in_rust {
        ($name:ty: $($field:ident)+) => {
            (size_of::<$name>(), vec![$((stringify!($field).to_owned(), std::mem::offset_of!($name, $field))),+])
        };
    }

    #[test]
    fn the_layouts_are_the_shaders() {
        let frame = in_rust!(FrameUniforms:
            camera picture_px screen_px picture_origin overlay_origin glow_extent_px iris_centre
            picture_scale overlay_scale iris_radius_px ambient lightning beam_brightness seconds
            blackout sight_px flood beam_colour halo_colour moon_colour dark_colour
        );
        let rules = in_rust!(PoseRules:
            chasing appearing shy shrinking dazed gaze size_px tick rewind appear_ticks
            ticks_to_banish dazed_below_hold
        );
        assert_eq!(frame, in_wgsl("Frame"));
        assert_eq!(rules, in_wgsl("PoseRules"));
        assert_eq!(
            in_rust!(Cells: first frames ticks_per_frame columns),
            in_wgsl("Cells")
        );
        assert_eq!(
            in_rust!(SwarmUniforms: rules field sheet_origin tick speck_size_px speck_depth speck_pace_scale),
            in_wgsl("Swarm")
        );
    }
}
