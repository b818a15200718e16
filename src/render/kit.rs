//! The wgpu chores that every pass shares: textures, bind groups and pipelines.
//!
//! Every pipeline has the same two bind groups. Group 0 is the frame's uniforms and a sampler,
//! and group 1 is the textures that the pass reads.

use glam::UVec2;

use super::{Gpu, instances::Layout, shaders::Shader, uniforms::FrameUniforms};

/// The most textures that one pass reads.
const MOST_TEXTURES: usize = 5;
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
const ADDING: wgpu::BlendComponent = wgpu::BlendComponent {
    dst_factor: wgpu::BlendFactor::One,
    ..wgpu::BlendComponent::REPLACE
};
pub const ADD: wgpu::BlendState = wgpu::BlendState {
    color: ADDING,
    alpha: ADDING,
};

pub struct Kit {
    pub gpu: Gpu,
    uniforms: wgpu::Buffer,
    frame_layout: wgpu::BindGroupLayout,
    frame_group: wgpu::BindGroup,
    /// For one texture, two, and so on.
    texture_layouts: [wgpu::BindGroupLayout; MOST_TEXTURES],
}

/// What differs between this game's pipelines.  All draw quads.
#[derive(Clone)]
pub struct Recipe<'a> {
    pub shader: &'a wgpu::ShaderModule,
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub instance: Layout,
    pub textures: usize,
    pub targets: &'a [wgpu::TextureFormat],
    /// WebGL2 allows one blend state for all targets.
    pub blend: Option<wgpu::BlendState>,
    /// For a pass with a [`Kit::depth`].
    pub depth_test: Option<wgpu::CompareFunction>,
    pub constants: &'a [(&'a str, f64)],
}

impl<'a> Recipe<'a> {
    /// One quad over the whole target, reading one texture.
    pub fn covering(
        shader: &'a wgpu::ShaderModule,
        fragment: &'a str,
        targets: &'a [wgpu::TextureFormat],
    ) -> Self {
        Self {
            shader,
            vertex: "cover_target",
            fragment,
            instance: Layout::NO_BUFFER,
            textures: 1,
            targets,
            blend: None,
            depth_test: None,
            constants: &[],
        }
    }
}

