//! The machine's threads and memory.

use anyhow::{Result, bail};

use crate::{
    scene::grouped_digits,
    sim::{
        memory,
        swarm::{BYTES_PER_BOO, MAX_BOOS},
    },
};

pub const MOST_THREADS: u64 = 256;
/// For everything but the swarm: the driver, the atlas and the frames in flight.
const OTHER_BYTES: u64 = 256 << 20;
/// A boo's line of a report.
const COPY_BYTES_PER_BOO: usize = 12;
/// Unculled, its record is also on its way to the GPU, and on a GPU that shares the memory.
const UNCULLED_BYTES_PER_BOO: usize = 28;
/// A smaller swarm needs less memory than the rest of the program, and is not worth a check.
const LEAST_BOOS_CHECKED: usize = 1_000_000;

/// The main thread is one of the pool, so a tick hands out its work without allocating or
/// sleeping. Where no thread can be started, rayon runs everything on this one.
pub fn start_threads(count: Option<u64>) {
    let pool = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .use_current_thread()
            .build_global()
    };
    let _ = pool(count.unwrap_or(0) as usize).or_else(|_| pool(1));
}

/// The largest swarm that the free memory holds.
pub fn most_boos(is_unculled: bool) -> usize {
    let bytes_per_boo =
        BYTES_PER_BOO + COPY_BYTES_PER_BOO + UNCULLED_BYTES_PER_BOO * usize::from(is_unculled);
    let boos = memory::free_bytes().map_or(u64::MAX, |free| {
        free.saturating_sub(OTHER_BYTES) / bytes_per_boo as u64
    });
    (boos.min(MAX_BOOS as u64) as usize).max(LEAST_BOOS_CHECKED)
}

/// The system would grant the memory and then kill the game for using it, so ask first.
pub fn check_room_for(boos: usize, is_unculled: bool) -> Result<()> {
    match (boos > LEAST_BOOS_CHECKED).then(|| most_boos(is_unculled)) {
        Some(most) if boos > most => {
            let [boos, most] = [boos, most].map(|count| grouped_digits(count as u64));
            bail!("there is not enough free memory for {boos} boos; at most {most} fit")
        }
        _ => Ok(()),
    }
}
