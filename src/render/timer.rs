//! Times a frame's passes on the GPU's own clock, where the adapter has timestamp queries.
//!
//! Reading a result back takes a frame or more, and waiting would distort what is measured. So a
//! frame is timed only when the last result has arrived.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use super::Gpu;

/// Each takes two of the queries that a set may have. A frame with more is not timed.
const MOST_PASSES: usize = wgpu::QUERY_SET_MAX_QUERIES as usize / 2;
const PASS_BYTES: usize = size_of::<[u64; 2]>();

#[derive(Clone, Debug, PartialEq)]
pub struct GpuTimes {
    /// From the first pass's start to the last one's end.
    pub frame: Duration,
    /// In order, with those of one name summed. A GPU may overlap them, and a coarse clock may
    /// give one no time, which is right on average.
    pub passes: Vec<(&'static str, Duration)>,
}

impl GpuTimes {
    /// Metal can leave a stamp at 0, or at `u64::MAX`, which is no time at all.
    fn from_stamps(
        labels: &[&'static str],
        stamps: &[[u64; 2]],
        nanoseconds_per_count: f64,
    ) -> Option<Self> {
        let time = |[start, end]: [u64; 2]| {
            let is_sound = 0 < start && start <= end && end < u64::MAX;
            is_sound.then(|| {
                Duration::from_nanos(((end - start) as f64 * nanoseconds_per_count) as u64)
            })
        };
        let mut passes: Vec<(&str, Duration)> = Vec::new();
        let timed = labels
            .iter()
            .zip(stamps)
            .filter_map(|(&label, &stamps)| Some((label, time(stamps)?)));
        for (label, time) in timed {
            match passes.iter_mut().find(|(other, _)| *other == label) {
                Some((_, sum)) => *sum += time,
                None => passes.push((label, time)),
            }
        }
        // A pass with nothing to draw may have no stamps, and the last one often has nothing.
        let is_stamp = |stamp: &u64| (1..u64::MAX).contains(stamp);
        let end = stamps.iter().map(|[_, end]| *end).filter(is_stamp).max()?;
        let frame = time([stamps.first()?[0], end]).filter(|time| !time.is_zero())?;
        Some(Self { frame, passes })
    }
}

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
    /// Of the passes of the frame being timed.
    labels: Vec<&'static str>,
}

impl GpuTimer {
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let buffer =
            |label, usage| gpu.create_buffer(label, (MOST_PASSES * PASS_BYTES) as u64, usage);
        gpu.has_timestamps().then(|| Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: 2 * MOST_PASSES as u32,
            }),
            resolved: buffer(
                "resolved timestamps",
                wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
            ),
            readable: buffer(
                "readable timestamps",
                wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            ),
            readback: Arc::new(Mutex::new(Readback::Free)),
            nanoseconds_per_count: gpu.queue.get_timestamp_period().into(),
            labels: Vec::new(),
        })
    }

    fn is(&self, state: Readback) -> bool {
        self.readback.lock().is_ok_and(|now| *now == state)
    }

    pub fn is_free(&self) -> bool {
        self.is(Readback::Free)
    }

    pub fn stamps(&mut self, label: &'static str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let first = 2 * self.labels.len() as u32;
        self.labels.push(label);
        (self.labels.len() <= MOST_PASSES).then(|| wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        })
    }

    /// Asks for the timestamps once `encoder` has been submitted and has run.
    pub fn request(&self, encoder: &mut wgpu::CommandEncoder) {
        let passes = self.labels.len().min(MOST_PASSES);
        encoder.resolve_query_set(&self.queries, 0..2 * passes as u32, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(
            &self.resolved,
            0,
            &self.readable,
            0,
            (passes * PASS_BYTES) as u64,
        );
        set(&self.readback, Readback::Pending);
        let readback = self.readback.clone();
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |mapped| {
            let state = mapped.map_or(Readback::Free, |()| Readback::Ready);
            set(&readback, state);
        });
    }

    /// The times of the last timed frame, once.
    pub fn take(&mut self) -> Option<GpuTimes> {
        if self.is(Readback::Pending) {
            return None;
        }
        let labels = std::mem::take(&mut self.labels);
        if self.is_free() {
            return None;
        }
        let stamps = self.readable.get_mapped_range(..).ok().and_then(|bytes| {
            let stamps = bytes
                .get(..labels.len() * PASS_BYTES)?
                .chunks_exact(PASS_BYTES);
            Some(Vec::from_iter(
                stamps.map(bytemuck::pod_read_unaligned::<[u64; 2]>),
            ))
        });
        self.readable.unmap();
        set(&self.readback, Readback::Free);
        GpuTimes::from_stamps(&labels, &stamps?, self.nanoseconds_per_count)
    }
}

fn set(readback: &Mutex<Readback>, state: Readback) {
    if let Ok(mut readback) = readback.lock() {
        *readback = state;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_of_one_name_are_summed_and_a_missing_stamp_gives_no_figure() {
        let times = |stamps: &[[u64; 2]]| {
            let times = GpuTimes::from_stamps(&["sprites", "sprites", "screen"], stamps, 2.0)?;
            let passes = times
                .passes
                .iter()
                .map(|(label, time)| (*label, time.as_nanos()));
            Some((times.frame.as_nanos(), Vec::from_iter(passes)))
        };
        assert_eq!(
            times(&[[10, 20], [20, 25], [30, 32]]),
            Some((44, vec![("sprites", 30), ("screen", 4)]))
        );
        assert_eq!(
            times(&[[10, 20], [20, 25], [30, 0]]),
            Some((30, vec![("sprites", 30)]))
        );
        for stamps in [[0, 0], [7, 7], [0, 90], [u64::MAX; 2]] {
            assert_eq!(times(&[stamps; 3]), None);
        }
    }
}
