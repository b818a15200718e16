//! Where the picture is the screen pixel for pixel, it is drawn straight to the screen.
//!
//! On llvmpipe it saves 49% of survival's frame at low quality, and 18% at high.

use crate::{
    render::{encoder::Load, plan::FramePlan, targets::Target},
    scene::Scene,
};

pub fn apply(plan: &mut FramePlan, scene: &Scene) {
    if scene.viewport.needs_no_scaling()
        && let Some(lighting) = &mut plan.lighting
    {
        lighting.target = Target::Screen;
        (plan.screen.scales_picture, plan.screen.load) = (false, Load::Load);
    }
}
