//! Nearly every frame has no lightning, flood of light, blackout or iris, and gets a lighting
//! shader without them. A software adapter pays for each uniform in each pixel.
//!
//! On llvmpipe it saves 18% of survival's frame at medium quality.

use super::{near_mario::LIGHT_FAR, shaders};
use crate::{
    render::{passes::lighting, pipelines::FragmentStage, plan::FramePlan},
    scene::Scene,
};

pub fn apply(plan: &mut FramePlan, scene: &Scene) {
    let is_steady = scene.lighting.is_steady();
    let Some(pass) = plan.lighting.as_mut().filter(|_| is_steady) else {
        return;
    };
    for (fragment, _) in &mut pass.draws {
        let entry_point = match *fragment == LIGHT_FAR {
            true => "light_far_and_steady",
            false => "light_steady",
        };
        *fragment = FragmentStage::new(shaders::LIGHTING, entry_point, lighting::TEXTURES);
    }
}
