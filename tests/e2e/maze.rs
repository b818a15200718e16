//! The maze through the real binary. `scripts/soak` runs all 30 seeds; this runs the first few.

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::home::{Home, assert_refused};

const GRID: &str = "\
1,1,1,1,1,1,1,1,1
1,9,2,2,2,2,2,2,1
1,2,1,1,6,1,1,2,1
1,2,1,6,6,6,1,2,1
1,2,1,1,1,1,1,2,1
0,2,2,2,5,2,2,2,0
1,1,1,1,1,1,1,1,1
";

fn games(arguments: &str) -> Vec<Value> {
    let seeds: u64 = std::env::var("BOO_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    let home = Home::new();
    let play = |seed| home.json(&format!("run maze --bot --seed {seed} {arguments}"));
    (1..=seeds).into_par_iter().map(play).collect()
}

fn share(games: &[Value], what: &str, is_so: impl Fn(&Value) -> bool) -> f64 {
    let count = games.iter().filter(|game| is_so(game)).count();
    println!("{what}: {count} of {}", games.len());
    count as f64 / games.len() as f64
}

fn is_won(game: &Value) -> bool {
    game["outcome"] == "won"
}

#[test]
fn the_bot_clears_the_first_board_and_later_ones_less_often() {
    let games = games("");
    let cleared = [1, 2, 3, 4, 5, 6, 7].map(|board| {
        let has_cleared = |game: &Value| game["boards_cleared"].as_u64().unwrap() >= board;
        share(&games, &format!("cleared board {board}"), has_cleared)
    });
    assert!(cleared[0] >= 0.7 && cleared[5] < cleared[0] / 2.0);
    assert!(games.iter().all(|game| game["outcome"] == "lost"));
}

#[test]
fn the_bot_wins_classic() {
    assert!(share(&games("--rules classic"), "won classic", is_won) >= 0.5);
}

#[test]
fn a_bot_as_late_as_a_person_clears_the_first_board() {
    let late = games("--level parterre --bot-delay-ms 250");
    assert!(share(&late, "cleared board 1, 250 ms late", is_won) >= 0.5);
}

#[test]
fn a_grid_is_played_from_its_usual_start_and_replayed() {
    let home = Home::new();
    home.write("small.csv", GRID);
    let start = home.json("run maze --level small.csv --ticks 0");
    assert_eq!(start["players"][0]["pos"], json!([90.0, 110.0]));
    assert_eq!((&start["tile"], &start["dots"]), (&json!(20), &json!(19)));
    assert_eq!(start["boos"].as_array().unwrap().len(), 4);

    let end = home.json("run maze --level small.csv --seed 1 --bot --record a.replay --wav a.wav");
    assert!(is_won(&end) && end["dots"] == 0 && end["score"].as_u64() >= Some(230));
    assert_eq!(home.json("replay a.replay --headless"), end);
}

#[test]
fn a_faulty_grid_is_refused_with_its_row_and_column() {
    let home = Home::new();
    for (from, to, words) in [
        ("2,5,2", "2,2", "row 6, column 9"),
        ("2,5,2", "2,4,2", "row 6, column 5"),
        ("6,6,6", "2,1,6", "row 4, column 4: this dot is unreachable"),
    ] {
        home.write("bad.csv", GRID.replace(from, to));
        assert_refused(&mut home.command("run maze --level bad.csv"), 1, words);
    }
}

#[test]
fn the_beam_on_the_screen_stops_at_a_hedge() {
    let home = Home::new();
    home.write(
        "wall.txt",
        "1 1 1 1 1 1 1 1\n1 3 0 1 0 0 2 1\n1 0 0 0 0 1 1 1\n1 1 1 1 1 1 1 1\n",
    );
    home.write("shine.txt", "2 right+light\n");
    let game = home.json("run maze --level wall.txt --script shine.txt --view beam --png a.png");
    let picture = home.picture("a.png");
    let brightness = |x: i64| {
        let [left, top] = [0, 1].map(|axis| game["camera"][axis].as_i64().unwrap());
        picture.get_pixel((x - left) as u32, (30 - top) as u32)[0]
    };
    assert_eq!([55, 90, 130].map(brightness), [255, 0, 0]);
}
