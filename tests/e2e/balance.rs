//! How long different players last. `scripts/soak` runs all 50 seeds; this runs the first few.

use rayon::prelude::*;

use crate::home::Home;

const ALL_SEEDS: u64 = 50;
const LATE: &str = "--bot --bot-delay-ms 250";

fn seeds() -> u64 {
    std::env::var("BOO_SEEDS").map_or(5, |seeds| seeds.parse().unwrap())
}

struct Lives {
    median_s: f64,
    shortest_s: f64,
    boos_at_the_end: f64,
    /// The share of the runs in whose last 5 s the battery was under a quarter.
    ended_low: f64,
}

fn lives(home: &Home, arguments: &str) -> Lives {
    let reports: Vec<_> = (1..=seeds())
        .into_par_iter()
        .map(|seed| home.json(&format!("run survival --seed {seed} {arguments}")))
        .collect();
    let sorted = |figure: fn(&serde_json::Value) -> f64| {
        let mut figures: Vec<f64> = reports.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures
    };
    let median = |sorted: &[f64]| (sorted[sorted.len() / 2] + sorted[(sorted.len() - 1) / 2]) / 2.0;
    let seconds = sorted(|report| report["ticks"].as_f64().unwrap() / 60.0);
    let boos = sorted(|report| report["boos"].as_array().unwrap().len() as f64);
    let low = sorted(|report| {
        let ticks = report["ticks"].as_u64().unwrap();
        let is_recent = |tick: u64| ticks - tick < 5 * 60;
        report["low_battery_tick"]
            .as_u64()
            .is_some_and(is_recent)
            .into()
    });
    let lives = Lives {
        ended_low: low.iter().sum::<f64>() / low.len() as f64,
        median_s: median(&seconds),
        shortest_s: seconds[0],
        boos_at_the_end: median(&boos),
    };
    println!(
        "{arguments:<44} median {:6.1} s, shortest {:6.1} s, {} boos, {:.2} low",
        lives.median_s, lives.shortest_s, lives.boos_at_the_end, lives.ended_low
    );
    lives
}

#[test]
fn standing_still_and_running_laps_both_fail() {
    let home = Home::new();
    assert!(lives(&home, "").median_s < 15.0);
    // Width and height in ticks of walking, from a tight loop to the walls themselves.
    for (across, down) in [
        (20, 20),
        (60, 60),
        (120, 120),
        (200, 200),
        (300, 160),
        (380, 200),
        (434, 232),
    ] {
        for (name, light) in [("dark", ""), ("lit", "+light")] {
            let start = format!("{} left\n{} up\n", across / 2, down / 2);
            let lap = format!(
                "{across} right{light}\n{down} down{light}\n{across} left{light}\n{down} up{light}\n"
            );
            let file = format!("laps-{across}x{down}-{name}.txt");
            home.write(&file, start + &lap.repeat(200));
            assert!(lives(&home, &format!("--script {file}")).median_s < 45.0);
        }
    }
}

#[test]
fn fanning_the_light_blindly_from_a_corner_fails() {
    let home = Home::new();
    for (flash, rest) in [(1, 0), (1, 2), (1, 6), (1, 8), (6, 0), (10, 30)] {
        let ways = ["right", "down+right", "down"].map(|way| format!("{flash} {way}+light\n"));
        let file = format!("corner-{flash}-{rest}.txt");
        let fan = format!(
            "{}{rest} up+left\n{} up+left+lock\n",
            ways.concat(),
            flash * 3 * u32::from(rest == 0)
        );
        home.write(&file, "260 up+left\n".to_owned() + &fan.repeat(3000));
        assert!(lives(&home, &format!("--script {file}")).median_s < 45.0);
    }
}

#[test]
fn the_bot_lasts_minutes_meets_hundreds_and_needs_its_light() {
    let home = Home::new();
    let bot = lives(&home, "--bot");
    assert!((90.0..=240.0).contains(&bot.median_s) && bot.boos_at_the_end >= 200.0);
    assert!(bot.median_s >= 2.0 * lives(&home, "--bot --bot-no-light").median_s);
}

#[test]
fn the_room_holds_200_boos_at_one_minute() {
    let home = Home::new();
    for bot in ["--bot", LATE] {
        let first_minute = lives(&home, &format!("{bot} --ticks 3600"));
        assert!(first_minute.boos_at_the_end >= 200.0);
    }
}

#[test]
fn a_bot_as_late_as_a_person_lasts_a_minute_and_feels_the_difficulties() {
    let home = Home::new();
    let [easy, normal, hard] =
        ["easy", "normal", "hard"].map(|rules| lives(&home, &format!("{LATE} --rules {rules}")));
    assert!((60.0..=180.0).contains(&normal.median_s) && normal.shortest_s >= 10.0);
    assert!(normal.ended_low >= 1.0 / 3.0);
    assert!(easy.median_s > hard.median_s);
    // A few seeds are too few for a ratio of medians.
    if seeds() >= ALL_SEEDS {
        assert!(
            easy.median_s >= 1.5 * normal.median_s && hard.median_s <= normal.median_s * 2.0 / 3.0
        );
    }
}
