//! Rooftops through the command line: the bot, scripts, replays, sound and pictures.

use crate::home::{Home, assert_refused};

const TEMPLATE: &str = include_str!("../../assets/levels/rooftops/template.tmx");

fn levels(home: &Home) -> Vec<String> {
    let levels: Vec<_> = home
        .run("levels rooftops")
        .lines()
        .map(String::from)
        .collect();
    assert_eq!(levels.len(), 6);
    levels
}

#[test]
fn the_bot_frees_the_princess_without_losing_a_life_and_its_replay_agrees() {
    let home = Home::new();
    let game = home.json("run rooftops --seed 1 --bot --record game.replay");
    assert_eq!(
        (&game["outcome"], &game["level"]),
        (&"won".into(), &"grimstone-keep".into())
    );
    assert!(game["players"][0]["lives"].as_u64().unwrap() >= 3);
    assert_eq!(home.json("replay game.replay --headless"), game);
}

/// Nothing in this mode is random, so the full sweep is every preset rather than more seeds.
#[test]
fn the_bot_finishes_each_level_by_itself() {
    let home = Home::new();
    let presets: &[&str] = match std::env::var("BOO_SEEDS") {
        Ok(_) => &["easy", "normal", "hard"],
        Err(_) => &["hard"],
    };
    for rules in presets {
        for level in levels(&home) {
            let game = home.json(&format!(
                "run rooftops --bot --rules {rules} --level {level}"
            ));
            assert_eq!(game["outcome"], "won", "{level} under {rules}");
        }
    }
}

#[test]
fn holding_right_finishes_none() {
    let home = Home::new();
    home.write("right.txt", "50000 right\n");
    for level in levels(&home) {
        let game = home.json(&format!("run rooftops --script right.txt --level {level}"));
        assert_eq!(game["outcome"], "lost", "{level}");
    }
}

#[test]
fn the_template_plays_from_any_folder_with_sound_and_for_a_bot_that_reacts_late() {
    let home = Home::new();
    home.write("mine.tmx", TEMPLATE);
    let game = home.json("run rooftops --level mine.tmx --bot --bot-delay-ms 250 --wav mine.wav");
    assert_eq!(game["outcome"], "won");
    let samples = hound::WavReader::open(home.path("mine.wav"))
        .unwrap()
        .into_samples::<i16>();
    assert!(samples.map(Result::unwrap).max().unwrap() > 3000);
}

#[test]
fn an_author_hears_what_is_missing_and_where_the_bot_is_stuck() {
    let home = Home::new();
    for (marker, words) in [(116, "no start"), (117, "no goal")] {
        let lines = TEMPLATE
            .lines()
            .filter(|line| !line.contains(&format!("gid=\"{marker}\"")));
        home.write("mine.tmx", lines.collect::<Vec<_>>().join("\n"));
        assert_refused(&mut home.command("run rooftops --level mine.tmx"), 1, words);
    }
    home.write(
        "mine.tmx",
        TEMPLATE.replace("type=\"lift\"", "type=\"escalator\""),
    );
    assert_refused(
        &mut home.command("run rooftops --level mine.tmx"),
        1,
        "escalator",
    );

    home.write("heavy.toml", "version = 1\n[jump]\nspeed_px_per_s = 100\n");
    let output = home
        .command("run rooftops --bot --rules heavy.toml")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        said.contains("gave up") && said.contains("column 14, row 17"),
        "{said}"
    );
}

#[test]
fn the_roofs_are_moonlit_and_underground_only_the_torch_shows_the_way() {
    let home = Home::new();
    let brightness = |script: &str| {
        home.write("moves.txt", script);
        let arguments = "--level the-old-drains --script moves.txt --quality low --png last.png";
        let game = home.json(&format!("run rooftops {arguments}"));
        let in_picture = |axis: usize| {
            (game["players"][0]["pos"][axis].as_f64().unwrap()
                - game["camera"][axis].as_f64().unwrap()) as u32
        };
        // The floor, a little ahead of him.
        let picture = home.picture("last.png");
        (0..40)
            .map(|x| u32::from(picture.get_pixel(in_picture(0) + 160 + x, in_picture(1) + 16)[1]))
            .sum::<u32>()
            / 40
    };
    let down = "150 right\n20 right+action\n40 idle\n5 down\n120 idle\n";
    let (roof, dark, lit) = (
        brightness("1 idle\n"),
        brightness(down),
        brightness(&format!("{down}5 light\n")),
    );
    assert!(roof > 100 && dark < 40 && lit > 100, "{roof} {dark} {lit}");
}
