//! What each of the renderer's shortcuts saves: `cargo bench --bench shortcuts`.
//!
//! A frame with all of them and a frame with all but one take turns, so that a noisy machine slows
//! them alike. Each figure is how much shorter the median frame is with the shortcut than without.

use std::time::{Duration, Instant};

use anyhow::Result;
use boo::bench::{FrozenFrame, shortcut_names};

/// A mode or the stress test's number of boos, and a quality.
const SCENES: [(&str, &str); 7] = [
    ("survival", "low"),
    ("survival", "medium"),
    ("survival", "high"),
    ("mansion", "low"),
    ("10000", "low"),
    ("1000000", "low"),
    ("flood --boos 1200k", "low"),
];
const TIME_FOR_A_FIGURE: Duration = Duration::from_millis(800);

/// The median milliseconds with every shortcut, and without those named.
fn race(frame: &mut FrozenFrame, without: &[&str]) -> Result<[f64; 2]> {
    frame.draw_without(without)?;
    let (start, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
    while start.elapsed() < TIME_FOR_A_FIGURE {
        times[0].push(frame.draw_without(&[])?);
        times[1].push(frame.draw_without(without)?);
    }
    Ok(times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    }))
}

fn main() -> Result<()> {
    let names = shortcut_names();
    println!("| Scene | ms | ms, plain | {} |", names.join(" | "));
    println!("|---|--:|--:|{}", "--:|".repeat(names.len()));
    let mut adapter = String::new();
    for (what, quality) in SCENES {
        let mut frame = FrozenFrame::new(what, quality)?;
        frame.draw_without(&[])?;
        let [fast, plain] = race(&mut frame, &names)?;
        print!("| {what}, {quality} | {fast:.2} | {plain:.2} |");
        for name in &names {
            let [with, without] = race(&mut frame, &[name])?;
            print!(" {:.0}% |", 100.0 * (1.0 - with / without));
        }
        println!();
        adapter = frame.adapter;
    }
    println!("\nOn {adapter}");
    Ok(())
}
