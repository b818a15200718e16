//! The lamp pass adds up candles, charges and the swarm's glow. They are soft, so a quarter of the
//! picture's width and height is enough.

use glam::{UVec2, Vec2};

use crate::{
    render::{
        bindings::Bindings,
        encoder::{CLEAR, FrameEncoder, debug_group},
        light_quads::{LightQuads, PLACE_LIGHT},
        pipelines::{ADD, FragmentStage},
        shaders, span,
        textures::{self, depth_buffer, render_target},
    },
    scene::{Lamp, Lighting, PoseRules, Scene},
};

const PAINT_SWARM_GLOW: FragmentStage = FragmentStage::new(shaders::LAMPS, "paint_swarm_glow", 1);
const PAINT_LAMP: FragmentStage = FragmentStage {
    depth_test: wgpu::CompareFunction::Less,
    ..FragmentStage::new(shaders::LAMPS, "paint_lamp", 1).blended(ADD)
};

/// A level can have thousands of lamps in view, each with thousands of shadows. No more are added
/// once a frame has this many lamps, quads, or times the picture's area in quads.
const MOST_LAMPS: usize = 512;
const MOST_QUADS: usize = 20_000;
const MOST_OVERDRAW: f32 = 64.0;

/// Ten bits a channel keep faint light from banding, and WebGL2 can blend and filter them.
pub const SOFT_LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;
const GLOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;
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

pub struct LampTargets {
    pub lamplight: wgpu::TextureView,
    depth: wgpu::TextureView,
    glow_map: wgpu::TextureView,
    reads: wgpu::BindGroup,
}

impl LampTargets {
    pub fn new(bindings: &Bindings, picture: UVec2) -> Self {
        let (gpu, size) = (&bindings.gpu, soft_light_size(picture));
        let glow_map = textures::image(gpu, "swarm glow", glow_cells(picture), GLOW_FORMAT);
        Self {
            lamplight: render_target(gpu, "lamplight", size, SOFT_LIGHT_FORMAT),
            depth: depth_buffer(gpu, "lamps' shadows", size),
            reads: bindings.textures("swarm glow", &[&glow_map]),
            glow_map,
        }
    }
}

pub fn draw(frame: &mut FrameEncoder, scene: &Scene, targets: &LampTargets) {
    span!("lamps");
    let (cells, glow) = (glow_cells(scene.viewport.picture), swarm_glow(scene));
    textures::write(frame.gpu(), &targets.glow_map, UVec2::ZERO, cells, &glow);
    let lights = chosen_lamps(scene);

    let depth = lights.needs_depth().then_some(&targets.depth);
    let mut pass = frame.begin_pass("lamps", &[&targets.lamplight], depth, CLEAR);
    pass.set_bind_group(1, &targets.reads, &[]);
    debug_group(&mut pass, "swarm glow", |pass| {
        frame.cover_target(pass, PAINT_SWARM_GLOW)
    });
    debug_group(&mut pass, "lamps and shadows", |pass| {
        frame.draw_quads(pass, PLACE_LIGHT, PAINT_LAMP, &lights.quads)
    });
}

/// As many lamps as a frame may have. The brightest and the nearest to the player go first.
pub fn chosen_lamps<'a>(scene: &'a Scene) -> LightQuads<'a> {
    let view = scene.view();
    let Lighting { halos, lamps, .. } = &scene.lighting;
    let player = halos.first().copied().filter(|&halo| view.contains(halo));
    let eye = player.unwrap_or(view.centre());
    let worth = |lamp: &Lamp| {
        lamp.colour.max_element() * lamp.radius_px / (lamp.radius_px + lamp.pos.distance(eye))
    };
    let shows = |lamp: &&Lamp| view.shrunk(-lamp.radius_px).contains(lamp.pos);
    let shown = lamps.iter().filter(shows);
    let mut lamps: Vec<(f32, &Lamp)> = shown.map(|lamp| (worth(lamp), lamp)).collect();
    lamps.sort_by(|(a, _), (b, _)| b.total_cmp(a));

    let mut lights = LightQuads::new(scene);
    for (_, lamp) in lamps.into_iter().take(MOST_LAMPS) {
        if lights.quads.len() >= MOST_QUADS || lights.overdraw() >= MOST_OVERDRAW {
            break;
        }
        lights.add_round(lamp, reach_px(lamp));
    }
    lights
}

/// A byte for each cell. The foremost boos are enough: with more, the glow is near its limit anyway.
fn swarm_glow(scene: &Scene) -> Vec<u8> {
    let cells = glow_cells(scene.viewport.picture).as_ivec2();
    let mut sums = vec![0.0; cells.element_product() as usize];
    // Along one axis: the cells that a boo at `at` lights, of the `len` there are, and how much.
    let spread = |at: f32, len: i32| {
        let between = at - at.floor();
        let weight = move |nth| GLOW_SPREAD[nth + 1] * (1.0 - between) + GLOW_SPREAD[nth] * between;
        let weights: [f32; 6] = std::array::from_fn(weight);
        let lit = (at.floor() as i32 - 2..).zip(weights);
        lit.filter(move |(cell, _)| (0..len).contains(cell))
    };
    if let Some(view) = &scene.swarm {
        let rules = PoseRules::new(view, scene.art, scene.moment.blend);
        for boo in view.swarm.foremost() {
            let at = (rules.centre(&boo) - scene.camera.as_vec2()) / GLOW_CELL_PX as f32 - 0.5;
            let columns = spread(at.x, cells.x);
            for (y, down) in spread(at.y, cells.y) {
                for (x, across) in columns.clone() {
                    sums[(y * cells.x + x) as usize] += across * down;
                }
            }
        }
    }
    sums.iter()
        .map(|sum| (255.0 * sum / (sum + HALF_GLOW)) as u8)
        .collect()
}
