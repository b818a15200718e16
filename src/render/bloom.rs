//! The bloom passes, at high quality: eyes, flames, the torch's lens and the puff of a banished
//! boo bleed into the dark around them. See `shaders/bloom.wgsl`.

use glam::UVec2;

use super::{
    kit::{Kit, PassPlan, Recipe, draw_one_quad},
    lamps::{SOFT_LIGHT_FORMAT, soft_light_size},
    shaders,
};

const STEPS: [&str; 3] = ["gather_glow", "blur_across", "blur_down"];

pub struct BloomPass([wgpu::RenderPipeline; STEPS.len()]);

pub struct BloomTargets {
    pub bloom: wgpu::TextureView,
    half_blurred: wgpu::TextureView,
    /// What each step reads.
    reads: [wgpu::BindGroup; STEPS.len()],
}

impl BloomTargets {
    pub fn new(kit: &Kit, picture: UVec2, colours: &wgpu::TextureView) -> Self {
        let target = |label| kit.target(label, soft_light_size(picture), SOFT_LIGHT_FORMAT);
        let (bloom, half_blurred) = (target("bloom"), target("half-blurred bloom"));
        Self {
            reads: [colours, &bloom, &half_blurred].map(|source| kit.bind("bloom", &[source])),
            bloom,
            half_blurred,
        }
    }
}

impl BloomPass {
    pub fn new(kit: &Kit) -> Self {
        let shader = kit.shader(shaders::BLOOM);
        Self(STEPS.map(|step| kit.pipeline(Recipe::covering(&shader, step, &[SOFT_LIGHT_FORMAT]))))
    }

    pub fn draw(&self, kit: &Kit, encoder: &mut wgpu::CommandEncoder, targets: &BloomTargets) {
        let writes = [&targets.bloom, &targets.half_blurred, &targets.bloom];
        for (step, target) in writes.into_iter().enumerate() {
            let mut pass = kit.begin(encoder, PassPlan::fresh(STEPS[step], &[target]));
            draw_one_quad(&mut pass, &self.0[step], &targets.reads[step]);
        }
    }
}
