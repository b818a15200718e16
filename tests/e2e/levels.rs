//! Every mode's levels, through the real binary and the real editor.

use std::fs;

use crate::home::{Home, assert_refused};

const MOVES: &str = "40 right\n20 right+action\n5 idle\n30 up+light\n1 action\n100 left+down\n";

fn names_in(folder: impl AsRef<std::path::Path>, ending: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name.ends_with(ending)).collect();
    names.sort();
    assert!(!names.is_empty());
    names
}

fn modes() -> Vec<String> {
    names_in(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels"), "")
}

/// A home with the mode's maps in `maps/`, and an empty folder `copies/`.
fn workshop(mode: &str) -> Home {
    let home = Home::new();
    home.run(&format!("levels {mode} --save maps"));
    home.write("moves.txt", MOVES);
    fs::create_dir(home.path("copies")).unwrap();
    home
}

/// The game's hash, and its replay, which holds all of the level and not only what was reached.
fn played(home: &Home, mode: &str, level: &str) -> (String, Vec<u8>) {
    let options = "--seed 1 --script moves.txt --record a.replay";
    let report = home.json(&format!("run {mode} --level {level} {options}"));
    (
        report["hash"].to_string(),
        fs::read(home.path("a.replay")).unwrap(),
    )
}

#[cfg(target_os = "linux")]
mod editor {
    use std::process::Command;

    use super::*;

    /// Has Tiled open the map of that name in `maps/` with `edit` made to it, and save it as
    /// `copies/FILE`, in the format of that file's extension.
    fn saved_again(
        home: &Home,
        file: &str,
        options: &[&str],
        edit: impl Fn(String) -> String,
    ) -> String {
        let original =
            fs::read_to_string(home.path("maps").join(file).with_extension("tmx")).unwrap();
        home.write("maps/opened.tmx", edit(original));
        let output = Command::new("tiled")
            .args(options)
            .args([
                "--export-map",
                if file.ends_with(".tmx") {
                    "tmx"
                } else {
                    "json"
                },
                "maps/opened.tmx",
                &format!("copies/{file}"),
            ])
            .current_dir(home.path(""))
            .env("QT_QPA_PLATFORM", "offscreen")
            .envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.path(""))))
            .output()
            .expect("this test needs Tiled, which scripts/test installs");
        assert!(output.status.success(), "{file}: {output:?}");
        fs::read_to_string(home.path("copies").join(file)).unwrap()
    }

    #[test]
    fn every_built_in_level_plays_the_same_after_tiled_has_saved_it_as_xml_and_as_json() {
        for mode in modes() {
            let home = workshop(&mode);
            let files = names_in(home.path("maps"), ".tmx");
            let names = home.run(&format!("levels {mode}"));
            assert_eq!(names.lines().count() + 1, files.len(), "with the template");
            for (name, file) in names.lines().zip(&files) {
                let original = played(&home, &mode, name);
                for file in [file.clone(), file.replace(".tmx", ".tmj")] {
                    saved_again(&home, &file, &[], |text| text);
                    let copy = played(&home, &mode, &format!("copies/{file}"));
                    assert!(copy == original, "{mode}: {file}");
                }
            }
        }
    }

    #[test]
    fn a_template_plays_the_same_in_every_format_that_tiled_saves() {
        let mut formats = vec![
            ("encoding=\"csv\"", true, "--embed-tilesets"),
            (
                "encoding=\"base64\"",
                false,
                "--resolve-types-and-properties",
            ),
            (
                "encoding=\"base64\" compression=\"gzip\"",
                false,
                "--minimize",
            ),
            (
                "encoding=\"base64\" compression=\"zlib\"",
                true,
                "--detach-templates",
            ),
        ];
        if cfg!(feature = "zstd") {
            formats.push((
                "encoding=\"base64\" compression=\"zstd\"",
                false,
                "--embed-tilesets",
            ));
        }
        for mode in modes() {
            let home = workshop(&mode);
            let expected = played(&home, &mode, "maps/template.tmx");
            for &(format, is_infinite, option) in &formats {
                // Tiled saves every layer in the format of the last one that it read.
                let last = format!(
                    r#"<layer name="format" width="1" height="1"><properties>
                    <property name="ignore" value="true"/></properties><data {format}/></layer></map>"#
                );
                let infinite = format!("<map infinite=\"{}\" ", u8::from(is_infinite));
                let edit = |text: String| {
                    let text = text
                        .replace(" infinite=\"0\"", "")
                        .replace("<map ", &infinite);
                    text.replace("</map>", &last)
                };
                let saved = saved_again(&home, "template.tmx", &[option], edit);
                saved_again(&home, "template.tmj", &[option], edit);
                assert_eq!(
                    saved.matches(format).count(),
                    saved.matches("<layer ").count()
                );
                assert_eq!(saved.contains("<chunk "), is_infinite);
                for copy in ["copies/template.tmx", "copies/template.tmj"] {
                    let is_same = played(&home, &mode, copy) == expected;
                    assert!(is_same, "{mode}: {copy} {format} {option}");
                }
            }
        }
    }
}

