//! The CPU adds the sea's depths up itself, exactly as `shaders/specks.wgsl` does, and sends them as
//! a picture. A software adapter takes far longer over a point than a loop takes over a byte.
//!
//! On llvmpipe it saves 95% of a frame of 1,200,000 boos. On a GPU it would cost more than it saves.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{IVec2, UVec2};
use rayon::prelude::*;

use crate::{
    render::{encoder::FrameEncoder, passes::sea::SeaTargets, plan::FramePlan, span, textures},
    scene::{PoseRules, Scene, Specks},
    sim::swarm::{BLOCK, Lanes, Mood, PX_PER_UNIT, Swarm, prefetch, vectors},
};

const GLINT: i32 = 150;
const TICKS_PER_GLINT: u32 = 6;
/// Fewer are counted sooner than another thread's picture is cleared and added.
const LEAST_BOOS_PER_THREAD: usize = 100_000;
const MOST_THREADS: usize = 4;
const BLOCKS_AHEAD: usize = 3;

/// A picture for each thread.
#[derive(Default)]
pub struct Counter(Vec<Vec<u8>>);

/// The picture has a margin of a speck's width, so that no speck needs cutting. A speck outside
/// the picture is moved into it.
struct Job<'a> {
    swarm: &'a Swarm,
    specks: Specks,
    rewind: f32,
    glint_turn: i32,
    /// From a boo's pixel in the world to its speck's corner in the picture with the margin.
    offset: IVec2,
    size: IVec2,
    margin: usize,
}

pub fn apply(
    counter: &mut Counter,
    plan: &mut FramePlan,
    frame: &FrameEncoder,
    scene: &Scene,
    targets: &SeaTargets,
) {
    let (Some(specks), Some((view, _))) = (plan.sea.take(), scene.any_swarm()) else {
        return;
    };
    span!("counting");
    let (picture, margin) = (scene.viewport.picture, specks.size_px as i32);
    let job = Job {
        swarm: view.swarm,
        specks,
        rewind: PoseRules::new(&view, scene.art, scene.moment.blend).rewind,
        glint_turn: (view.tick / TICKS_PER_GLINT).wrapping_mul(37).cast_signed(),
        offset: margin - margin / 2 - scene.camera,
        size: picture.as_ivec2() + 2 * margin,
        margin: margin as usize,
    };
    let most_threads = rayon::current_num_threads().min(MOST_THREADS);
    let threads = (view.swarm.len() / LEAST_BOOS_PER_THREAD).clamp(1, most_threads);
    let blocks = view.swarm.records().len();
    counter.0.resize_with(threads, Vec::new);
    counter
        .0
        .par_iter_mut()
        .enumerate()
        .for_each(|(nth, depths)| {
            depths.clear();
            depths.resize(job.size.element_product() as usize, 0);
            let share = nth * blocks / threads..(nth + 1) * blocks / threads;
            dispatch!(Level::new(), simd => job.count(simd, share, depths));
        });
    let [sum, others @ ..] = &mut counter.0[..] else {
        return;
    };
    for other in others {
        for (sum, depth) in sum.iter_mut().zip(other) {
            *sum = sum.saturating_add(*depth);
        }
    }
    let row = job.size.x as usize;
    let texels = &sum[job.margin * (row + 1)..][..row * picture.y as usize];
    textures::write(frame.gpu(), &targets.depths, UVec2::ZERO, picture, texels);
}

impl Job<'_> {
    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, blocks: Range<usize>, depths: &mut [u8]) {
        // A block's specks are added one block later, while their pixels come from memory.
        let (mut waiting, mut next) = (&mut [[0; BLOCK]; 2], &mut [[0; BLOCK]; 2]);
        for block in blocks {
            self.swarm.prefetch(simd, block + BLOCKS_AHEAD);
            self.find_specks(simd, block, next);
            self.add(waiting, depths, |lane, depths| {
                if let Some(depth) = depths.get(next[0][lane] as usize) {
                    prefetch(simd, depth);
                }
            });
            (waiting, next) = (next, waiting);
        }
        self.add(waiting, depths, |_, _| {});
    }

    #[inline(always)]
    fn add(
        &self,
        [places, added]: &[[i32; BLOCK]; 2],
        depths: &mut [u8],
        meanwhile: impl Fn(usize, &[u8]),
    ) {
        let add = |depths: &mut [u8], lane: usize| {
            let depth = &mut depths[places[lane] as u32 as usize];
            *depth = depth.saturating_add(added[lane] as u8);
        };
        for lane in 0..BLOCK {
            meanwhile(lane, depths);
            add(depths, lane);
        }
        for pixel in 1..self.margin * self.margin {
            let offset = pixel / self.margin * self.size.x as usize + pixel % self.margin;
            (0..BLOCK).for_each(|lane| add(&mut depths[offset..], lane));
        }
    }

    /// Each boo's place in the picture's bytes, and its depth.
    #[inline(always)]
    fn find_specks<S: Simd>(
        &self,
        simd: S,
        block: usize,
        [places, depths]: &mut [[i32; BLOCK]; 2],
    ) {
        let last = self.size - self.margin as i32;
        let (depth, rewind) = (self.specks.depth as i32, self.rewind * PX_PER_UNIT);
        for lanes in vectors::<S>() {
            let Lanes {
                x,
                y,
                heading,
                mood,
            } = self.swarm.lanes(simd, block, lanes.clone());
            let (across, down) = ((heading << 16) >> 16, heading >> 16);
            let x = x - across.to_float::<S::f32s>() * rewind;
            let y = y - down.to_float::<S::f32s>() * rewind;
            let x = (((x + x).to_int::<S::i32s>() + (2 * self.offset.x + 1)) >> 1)
                .max(0)
                .min(last.x);
            let y = (((y + y).to_int::<S::i32s>() + (2 * self.offset.y + 1)) >> 1)
                .max(0)
                .min(last.y);
            (y * self.size.x + x).store_slice(&mut places[lanes.clone()]);

            let (across, down) = (across.abs(), down.abs());
            let speed = across.max(down) + ((across.min(down) * 3) >> 3);
            let pace = ((speed * self.specks.pace_scale as i32) >> 16).min(16);
            let flowing = ((pace * pace + 80) * depth) >> 8;
            let own = Mood::are_stunned::<S>(mood).select(S::i32s::splat(simd, 4 * depth), flowing);
            let glints = ((Mood::personas::<S>(mood) + self.glint_turn) & 255).simd_eq(0);
            (own + (glints.to_vector() & GLINT))
                .min(255)
                .store_slice(&mut depths[lanes]);
        }
        if let Some(past_the_last) = depths.get_mut(self.swarm.len() - block * BLOCK..) {
            past_the_last.fill(0);
        }
    }
}
