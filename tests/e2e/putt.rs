//! Putt through the command line. `scripts/soak` gives the erring bot 60 seeds a hole; this
//! gives it the first few.

use rayon::prelude::*;
use serde_json::json;

use crate::home::{Home, assert_refused};

const TEMPLATE: &str = include_str!("../../assets/levels/putt/template.tmx");
/// A stroke to the right runs along the near side of a wall.
const LANE: &str = r#"<map orientation="orthogonal" width="32" height="18" tilewidth="40" tileheight="40">
 <objectgroup name="course">
  <object id="1" type="boundary" x="100" y="100" width="1080" height="520"/>
  <object id="2" type="tee" x="200" y="360"><point/></object>
  <object id="3" type="ghost" x="1100" y="360"><point/></object>
  <object id="4" type="wall" x="400" y="330"><polyline points="0,0 500,0"/></object>
 </objectgroup>
</map>"#;
/// With fewer seeds than this, only the share over all the holes means anything.
const SEEDS_FOR_EACH_HOLE: usize = 50;

fn seeds() -> usize {
    std::env::var("BOO_SEEDS").map_or(3, |seeds| seeds.parse().unwrap())
}

#[test]
fn the_bot_finds_a_hole_in_one_on_every_hole_and_its_replay_plays_the_same() {
    let home = Home::new();
    let round = home.json("run putt --bot --rules classic --seed 1 --record round.replay");
    println!("{} points with {}", round["score"], round["cards"][0]);
    assert_eq!(
        (&round["outcome"], &round["hole"]),
        (&json!("won"), &json!("breakfast"))
    );
    assert_eq!(round["cards"][0].as_array().unwrap()[1..10], [1; 9]);
    assert_eq!(
        home.json("replay round.replay --headless")["hash"],
        round["hash"]
    );
}

#[test]
fn with_the_errors_of_a_person_the_bot_makes_par_seven_times_in_ten() {
    let home = Home::new();
    let mut all_wins = 0;
    let levels = home.run("levels putt");
    let holes: Vec<&str> = levels.lines().skip(1).take(9).collect();
    for hole in &holes {
        let play = |seed| {
            home.json(&format!(
                "run putt --bot --bot-errors --rules classic --level {hole} --seed {seed}"
            ))
        };
        let reports: Vec<_> = (1..=seeds()).into_par_iter().map(play).collect();
        let won = || reports.iter().filter(|report| report["outcome"] == "won");
        let strokes: u64 = won()
            .map(|report| report["strokes"].as_u64().unwrap())
            .sum();
        let wins = won().count();
        let (par, mean) = (&reports[0]["par"], strokes as f64 / wins as f64);
        println!(
            "{hole:<16} par {par}: {wins} of {}, in {mean:.1} strokes",
            seeds()
        );
        assert!(
            seeds() < SEEDS_FOR_EACH_HOLE || wins * 10 >= seeds() * 7,
            "{hole}"
        );
        all_wins += wins;
    }
    assert!(all_wins * 10 >= 9 * seeds() * 7);
}

#[test]
fn bots_that_react_late_take_turns_at_the_gates() {
    let report = Home::new()
        .json("run putt --bot --bot-delay-ms 250 --players 2 --level iron-gates --rules classic");
    assert!(
        report["scores"]
            .as_array()
            .unwrap()
            .iter()
            .all(|score| score.as_u64() >= Some(200))
    );
}

#[test]
fn a_script_putts_with_two_presses() {
    let home = Home::new();
    home.write("putt.txt", "1 action\n23 idle\n1 action\n200 idle\n");
    home.write("lane.tmx", LANE);
    let report = home.json("run putt --level lane.tmx --script putt.txt");
    assert_eq!(report["strokes"], 1);
    // A fifth of the meter is a fifth of the longest stroke's 990 px.
    let [x, y] = [0, 1].map(|axis| report["ball"][axis].as_f64().unwrap());
    assert!((x - 200.0 - 198.0).hypot(y - 360.0) < 0.1);
}

#[test]
fn the_template_plays_and_a_broken_copy_says_what_is_wrong() {
    let home = Home::new();
    home.write("mine.tmx", TEMPLATE);
    assert_eq!(
        home.json("run putt --bot --level mine.tmx")["outcome"],
        "won"
    );
    home.write("mine.tmx", TEMPLATE.replace(r#"gid="17""#, r#"gid="24""#));
    assert_refused(
        &mut home.command("run putt --level mine.tmx"),
        1,
        "there is no tee",
    );
}

#[test]
fn an_open_boundary_is_refused_with_the_place_of_its_gap() {
    let home = Home::new();
    let open = r#"><polyline points="0,0 1080,0 1080,520 0,520 0,60"/></object>"#;
    home.write(
        "open.tmx",
        LANE.replace(r#"width="1080" height="520"/>"#, open),
    );
    assert_refused(
        &mut home.command("check open.tmx --mode putt"),
        1,
        "the boundary is open at x 100, y 160",
    );
}

#[test]
fn a_wall_casts_a_shadow_from_the_torch_and_from_the_ball() {
    let home = Home::new();
    home.write("lane.tmx", LANE);
    home.write("putt.txt", "1 action\n89 idle\n1 action\n70 idle\n");
    home.write("no-halo.toml", "flashlight.halo_px = 0\n");
    let take = |options: &str| {
        let report = home.json(&format!(
            "run putt --level lane.tmx --script putt.txt --seed 1 --quality low --png a.png {options}"
        ));
        (
            home.picture("a.png"),
            report["ball"][0].as_f64().unwrap() as u32,
        )
    };
    let (beam, _) = take("--view beam");
    assert_eq!([320, 340].map(|y| beam.get_pixel(580, y)[0]), [0, 255]);

    // These are equally far from the ball: one behind the wall, and one in the open.
    let ((lit, ball_x), (unlit, _)) = (take("--view final"), take("--rules no-halo.toml"));
    let gain = |y| lit.get_pixel(ball_x, y)[1].abs_diff(unlit.get_pixel(ball_x, y)[1]);
    assert!(
        gain(300) <= 2 && gain(420) >= 15,
        "{} {}",
        gain(300),
        gain(420)
    );
}
