//! The bloom passes let eyes, flames, the torch's lens and the puff of a banished boo bleed into
//! the dark. The first gathers what glows, and the other two blur it along one axis each. A pass
//! cannot read its own target, so two targets take turns.

use glam::UVec2;

use super::lamps::{SOFT_LIGHT_FORMAT, soft_light_size};
use crate::render::{
    bindings::Bindings,
    encoder::{CLEAR, FrameEncoder},
    pipelines::FragmentStage,
    shaders, span,
    textures::render_target,
};

const STEPS: [&str; 3] = ["gather_glow", "blur_across", "blur_down"];

pub struct BloomTargets {
    pub bloom: wgpu::TextureView,
    half_blurred: wgpu::TextureView,
    /// What each step reads.
    reads: [wgpu::BindGroup; STEPS.len()],
}

impl BloomTargets {
    pub fn new(bindings: &Bindings, picture: UVec2, colours: &wgpu::TextureView) -> Self {
        let size = soft_light_size(picture);
        let target = |label| render_target(&bindings.gpu, label, size, SOFT_LIGHT_FORMAT);
        let (bloom, half_blurred) = (target("bloom"), target("half-blurred bloom"));
        Self {
            reads: [colours, &bloom, &half_blurred]
                .map(|source| bindings.textures("bloom", &[source])),
            bloom,
            half_blurred,
        }
    }
}

pub fn draw(frame: &mut FrameEncoder, targets: &BloomTargets) {
    span!("bloom");
    let writes = [&targets.bloom, &targets.half_blurred, &targets.bloom];
    for ((step, reads), target) in STEPS.into_iter().zip(&targets.reads).zip(writes) {
        let mut pass = frame.begin_pass(step, &[target], None, CLEAR);
        pass.set_bind_group(1, reads, &[]);
        frame.cover_target(&mut pass, FragmentStage::new(shaders::BLOOM, step, 1));
    }
}
