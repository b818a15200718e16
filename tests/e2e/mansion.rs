//! How the mansion's nights go. `scripts/soak` runs all 30 seeds; this runs the first few.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::Value;

use crate::home::Home;

const ALL_SEEDS: usize = 30;
const FLOORS: [&str; 3] = ["hall", "ballroom", "attic"];
const DIFFICULTIES: [&str; 5] = ["dusk", "evening", "midnight", "witching", "abyss"];
/// Each upgrade's trial has this many ranks of it and nothing else, from 200 s on.
const TRIAL: &str =
    "version = 2\n[night]\nbegins_at_s = 200\n[wisps]\nfirst_upgrade = 1000000\n[kit]\n";
const TRIAL_RANK: u32 = 2;
const BUILDS: [&str; 6] = [
    "looking_glass",
    "lighthouse",
    "chain_lightning",
    "shatter",
    "carousel",
    "afterimage",
];
/// A night of two minutes, in which a build is whole after the first.
const SHORT_NIGHT: &str = "version = 2\n[night]\ngiant_at_s = 80\n[giant]\nlight_per_phase_s = 10\n[dawn]\nboos = 500\n\
                           [wisps]\nfirst_upgrade = 4\nmore_each_time = 0\n";

fn seeds() -> usize {
    std::env::var("BOO_SEEDS").map_or(3, |seeds| seeds.parse().unwrap())
}

/// The seeds take the floors by turns.
fn nights(home: &Home, seeds: usize, arguments: &str) -> Vec<Value> {
    let play = |seed: usize| {
        home.json(&format!(
            "run mansion --seed {seed} --level {} {arguments}",
            FLOORS[seed % 3]
        ))
    };
    (1..=seeds).into_par_iter().map(play).collect()
}

fn seconds(night: &Value) -> f64 {
    night["ticks"].as_f64().unwrap() / 60.0
}

