//! Where a sea lies straight on one picture of the ground, a single draw takes each pixel from
//! the one or the other. A software adapter is slow over a second layer, and slower over its holes.
//!
//! On llvmpipe it saves 15% of a frame of flood among 1,200,000 boos.

use glam::ivec2;

use super::shaders;
use crate::{
    render::{
        passes::{
            sea::COVER_WITH_SEA,
            sprites::{COLOURS, Instances, Layer},
        },
        pipelines::{FragmentStage, VertexStage},
        plan::FramePlan,
        region::Region,
    },
    scene::Scene,
};

const COVER: VertexStage = VertexStage {
    shader: shaders::SEA,
    entry_point: "cover_with_sea_and_ground",
    ..COVER_WITH_SEA
};
const PAINT: FragmentStage = FragmentStage::new(shaders::SEA, "paint_sea_or_ground", 1);

pub fn apply(plan: &mut FramePlan, scene: &Scene) {
    let picture = Region::whole(scene.viewport.picture);
    if !matches!(&scene.ground[..], [one] if Region::of_quad(one.place, scene.camera).holds(picture))
    {
        return;
    }
    let is_empty =
        |layer: &Layer| matches!(&layer.instances, Instances::Quads(quads) if quads.is_empty());
    for pass in &mut plan.sprites {
        let mut between = [&pass.scenery, &pass.props]
            .into_iter()
            .chain(&pass.shadows);
        if between.all(is_empty)
            && let Some(layer) = pass
                .boos
                .as_mut()
                .filter(|layer| layer.fragment == COLOURS.sea)
            && let Instances::Sea(sea) = &mut layer.instances
            && let Instances::Quads(pieces) = &mut pass.ground.instances
            && let Some(piece) = std::mem::take(pieces).first()
        {
            let corner = Region::of_quad(piece.place, scene.camera).min;
            let ground = ivec2(piece.source[0].into(), piece.source[1].into()) - corner;
            sea.iter_mut()
                .for_each(|quad| quad.ground = ground.as_vec2());
            (layer.vertex, layer.fragment) = (COVER, PAINT);
        }
    }
}