impl Kit {
    pub fn new(gpu: Gpu) -> Self {
        let device = &gpu.device;
        let entry = |binding: u32, visibility, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let frame_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("frame"),
            entries: &[
                entry(0, wgpu::ShaderStages::VERTEX_FRAGMENT, uniform),
                entry(1, wgpu::ShaderStages::FRAGMENT, sampler),
            ],
        });
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let textures: [_; MOST_TEXTURES] = std::array::from_fn(|binding| {
            entry(binding as u32, wgpu::ShaderStages::FRAGMENT, texture)
        });
        let texture_layouts = std::array::from_fn(|last| {
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("textures"),
                entries: &textures[..=last],
            })
        });

        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame"),
            size: size_of::<FrameUniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let bilinear = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("bilinear"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let frame_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("frame"),
            layout: &frame_layout,
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: uniforms.as_entire_binding(),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(&bilinear),
                },
            ],
        });
        Self {
            gpu,
            uniforms,
            frame_layout,
            frame_group,
            texture_layouts,
        }
    }

    pub fn set_uniforms(&self, uniforms: &FrameUniforms) {
        self.gpu
            .queue
            .write_buffer(&self.uniforms, 0, bytemuck::bytes_of(uniforms));
    }

    pub fn shader(&self, shader: Shader) -> wgpu::ShaderModule {
        self.gpu
            .device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some(shader.name),
                source: wgpu::ShaderSource::Wgsl(shader.source.into()),
            })
    }

    pub fn pipeline(&self, recipe: Recipe) -> wgpu::RenderPipeline {
        let label = Some(recipe.fragment);
        let layout = self
            .gpu
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts: &[
                    Some(&self.frame_layout),
                    Some(&self.texture_layouts[recipe.textures - 1]),
                ],
                immediate_size: 0,
            });
        let target = |&format| {
            Some(wgpu::ColorTargetState {
                format,
                blend: recipe.blend,
                write_mask: wgpu::ColorWrites::ALL,
            })
        };
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: recipe.constants,
            ..Default::default()
        };
        self.gpu
            .device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label,
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: recipe.shader,
                    entry_point: Some(recipe.vertex),
                    compilation_options: compilation_options.clone(),
                    buffers: recipe.instance.buffer().map(Some).as_slice(),
                },
                fragment: Some(wgpu::FragmentState {
                    module: recipe.shader,
                    entry_point: Some(recipe.fragment),
                    compilation_options,
                    targets: &recipe.targets.iter().map(target).collect::<Vec<_>>(),
                }),
                primitive: wgpu::PrimitiveState {
                    topology: recipe.instance.topology(),
                    ..Default::default()
                },
                depth_stencil: recipe.depth_test.map(|test| wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(test),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: wgpu::MultisampleState::default(),
                multiview_mask: None,
                cache: None,
            })
    }

    /// A texture that one pass draws and another reads.
    pub fn target(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        texture(&self.gpu, label, size, format, usage)
    }

    pub fn depth(&self, label: &str, size: UVec2) -> wgpu::TextureView {
        texture(
            &self.gpu,
            label,
            size,
            DEPTH_FORMAT,
            wgpu::TextureUsages::RENDER_ATTACHMENT,
        )
    }

    /// A texture that the CPU fills, with [`Kit::fill`].
    pub fn image(
        &self,
        label: &str,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        let usage = wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING;
        texture(&self.gpu, label, size, format, usage)
    }

    pub fn fill(&self, image: &wgpu::TextureView, origin: UVec2, size: UVec2, texels: &[u8]) {
        let place = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d {
                x: origin.x,
                y: origin.y,
                z: 0,
            },
            ..image.texture().as_image_copy()
        };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(texels.len() as u32 / size.y),
            ..Default::default()
        };
        let size = wgpu::Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        };
        self.gpu.queue.write_texture(place, texels, layout, size);
    }

    /// A pass's group 1.
    pub fn bind(&self, label: &str, textures: &[&wgpu::TextureView]) -> wgpu::BindGroup {
        let entry = |(binding, view)| wgpu::BindGroupEntry {
            binding,
            resource: wgpu::BindingResource::TextureView(view),
        };
        self.gpu
            .device
            .create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(label),
                layout: &self.texture_layouts[textures.len() - 1],
                entries: &(0..)
                    .zip(textures.iter().copied())
                    .map(entry)
                    .collect::<Vec<_>>(),
            })
    }

    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    /// Starts a render pass with group 0 bound.
    pub fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        plan: PassPlan,
    ) -> wgpu::RenderPass<'a> {
        let attachment = |&view| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: plan.load,
                    store: wgpu::StoreOp::Store,
                },
            })
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(plan.label),
            color_attachments: &plan.targets.iter().map(attachment).collect::<Vec<_>>(),
            depth_stencil_attachment: plan.depth.map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations {
                        load: match plan.load {
                            wgpu::LoadOp::Load => wgpu::LoadOp::Load,
                            _ => wgpu::LoadOp::Clear(1.0),
                        },
                        store: wgpu::StoreOp::Store,
                    }),
                    stencil_ops: None,
                }
            }),
            timestamp_writes: plan.timestamps,
            ..Default::default()
        });
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass
    }
}

pub struct PassPlan<'a> {
    pub label: &'a str,
    pub targets: &'a [&'a wgpu::TextureView],
    pub load: wgpu::LoadOp<wgpu::Color>,
    pub depth: Option<&'a wgpu::TextureView>,
    pub timestamps: Option<wgpu::RenderPassTimestampWrites<'a>>,
}

impl<'a> PassPlan<'a> {
    /// A pass that starts from black.
    pub fn fresh(label: &'a str, targets: &'a [&'a wgpu::TextureView]) -> Self {
        Self {
            label,
            targets,
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            depth: None,
            timestamps: None,
        }
    }

    /// Keeps what is in the targets instead, if `is_begun`.
    pub fn resumed_if(self, is_begun: bool) -> Self {
        Self {
            load: if is_begun {
                wgpu::LoadOp::Load
            } else {
                self.load
            },
            ..self
        }
    }
}

pub fn draw_one_quad(
    pass: &mut wgpu::RenderPass,
    pipeline: &wgpu::RenderPipeline,
    textures: &wgpu::BindGroup,
) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(1, textures, &[]);
    pass.draw(0..4, 0..1);
}

pub fn texture(
    gpu: &Gpu,
    label: &str,
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&wgpu::TextureViewDescriptor {
        label: Some(label),
        ..Default::default()
    })
}
