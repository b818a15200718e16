//! The lamp pass. Candles, charges and the swarm's glow are soft, so they are summed at a
//! quarter of the picture's width and height. See `shaders/lamps.wgsl`.

use glam::{UVec2, Vec2};

use super::{
    instances::Instances,
    kit::{ADD, Kit, PassPlan, Recipe, draw_one_quad},
    shaders,
    shadows::{LIGHT_QUAD_LAYOUT, LightQuads},
};
use crate::scene::{Lamp, Poser, Scene};

/// Ten bits a channel keep faint light from banding, and WebGL2 can blend and filter them.
pub const SOFT_LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;
const GLOW_CELL_PX: u32 = 16;
/// The weights with which a boo lights the cells from two before it to three after, along one
/// axis, when it is exactly on a cell's centre.
const GLOW_SPREAD: [f32; 7] = [0.0, 0.15, 0.6, 1.0, 0.6, 0.15, 0.0];
/// With this much glow summed in a cell, it is half as bright as it can get.
const HALF_GLOW: f32 = 2.0;

pub fn soft_light_size(picture: UVec2) -> UVec2 {
    picture.map(|side| side.div_ceil(4))
}

fn glow_cells(picture: UVec2) -> UVec2 {
    picture.map(|side| side.div_ceil(GLOW_CELL_PX))
}

pub fn glow_extent_px(picture: UVec2) -> Vec2 {
    (glow_cells(picture) * GLOW_CELL_PX).as_vec2()
}

/// Farther out than this, `paint_lamp` adds less than half a step of [`SOFT_LIGHT_FORMAT`].
fn reach_px(lamp: &Lamp) -> f32 {
    const HALF_STEP: f32 = 0.5 / 1023.0;
    // While the shader's `fade` is under a seventh, it divides by 7 or more.
    let fade = (7.0 * HALF_STEP / lamp.colour.max_element())
        .sqrt()
        .min(1.0 / 7.0);
    lamp.radius_px * (1.0 - fade).sqrt()
}

pub struct LampPass {
    glow_pipeline: wgpu::RenderPipeline,
    lamp_pipeline: wgpu::RenderPipeline,
    lights: LightQuads,
    lamps: Instances,
    glow_sums: Vec<f32>,
}

pub struct LampTargets {
    pub lamplight: wgpu::TextureView,
    depth: wgpu::TextureView,
    glow_map: wgpu::TextureView,
    reads: wgpu::BindGroup,
}

impl LampTargets {
    pub fn new(kit: &Kit, picture: UVec2) -> Self {
        let glow_map = kit.image(
            "swarm glow",
            glow_cells(picture),
            wgpu::TextureFormat::R8Unorm,
        );
        Self {
            lamplight: kit.target("lamplight", soft_light_size(picture), SOFT_LIGHT_FORMAT),
            depth: kit.depth("lamps' shadows", soft_light_size(picture)),
            reads: kit.bind("swarm glow", &[&glow_map]),
            glow_map,
        }
    }
}

impl LampPass {
    pub fn new(kit: &Kit) -> Self {
        let shader = kit.shader(shaders::LAMPS);
        Self {
            glow_pipeline: kit.pipeline(Recipe {
                depth_test: Some(wgpu::CompareFunction::Always),
                ..Recipe::covering(&shader, "paint_swarm_glow", &[SOFT_LIGHT_FORMAT])
            }),
            lamp_pipeline: kit.pipeline(Recipe {
                vertex: "place_light",
                instance: LIGHT_QUAD_LAYOUT,
                blend: Some(ADD),
                depth_test: Some(wgpu::CompareFunction::Less),
                ..Recipe::covering(&shader, "paint_lamp", &[SOFT_LIGHT_FORMAT])
            }),
            lights: LightQuads::default(),
            lamps: Instances::new("lamps", LIGHT_QUAD_LAYOUT),
            glow_sums: Vec::new(),
        }
    }

    pub fn draw(
        &mut self,
        kit: &Kit,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        targets: &LampTargets,
    ) {
        self.sum_swarm_glow(scene);
        let level = |sum: &f32| (255.0 * sum / (sum + HALF_GLOW)) as u8;
        kit.fill(
            &targets.glow_map,
            UVec2::ZERO,
            glow_cells(scene.viewport.picture),
            &self.glow_sums.iter().map(level).collect::<Vec<_>>(),
        );
        self.lights.clear();
        for lamp in &scene.lighting.lamps {
            self.lights
                .add_round(lamp, reach_px(lamp), &scene.lighting.walls, scene.view());
        }
        self.lamps.upload(&kit.gpu, &self.lights.quads);

        let colours = [&targets.lamplight];
        let plan = PassPlan {
            depth: Some(&targets.depth),
            ..PassPlan::fresh("lamps", &colours)
        };
        let mut pass = kit.begin(encoder, plan);
        draw_one_quad(&mut pass, &self.glow_pipeline, &targets.reads);
        self.lamps.draw(&mut pass, &self.lamp_pipeline);
    }

    /// The foremost boos are enough: with more than those, the glow is near its limit anyway.
    fn sum_swarm_glow(&mut self, scene: &Scene) {
        let cells = glow_cells(scene.viewport.picture).as_ivec2();
        self.glow_sums.clear();
        self.glow_sums.resize(cells.element_product() as usize, 0.0);
        let Some(view) = &scene.swarm else { return };
        let poser = Poser::new(view, scene.art, scene.moment.blend);
        for boo in view.swarm.foremost() {
            let at = (poser.centre(&boo) - scene.camera.as_vec2()) / GLOW_CELL_PX as f32 - 0.5;
            let (first, between) = (at.floor().as_ivec2() - 2, at - at.floor());
            let weights = |between: f32| -> [f32; 6] {
                std::array::from_fn(|nth| {
                    GLOW_SPREAD[nth + 1] * (1.0 - between) + GLOW_SPREAD[nth] * between
                })
            };
            let across = weights(between.x);
            for (y, down) in (first.y..)
                .zip(weights(between.y))
                .filter(|(y, _)| (0..cells.y).contains(y))
            {
                for (x, across) in (first.x..)
                    .zip(across)
                    .filter(|(x, _)| (0..cells.x).contains(x))
                {
                    self.glow_sums[(y * cells.x + x) as usize] += across * down;
                }
            }
        }
    }
}
