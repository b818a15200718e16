//! The lighting pass makes the picture. For each pixel it sums the light that the other passes
//! left, and shines it on the sprite pass's colour.

use crate::{
    render::{
        View,
        encoder::{CLEAR, FrameEncoder, Load},
        pipelines::{FragmentStage, VertexStage},
        region::Region,
        shaders, span,
        targets::{Target, Targets},
    },
    scene::Scene,
};

pub const TEXTURES: usize = 5;
const COVER_PICTURE: VertexStage = VertexStage::quad(shaders::LIGHTING, "cover_picture");

pub struct LightingPass {
    pub target: Target,
    pub load: Load,
    /// Each with its scissor.
    pub draws: Vec<(FragmentStage, Region)>,
}

impl LightingPass {
    pub fn new(scene: &Scene, view: View) -> Self {
        let (shader, entry_point) = match view {
            View::Final => (shaders::LIGHTING, "light"),
            View::Beam => (shaders::VIEWS, "show_mask"),
            View::Unlit => (shaders::VIEWS, "show_colours"),
            View::Normals => (shaders::VIEWS, "show_normals"),
            View::Torchlight => (shaders::VIEWS, "show_torchlight"),
            View::Lamplight => (shaders::VIEWS, "show_lamplight"),
            View::Bloom => (shaders::VIEWS, "show_bloom"),
        };
        let fragment = FragmentStage::new(shader, entry_point, TEXTURES);
        Self {
            target: Target::Picture,
            load: CLEAR,
            draws: vec![(fragment, Region::whole(scene.viewport.picture))],
        }
    }
}

pub fn draw(
    frame: &mut FrameEncoder,
    plan: &LightingPass,
    targets: &Targets,
    screen: &wgpu::TextureView,
) {
    span!("lighting");
    let target = targets.view(plan.target, screen);
    let mut pass = frame.begin_pass("lighting", &[target], None, plan.load);
    pass.set_bind_group(1, &targets.lighting_reads, &[]);
    for &(fragment, scissor) in &plan.draws {
        scissor.set_scissor(&mut pass);
        pass.set_pipeline(&frame.pipeline(COVER_PICTURE, fragment));
        pass.draw(0..4, 0..1);
    }
}
