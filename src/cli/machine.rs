//! The machine's threads and memory.

use anyhow::{Result, bail};

use crate::{
    play::stress::machine::{LEAST_BOOS_CHECKED, most_boos},
    scene::grouped_digits,
};

pub const MOST_THREADS: u64 = 256;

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
