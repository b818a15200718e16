//! Every daily twist against the bots. `scripts/soak` runs these.

use crate::home::Home;

fn twists(mode: &str) -> Vec<String> {
    let folder = format!("{}/assets/rules/{mode}/twists", env!("CARGO_MANIFEST_DIR"));
    let files = std::fs::read_dir(folder).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths
        .map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned())
        .collect()
}

#[test]
#[ignore = "a sweep"]
fn the_bot_gets_through_every_level_under_every_twist() {
    let home = Home::new();
    for mode in ["putt", "rooftops"] {
        for twist in twists(mode) {
            let game = home.json(&format!("run {mode} --rules {twist} --seed 1 --bot"));
            assert_eq!(game["outcome"], "won", "{twist}");
        }
    }
}

#[test]
#[ignore = "a sweep"]
fn the_late_bot_lasts_from_half_a_minute_to_four_under_every_twist() {
    let home = Home::new();
    for twist in twists("survival") {
        let mut seconds = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(|seed| {
            let run =
                format!("run survival --rules {twist} --seed {seed} --bot --bot-delay-ms 250");
            home.json(&run)["ticks"].as_u64().unwrap() / 60
        });
        seconds.sort_unstable();
        println!("{twist}: {seconds:?}");
        assert!((30..=240).contains(&seconds[4]), "{twist}");
    }
}
