//! A flood of a million against the stress test: `cargo bench --bench flood`.
//!
//! The two take turns, so that a noisy machine slows them alike. Each figure is the median.

use std::time::Instant;

use anyhow::{Result, ensure};
use boo::bench::{Code, RecordedGame, StressFrame, StressTick, widest_vectors};

/// `benches/flood.toml` has all seven beams on and the moor full by this tick.
const WARM_TICKS: u32 = 2400;
const TURNS: u32 = 12;
const TICKS_PER_TURN: u32 = 48;
const FRAMES_PER_TURN: u32 = 16;

fn time(times: &mut Vec<f64>, count: u32, mut work: impl FnMut() -> Result<()>) -> Result<()> {
    for _ in 0..count {
        let start = Instant::now();
        work()?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn row(what: &str, ours: Vec<f64>, theirs: Vec<f64>) {
    let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
    let of_means = mean(&ours) / mean(&theirs);
    let (ours, theirs) = (median(ours), median(theirs));
    println!(
        "| {what} | {ours:.2} | {theirs:.2} | {:.2} | {of_means:.2} |",
        ours / theirs
    );
}

/// The process's resident memory, where the system says.
fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? * 1024.0)
}

fn main() -> Result<()> {
    let rules = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/flood.toml");
    let ticks = WARM_TICKS + TURNS * (TICKS_PER_TURN + 3 * FRAMES_PER_TURN) + 1;
    let mut flood =
        RecordedGame::turning_the_light(&["flood", "--seed", "1", "--rules", rules], ticks)?;
    flood.draw("low")?;
    let before = resident_bytes();
    (0..WARM_TICKS).for_each(|_| _ = flood.tick());
    let adapter = flood.draw("low")?.to_owned();
    let (alive, (in_view, beams)) = (flood.boos(), flood.in_view());
    ensure!(
        in_view >= 1_000_000 && beams == 7,
        "{in_view} boos and {beams} beams are in view"
    );
    println!(
        "{alive} boos, {in_view} of them in view, with {} on {adapter}",
        widest_vectors()
    );
    if let Some((after, before)) = resident_bytes().zip(before) {
        println!(
            "Resident memory: {:.1} bytes a boo",
            (after - before) / alive as f64
        );
    }

    println!("\n| | Flood, ms | Beside it, ms | Ratio | Of the means |\n|---|--:|--:|--:|--:|");
    let (mut stress, mut ours, mut theirs) = (
        StressTick::new(alive, Code::Vectors)?,
        Vec::new(),
        Vec::new(),
    );
    for _ in 0..TURNS {
        time(&mut ours, TICKS_PER_TURN, || Ok(_ = flood.tick()))?;
        time(&mut theirs, TICKS_PER_TURN, || {
            stress.tick();
            Ok(())
        })?;
    }
    row("A tick, and the stress test's of as many", ours, theirs);

    for quality in ["low", "medium", "high"] {
        let (mut survival, mut cpu) = (StressFrame::new(200, quality)?, Vec::new());
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..TURNS {
            time(&mut ours, FRAMES_PER_TURN, || {
                let start = Instant::now();
                flood.tick();
                let tick = start.elapsed();
                flood.draw(quality)?;
                cpu.push((tick + flood.cpu_time()).as_secs_f64() * 1e3);
                Ok(())
            })?;
            time(&mut theirs, FRAMES_PER_TURN, || survival.run())?;
        }
        let what = format!(
            "A frame at `{quality}`, and survival's among 200; the CPU's part is {:.2} ms",
            median(cpu)
        );
        row(&what, ours, theirs);
    }
    println!(
        "\nAt the end, the boos and the beams in view were {:?}",
        flood.in_view()
    );
    Ok(())
}
