//! The swarm on the GPU. The simulation's own records are kept there, and the vertex shader works
//! out each boo's place and frame from them. See `shaders/swarm.wgsl`.
//!
//! WebGL2 has no storage buffers, so the records are the texels of textures, here called pages,
//! with a block of 64 in each row. A tick changes about a tenth of the records. Those go up with
//! their places in the page, and a pass draws each as a point on its own texel.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use rayon::prelude::*;
use wgpu::{RenderPass, TextureUsages, util::DeviceExt};

use super::{
    Gpu,
    atlas::Atlas,
    bindings::{Group2, uniform_buffer},
    encoder::FrameEncoder,
    pipelines::{FragmentStage, VertexStage, instance_layout},
    shaders, span, textures, vertex_buffer,
};
use crate::{
    scene::{PoseRules, Scene},
    sim::swarm::{BLOCK, Record, Swarm, Version, set_bits},
};

/// The tallest texture that WebGL2 promises.
const PAGE_BLOCKS: usize = 2048;
/// A page is copied whole if it is this small, or if over one in so many of its records changed.
const SMALL_PAGE_BLOCKS: usize = 64;
const MOST_CHANGED_ONE_IN: usize = 3;
/// A submission draws at most this many boos, and at most this many pixels of them, so that none
/// takes long enough to trip a driver's watchdog.
const BATCH_BOOS: usize = 1 << 18;
const BATCH_PIXELS: usize = 1 << 28;
const BATCH_POINTS: usize = 1 << 21;
/// The corners of a quad's two triangles.
const QUAD_INDICES: [u16; 6] = [0, 1, 2, 2, 1, 3];

/// An instance is a block of boos, and its attribute is the tick that the block was written at.
pub const POSE_BOOS: VertexStage = VertexStage {
    topology: wgpu::PrimitiveTopology::TriangleList,
    group_2: Some(Group2::Swarm),
    ..VertexStage::quad(shaders::SWARM, "pose_boo").instanced(&instance_layout::<u32>(
        &wgpu::vertex_attr_array![0 => Uint32],
    ))
};
const PLACE_CHANGE: VertexStage = VertexStage {
    topology: wgpu::PrimitiveTopology::PointList,
    buffer: Some(&wgpu::VertexBufferLayout {
        array_stride: size_of::<Change>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Uint32x4, 1 => Uint32],
    }),
    ..VertexStage::quad(shaders::RECORDS, "place_change")
};
const WRITE_RECORD: FragmentStage = FragmentStage::new(shaders::RECORDS, "write_record", 0);

/// The `Swarm` of `shaders/swarm.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SwarmUniforms {
    pub rules: PoseRules,
    pub field: Vec2,
    pub sheet_origin: UVec2,
    pub tick: u32,
    pub speck_size_px: u32,
    pub speck_depth: u32,
    pub speck_pace_scale: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Change {
    record: Record,
    /// Counted from the start of its page.
    index: u32,
}

struct Page {
    records: wgpu::TextureView,
    reads: wgpu::BindGroup,
    changes: wgpu::Buffer,
}

/// What a page needs this frame.
#[derive(Default)]
struct Update {
    changes: Vec<Change>,
    is_whole: bool,
}

pub struct GpuSwarm {
    uniforms: wgpu::Buffer,
    /// For the quads of one block.
    indices: wgpu::Buffer,
    pages: Vec<Page>,
    updates: Vec<Update>,
    /// What the pages hold.
    version: Option<Version>,
    /// For each block, in this frame's vertex buffer.
    written_at: Option<(wgpu::Buffer, Range<u64>)>,
    boos: usize,
    batch_blocks: usize,
}

impl GpuSwarm {
    pub fn new(gpu: &Gpu) -> Self {
        let indices: [_; BLOCK] =
            std::array::from_fn(|boo| QUAD_INDICES.map(|corner| 4 * boo as u16 + corner));
        let indices = wgpu::util::BufferInitDescriptor {
            label: Some("a block's quads"),
            contents: bytemuck::cast_slice(&indices),
            usage: wgpu::BufferUsages::INDEX,
        };
        Self {
            uniforms: uniform_buffer::<SwarmUniforms>(gpu, "swarm"),
            indices: gpu.device.create_buffer_init(&indices),
            pages: Vec::new(),
            updates: Vec::new(),
            version: None,
            written_at: None,
            boos: 0,
            batch_blocks: 1,
        }
    }

    /// Brings the GPU's copy up to date with the scene's swarm.
    pub fn update(&mut self, frame: &mut FrameEncoder, scene: &Scene, atlas: &Atlas) {
        span!("records");
        let Some((view, sheet)) = scene.any_swarm() else {
            return;
        };
        let (swarm, specks) = (view.swarm, scene.specks().unwrap_or_default());
        let uniforms = SwarmUniforms {
            rules: PoseRules {
                size_px: scene.art.cell_size(sheet).as_ivec2(),
                ..PoseRules::new(&view, scene.art, scene.moment.blend)
            },
            field: swarm.field(),
            sheet_origin: atlas.origin(sheet),
            tick: swarm.tick(),
            speck_size_px: specks.size_px,
            speck_depth: specks.depth,
            speck_pace_scale: specks.pace_scale,
        };
        let queue = &frame.gpu().queue;
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let written_at = bytemuck::cast_slice(swarm.written_at());
        self.written_at = Some(frame.upload(written_at, written_at.len()));
        let batch_boos = match specks.size_px as usize {
            0 => BATCH_BOOS.min(BATCH_PIXELS / uniforms.rules.size_px.element_product() as usize),
            side => BATCH_POINTS / (side * side),
        };
        self.batch_blocks = 1 << (batch_boos / BLOCK).ilog2();
        self.boos = swarm.len();

        let pages = swarm.records().len().div_ceil(PAGE_BLOCKS);
        self.pages
            .resize_with(pages, || Page::new(frame, &self.uniforms));
        self.updates.resize_with(pages, Update::default);
        let version = self.version.replace(swarm.version());
        (self.updates.par_iter_mut().enumerate())
            .for_each(|(page, update)| update.gather(swarm, version, page));
        let records = swarm.records().chunks(PAGE_BLOCKS);
        for ((page, update), records) in self.pages.iter().zip(&self.updates).zip(records) {
            match update.is_whole {
                true => page.write_all(frame, records),
                false => page.write_changes(frame, &update.changes),
            }
        }
    }

