//! The screen pass scales the picture to the screen, once, and then draws the text and menus over
//! it at the screen's own resolution.

use super::sprites::QUAD_LAYOUT;
use crate::{
    render::{
        View,
        atlas::{Atlas, Quad},
        encoder::{CLEAR, FrameEncoder, Load},
        pipelines::{FragmentStage, VertexStage},
        shaders,
        targets::Targets,
    },
    scene::{Scene, palette},
};

const PLACE_PICTURE: VertexStage = VertexStage::quad(shaders::SCREEN, "place_picture");
const PAINT_PICTURE: FragmentStage = FragmentStage::new(shaders::SCREEN, "paint_picture", 1);
const PLACE_OVERLAY: VertexStage =
    VertexStage::quad(shaders::SCREEN, "place_overlay").instanced(&QUAD_LAYOUT);
const PAINT_OVERLAY: FragmentStage = FragmentStage::new(shaders::SCREEN, "paint_overlay", 1)
    .blended(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);

pub struct ScreenPass {
    pub load: Load,
    pub scales_picture: bool,
    overlay: Vec<Quad>,
}

impl ScreenPass {
    pub fn new(scene: &Scene, atlas: &Atlas, view: View) -> Self {
        let [r, g, b, a] = palette::INK.map(|channel| f64::from(channel) / 255.0);
        let overlay = match view {
            View::Final | View::Unlit => &scene.overlay.sprites[..],
            _ => &[],
        };
        Self {
            load: match scene.has_world {
                true => CLEAR,
                false => Load::Clear(wgpu::Color { r, g, b, a }),
            },
            scales_picture: scene.has_world,
            overlay: atlas.quads(overlay.iter().copied()),
        }
    }
}

pub fn draw(
    frame: &mut FrameEncoder,
    plan: &ScreenPass,
    atlas: &Atlas,
    targets: &Targets,
    screen: &wgpu::TextureView,
) {
    frame.next_pass_is_last();
    let mut pass = frame.begin_pass("screen", &[screen], None, plan.load);
    if plan.scales_picture {
        pass.set_pipeline(&frame.pipeline(PLACE_PICTURE, PAINT_PICTURE));
        pass.set_bind_group(1, &targets.screen_reads, &[]);
        pass.draw(0..4, 0..1);
    }
    pass.set_bind_group(1, &atlas.reads_colours, &[]);
    frame.draw_quads(&mut pass, PLACE_OVERLAY, PAINT_OVERLAY, &plan.overlay);
}
