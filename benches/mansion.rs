//! The mansion's tick and frame: `cargo bench --bench mansion`. Rivals take turns, so that a noisy
//! machine slows them alike.

use std::{fs, time::Instant};

use anyhow::{Context, Result};
use boo::bench::RecordedGame;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Mario lives, and the swarm keeps its size however it is lit.
const ENDLESS: &str =
    "version = 2\n[mario]\nhearts = 12\nsafe_after_hit_s = 3600\n[boos]\nlight_banishes = false\n";
const EVERY_BEAM: &str = "[kit]\nwide_lens = 4\nlong_lens = 4\nrear_lamp = 3\nprism = 3\nstrobe = 3\nlantern = 3\nmatches = 3\n";
/// After `EVERY_BEAM`.
const EVERY_EVOLUTION: &str = "looking_glass = 1\nlighthouse = 1\nchain_lightning = 1\nshatter = 1\ncarousel = 1\nafterimage = 1\n";
const NO_OFFERS: &str = "[wisps]\nfirst_upgrade = 1000000";
const FLOORS: [&str; 3] = ["hall", "ballroom", "attic"];
const HALL: &str = include_str!("../assets/levels/mansion/01-hall.tmx");
/// Across and down.
const TEN_TIMES: [usize; 2] = [5, 2];

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Outcome<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() * percent / 100]
}

fn ticks(folder: &str) -> Outcome {
    println!("\n| 30 s with 20,000 boos, on one thread | Median ms | p99 |\n|---|--:|--:|");
    let evolved = [ENDLESS, EVERY_BEAM, EVERY_EVOLUTION].concat();
    for (kit, rules) in [
        ("no upgrades", ENDLESS.to_owned()),
        ("every beam", [ENDLESS, EVERY_BEAM].concat()),
        ("every evolution", evolved.clone()),
        // Bursts chain and boos shatter only as they are banished, which thins the swarm.
        (
            "every evolution, banishing",
            evolved.replace("light_banishes = false", NO_OFFERS),
        ),
    ] {
        let path = format!("{folder}/rules.toml");
        fs::write(&path, rules)?;
        for floor in FLOORS {
            let mut game = RecordedGame::new(
                &[
                    "mansion", "--seed", "1", "--boos", "20000", "--level", floor, "--rules", &path,
                ],
                1800,
            )?;
            let times = (0..game.ticks())
                .map(|_| milliseconds(|| game.tick().then_some(()).context("the game ended")));
            let mut times = times.collect::<Outcome<Vec<f64>>>()?;
            println!(
                "| {floor}, {kit} | {:.2} | {:.2} |",
                percentile(&mut times, 50),
                percentile(&mut times, 99)
            );
        }
    }
    Ok(())
}

/// The hall repeated, with its lamps and candles.
fn ten_halls() -> Option<String> {
    let value = |line: &str, name: &str| {
        line.split_once(&format!(" {name}=\""))?
            .1
            .split_once('"')
            .map(|(value, _)| value.to_owned())
    };
    let changed = |line: &str, name: &str, change: &dyn Fn(f64) -> f64| {
        let old = value(line, name)?;
        Some(line.replacen(
            &format!(" {name}=\"{old}\""),
            &format!(" {name}=\"{}\"", change(old.parse().ok()?)),
            1,
        ))
    };
    let head = HALL.lines().find(|line| line.starts_with("<map"))?;
    let size_px = ["width", "height"].map(|side| {
        value(head, side)
            .and_then(|tiles| tiles.parse::<f64>().ok())
            .unwrap_or(0.0)
            * 32.0
    });
    let ([across, down], mut map, mut rows) = (TEN_TIMES, String::new(), Vec::new());
    for line in HALL.lines().map(str::trim) {
        if line.starts_with(|first: char| first.is_ascii_digit()) {
            rows.push(vec![line.trim_end_matches(','); across].join(","));
        } else if line.starts_with("</data") {
            map += &(vec![std::mem::take(&mut rows).join(",\n"); down].join(",\n") + line);
        } else if line.starts_with("<map") || line.starts_with("<layer") {
            map += &changed(
                &changed(line, "width", &|width| width * across as f64)?,
                "height",
                &|height| height * down as f64,
            )?;
        } else if line.starts_with("<object ") && !line.contains("\"start\"") {
            let closed = format!("{}/>", line.trim_end_matches(['/', '>']));
            for copy in 1..across * down {
                let moved = changed(&closed, "x", &|x| x + size_px[0] * (copy % across) as f64)?;
                map += &changed(&moved, "y", &|y| y + size_px[1] * (copy / across) as f64)?;
            }
            map += line;
        } else {
            map += line;
        }
        map.push('\n');
    }
    Some(map)
}

/// A game three seconds in, at a tick with the light on.
fn still(arguments: &[&str], lamps: Option<u32>) -> Outcome<RecordedGame> {
    let mut game = RecordedGame::holding_the_light(&[arguments, &["--seed", "1"]].concat(), 180)?;
    while game.tick() {}
    lamps.into_iter().for_each(|lamps| game.light_with(lamps));
    Ok(game)
}

fn race(title: &str, mut rivals: Vec<(&str, &str, RecordedGame)>) -> Outcome {
    let mut times = vec![Vec::new(); rivals.len()];
    for _ in 0..60 {
        for ((_, quality, game), times) in rivals.iter_mut().zip(&mut times) {
            for _ in 0..4 {
                times.push(milliseconds(|| game.draw(quality).map(drop))?);
            }
        }
    }
    let adapter = rivals[0].2.draw("low")?;
    println!("\n| {title}, on {adapter} | Median ms | Times the first |\n|---|--:|--:|");
    let first = percentile(&mut times[0], 50);
    for ((name, quality, _), times) in rivals.iter().zip(&mut times) {
        let median = percentile(times, 50);
        println!(
            "| {name}, {quality} | {median:.1} | {:.2} |",
            median / first
        );
    }
    Ok(())
}

fn main() -> Outcome {
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let wants = |section: &str| chosen.is_empty() || chosen.iter().any(|word| word == section);
    let folder = tempfile::tempdir()?;
    let folder = folder.path().to_string_lossy();
    let hall = |lamps| still(&["mansion", "--level", "hall"], lamps);
    if wants("tick") {
        ticks(&folder)?;
    }
    if wants("area") {
        let path = format!("{folder}/ten-halls.tmx");
        fs::write(
            &path,
            ten_halls().context("the hall's map is not laid out as expected")?,
        )?;
        let large = still(&["mansion", "--level", &path], None)?;
        race(
            "A frame by the floor's area",
            vec![
                ("The hall", "medium", hall(None)?),
                ("Ten halls", "medium", large),
            ],
        )?;
    }
    if wants("lights") {
        let rivals = vec![
            ("Survival", "low", still(&["survival"], None)?),
            ("The hall", "low", hall(None)?),
            ("The hall with 1 lamp", "medium", hall(Some(1))?),
            ("The hall with 64 lamps", "medium", hall(Some(64))?),
            ("The hall", "high", hall(None)?),
        ];
        race("A frame by its lights", rivals)?;
    }
    Ok(())
}