    /// Runs of blocks, back to front, each for a submission of its own.
    pub fn batches(&self) -> impl Iterator<Item = Range<usize>> {
        runs(0..self.boos.div_ceil(BLOCK), self.batch_blocks)
    }

    /// With a pipeline of [`POSE_BOOS`] set.
    pub fn draw(&self, pass: &mut RenderPass, batch: Range<usize>) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        self.draw_blocks(pass, batch, |pass, boos, blocks| {
            pass.draw_indexed(0..boos * QUAD_INDICES.len() as u32, 0, blocks);
        });
    }

    /// Binds each page in turn, and has `draw` draw so many boos of each of these blocks.
    pub fn draw_blocks(
        &self,
        pass: &mut RenderPass,
        batch: Range<usize>,
        draw: impl Fn(&mut RenderPass, u32, Range<u32>),
    ) {
        let Some((buffer, written_at)) = &self.written_at else {
            return;
        };
        for blocks in runs(batch, PAGE_BLOCKS) {
            let (page, first) = (blocks.start / PAGE_BLOCKS, blocks.start % PAGE_BLOCKS);
            let page_start = written_at.start + (page * PAGE_BLOCKS * size_of::<u32>()) as u64;
            pass.set_bind_group(2, &self.pages[page].reads, &[]);
            pass.set_vertex_buffer(0, buffer.slice(page_start..written_at.end));

            // Only the swarm's last block can be short of boos.
            let boos = self.boos.min(blocks.end * BLOCK) - blocks.start * BLOCK;
            let full = first..first + boos / BLOCK;
            let short = full.end..first + blocks.len();
            for (rows, boos) in [(full, BLOCK), (short, boos % BLOCK)] {
                if !rows.is_empty() {
                    draw(pass, boos as u32, rows.start as u32..rows.end as u32);
                }
            }
        }
    }
}

fn runs(whole: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    let end = whole.end;
    whole
        .step_by(len)
        .map(move |start| start..end.min(start + len))
}

impl Update {
    fn gather(&mut self, swarm: &Swarm, sent: Option<Version>, page: usize) {
        let first = page * PAGE_BLOCKS;
        let blocks = &swarm.records()[first..swarm.records().len().min(first + PAGE_BLOCKS)];
        self.changes.clear();
        self.is_whole = true;
        let Some(sent) = sent.filter(|_| blocks.len() > SMALL_PAGE_BLOCKS) else {
            return;
        };
        for (row, records) in blocks.iter().enumerate() {
            let change = |lane: usize| Change {
                record: records[lane],
                index: (row * BLOCK + lane) as u32,
            };
            match swarm.changed_since(sent, first + row) {
                u64::MAX => self.changes.extend((0..BLOCK).map(change)),
                lanes => self.changes.extend(set_bits(lanes).map(change)),
            }
            if self.changes.len() > blocks.len() * BLOCK / MOST_CHANGED_ONE_IN {
                return;
            }
        }
        self.is_whole = false;
    }
}

impl Page {
    fn new(frame: &FrameEncoder, uniforms: &wgpu::Buffer) -> Self {
        let (gpu, size) = (frame.gpu(), UVec2::new(BLOCK as u32, PAGE_BLOCKS as u32));
        let usage = TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_DST
            | TextureUsages::RENDER_ATTACHMENT;
        let records =
            textures::create(gpu, "records", size, wgpu::TextureFormat::Rgba32Uint, usage);
        let most_bytes = PAGE_BLOCKS * BLOCK / MOST_CHANGED_ONE_IN * size_of::<Change>();
        Self {
            reads: frame.bindings().swarm(uniforms, &records),
            changes: vertex_buffer::create(gpu, "changed records", most_bytes as u64),
            records,
        }
    }

    fn write_all(&self, frame: &FrameEncoder, blocks: &[[Record; BLOCK]]) {
        let size = UVec2::new(BLOCK as u32, blocks.len() as u32);
        let texels = bytemuck::cast_slice(blocks);
        textures::write(frame.gpu(), &self.records, UVec2::ZERO, size, texels);
    }

    fn write_changes(&self, frame: &mut FrameEncoder, changes: &[Change]) {
        if changes.is_empty() {
            return;
        }
        let bytes: &[u8] = bytemuck::cast_slice(changes);
        frame.gpu().queue.write_buffer(&self.changes, 0, bytes);
        let mut pass = frame.begin_pass("records", &[&self.records], None, wgpu::LoadOp::Load);
        pass.set_pipeline(&frame.pipeline(PLACE_CHANGE, WRITE_RECORD));
        pass.set_vertex_buffer(0, self.changes.slice(..bytes.len() as u64));
        pass.draw(0..changes.len() as u32, 0..1);
    }
}
