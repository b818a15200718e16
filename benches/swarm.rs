//! The swarm's tick against its rivals: `cargo bench --bench swarm [-- SECTION]`.
//!
//! The rivals of a section take turns, some ticks at a time, so that a noisy machine slows them
//! alike. Each figure is the median tick.

use std::{hint::black_box, time::Instant};

use boo::bench::{Code, StressFrame, StressTick, widest_vectors};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const MILLION: usize = 1_000_000;
/// Long enough that the ticks spent fetching a rival's swarm back into the cache are a few.
const TICKS_PER_TURN: usize = 96;

struct Rival {
    name: String,
    boos: usize,
    pool: rayon::ThreadPool,
    tick: Box<dyn FnMut() + Send>,
}

fn pool(threads: usize) -> Outcome<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?)
}

fn game(boos: usize, code: Code, threads: usize) -> Outcome<Rival> {
    let mut swarm = StressTick::new(boos, code)?;
    Ok(Rival {
        name: format!("{code:?} on {threads}"),
        boos,
        pool: pool(threads)?,
        tick: Box::new(move || swarm.tick()),
    })
}

fn frame(boos: usize, quality: &str) -> Outcome<Rival> {
    let mut frame = StressFrame::new(boos, quality)?;
    let name = format!("{quality} on {}", frame.adapter());
    let tick = Box::new(move || frame.run().expect("the device failed"));
    Ok(Rival {
        name,
        boos,
        pool: pool(2)?,
        tick,
    })
}

/// The loop that anyone would write first: each boo steps straight at Mario, and that is all.
fn plain_chase(boos: usize) -> Outcome<Rival> {
    let mut places: Vec<[f32; 2]> = (0..boos)
        .map(|boo| [(boo * 37 % 1280) as f32, (boo * 101 % 719) as f32])
        .collect();
    let mut ticks = 0;
    let tick = move || {
        ticks += 1;
        let mario = [(ticks * 3 % 1280) as f32, 360.5];
        for place in &mut places {
            let [dx, dy] = [mario[0] - place[0], mario[1] - place[1]];
            let distance = (dx * dx + dy * dy).sqrt();
            if distance > 0.0 {
                *place = [
                    place[0] + dx / distance * 1.4,
                    place[1] + dy / distance * 1.4,
                ];
            }
        }
        black_box(&mut places);
    };
    Ok(Rival {
        name: "Plain chase on 1".to_owned(),
        boos,
        pool: pool(1)?,
        tick: Box::new(tick),
    })
}

/// Prints a table, with each rival's time as a multiple of the first's.
fn race(title: &str, turns: usize, mut rivals: Vec<Rival>) {
    let mut times = vec![Vec::new(); rivals.len()];
    for _ in 0..turns {
        for (Rival { pool, tick, .. }, times) in rivals.iter_mut().zip(&mut times) {
            pool.install(|| {
                for _ in 0..TICKS_PER_TURN {
                    let start = Instant::now();
                    tick();
                    times.push(start.elapsed().as_secs_f64() * 1e3);
                }
            });
        }
    }
    println!(
        "\n{title}\n\n| Code and threads | Boos | Median ms | Mean | p99 | ns per boo | Times the first |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    times
        .iter_mut()
        .for_each(|times| times.sort_by(f64::total_cmp));
    let first = times[0][times[0].len() / 2];
    for (Rival { name, boos, .. }, times) in rivals.iter().zip(&times) {
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let (median, p99) = (times[times.len() / 2], times[times.len() * 99 / 100]);
        println!(
            "| {name} | {boos} | {median:.3} | {mean:.3} | {p99:.3} | {:.2} | {:.2} |",
            median * 1e6 / *boos as f64,
            median / first
        );
    }
}

/// The process's resident memory, where the system says.
fn resident_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?
        .trim()
        .strip_suffix(" kB")?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0)
}

fn main() -> Outcome {
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let wants = |section: &str| chosen.is_empty() || chosen.iter().any(|word| word == section);
    println!("Widest vectors: {}", widest_vectors());

    if wants("million") {
        let rivals = [
            (Code::Vectors, 2),
            (Code::Vectors, 1),
            (Code::Vectors128, 1),
            (Code::Reference, 1),
        ];
        let rivals = rivals
            .into_iter()
            .map(|(code, threads)| game(MILLION, code, threads));
        race(
            "A million boos",
            10,
            rivals
                .chain([plain_chase(MILLION)])
                .collect::<Outcome<_>>()?,
        );
    }
    if wants("growth") {
        let small = game(4 * MILLION, Code::Vectors, 2)?;
        let before = resident_bytes();
        let mut large = game(16 * MILLION, Code::Vectors, 2)?;
        (large.tick)();
        let grown = resident_bytes()
            .zip(before)
            .map(|(after, before)| (after - before) / large.boos as f64);
        race("Growth", 12, vec![small, large]);
        grown
            .iter()
            .for_each(|bytes| println!("\nResident memory: {bytes:.1} bytes per boo"));
    }
    if wants("threads") {
        for boos in [32_768, 65_536, 131_072] {
            race(
                "Where threads begin to pay",
                20,
                vec![game(boos, Code::Vectors, 1)?, game(boos, Code::Vectors, 2)?],
            );
        }
    }
    if wants("quality") {
        for boos in [200, 100_000] {
            let rivals = ["low", "medium", "high"].map(|quality| frame(boos, quality));
            race(
                "A whole frame at each quality",
                3,
                rivals.into_iter().collect::<Outcome<_>>()?,
            );
        }
    }
    if wants("web") {
        race(
            "What a browser is compared with",
            20,
            vec![game(100_000, Code::Vectors128, 1)?],
        );
    }
    Ok(())
}
