//! Bind groups, which fill the shaders' `@group` and `@binding` slots, and their layouts.
//!
//! | Group | Holds | Is set |
//! |---|---|---|
//! | 0 | The frame's uniforms and a sampler | As each pass begins |
//! | 1 | The textures that a fragment shader reads | By the pass |
//! | 2 | The swarm's uniforms and a page of its records, or the sea's depths | For the boos alone |

use wgpu::{BindGroup, BindGroupLayout, BindingResource, BindingType, ShaderStages, TextureView};

use super::{Gpu, uniforms::FrameUniforms};

/// The most that one fragment shader reads.
const MOST_TEXTURES: usize = 5;
const UNIFORM: BindingType = BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
const COLOURS: BindingType = texture(wgpu::TextureSampleType::Float { filterable: true });
const RECORDS: BindingType = texture(wgpu::TextureSampleType::Uint);

const fn texture(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Group2 {
    Swarm,
    /// Made by [`Bindings::textures`], of one texture.
    Sea,
}

pub struct Bindings {
    pub gpu: Gpu,
    pub frame_uniforms: wgpu::Buffer,
    pub frame: BindGroup,
    frame_layout: BindGroupLayout,
    /// For one texture, two, and so on.
    texture_layouts: [BindGroupLayout; MOST_TEXTURES],
    swarm_layout: BindGroupLayout,
}

impl Bindings {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let both_stages = ShaderStages::VERTEX_FRAGMENT;
        let frame_layout = layout(gpu, "frame", both_stages, &[UNIFORM, sampler]);
        let frame_uniforms = uniform_buffer::<FrameUniforms>(gpu, "frame");
        let bilinear = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("bilinear"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let resources = [
            frame_uniforms.as_entire_binding(),
            BindingResource::Sampler(&bilinear),
        ];
        Self {
            frame: group(gpu, "frame", &frame_layout, resources),
            texture_layouts: std::array::from_fn(|last| {
                let textures = &[COLOURS; MOST_TEXTURES][..=last];
                layout(gpu, "textures", ShaderStages::FRAGMENT, textures)
            }),
            swarm_layout: layout(gpu, "swarm", ShaderStages::VERTEX, &[UNIFORM, RECORDS]),
            gpu: gpu.clone(),
            frame_layout,
            frame_uniforms,
        }
    }

    /// A group 1.
    pub fn textures(&self, label: &str, textures: &[&TextureView]) -> BindGroup {
        let layout = &self.texture_layouts[textures.len() - 1];
        let views = textures.iter().copied().map(BindingResource::TextureView);
        group(&self.gpu, label, layout, views)
    }

    /// A group 2.
    pub fn swarm(&self, uniforms: &wgpu::Buffer, records: &TextureView) -> BindGroup {
        let resources = [
            uniforms.as_entire_binding(),
            BindingResource::TextureView(records),
        ];
        group(&self.gpu, "swarm", &self.swarm_layout, resources)
    }

    pub fn pipeline_layout(
        &self,
        textures: usize,
        group_2: Option<Group2>,
    ) -> wgpu::PipelineLayout {
        let mut groups = vec![Some(&self.frame_layout)];
        groups.extend((textures > 0).then(|| Some(&self.texture_layouts[textures - 1])));
        if let Some(group) = group_2 {
            groups.resize(2, None);
            groups.push(Some(match group {
                Group2::Swarm => &self.swarm_layout,
                Group2::Sea => &self.texture_layouts[0],
            }));
        }
        let device = &self.gpu.device;
        device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("frame, textures and swarm"),
            bind_group_layouts: &groups,
            immediate_size: 0,
        })
    }
}

pub fn uniform_buffer<Uniforms>(gpu: &Gpu, label: &str) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
    gpu.create_buffer(label, size_of::<Uniforms>() as u64, usage)
}

fn layout(
    gpu: &Gpu,
    label: &str,
    visibility: ShaderStages,
    types: &[BindingType],
) -> BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    };
    gpu.device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &(0..).zip(types).map(entry).collect::<Vec<_>>(),
        })
}

fn group<'a>(
    gpu: &Gpu,
    label: &str,
    layout: &BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &(0..).zip(resources).map(entry).collect::<Vec<_>>(),
    })
}
