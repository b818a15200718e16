//! Under a culled swarm, the floor is drawn only where the boos leave holes.
//!
//! On llvmpipe it saves 15% of a frame of 10,000 boos, and 16% of one of 1,000,000.

use glam::IVec2;

use super::{culling::Culler, cut};
use crate::{
    render::{atlas::Quad, passes::sprites::Instances, plan::FramePlan},
    scene::Scene,
};

/// A quad costs about as much as this many pixels do.
const QUAD_COST_PX: i32 = 200;

pub fn apply(plan: &mut FramePlan, culler: &Culler, scene: &Scene) {
    for pass in &mut plan.sprites {
        let floor_layers = [&mut pass.ground, &mut pass.scenery, &mut pass.props];
        for under_the_swarm in floor_layers.into_iter().chain(&mut pass.shadows) {
            under_the_swarm.scissor = culler.gaps();
        }
        // Tiles would take longer to cut than to draw.
        if let Instances::Quads(ground) = &mut pass.ground.instances
            && let [floor] = ground[..]
            && let Some(pieces) = pieces_in_holes(floor, culler, scene.camera)
        {
            *ground = pieces;
        }
    }
}

/// `None` if they would cost more than the whole.
fn pieces_in_holes(floor: Quad, culler: &Culler, camera: IVec2) -> Option<Vec<Quad>> {
    let (mut pieces, mut cost) = (Vec::new(), 0);
    for hole in culler.holes() {
        cost += hole.area() + QUAD_COST_PX;
        if cost > culler.gaps().area() {
            return None;
        }
        pieces.extend(cut(floor, hole, camera));
    }
    Some(pieces)
}
