//! A target is not cleared if all of it that is read will be drawn over. A clear is free on a GPU,
//! where it even spares loading the target, and a whole pass in software.
//!
//! On llvmpipe it saves 18% of survival's frame at low quality, and 9% at high.

use super::shaders;
use crate::{
    render::{encoder::Load, pipelines::FragmentStage, plan::FramePlan, region::Region},
    scene::Scene,
};

const ERASE: FragmentStage = FragmentStage::new(shaders::ERASE, "erase", 0);

pub fn apply(plan: &mut FramePlan, scene: &Scene) {
    for pass in &mut plan.sprites {
        let drawn = pass.actors.scissor;
        let floor = scene
            .ground
            .iter()
            .map(|ground| Region::of_quad(ground.place, scene.camera));
        if floor.map(|quad| quad.within(drawn).area()).sum::<i32>() == drawn.area() {
            pass.load = Load::Load;
        }
    }
    // Erasing a small box costs less than clearing the whole target.
    if let Some(torches) = &mut plan.torches
        && torches.scissor.area() < Region::whole(scene.viewport.picture).area() / 4
    {
        (torches.load, torches.backdrop) = (Load::Load, Some(ERASE));
    }
    if let Some(lighting) = &mut plan.lighting {
        lighting.load = Load::Load;
    }
}
