//! The sea pass draws a swarm that is too far off for sprites. Every boo is a point that is added to
//! the depth of its pixel, so that a crowd is brighter than one boo and none hides another. The
//! sprite pass then colours the depths, as one layer between the props and the actors.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use wgpu::{LoadOp, TextureUsages};

use crate::{
    render::{
        atlas::Atlas,
        bindings::{Bindings, Group2},
        encoder::{CLEAR, FrameEncoder},
        pipelines::{ADD, FragmentStage, VertexStage, instance_layout},
        region::Region,
        shaders, span,
        swarm::{GpuSwarm, POSE_BOOS},
        textures,
    },
    scene::{FarLook, Scene, Specks},
};

const PLACE_SPECKS: VertexStage = VertexStage {
    shader: shaders::SPECKS,
    entry_point: "place_speck",
    topology: wgpu::PrimitiveTopology::PointList,
    ..POSE_BOOS
};
const ADD_SPECK: FragmentStage = FragmentStage::new(shaders::SPECKS, "add_speck", 0).blended(ADD);
pub const COVER_WITH_SEA: VertexStage = VertexStage {
    group_2: Some(Group2::Sea),
    ..VertexStage::quad(shaders::SEA, "cover_with_sea").instanced(&instance_layout::<SeaQuad>(
        &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x3, 3 => Float32x2],
    ))
};

/// An instance of the sea's layer.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SeaQuad {
    /// In the picture.
    corners: [Vec2; 2],
    /// In the atlas.
    colours: Vec2,
    mario: Vec2,
    danger_px: f32,
    /// For a shortcut: from a pixel to its ground in the atlas.
    pub ground: Vec2,
}

impl SeaQuad {
    pub fn of(scene: &Scene, atlas: &Atlas) -> Option<Self> {
        let (view, sheet) = scene.any_swarm()?;
        let FarLook::Sea { danger_px, .. } = scene.far_swarm?.look else {
            return None;
        };
        Some(Self {
            corners: [Vec2::ZERO, scene.viewport.picture.as_vec2()],
            colours: atlas.origin(sheet).as_vec2(),
            mario: view.gaze,
            danger_px: danger_px.max(0.01),
            ground: Vec2::ZERO,
        })
    }

    pub fn over(self, part: Region) -> Self {
        let corners = [part.min, part.max].map(|corner| corner.as_vec2());
        Self { corners, ..self }
    }
}

pub struct SeaTargets {
    pub depths: wgpu::TextureView,
    /// For bind group 2.
    pub reads: wgpu::BindGroup,
}

impl SeaTargets {
    pub fn new(bindings: &Bindings, picture: UVec2) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_DST;
        let format = wgpu::TextureFormat::R8Unorm;
        let depths = textures::create(&bindings.gpu, "sea's depths", picture, format, usage);
        Self {
            reads: bindings.textures("sea's depths", &[&depths]),
            depths,
        }
    }
}

pub fn draw(frame: &mut FrameEncoder, specks: Specks, swarm: &GpuSwarm, targets: &SeaTargets) {
    span!("sea");
    let points_per_boo = specks.size_px * specks.size_px;
    let mut pass = frame.begin_pass("sea", &[&targets.depths], None, CLEAR);
    for (nth, batch) in swarm.batches().enumerate() {
        if nth > 0 {
            drop(pass);
            frame.end_submission();
            pass = frame.begin_pass("sea", &[&targets.depths], None, LoadOp::Load);
        }
        pass.set_pipeline(&frame.pipeline(PLACE_SPECKS, ADD_SPECK));
        swarm.draw_blocks(&mut pass, batch, |pass, boos, blocks| {
            pass.draw(0..boos * points_per_boo, blocks);
        });
    }
}
