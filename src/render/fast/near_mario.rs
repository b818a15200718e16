//! Beams and halos reach a tenth of the picture, so only the box around them gets normals,
//! torchlight, and the part of the lighting shader that needs those.
//!
//! On llvmpipe it saves 21% of survival's frame at medium quality, and 30% at high.

use glam::Vec2;

use super::shaders;
use crate::{
    render::{
        atlas::Atlas,
        encoder::Load,
        passes::{
            lighting,
            sprites::{COLOURS, Fragments},
        },
        pipelines::FragmentStage,
        plan::FramePlan,
        region::Region,
        targets::Target,
    },
    scene::Scene,
};

pub const LIGHT_FAR: FragmentStage =
    FragmentStage::new(shaders::LIGHTING, "light_far", lighting::TEXTURES);
/// With the atlas of normals bound in place of the colours.
const NORMALS: Fragments = Fragments {
    sprite: FragmentStage::new(shaders::SPRITES, "paint_normal", 1),
    ..COLOURS
};

pub fn apply(plan: &mut FramePlan, scene: &Scene, atlas: &Atlas) {
    let near = reach_of_torches(scene);
    if let (Some(normals), [everywhere]) = (&atlas.normals, &mut plan.sprites[..])
        && everywhere.targets.contains(&Target::Normals)
    {
        let mut nearby = everywhere.within(near, scene);
        nearby.paint_with(NORMALS, &normals.reads_alone);
        // Where nothing is drawn the colour is black, and so any normal will do.
        (nearby.targets, nearby.load, nearby.shadows) = (&[Target::Normals], Load::Load, None);
        everywhere.paint_with(COLOURS, &atlas.reads_colours);
        everywhere.targets = &[Target::Colours];
        plan.sprites.insert(0, nearby);
    }
    // The bounce reads all of the torchlight.
    if let Some(torches) = plan.torches.as_mut().filter(|_| !plan.bounce) {
        torches.scissor = near;
    }
    if let Some(lighting) = &mut plan.lighting {
        for (_, scissor) in &mut lighting.draws {
            *scissor = near;
        }
        for far in Region::whole(scene.viewport.picture).without(near) {
            lighting.draws.push((LIGHT_FAR, far));
        }
    }
}

/// A box in the picture around all that the halos and the beams can light.
pub fn reach_of_torches(scene: &Scene) -> Region {
    let lighting = &scene.lighting;
    let box_of = |&centre: &Vec2| [-1.0, 1.0].map(|side| centre + side * lighting.halo_radius_px);
    let beams = lighting.all_beams().flat_map(|(beam, _)| beam.0);
    let corners = beams.chain(lighting.halos.iter().flat_map(box_of));
    let (Some(min), Some(max)) = (corners.clone().reduce(Vec2::min), corners.reduce(Vec2::max))
    else {
        return Region::default();
    };
    let in_picture = Region {
        min: min.floor().as_ivec2() - scene.camera,
        max: max.ceil().as_ivec2() - scene.camera,
    };
    in_picture.within(Region::whole(scene.viewport.picture))
}
