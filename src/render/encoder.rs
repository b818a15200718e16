//! Recording a frame. A command encoder only writes a list of commands; nothing runs on the GPU
//! until the finished list is submitted to the queue.

use std::time::Duration;

use bytemuck::Pod;
use web_time::Instant;
use wgpu::{LoadOp, RenderPass, TextureView};

use super::{
    Gpu, Quality,
    bindings::Bindings,
    pipelines::{AttachmentFormats, FragmentStage, PipelineCache, PipelineKey, VertexStage},
    span,
    timer::{GpuTimer, GpuTimes},
    uniforms::FrameUniforms,
    vertex_buffer::VertexBuffer,
};
use crate::scene::Scene;

/// What a pass starts from: a colour, or what its targets hold.
pub type Load = LoadOp<wgpu::Color>;
pub const CLEAR: Load = LoadOp::Clear(wgpu::Color::BLACK);

/// What every pass uses, and every frame uses again.
pub struct Resources {
    pub bindings: Bindings,
    pipelines: PipelineCache,
    instances: VertexBuffer,
    /// Made for the first frame that is timed.
    timer: Option<GpuTimer>,
}

impl Resources {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            bindings: Bindings::new(gpu),
            pipelines: PipelineCache::default(),
            instances: VertexBuffer::new(gpu),
            timer: None,
        }
    }
}

pub struct FrameEncoder<'a> {
    /// Of an earlier frame, if it has arrived.
    pub gpu_times: Option<GpuTimes>,
    bindings: &'a Bindings,
    pipelines: &'a mut PipelineCache,
    instances: &'a mut VertexBuffer,
    quality: Quality,
    encoder: wgpu::CommandEncoder,
    finished: Vec<wgpu::CommandBuffer>,
    /// Of the latest pass.
    formats: AttachmentFormats,
    is_timed: bool,
    /// `None` unless this frame gets timestamps.
    timer: Option<&'a mut GpuTimer>,
}

impl<'a> FrameEncoder<'a> {
    pub fn begin(
        resources: &'a mut Resources,
        scene: &Scene,
        quality: Quality,
        is_timed: bool,
    ) -> Self {
        let (gpu, bindings) = (&resources.bindings.gpu, &resources.bindings);
        if is_timed && resources.timer.is_none() {
            resources.timer = GpuTimer::new(gpu);
        }
        let (uniforms, mut timer) = (FrameUniforms::of(scene), resources.timer.as_mut());
        let bytes = bytemuck::bytes_of(&uniforms);
        gpu.queue.write_buffer(&bindings.frame_uniforms, 0, bytes);
        Self {
            gpu_times: timer.as_deref_mut().and_then(GpuTimer::take),
            timer: timer.filter(|timer| is_timed && timer.is_free()),
            pipelines: &mut resources.pipelines,
            instances: &mut resources.instances,
            encoder: gpu.create_command_encoder("frame"),
            finished: Vec::new(),
            formats: AttachmentFormats::default(),
            is_timed,
            quality,
            bindings,
        }
    }

