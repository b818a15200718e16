//! Instanced quads: the shape of an instance, and a buffer of them.

use super::Gpu;

/// How a pipeline reads its instances.
#[derive(Clone, Copy)]
pub struct Layout {
    quads_per_instance: usize,
    quad_bytes: usize,
    attributes: &'static [wgpu::VertexAttribute],
}

impl Layout {
    /// For one quad that the shader places by itself.
    pub const NO_BUFFER: Self = Self::of::<()>(1, &[]);

    pub const fn of<Quad>(
        quads_per_instance: usize,
        attributes: &'static [wgpu::VertexAttribute],
    ) -> Self {
        Self {
            quads_per_instance,
            quad_bytes: size_of::<Quad>(),
            attributes,
        }
    }

    fn instance_bytes(self) -> usize {
        self.quads_per_instance * self.quad_bytes
    }

    pub fn buffer(self) -> Option<wgpu::VertexBufferLayout<'static>> {
        (self.quad_bytes > 0).then(|| wgpu::VertexBufferLayout {
            array_stride: self.instance_bytes() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: self.attributes,
        })
    }

    /// One quad is a strip of four vertices. Several are two triangles each.
    pub fn topology(self) -> wgpu::PrimitiveTopology {
        match self.quads_per_instance {
            1 => wgpu::PrimitiveTopology::TriangleStrip,
            _ => wgpu::PrimitiveTopology::TriangleList,
        }
    }

    fn vertices(self) -> u32 {
        if self.topology().is_strip() {
            4
        } else {
            6 * self.quads_per_instance as u32
        }
    }
}

/// A vertex buffer that is written anew for each draw, and grows when it must.
pub struct Instances {
    label: &'static str,
    layout: Layout,
    buffer: Option<wgpu::Buffer>,
    count: usize,
}

impl Instances {
    pub fn new(label: &'static str, layout: Layout) -> Self {
        Self {
            label,
            layout,
            buffer: None,
            count: 0,
        }
    }

    pub fn upload<Quad: bytemuck::Pod>(&mut self, gpu: &Gpu, quads: &[Quad]) {
        self.count = quads.len().div_ceil(self.layout.quads_per_instance);
        if self.count == 0 {
            return;
        }
        let (bytes, needed): (&[u8], _) = (
            bytemuck::cast_slice(quads),
            self.count * self.layout.instance_bytes(),
        );
        self.buffer.take_if(|buffer| buffer.size() < needed as u64);
        let buffer = self.buffer.get_or_insert_with(|| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(self.label),
                size: needed.next_power_of_two() as u64,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        gpu.queue.write_buffer(buffer, 0, bytes);
        if needed > bytes.len() {
            // Quads of no size fill the last instance up.
            gpu.queue
                .write_buffer(buffer, bytes.len() as u64, &vec![0; needed - bytes.len()]);
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        if let Some(buffer) = self.buffer.as_ref().filter(|_| self.count > 0) {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, buffer.slice(..));
            pass.draw(0..self.layout.vertices(), 0..self.count as u32);
        }
    }
}
