//! A tick allocates nothing. This is a file of its own because it counts for the whole process.
#![allow(clippy::unwrap_used)]

use std::alloc::System;

use boo::bench::{StressFrame, bare_tick};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes that `work` allocates once it has warmed up.
fn steady_bytes(times: u32, mut work: impl FnMut()) -> usize {
    (0..times).for_each(|_| work());
    let region = Region::new(ALLOCATOR);
    (0..times).for_each(|_| work());
    region.change().bytes_allocated
}

#[test]
fn a_tick_allocates_nothing_and_a_frame_nothing_that_grows_with_the_swarm() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    pool.install(|| {
        for boos in [100, 300_000] {
            assert_eq!(
                steady_bytes(200, bare_tick(boos).unwrap()),
                0,
                "{boos} boos"
            );
        }
        let [small, large] = [100_000, 2_000_000].map(|boos| {
            let mut frame = StressFrame::new(boos, "low").unwrap();
            steady_bytes(15, || frame.run().unwrap())
        });
        assert!(large < small * 3 / 2, "{small} bytes, and then {large}");
    });
}
