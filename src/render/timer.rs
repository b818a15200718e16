//! Times frames on the GPU's own clock, where the adapter has timestamp queries.
//!
//! Reading a result back takes a frame or more, and waiting would distort what is measured. So a
//! frame is timed only when the last result has arrived.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use super::Gpu;

const BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;

#[derive(Clone, Copy, PartialEq)]
enum Readback {
    Free,
    Pending,
    Ready,
}

pub struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    readback: Arc<Mutex<Readback>>,
    nanoseconds_per_count: f64,
}

impl GpuTimer {
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let buffer = |usage| gpu.create_buffer("timestamps", BYTES, usage);
        gpu.has_timestamps().then(|| Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC),
            readable: buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST),
            readback: Arc::new(Mutex::new(Readback::Free)),
            nanoseconds_per_count: gpu.queue.get_timestamp_period().into(),
        })
    }

    fn is(&self, state: Readback) -> bool {
        self.readback.lock().is_ok_and(|now| *now == state)
    }

    pub fn is_free(&self) -> bool {
        self.is(Readback::Free)
    }

    /// `None` for a pass that is neither the frame's first nor its last.
    pub fn stamps(
        &self,
        is_first: bool,
        is_last: bool,
    ) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        (is_first || is_last).then(|| wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: is_first.then_some(0),
            end_of_pass_write_index: is_last.then_some(1),
        })
    }

    /// Asks for the two timestamps once `encoder` has been submitted and has run.
    pub fn request(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, BYTES);
        set(&self.readback, Readback::Pending);
        let readback = self.readback.clone();
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |mapped| {
            let state = mapped.map_or(Readback::Free, |()| Readback::Ready);
            set(&readback, state);
        });
    }

    /// The time of the last timed frame, once.
    pub fn take(&self) -> Option<Duration> {
        if !self.is(Readback::Ready) {
            return None;
        }
        let mapped = self.readable.get_mapped_range(..);
        let stamps = mapped.map(|bytes| bytemuck::pod_read_unaligned::<[u64; 2]>(&bytes));
        self.readable.unmap();
        set(&self.readback, Readback::Free);
        let [start, end] = stamps.ok()?;
        let nanoseconds = end.checked_sub(start)? as f64 * self.nanoseconds_per_count;
        Some(Duration::from_nanos(nanoseconds as u64))
    }
}

fn set(readback: &Mutex<Readback>, state: Readback) {
    if let Ok(mut readback) = readback.lock() {
        *readback = state;
    }
}
