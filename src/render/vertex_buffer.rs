//! One vertex buffer for the instances of all of a frame's draws. They are gathered as the passes
//! are recorded, and go to the GPU in one copy before the frame is submitted.

use std::ops::Range;

use super::Gpu;

const FIRST_BYTES: u64 = 1 << 17;

pub struct VertexBuffer {
    buffer: wgpu::Buffer,
    staged: Vec<u8>,
}

impl VertexBuffer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            buffer: create(gpu, "instances", FIRST_BYTES),
            staged: Vec::new(),
        }
    }

    /// Adds `bytes`, padded with zeros to `len`, and says where they will be.
    pub fn push(&mut self, gpu: &Gpu, bytes: &[u8], len: usize) -> (wgpu::Buffer, Range<u64>) {
        let needed = (self.staged.len() + len) as u64;
        if needed > self.buffer.size() {
            // The draws that are recorded already keep the old buffer alive.
            self.flush(gpu);
            self.buffer = create(gpu, "instances", needed.next_power_of_two());
        }
        let start = self.staged.len();
        self.staged.extend_from_slice(bytes);
        self.staged.resize(start + len, 0);
        (self.buffer.clone(), start as u64..(start + len) as u64)
    }

    pub fn flush(&mut self, gpu: &Gpu) {
        if !self.staged.is_empty() {
            gpu.queue.write_buffer(&self.buffer, 0, &self.staged);
            self.staged.clear();
        }
    }
}

pub fn create(gpu: &Gpu, label: &str, size: u64) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
    gpu.create_buffer(label, size, usage)
}
