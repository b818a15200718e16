//! What a frame of rooftops costs in a level and in the same level ten times over, and how long
//! the bot searches: `cargo bench --bench rooftops`.
//!
//! The two levels take turns, so that a noisy machine slows them alike. Each figure is a median
//! over the bot's whole run.

use std::time::Instant;

use anyhow::Context;
use boo::bench::RecordedGame;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const LEVEL: &str = include_str!("../assets/levels/rooftops/02-snail-slates.tmx");
const START: &str = "gid=\"116\"";
const GOAL: &str = "gid=\"117\"";
const BUILT_IN: [&str; 6] = [
    "lamplighter-lane",
    "snail-slates",
    "the-old-drains",
    "the-watchtower",
    "the-ghost-walk",
    "grimstone-keep",
];
const TURNS: u32 = 400;
/// Ticks are timed in batches, since one is not much longer than a look at the clock.
const TICKS_PER_TURN: u32 = 40;

fn attribute(line: &str, name: &str) -> Outcome<usize> {
    let after = line
        .split_once(&format!(" {name}=\""))
        .context("an attribute is missing")?
        .1;
    Ok(after.split('"').next().unwrap_or_default().parse()?)
}

/// The level, with its tiles and enemies laid end to end this many times.
fn repeated(times: usize) -> Outcome<String> {
    let columns = attribute(LEVEL, "width")?;
    let mut lines = Vec::new();
    for line in LEVEL.lines() {
        if line.starts_with(|first: char| first.is_ascii_digit()) {
            let row = line.trim_end_matches(',');
            lines.push(vec![row; times].join(",") + &line[row.len()..]);
        } else if line.contains("<object ") && line.ends_with("/>") && !line.contains(START) {
            let (id, x) = (attribute(line, "id")?, attribute(line, "x")?);
            for copy in if line.contains(GOAL) { times - 1 } else { 0 }..times {
                let moved = line.replace(
                    &format!(" x=\"{x}\""),
                    &format!(" x=\"{}\"", x + copy * columns * 32),
                );
                lines.push(moved.replace(
                    &format!(" id=\"{id}\""),
                    &format!(" id=\"{}\"", id + copy * 1000),
                ));
            }
        } else {
            lines.push(line.replace(
                &format!(" width=\"{columns}\""),
                &format!(" width=\"{}\"", columns * times),
            ));
        }
    }
    let sky = "<property name=\"sky\"";
    Ok(lines.join("\n").replace(
        sky,
        &format!("<property name=\"seconds\" value=\"3600\"/>{sky}"),
    ))
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn main() -> Outcome {
    for level in BUILT_IN {
        let began = Instant::now();
        let ticks = RecordedGame::new(&["rooftops", "--level", level], u32::MAX)?.ticks();
        println!(
            "{level:<17} the bot searched for {:5.2} s, and its run takes {:4.1} s",
            began.elapsed().as_secs_f64(),
            f64::from(ticks) / 60.0
        );
    }

    let folder = tempfile::tempdir()?;
    let mut rivals = Vec::new();
    for times in [1, 10] {
        let path = folder.path().join(format!("{times}.tmx"));
        std::fs::write(&path, repeated(times)?)?;
        let mut game =
            RecordedGame::new(&["rooftops", "--level", &path.to_string_lossy()], u32::MAX)?;
        let ticks = game.ticks();
        println!(
            "{times} times as long: {ticks} ticks, drawn on {}",
            game.draw("low")?
        );
        rivals.push((game, Vec::new(), Vec::new()));
    }
    for _ in 0..TURNS {
        for (game, ticks_us, pictures_us) in &mut rivals {
            let began = Instant::now();
            if !(0..TICKS_PER_TURN).all(|_| game.tick()) {
                game.rewind()?;
                continue;
            }
            ticks_us.push(began.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS_PER_TURN));
            let began = Instant::now();
            game.draw("low")?;
            pictures_us.push(began.elapsed().as_secs_f64() * 1e6);
        }
    }
    let medians: Vec<_> = rivals
        .into_iter()
        .map(|(_, ticks, pictures)| (median(ticks), median(pictures)))
        .collect();
    for (name, short, long) in [
        ("tick", medians[0].0, medians[1].0),
        (
            "frame",
            medians[0].0 + medians[0].1,
            medians[1].0 + medians[1].1,
        ),
    ] {
        println!(
            "{name:<5} {short:9.2} µs, and ten times as long {long:9.2} µs: {:.2} times",
            long / short
        );
    }
    Ok(())
}
