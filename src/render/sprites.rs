//! The sprite pass. It draws the world's layers back to front, each as one instanced draw, into
//! a colour target and, above low quality, a target of normals. See `shaders/sprites.wgsl`.
//!
//! A huge swarm goes through one buffer in batches, each in a submission of its own, so that no
//! buffer outgrows the device and no submission trips the driver's watchdog.

use glam::UVec2;
use wgpu::TextureFormat;

use super::{
    FrameCost, Quality, RenderOptions,
    kit::{Instances, Kit, PassPlan, Recipe, per_instance},
    shaders,
    swarm::{BooInstance, Packer},
};
use crate::scene::{Art, Scene, Sprite};

const NORMALS_FORMAT: TextureFormat = TextureFormat::Rg8Unorm;
pub const SPRITE_LAYOUT: Option<wgpu::VertexBufferLayout> =
    per_instance::<Sprite>(&wgpu::vertex_attr_array![0 => Sint16x4, 1 => Uint16x4, 2 => Unorm8x4]);
const BOO_LAYOUT: Option<wgpu::VertexBufferLayout> =
    per_instance::<BooInstance>(&wgpu::vertex_attr_array![0 => Sint16x4, 1 => Uint16x2]);
const MULTIPLY: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::Dst,
    dst_factor: wgpu::BlendFactor::Zero,
    operation: wgpu::BlendOperation::Add,
};

/// What the sprite pass draws into.
pub struct Surfaces {
    pub colours: wgpu::TextureView,
    /// A single texel at low quality, which has no normals.
    pub normals: wgpu::TextureView,
}

impl Surfaces {
    pub fn new(kit: &Kit, picture: UVec2, quality: Quality) -> Self {
        let normals_size = if quality > Quality::Low {
            picture
        } else {
            UVec2::ONE
        };
        Self {
            colours: kit.target("colours", picture, kit.gpu.colour_format()),
            normals: kit.target("normals", normals_size, NORMALS_FORMAT),
        }
    }
}

pub struct SpritePass {
    sprite_pipeline: wgpu::RenderPipeline,
    boo_pipeline: wgpu::RenderPipeline,
    /// Low quality has no shadows.
    shadow_pipeline: Option<wgpu::RenderPipeline>,
    atlas: wgpu::BindGroup,
    target_count: usize,
    packer: Packer,
    ground: Instances,
    shadows: Instances,
    props: Instances,
    boos: Instances,
    actors: Instances,
}

impl SpritePass {
    pub fn new(kit: &Kit, art: &Art, atlas: &wgpu::TextureView, quality: Quality) -> Self {
        let has_normals = quality > Quality::Low;
        let target_count = 1 + usize::from(has_normals);
        let formats = [kit.gpu.colour_format(), NORMALS_FORMAT];
        let shader = kit.shader(shaders::SPRITES);
        let recipe = |vertex, instance, fragment| Recipe {
            vertex,
            instance,
            textures: target_count,
            ..Recipe::covering(&shader, fragment, &formats[..target_count])
        };
        let paint = |plain| {
            if has_normals {
                "paint_with_normal"
            } else {
                plain
            }
        };
        let atlas = if has_normals {
            let normals = kit.image(
                "atlas normals",
                art.texels.dimensions().into(),
                NORMALS_FORMAT,
            );
            kit.fill(&normals, art.normals().as_flattened());
            kit.bind("atlas", &[atlas, &normals])
        } else {
            kit.bind("atlas", &[atlas])
        };
        Self {
            sprite_pipeline: kit.pipeline(recipe(
                "place_sprite",
                SPRITE_LAYOUT,
                paint("paint_sprite"),
            )),
            boo_pipeline: kit.pipeline(recipe("place_boo", BOO_LAYOUT, paint("paint_boo"))),
            shadow_pipeline: has_normals.then(|| {
                kit.pipeline(Recipe {
                    blend: Some(wgpu::BlendState {
                        color: MULTIPLY,
                        alpha: MULTIPLY,
                    }),
                    ..recipe("place_sprite", SPRITE_LAYOUT, "paint_shadow")
                })
            }),
            atlas,
            target_count,
            packer: Packer::new(art),
            ground: Instances::new("ground"),
            shadows: Instances::new("shadows"),
            props: Instances::new("props"),
            boos: Instances::new("boos"),
            actors: Instances::new("actors"),
        }
    }

    /// Returns the encoder of the last batch, for the later passes to go on with.
    pub fn draw(
        &mut self,
        kit: &Kit,
        scene: &Scene,
        surfaces: &Surfaces,
        options: &RenderOptions,
        mut timestamps: Option<wgpu::RenderPassTimestampWrites>,
        cost: &mut FrameCost,
    ) -> wgpu::CommandEncoder {
        let plan = FrameCost::time(&mut cost.cull, || self.packer.plan(scene, options.cull));
        self.ground.upload(&kit.gpu, &scene.ground);
        self.props.upload(&kit.gpu, &scene.props);
        self.actors.upload(&kit.gpu, &scene.actors);
        if self.shadow_pipeline.is_some() {
            self.shadows.upload(&kit.gpu, self.packer.shadows(scene));
        }

        let targets = &[&surfaces.colours, &surfaces.normals][..self.target_count];
        let mut encoder = kit.encoder("frame");
        for batch in 0..plan.batches {
            let boos = FrameCost::time(&mut cost.cull, || self.packer.batch(scene, &plan, batch));
            cost.drawn += boos.len();
            self.boos.upload(&kit.gpu, boos);

            let load = if batch == 0 {
                wgpu::LoadOp::Clear(wgpu::Color::BLACK)
            } else {
                wgpu::LoadOp::Load
            };
            let timestamps = timestamps.take();
            let mut pass = kit.begin(
                &mut encoder,
                PassPlan {
                    label: "sprites",
                    targets,
                    load,
                    timestamps,
                },
            );
            pass.set_bind_group(1, &self.atlas, &[]);
            if batch == 0 {
                self.draw_behind_swarm(&mut pass, plan.gaps, scene.viewport.picture);
            }
            self.boos.draw(&mut pass, &self.boo_pipeline);
            if batch + 1 == plan.batches {
                self.actors.draw(&mut pass, &self.sprite_pipeline);
            } else {
                drop(pass);
                let full = std::mem::replace(&mut encoder, kit.encoder("frame"));
                kit.gpu.queue.submit([full.finish()]);
            }
        }
        encoder
    }

    /// `gaps` bounds all that the swarm leaves uncovered, so the floor need reach no further.
    fn draw_behind_swarm(&self, pass: &mut wgpu::RenderPass, gaps: [UVec2; 2], picture: UVec2) {
        let (corner, size) = (gaps[0], gaps[1].saturating_sub(gaps[0]));
        if size.min_element() == 0 {
            return;
        }
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        self.ground.draw(pass, &self.sprite_pipeline);
        if let Some(pipeline) = &self.shadow_pipeline {
            self.shadows.draw(pass, pipeline);
        }
        self.props.draw(pass, &self.sprite_pipeline);
        pass.set_scissor_rect(0, 0, picture.x, picture.y);
    }
}
