//! Unlit sprites in one instanced wgpu draw, offscreen.

use std::sync::{Arc, mpsc};

use peer_common::{Boo, Clock, HEIGHT, Options, Result, SPRITE_HEIGHT, SPRITE_WIDTH, WIDTH, fail};
use wgpu::util::DeviceExt;

/// Mesa's llvmpipe draws an upright quad as one rectangle if the target is BGRA and has no
/// depth buffer. That is nearly twice as fast as RGBA in Mesa 22, for the same pixels.
///
/// Both textures hold RGBA bytes all the same: the shader only copies them.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;
const CENTRE_BYTES: u64 = size_of::<[f32; 2]>() as u64;

fn main() {
    let options = Options::from_args("plain-wgpu", &["mask"]);
    run(&options).unwrap_or_else(|error| fail(error));
}

fn run(options: &Options) -> Result<()> {
    let texels = peer_common::load_sprite(&options.sprite)?;

    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
        power_preference:
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
        ..Default::default()
    }))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
        required_limits: adapter.limits(),
        ..Default::default()
    }))?;
    device.on_uncaptured_error(Arc::new(|error| fail(error)));

    let target = device.create_texture(&texture(
        WIDTH,
        HEIGHT,
        wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
    ));
    let view = target.create_view(&Default::default());
    let pipeline = pipeline(&device);
    let sprite = bind_sprite(&device, &queue, &pipeline, &texels);
    let instances = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("centres"),
        size: u64::from(options.boos) * CENTRE_BYTES,
        usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });

    let mut boos: Vec<Boo> = Boo::swarm(options.boos).collect();
    let mut centres = Vec::with_capacity(boos.len());
    let mut clock = Clock::start(options);
    while clock.running() {
        centres.clear();
        centres.extend(boos.iter_mut().map(Boo::step));
        queue.write_buffer(&instances, 0, bytemuck::cast_slice(&centres));

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &sprite, &[]);
        pass.set_vertex_buffer(0, instances.slice(..));
        pass.draw(0..4, 0..options.boos);
        drop(pass);
        queue.submit([encoder.finish()]);
        clock.submitted();
        device.poll(wgpu::PollType::wait_indefinitely())?;
        clock.end_frame();
    }

    if let Some(path) = &options.png {
        peer_common::save_png(path, &read_back(&device, &queue, &target)?)?;
    }
    let info = adapter.get_info();
    clock.report(&info.name, info.backend.to_str())
}

fn texture(
    width: u32,
    height: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::include_wgsl!("sprite.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("sprites"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("corner"),
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: CENTRE_BYTES,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x2],
            })],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some("mask"),
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn bind_sprite(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    pipeline: &wgpu::RenderPipeline,
    texels: &[u8],
) -> wgpu::BindGroup {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING;
    let descriptor = texture(SPRITE_WIDTH, SPRITE_HEIGHT, usage);
    let view = device
        .create_texture_with_data(queue, &descriptor, Default::default(), texels)
        .create_view(&Default::default());
    let nearest = device.create_sampler(&Default::default());
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("sprite"),
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(&view),
            },
            wgpu::BindGroupEntry {
                binding: 1,
                resource: wgpu::BindingResource::Sampler(&nearest),
            },
        ],
    })
}

fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    target: &wgpu::Texture,
) -> Result<Vec<u8>> {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("picture"),
        size: u64::from(WIDTH * HEIGHT * 4),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(WIDTH * 4),
                ..Default::default()
            },
        },
        target.size(),
    );
    queue.submit([encoder.finish()]);
    let (sender, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| {
        sender.send(result).ok();
    });
    device.poll(wgpu::PollType::wait_indefinitely())?;
    mapped.recv()??;
    Ok(buffer.get_mapped_range(..)?.to_vec())
}