#[test]
fn a_map_plays_away_from_its_tileset_and_its_replay_plays_without_it() {
    for mode in modes() {
        let home = workshop(&mode);
        let expected = played(&home, &mode, "maps/template.tmx");
        fs::rename(home.path("maps/template.tmx"), home.path("template.tmx")).unwrap();
        assert!(played(&home, &mode, "template.tmx") == expected, "{mode}");
        let said = home.run("check template.tmx");
        assert_eq!(said, format!("template.tmx: valid level for {mode}\n"));

        fs::remove_file(home.path("template.tmx")).unwrap();
        assert_eq!(home.json("replay a.replay")["hash"].to_string(), expected.0);
    }
}

#[test]
fn check_works_out_the_mode_of_every_built_in_rules_file() {
    let (home, folder) = (
        Home::new(),
        concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rules"),
    );
    for mode in modes() {
        let files = names_in(format!("{folder}/{mode}"), ".toml");
        for file in &files {
            fs::copy(format!("{folder}/{mode}/{file}"), home.path(file)).unwrap();
        }
        let said = home.run(&format!("check {}", files.join(" ")));
        let is_right = |line: &str| line.contains("valid rules for") && line.contains(&mode);
        assert!(said.lines().all(is_right), "{said}");
    }
}

#[test]
fn a_level_that_cannot_be_played_is_refused_with_its_place() {
    for mode in modes() {
        let home = workshop(&mode);
        let template = fs::read_to_string(home.path("maps/template.tmx")).unwrap();
        let stranger = r#"<objectgroup name="extras"><object id="999" type="dragon" x="70" y="90"/></objectgroup></map>"#;
        home.write("dragon.tmx", template.replace("</map>", stranger));
        home.write(
            "slanted.tmx",
            template.replace("\"orthogonal\"", "\"isometric\""),
        );
        let place = r#"dragon.tmx: layer "extras", object 999 ("dragon") at x 70, y 90"#;
        let first = home
            .run(&format!("levels {mode}"))
            .lines()
            .next()
            .unwrap()
            .to_owned();
        let run = |options: &str| format!("run {mode} --ticks 1 --level {options}");
        for (arguments, code, words) in [
            (run("dragon.tmx"), 1, place),
            ("check dragon.tmx".to_owned(), 1, place),
            (run("slanted.tmx"), 1, "the map is `isometric`"),
            (run("moves.txt"), 1, "moves.txt: "),
            (run("gone.tmx"), 1, "gone.tmx: there is no such file"),
            (
                run(&format!("{first}x")),
                2,
                &format!("did you mean `{first}`?"),
            ),
            (
                run("maps/template.tmx --record maps/template.tmx"),
                2,
                "overwritten",
            ),
            (
                run(&format!("maps/template.tmx --png maps/{mode}.tsx")),
                2,
                "overwritten",
            ),
            (
                "check maps/template.tmx --mode survival".to_owned(),
                1,
                "survival has no levels",
            ),
            (
                "run survival --level maps/template.tmx".to_owned(),
                2,
                "survival has no levels",
            ),
        ] {
            assert_refused(&mut home.command(&arguments), code, words);
        }
        for other in modes().iter().filter(|other| **other != mode) {
            let mut command = home.command(&format!("run {other} --level maps/template.tmx"));
            assert_refused(
                &mut command,
                1,
                &format!("a level of {mode}, not of {other}"),
            );
        }
    }
}

#[test]
fn saving_the_levels_again_keeps_an_edited_map() {
    let mode = &modes()[0];
    let home = workshop(mode);
    home.write("maps/template.tmx", "mine");
    assert_eq!(home.run(&format!("levels {mode} --save maps")), "");
    assert_eq!(fs::read(home.path("maps/template.tmx")).unwrap(), b"mine");
}

