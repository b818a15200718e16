//! The flood through the real binary. A whole night takes seconds, so `scripts/soak` plays those.

use rayon::prelude::*;
use serde_json::Value;

use crate::home::Home;

fn games(home: &Home, usual_seeds: u64, arguments: &str) -> Vec<Value> {
    let seeds = std::env::var("BOO_SEEDS").map_or(usual_seeds, |seeds| seeds.parse().unwrap());
    let play = |seed| home.json(&format!("run flood --threads 1 --seed {seed} {arguments}"));
    let games: Vec<Value> = (1..=seeds).into_par_iter().map(play).collect();
    let mut seconds: Vec<u64> = games
        .iter()
        .map(|game| game["ticks"].as_u64().unwrap() / 60)
        .collect();
    seconds.sort();
    println!(
        "{arguments}: {seconds:?} s; of {seeds}, {} saw 100,000, {} a million and {} the dawn",
        reaching(&games, 100_000),
        reaching(&games, 1_000_000),
        wins(&games)
    );
    games
}

fn reaching(games: &[Value], boos: u64) -> usize {
    games
        .iter()
        .filter(|game| game["peak"].as_u64().unwrap() >= boos)
        .count()
}

fn wins(games: &[Value]) -> usize {
    games.iter().filter(|game| game["outcome"] == "won").count()
}

#[test]
fn standing_still_with_the_light_on_loses_within_a_minute() {
    let home = Home::new();
    home.write("still.txt", "3600 light");
    for rules in ["easy", "normal", "hard"] {
        let games = games(&home, 4, &format!("--rules {rules} --script still.txt"));
        assert!(games.iter().all(|game| game["outcome"] == "lost"));
    }
}

#[test]
fn a_million_are_reported_and_replayed_alike_on_any_number_of_threads() {
    let home = Home::new();
    let run = "run flood --seed 2 --boos 1000000 --bot --ticks 90";
    let game = home.json(&format!("{run} --threads 1 --record a.replay"));
    assert_eq!(home.json(&format!("{run} --threads 3")), game);
    assert_eq!(home.json("replay a.replay"), game);
    let number = |name: &str| game[name].as_f64().unwrap();
    assert!(
        number("zoom") >= 8.0
            && number("peak") >= 1e6
            && number("peak_tick") < 90.0
            && number("tide") == 1.0
    );
    assert!(number("banished") > 1000.0 && number("swarm") + number("banished") >= 1e6);
    assert_eq!(
        (&game["score"], game["boos"].as_array().unwrap().len()),
        (&game["banished"], 1000)
    );
}

#[test]
fn its_samples_play_as_they_always_have() {
    for player in ["bot", "random"] {
        let path = format!(
            "{}/tests/samples/flood-{player}",
            env!("CARGO_MANIFEST_DIR")
        );
        let home = Home::new();
        home.write("a.replay", std::fs::read(format!("{path}.replay")).unwrap());
        let hash = std::fs::read_to_string(format!("{path}.hash")).unwrap();
        assert_eq!(home.json("replay a.replay")["hash"], hash.trim());
    }
}

#[test]
#[ignore = "whole nights"]
fn the_bot_mostly_meets_a_million_and_sometimes_the_dawn_and_a_late_one_a_hundred_thousand() {
    let home = Home::new();
    let prompt = games(&home, 10, "--bot");
    assert!(2 * reaching(&prompt, 1_000_000) > prompt.len());
    assert!((1..prompt.len()).contains(&wins(&prompt)));
    let late = |rules: &str| {
        games(
            &home,
            10,
            &format!("--bot --bot-delay-ms 250 --rules {rules}"),
        )
    };
    let [easy, normal, hard] = ["easy", "normal", "hard"].map(late);
    assert!(2 * reaching(&normal, 100_000) > normal.len());
    let ticks = |games: &[Value]| {
        games
            .iter()
            .map(|game| game["ticks"].as_u64().unwrap())
            .sum::<u64>()
    };
    assert!(ticks(&easy) > ticks(&normal) && ticks(&normal) > ticks(&hard));
}
