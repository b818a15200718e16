//! Blast's headless tick: `cargo bench --bench blast`.
//!
//! Four bots play a match, and their commands are then played again without them. Each figure is
//! the mean tick of a whole match, in the median of several runs.

use std::time::Instant;

use anyhow::Result;
use boo::bench::RecordedGame;

const RUNS: usize = 9;
const LONGEST_MATCH_TICKS: u32 = 216_000;

fn median_us(ticks: u32, mut run: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut means_us = Vec::new();
    for _ in 0..RUNS {
        let began = Instant::now();
        run()?;
        means_us.push(began.elapsed().as_secs_f64() * 1e6 / f64::from(ticks));
    }
    means_us.sort_by(f64::total_cmp);
    Ok(means_us[RUNS / 2])
}

fn main() -> Result<()> {
    for game in ["--seed 1", "--seed 2", "--seed 1 --rules hard"] {
        let arguments = ["blast", "--players", "4"].into_iter();
        let arguments: Vec<&str> = arguments.chain(game.split(' ')).collect();
        let play = || RecordedGame::new(&arguments, LONGEST_MATCH_TICKS);
        let mut recorded = play()?;
        let ticks = recorded.ticks();
        let with_bots_us = median_us(ticks, || play().map(drop))?;
        let alone_us = median_us(ticks, || {
            recorded.rewind()?;
            while recorded.tick() {}
            Ok(())
        })?;
        println!(
            "blast {game:<22} {ticks:>6} ticks  {alone_us:.2} µs a tick, \
             {with_bots_us:.2} µs with four bots"
        );
    }
    Ok(())
}
