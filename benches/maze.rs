//! The maze's headless tick: `cargo bench --bench maze`.
//!
//! The bot plays a game once, and its commands are then played again without it. Each figure is
//! the mean tick of a whole game, in the median of several runs.

use std::time::Instant;

use anyhow::Result;
use boo::bench::RecordedGame;

const RUNS: usize = 15;
const LONGEST_GAME_TICKS: u32 = 60_000;

fn main() -> Result<()> {
    for game in ["--seed 1", "--seed 2", "--seed 1 --rules classic"] {
        let arguments: Vec<&str> = ["maze"].into_iter().chain(game.split(' ')).collect();
        let mut recorded = RecordedGame::new(&arguments, LONGEST_GAME_TICKS)?;
        let ticks = recorded.ticks();
        let mut means_us = Vec::new();
        for _ in 0..RUNS {
            recorded.rewind()?;
            let began = Instant::now();
            while recorded.tick() {}
            means_us.push(began.elapsed().as_secs_f64() * 1e6 / f64::from(ticks));
        }
        means_us.sort_by(f64::total_cmp);
        println!(
            "maze {game:<26} {ticks:>6} ticks  {:.2} µs a tick",
            means_us[RUNS / 2]
        );
    }
    Ok(())
}
