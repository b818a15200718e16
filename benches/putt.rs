//! Putt's headless tick: `cargo bench --bench putt`.
//!
//! The bot plays once, and its commands are then replayed, so no figure includes its thinking.

use std::time::Instant;

use anyhow::Result;
use boo::bench::RecordedGame;

const MOST_TICKS: u32 = 216_000;
const RUNS: usize = 31;

fn main() -> Result<()> {
    let mut round = RecordedGame::new(&["putt", "--seed", "1"], MOST_TICKS)?;
    // Each tick's median over the runs, which leaves out what the machine was doing besides.
    let mut timings = vec![Vec::with_capacity(RUNS); round.ticks() as usize];
    for _ in 0..RUNS {
        round.rewind()?;
        for runs in &mut timings {
            let start = Instant::now();
            round.tick();
            runs.push(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    let median = |mut runs: Vec<f64>| {
        runs.sort_by(f64::total_cmp);
        runs[RUNS / 2]
    };
    let ticks: Vec<f64> = timings.into_iter().map(median).collect();
    let mean = ticks.iter().sum::<f64>() / ticks.len() as f64;
    let slowest = ticks.iter().copied().fold(0.0, f64::max);
    println!(
        "{} ticks: mean {mean:.2} µs, slowest {slowest:.2} µs",
        ticks.len()
    );
    Ok(())
}