fn median(nights: &[Value], figure: impl Fn(&Value) -> f64) -> f64 {
    let mut figures: Vec<f64> = nights.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

#[test]
fn standing_still_or_hiding_in_a_corner_loses_within_a_minute() {
    let home = Home::new();
    // Each script lasts five minutes, since the night stands still while an upgrade is on offer.
    let fan =
        "4 right+light+action\n4 down+right+light\n4 down+light\n16 up+left+lock\n".repeat(650);
    let spin = ["right", "down", "left", "up"]
        .map(|way| format!("1 {way}+light\n13 light\n1 light+action\n"))
        .concat();
    for (name, script) in [
        ("still", "18000 idle\n".to_owned()),
        ("shining", "18000 light\n".to_owned()),
        ("spinning", spin.repeat(300)),
        (
            "cornered",
            "600 up+left\n1 down+right\n18000 light\n".to_owned(),
        ),
        ("fanning", format!("600 up+left\n{fan}")),
    ] {
        home.write(name, script);
        let nights = nights(&home, seeds(), &format!("--script {name}"));
        let seconds = |night: &Value| night["night_ticks"].as_f64().unwrap() / 60.0;
        let longest = nights.iter().map(seconds).fold(0.0, f64::max);
        println!(
            "| {name} | {:.0} | {longest:.0} |",
            median(&nights, seconds)
        );
        assert!(
            nights.iter().all(|night| night["outcome"] == "lost") && longest < 60.0,
            "{name}: {longest} s"
        );
    }
}

#[test]
fn a_night_for_four_replays_to_the_same_end() {
    let home = Home::new();
    let played = home.json(
        "run mansion --players 4 --bot --seed 2 --level attic --ticks 4000 --record four.replay",
    );
    assert_eq!(played["players"].as_array().unwrap().len(), 4);
    assert!(!played["upgrades"].as_object().unwrap().is_empty() && played["tile"] == 32);
    assert_eq!(home.json("replay four.replay --headless"), played);
}

#[test]
fn the_bot_wins_some_nights_on_the_first_difficulty_and_fewer_on_the_last() {
    let (home, is_whole) = (Home::new(), seeds() >= ALL_SEEDS);
    let sampled = DIFFICULTIES
        .into_iter()
        .step_by(if is_whole { 1 } else { 4 });
    let results: Vec<(usize, f64)> = sampled
        .map(|rules| {
            let nights = nights(&home, seeds(), &format!("--bot --rules {rules}"));
            let wins = nights
                .iter()
                .filter(|night| night["outcome"] == "won")
                .count();
            let banished = median(&nights, |night| night["banished"].as_f64().unwrap());
            println!(
                "| `{rules}` | {wins} of {} | {:.0} | {banished} |",
                seeds(),
                median(&nights, seconds)
            );
            (wins, median(&nights, seconds))
        })
        .collect();
    let (first, last) = (results[0], results[results.len() - 1]);
    assert!(first.1 > 240.0 && last.1 < first.1);
    // A few seeds are too few for a share.
    if is_whole {
        assert!((20..=70).contains(&(first.0 * 100 / seeds())) && last.0 < first.0);
    }
}

/// Plays every build on the same seeds, and gives each one's wins with its own evolution.
fn wins_by_build(home: &Home, seeds: usize, rules: &str) -> [usize; 6] {
    let mut winners = Vec::new();
    let wins = BUILDS.map(|build| {
        home.write("build.toml", format!("{rules}[bot]\n{build} = true"));
        let nights = nights(home, seeds, "--bot --rules build.toml");
        let is_won = |night: &&Value| night["outcome"] == "won";
        let is_evolved = |night: &&Value| {
            night["evolutions"]
                .as_array()
                .unwrap()
                .contains(&build.into())
        };
        let evolved = nights.iter().filter(is_evolved);
        let own_wins = evolved.clone().filter(is_won).count();
        println!(
            "| `{build}` | {} | {} | {own_wins} |",
            nights.iter().filter(is_won).count(),
            evolved.count(),
        );
        winners.extend(
            nights
                .iter()
                .filter(is_won)
                .map(|night| night["upgrades"].clone()),
        );
        own_wins
    });
    let mut holders = BTreeMap::new();
    for held in winners.iter().map(|held| held.as_object().unwrap()) {
        assert!(held.len() <= 6, "{held:?}");
        held.keys()
            .for_each(|name| *holders.entry(name).or_insert(0) += 1);
    }
    println!("Of {} winners: {holders:?}", winners.len());
    assert!(holders.values().all(|&count| count < winners.len()));
    wins
}

#[test]
fn at_least_four_builds_win_a_short_night_each_with_its_own_evolution() {
    let wins = wins_by_build(&Home::new(), 2, SHORT_NIGHT);
    assert!(
        wins.iter().filter(|&&wins| wins > 0).count() >= 4,
        "{wins:?}"
    );
}

#[test]
#[ignore = "over a thousand games: scripts/soak runs it"]
fn no_build_or_upgrade_is_always_the_best_and_none_is_useless() {
    let home = Home::new();
    let evening = include_str!("../../assets/rules/mansion/evening.toml");
    let wins = wins_by_build(&home, ALL_SEEDS, evening);
    let all: usize = wins.iter().sum();
    // Each wins a quarter of its nights, and none has a quarter of all the wins.
    assert!(
        wins.iter()
            .all(|&wins| 4 * wins >= ALL_SEEDS && 4 * wins < all),
        "{wins:?}"
    );

    let rules: toml::Table = include_str!("../../assets/rules/mansion/dusk.toml")
        .parse()
        .unwrap();
    let trial = |kit: &str| {
        home.write("trial.toml", format!("{TRIAL}{kit}"));
        nights(&home, 2 * ALL_SEEDS, "--bot --rules trial.toml")
    };
    let means = |nights: &[Value]| {
        let total_s: f64 = nights.iter().map(seconds).sum();
        let wisps: f64 = nights
            .iter()
            .map(|night| night["wisps"].as_f64().unwrap())
            .sum();
        [total_s / nights.len() as f64, wisps / total_s * 60.0]
    };
    let [plain_s, plain_wisps] = means(&trial(""));
    println!("| None | {plain_s:.0} | {plain_wisps:.0} | |");
    let names = rules["kit"].as_table().unwrap().keys();
    let names = names.filter(|name| !BUILDS.contains(&name.as_str()));
    let trials: Vec<_> = names
        .map(|name| (name, trial(&format!("{name} = {TRIAL_RANK}"))))
        .collect();
    let mut faults = Vec::new();
    for (name, nights) in &trials {
        let is_best = |&seed: &usize| {
            trials
                .iter()
                .all(|(_, other)| seconds(&other[seed]) <= seconds(&nights[seed]))
        };
        let (best, [lasts_s, wisps]) = ((0..nights.len()).filter(is_best).count(), means(nights));
        println!("| {name} | {lasts_s:.0} | {wisps:.0} | {best} |");
        let helps = lasts_s > 1.1 * plain_s || wisps > 1.1 * plain_wisps;
        if !helps || best > ALL_SEEDS {
            faults.push(name);
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}