#[test]
fn a_grid_is_checked_and_played_as_a_maze() {
    let home = Home::new();
    let grid = "1 1 1 1 1 1 1\n1 3 2 2 2 9 1\n1 2 1 6 1 2 1\n1 2 2 2 2 2 1\n1 1 1 1 1 1 1\n";
    home.write("grid.txt", grid);
    assert_eq!(
        home.run("check grid.txt"),
        "grid.txt: valid level for maze\n"
    );
    assert_eq!(home.json("run maze --level grid.txt --ticks 1")["dots"], 11);
    assert_refused(
        &mut home.command("run putt --level grid.txt"),
        1,
        "a level of maze",
    );
    home.write("grid.txt", grid.replace('9', "8"));
    assert_refused(
        &mut home.command("check grid.txt"),
        1,
        "grid.txt: row 2, column 6",
    );
}

#[test]
fn every_mode_draws_a_maps_own_tiles_and_so_does_its_replay() {
    for mode in modes() {
        let home = workshop(&mode);
        let unlit = "--png a.png --view unlit --quality low";
        let play = |level: &str| {
            let options = format!("--seed 1 --ticks 40 --record a.replay {unlit}");
            let report = home.json(&format!("run {mode} --level {level} {options}"));
            (report["hash"].clone(), home.picture("a.png"))
        };
        let greens =
            |picture: &image::RgbImage| picture.pixels().filter(|it| it.0 == [1, 254, 1]).count();
        let (hash, usual) = play("maps/template.tmx");

        let mut sheet = image::open(home.path(&format!("maps/{mode}-tiles.png")))
            .unwrap()
            .into_rgba8();
        sheet.pixels_mut().for_each(|it| it.0 = [1, 254, 1, 255]);
        sheet.save(home.path("copies/mine.png")).unwrap();
        let text = |name: &str| fs::read_to_string(home.path("maps").join(name)).unwrap();
        let tileset = format!("{mode}.tsx");
        home.write(
            "copies/mine.tsx",
            text(&tileset).replace(&format!("{mode}-tiles"), "mine"),
        );
        home.write(
            "copies/a.tmx",
            text("template.tmx").replace(&tileset, "mine.tsx"),
        );
        let (own_hash, own) = play("copies");
        assert_eq!((own_hash, greens(&usual)), (hash, 0), "{mode}");
        assert!(greens(&own) > 4000, "{mode}: {}", greens(&own));
        assert_eq!(
            home.run("check copies"),
            format!("copies: valid level for {mode}\n")
        );

        fs::remove_dir_all(home.path("copies")).unwrap();
        home.run(&format!("replay a.replay {unlit}"));
        assert!(home.picture("a.png") == own, "{mode}");
    }
}

#[test]
fn a_small_map_is_centred_and_a_boards_cells_count_as_in_tiled() {
    let home = Home::new();
    let map = |tileset: &str, side: u32, cells: &str| {
        format!(
            r#"<map width="5" height="3" tilewidth="{side}" tileheight="{side}"><tileset firstgid="1" source="{tileset}.tsx"/>
            <layer width="5" height="3"><data encoding="csv">1,1,1,1,1,1,{cells},1,1,1,1,1,1</data></layer>
            <objectgroup><object type="start" x="{0}" y="{0}"/></objectgroup></map>"#,
            3 * side / 2
        )
    };
    home.write("a.tmx", map("mansion", 32, "0,0,0"));
    let report = home.json("run mansion --level a.tmx --ticks 1");
    assert_eq!(report["camera"].to_string(), "[-560,-312]");
    home.write("a.tmx", map("maze", 20, "0,1,145"));
    assert_refused(
        &mut home.command("check a.tmx"),
        1,
        "column 3, row 1: this dot is unreachable",
    );
}

#[test]
fn a_file_in_the_wrong_place_is_told_what_it_is() {
    let home = workshop("maze");
    home.write("photo.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0");
    home.write("fast.toml", "[mario]\n");
    home.write("a.zip", b"PK\x03\x04\0\0\0\0\0");
    for (arguments, words) in [
        ("replay photo.jpg", "this is a picture in JPEG"),
        ("replay fast.toml", "this is a rules file; play by it with"),
        ("replay a.zip", "this is a zip; open it with `boo open`"),
        ("replay maps/template.tmx", "this is a level"),
        ("check photo.jpg", "save it as PNG"),
        ("check a.zip", "the zip is damaged"),
        ("run maze --level photo.jpg", "this is a picture in JPEG"),
        ("run maze --level copies", "copies has no level in it"),
        ("run maze --rules maps", "maps has no rules in it"),
        ("open gone.zip", "cannot read gone.zip"),
    ] {
        assert_refused(&mut home.command(arguments), 1, words);
    }
}
