//! Blast through the real binary.

use serde_json::{Value, json};

use crate::home::{Home, assert_refused};

const COUNTDOWN: &str = "144 idle\n";
const NO_CRATES: &str = "version = 1\ncellar.crate_share = 0.0\n";

fn brightness(picture: &image::RgbImage, game: &Value, [x, y]: [i64; 2]) -> u32 {
    let [left, top] = [0, 1].map(|axis| game["camera"][axis].as_i64().unwrap());
    let pixel = picture.get_pixel((x - left) as u32, (y - top) as u32);
    pixel.0.map(u32::from).iter().sum()
}

#[test]
fn bots_play_a_match_to_three_wins_and_its_replay_ends_the_same() {
    let home = Home::new();
    let end = home.json("run blast --bot --players 4 --seed 1 --record a.replay");
    let champion = end["champion"].as_u64().unwrap() as usize;
    assert_eq!(
        (&end["outcome"], &end["wins"][champion]),
        (&json!("won"), &json!(3))
    );
    assert_eq!(home.json("replay a.replay --headless"), end);
}

#[test]
fn a_script_moves_and_bombs_while_bots_fill_the_other_seats() {
    let home = Home::new();
    home.write("a.txt", format!("{COUNTDOWN}1 action\n40 right\n70 idle\n"));
    let game = home.json("run blast --seed 1 --script a.txt --record a.replay");
    assert_eq!(
        (&game["tile"], &game["players"][0]["pos"]),
        (&json!(40), &json!([140.0, 60.0]))
    );
    assert_eq!(game["bombs"][0]["cell"], json!([1, 1]));
    assert_ne!(game["players"][1]["pos"], json!([620.0, 620.0]));
    assert_eq!(home.json("replay a.replay --headless"), game);
}

#[test]
fn a_player_who_stands_still_loses_and_a_round_can_be_heard() {
    let home = Home::new();
    home.write("idle.txt", "12000 idle\n");
    let game = home.json("run blast --rules quick --seed 2 --script idle.txt --wav a.wav");
    assert_eq!(
        (&game["outcome"], &game["score"]),
        (&json!("lost"), &json!(0))
    );
    let mut wav = hound::WavReader::open(home.path("a.wav")).unwrap();
    let loudest = wav
        .samples::<i16>()
        .map(|it| it.unwrap().unsigned_abs())
        .max();
    assert!((8000..32_767).contains(&loudest.unwrap()));
}

#[test]
fn a_flame_lights_the_floor_except_behind_a_pillar() {
    let home = Home::new();
    home.write("bare.toml", NO_CRATES);
    // Both are as far from the bomb in the corner, and beyond its reach.
    let [in_the_open, behind_a_pillar] = [[204, 66], [162, 148]];
    let levels = [0, 124].map(|wait| {
        home.write("a.txt", format!("{COUNTDOWN}1 action\n{} idle\n", 1 + wait));
        let game = home.json("run blast --rules bare.toml --players 4 --script a.txt --png a.png");
        [in_the_open, behind_a_pillar].map(|at| brightness(&home.picture("a.png"), &game, at))
    });
    let [open_gain, shaded_gain] = [0, 1].map(|at| levels[1][at].saturating_sub(levels[0][at]));
    assert!(open_gain > 2 * shaded_gain, "{levels:?}");
}

#[test]
fn too_many_players_and_rules_out_of_range_are_refused() {
    let home = Home::new();
    assert_refused(
        &mut home.command("run blast --players 5"),
        2,
        "1 to 4 players",
    );
    home.write("bad.toml", "version = 1\n[bombs]\nfuse_s = 0.0\n");
    assert_refused(
        &mut home.command("run blast --rules bad.toml"),
        1,
        "bombs.fuse_s",
    );
}
