//! Render pipelines. A pipeline fixes how a draw works: its two shaders, what goes in and what
//! comes out. Passes describe theirs as constants, and each is compiled when it is first needed.

use arrayvec::ArrayVec;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use super::{
    Quality,
    bindings::{Bindings, Group2},
    shaders::{self, Shader},
    span,
    textures::DEPTH_FORMAT,
};

pub const ADD: BlendState = blend(BlendFactor::One, BlendOperation::Add, BlendFactor::One);
pub const BRIGHTEST: BlendState = blend(BlendFactor::One, BlendOperation::Max, BlendFactor::One);
pub const MULTIPLY: BlendState = blend(BlendFactor::Dst, BlendOperation::Add, BlendFactor::Zero);

const fn blend(
    src_factor: BlendFactor,
    operation: BlendOperation,
    dst_factor: BlendFactor,
) -> BlendState {
    let color = BlendComponent {
        src_factor,
        dst_factor,
        operation,
    };
    BlendState {
        color,
        alpha: color,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct VertexStage {
    pub shader: Shader,
    pub entry_point: &'static str,
    pub buffer: Option<&'static wgpu::VertexBufferLayout<'static>>,
    pub topology: wgpu::PrimitiveTopology,
    pub group_2: Option<Group2>,
}

impl VertexStage {
    /// One quad over the whole target.
    pub const COVER_TARGET: Self = Self::quad(shaders::SCREEN, "cover_target");

    /// One quad, a strip of four vertices, that the shader places by itself.
    pub const fn quad(shader: Shader, entry_point: &'static str) -> Self {
        Self {
            shader,
            entry_point,
            buffer: None,
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            group_2: None,
        }
    }

    /// The same quad once for each instance in a buffer.
    pub const fn instanced(self, buffer: &'static wgpu::VertexBufferLayout<'static>) -> Self {
        Self {
            buffer: Some(buffer),
            ..self
        }
    }
}

/// A vertex buffer that moves on by one `Instance` for each instance, and not for each vertex.
pub const fn instance_layout<Instance>(
    attributes: &'static [wgpu::VertexAttribute],
) -> wgpu::VertexBufferLayout<'static> {
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct FragmentStage {
    pub shader: Shader,
    pub entry_point: &'static str,
    /// How many are in bind group 1.
    pub textures: usize,
    /// WebGL2 allows one blend state for all targets.
    pub blend: Option<BlendState>,
    /// It counts only in a pass that has a depth attachment.
    pub depth_test: wgpu::CompareFunction,
}

impl FragmentStage {
    /// It replaces what is in the target.
    pub const fn new(shader: Shader, entry_point: &'static str, textures: usize) -> Self {
        Self {
            shader,
            entry_point,
            textures,
            blend: None,
            depth_test: wgpu::CompareFunction::Always,
        }
    }

    pub const fn blended(self, blend: BlendState) -> Self {
        Self {
            blend: Some(blend),
            ..self
        }
    }
}

/// A pipeline works only in a pass whose attachments have the formats that it was made for.
#[derive(Clone, Default, PartialEq)]
pub struct AttachmentFormats {
    pub colours: ArrayVec<wgpu::TextureFormat, 2>,
    pub has_depth: bool,
}

#[derive(Clone, PartialEq)]
pub struct PipelineKey {
    pub vertex: VertexStage,
    pub fragment: FragmentStage,
    pub formats: AttachmentFormats,
    pub quality: Quality,
}

#[derive(Default)]
pub struct PipelineCache {
    modules: Vec<(Shader, wgpu::ShaderModule)>,
    pipelines: Vec<(PipelineKey, wgpu::RenderPipeline)>,
}

impl PipelineCache {
    pub fn get(&mut self, key: &PipelineKey, bindings: &Bindings) -> wgpu::RenderPipeline {
        let (gpu, modules) = (&bindings.gpu, &mut self.modules);
        cached(&mut self.pipelines, key, || {
            span!("compile");
            let modules = [key.vertex.shader, key.fragment.shader].map(|shader| {
                cached(modules, &shader, || {
                    gpu.create_shader_module(shader.name, shader.source)
                })
            });
            create_pipeline(key, &modules, bindings)
        })
    }
}

fn cached<Key: Clone + PartialEq, Value: Clone>(
    cache: &mut Vec<(Key, Value)>,
    key: &Key,
    create: impl FnOnce() -> Value,
) -> Value {
    if let Some((_, value)) = cache.iter().find(|(other, _)| other == key) {
        return value.clone();
    }
    let value = create();
    cache.push((key.clone(), value.clone()));
    value
}

fn create_pipeline(
    key: &PipelineKey,
    [vertex_module, fragment_module]: &[wgpu::ShaderModule; 2],
    bindings: &Bindings,
) -> wgpu::RenderPipeline {
    let (vertex, fragment, formats) = (&key.vertex, &key.fragment, &key.formats);
    let target = |&format| {
        Some(wgpu::ColorTargetState {
            format,
            blend: fragment.blend,
            write_mask: wgpu::ColorWrites::ALL,
        })
    };
    let compilation_options = wgpu::PipelineCompilationOptions {
        constants: &[("QUALITY", f64::from(key.quality as u8))],
        ..Default::default()
    };
    let label = format!(
        "{}, {} ({:?})",
        vertex.entry_point, fragment.entry_point, key.quality
    );
    let device = &bindings.gpu.device;
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(&label),
        layout: Some(&bindings.pipeline_layout(fragment.textures, vertex.group_2)),
        vertex: wgpu::VertexState {
            module: vertex_module,
            entry_point: Some(vertex.entry_point),
            compilation_options: compilation_options.clone(),
            buffers: vertex.buffer.cloned().map(Some).as_slice(),
        },
        fragment: Some(wgpu::FragmentState {
            module: fragment_module,
            entry_point: Some(fragment.entry_point),
            compilation_options,
            targets: &formats.colours.iter().map(target).collect::<Vec<_>>(),
        }),
        primitive: wgpu::PrimitiveState {
            topology: vertex.topology,
            ..Default::default()
        },
        depth_stencil: formats.has_depth.then(|| wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(fragment.depth_test),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState::default(),
        multiview_mask: None,
        cache: None,
    })
}
