//! A tick allocates nothing. The count is the whole process's, so no other thread may be busy.
//! Hence a file of its own, without the usual harness, whose thread allocates as a test starts.
#![allow(clippy::unwrap_used)]

use std::alloc::System;

use boo::bench::{StressFrame, bare_replay, bare_tick, modes_with_a_swarm};
use libtest_mimic::{Arguments, Trial};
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

/// The ticks of a whole game that allocate, but for the first, which sizes the scratch buffers.
fn allocating_ticks(replay: &str) -> Vec<u32> {
    let read = |folder| {
        std::fs::read(format!(
            "{}/tests/{folder}/{replay}",
            env!("CARGO_MANIFEST_DIR")
        ))
    };
    let file = read("release-1").or_else(|_| read("samples")).unwrap();
    let mut tick = bare_replay(&file).unwrap();
    assert!(tick());
    let mut allocating = Vec::new();
    for nth in 1.. {
        let region = Region::new(ALLOCATOR);
        if !tick() {
            assert!(nth > 500, "{replay} is too short to show anything");
            break;
        }
        if region.change().bytes_allocated > 0 {
            allocating.push(nth);
        }
    }
    allocating
}

fn main() {
    let on_this_thread = Arguments {
        test_threads: Some(1),
        ..Arguments::from_args()
    };
    let trial = Trial::test("a_tick_allocates_nothing", || {
        a_tick_allocates_nothing_and_a_frame_nothing_that_grows_with_the_swarm();
        Ok(())
    });
    libtest_mimic::run(&on_this_thread, vec![trial]).exit();
}

fn a_tick_allocates_nothing_and_a_frame_nothing_that_grows_with_the_swarm() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    // A worker allocates as it starts and as it first looks for work, however late that is.
    pool.broadcast(|_| rayon::yield_now());
    pool.install(|| {
        for boos in [100, 300_000] {
            assert_eq!(
                steady_bytes(200, bare_tick(boos).unwrap()),
                0,
                "{boos} boos"
            );
        }
        assert!(modes_with_a_swarm().count() >= 2);
        for mode in modes_with_a_swarm() {
            for player in ["bot", "random"] {
                let allocating = allocating_ticks(&format!("{mode}-{player}.replay"));
                assert_eq!(allocating, [0; 0], "{mode}, {player}");
            }
        }
        let [small, large] = [100_000, 2_000_000].map(|boos| {
            let mut frame = StressFrame::new(boos, "low").unwrap();
            steady_bytes(15, || frame.run().unwrap())
        });
        assert!(large < small * 3 / 2, "{small} bytes, and then {large}");
    });
}