    pub fn gpu(&self) -> &'a Gpu {
        &self.bindings.gpu
    }

    pub fn bindings(&self) -> &Bindings {
        self.bindings
    }

    /// Heads the next passes in a frame debugger. No pass may be open.
    ///
    /// It is no debug group, because wgpu gives each pass a command buffer of its own, and a group
    /// that spans several crashes Mesa 22.
    pub fn mark_phase(&mut self, name: &str) {
        self.encoder.insert_debug_marker(name);
    }

    /// Starts a render pass, with bind group 0 set. It ends when it is dropped.
    pub fn begin_pass(
        &mut self,
        label: &'static str,
        targets: &[&TextureView],
        depth: Option<&TextureView>,
        load: Load,
    ) -> RenderPass<'static> {
        // A surface may have an sRGB format, which its view then leaves off.
        let format = |view: &&TextureView| view.texture().format().remove_srgb_suffix();
        self.formats = AttachmentFormats {
            colours: targets.iter().map(format).collect(),
            has_depth: depth.is_some(),
        };
        let colour_attachment = |&view| {
            let store = wgpu::StoreOp::Store;
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store },
            })
        };
        let depth_attachment = |view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: match load {
                    LoadOp::Load => LoadOp::Load,
                    _ => LoadOp::Clear(1.0),
                },
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &targets.iter().map(colour_attachment).collect::<Vec<_>>(),
            depth_stencil_attachment: depth.map(depth_attachment),
            timestamp_writes: self.timer.as_mut().and_then(|timer| timer.stamps(label)),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bindings.frame, &[]);
        pass.forget_lifetime()
    }

    /// The pipeline of these two stages, for the pass that was begun last.
    pub fn pipeline(
        &mut self,
        vertex: VertexStage,
        fragment: FragmentStage,
    ) -> wgpu::RenderPipeline {
        let key = PipelineKey {
            vertex,
            fragment,
            formats: self.formats.clone(),
            quality: self.quality,
        };
        self.pipelines.get(&key, self.bindings)
    }

    /// Draws one quad over the whole target, as far as the scissor allows.
    pub fn cover_target(&mut self, pass: &mut RenderPass, fragment: FragmentStage) {
        pass.set_pipeline(&self.pipeline(VertexStage::COVER_TARGET, fragment));
        pass.draw(0..4, 0..1);
    }

    /// One instanced draw of all the `quads`, in their order.
    pub fn draw_quads<Quad: Pod>(
        &mut self,
        pass: &mut RenderPass,
        vertex: VertexStage,
        fragment: FragmentStage,
        quads: &[Quad],
    ) {
        // Even for none, so that compiling it does not hold up the frame where the first appears.
        pass.set_pipeline(&self.pipeline(vertex, fragment));
        let Some(layout) = vertex.buffer.filter(|_| !quads.is_empty()) else {
            return;
        };
        // An instance is a strip of four vertices, or several quads of two triangles each.
        let stride = layout.array_stride as usize;
        let vertices = match vertex.topology.is_strip() {
            true => 4,
            false => 6 * stride / size_of::<Quad>(),
        };
        let instances = size_of_val(quads).div_ceil(stride);
        let (buffer, range) = self.upload(bytemuck::cast_slice(quads), instances * stride);
        pass.set_vertex_buffer(0, buffer.slice(range));
        pass.draw(0..vertices as u32, 0..instances as u32);
    }

    /// Vertex data for this frame alone, padded with zeros to `len`.
    pub fn upload(&mut self, bytes: &[u8], len: usize) -> (wgpu::Buffer, std::ops::Range<u64>) {
        self.instances.push(self.gpu(), bytes, len)
    }

    /// What is recorded from now on goes in a submission of its own. No pass may be open.
    pub fn end_submission(&mut self) {
        span!("encode");
        let next = self.gpu().create_command_encoder("frame");
        let recorded = std::mem::replace(&mut self.encoder, next);
        self.finished.push(recorded.finish());
    }

    /// Hands the frame to the GPU, and returns how long that had to wait for it.
    pub fn submit(&mut self) -> Duration {
        span!("submit");
        if let Some(timer) = &self.timer {
            timer.request(&mut self.encoder);
        }
        self.end_submission();
        let gpu = self.gpu();
        self.instances.flush(gpu);
        let mut waited = Duration::ZERO;
        for commands in self.finished.drain(..) {
            // A software adapter's `submit` waits for the one before, and that is no work.
            if self.is_timed && gpu.summary.software && !cfg!(target_arch = "wasm32") {
                let start = Instant::now();
                // A failure is noted in `gpu`.
                let _ = gpu.wait();
                waited += start.elapsed();
            }
            gpu.queue.submit([commands]);
        }
        waited
    }
}

/// Shows what `record` draws as one debug group, in a frame debugger.
pub fn debug_group(pass: &mut RenderPass, name: &str, record: impl FnOnce(&mut RenderPass)) {
    pass.push_debug_group(name);
    record(pass);
    pass.pop_debug_group();
}
