//! The parade pass draws the benchmark's boos, in place of a world. They need no simulation and
//! no lighting, so a frame's time is that of the one thing that its scene loads.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3};
use wgpu::{LoadOp, TextureView};

use super::screen::INK;
use crate::{
    render::{
        atlas::Atlas,
        encoder::FrameEncoder,
        pipelines::{FragmentStage, VertexStage, instance_layout},
        shaders, span,
        targets::Target,
        vertex_buffer,
    },
    scene::{Drawing, Parade, Scene},
    sim::Random,
};

const PLACE_MARCHER: VertexStage =
    VertexStage::quad(shaders::PARADE, "place_marcher").instanced(&instance_layout::<Marcher>(
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint16x4, 2 => Uint16x2, 3 => Unorm8x4],
    ));
const PAINT_OPAQUE: FragmentStage = FragmentStage::new(shaders::PARADE, "paint_opaque", 1);
const PAINT_BLENDED: FragmentStage = FragmentStage::new(shaders::PARADE, "paint_blended", 1)
    .blended(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);

/// A submission draws no more than this, so that none takes long enough to trip a driver's watchdog.
const BATCH_PIXELS: usize = 1 << 30;
/// A tiling GPU keeps all of a pass's vertices, and a phone's has room for only so many.
const BATCH_BOOS: usize = 1 << 19;
/// So few boos are seen one by one, and stand like a sunflower's seeds. More make a galaxy.
const MOST_IN_A_FLOWER: usize = 256;
const GALAXY_ARMS: u32 = 3;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Marcher {
    orbit: [f32; 2],
    source: [u16; 4],
    size_px: [u16; 2],
    tint: [u8; 4],
}

const _: () = assert!(size_of::<Marcher>() == Parade::BYTES_PER_BOO);

pub struct ParadePass {
    pub parade: Parade,
    pub target: Target,
}

impl ParadePass {
    pub fn new(scene: &Scene) -> Option<Self> {
        let target = match scene.viewport.needs_no_scaling() {
            true => Target::Screen,
            false => Target::Picture,
        };
        scene.parade.map(|parade| Self { parade, target })
    }
}

/// A boo for each of a parade's places, here and on the GPU.
pub struct GpuParade {
    marchers: Vec<Marcher>,
    buffer: wgpu::Buffer,
    made_for: (usize, UVec2, UVec2),
}

impl GpuParade {
    /// Makes it anew only for another parade.
    pub fn update<'a>(
        kept: &'a mut Option<Self>,
        frame: &FrameEncoder,
        parade: &Parade,
        atlas: &Atlas,
    ) -> &'a Self {
        let origin = parade.faces[0].sheet.map(|sheet| atlas.origin(sheet));
        let made_for = (parade.places, parade.boo_px, origin.unwrap_or_default());
        kept.take_if(|kept| kept.made_for != made_for);
        kept.get_or_insert_with(|| {
            let marchers = line_up(parade, atlas);
            let bytes = bytemuck::cast_slice(&marchers);
            let buffer = vertex_buffer::create(frame.gpu(), "parade", bytes.len() as u64);
            frame.gpu().queue.write_buffer(&buffer, 0, bytes);
            Self {
                marchers,
                buffer,
                made_for,
            }
        })
    }
}

pub fn draw(
    frame: &mut FrameEncoder,
    parade: &Parade,
    boos: &GpuParade,
    atlas: &Atlas,
    target: &TextureView,
) {
    span!("parade");
    if let Drawing::Resent { .. } = parade.drawing {
        for count in runs(parade.boos, parade.places) {
            let bytes = bytemuck::cast_slice(&boos.marchers[..count]);
            frame.gpu().queue.write_buffer(&boos.buffer, 0, bytes);
        }
    }
    let fragment = match parade.drawing {
        Drawing::Blended => PAINT_BLENDED,
        _ => PAINT_OPAQUE,
    };
    let batch_boos = BATCH_BOOS.min(BATCH_PIXELS / parade.boo_px.element_product() as usize);
    let batches = runs(parade.drawn(), batch_boos.next_multiple_of(parade.places));
    // With no boos there is still a picture to clear.
    for (nth, batch) in batches
        .chain((parade.drawn() == 0).then_some(0))
        .enumerate()
    {
        if nth > 0 {
            frame.end_submission();
        }
        let load = if nth == 0 { INK } else { LoadOp::Load };
        let mut pass = frame.begin_pass("parade", &[target], None, load);
        pass.set_pipeline(&frame.pipeline(PLACE_MARCHER, fragment));
        pass.set_bind_group(1, &atlas.reads_colours, &[]);
        pass.set_vertex_buffer(0, boos.buffer.slice(..));
        // The short run goes first, so that a whole pattern lies on top.
        for count in runs(batch, parade.places).rev() {
            match parade.drawing {
                Drawing::OneByOne => {
                    (0..count as u32).for_each(|boo| pass.draw(0..4, boo..boo + 1))
                }
                _ => pass.draw(0..4, 0..count as u32),
            }
        }
    }
}

/// The lengths of the runs of at most `longest` that make up `total`.
fn runs(total: usize, longest: usize) -> impl DoubleEndedIterator<Item = usize> {
    (0..total)
        .step_by(longest)
        .map(move |start| longest.min(total - start))
}

fn line_up(parade: &Parade, atlas: &Atlas) -> Vec<Marcher> {
    let (faces, mut random) = (atlas.quads(parade.faces), Random::new(1));
    let marcher = |nth: usize| {
        let [reach, angle] = match parade.places <= MOST_IN_A_FLOWER {
            true => in_flower(nth, parade.places),
            false => in_galaxy(&mut random),
        };
        Marcher {
            orbit: [reach, angle],
            source: faces[nth % faces.len()].source,
            size_px: parade.boo_px.to_array().map(|side| side as u16),
            tint: tint_at(reach, random.between(0.7, 1.0)),
        }
    };
    (0..parade.places).map(marcher).collect()
}

/// From the rim inwards, a golden angle apart.
fn in_flower(nth: usize, count: usize) -> [f32; 2] {
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    let from_middle = (count - 1 - nth) as f32;
    [
        (from_middle / count as f32).sqrt(),
        from_middle * golden_angle % TAU,
    ]
}

fn in_galaxy(random: &mut Random) -> [f32; 2] {
    let (reach, stray) = (
        random.unit().sqrt(),
        random.between(-1.0, 1.0) * random.unit(),
    );
    let arm = (random.below(GALAXY_ARMS) as f32 + 0.5 * stray * stray.abs()) / GALAXY_ARMS as f32;
    [reach, arm * TAU - 5.0 * reach]
}

/// Candlelight in the middle, fading through a ghost's green to violet at the rim.
fn tint_at(reach: f32, brightness: f32) -> [u8; 4] {
    let [middle, between, rim] =
        [[1.0, 0.9, 0.6], [0.55, 0.95, 0.9], [0.4, 0.3, 0.8]].map(Vec3::from);
    let colour = match reach * 2.0 {
        along @ ..1.0 => middle.lerp(between, along),
        along => between.lerp(rim, along - 1.0),
    };
    (colour * brightness)
        .extend(1.0)
        .to_array()
        .map(|channel| (channel * 255.0) as u8)
}
