//! The real modes' levels: dropped, watched, mangled, and carried in replays.

use std::{fs, path::Path, sync::Arc};

use anyhow::Result;
use glam::{UVec2, Vec2};

use crate::{
    assets,
    files::{
        Held, Kind, Replay,
        disk::{self, Watched},
        level, rules,
    },
    modes::{MAIN_MODE, MODES, ModeInfo, Setup},
    play::Game,
    sim::{Command, Level, Object, Random, Shape},
    tests::Refused,
};

/// Each mode that has levels, with its template.
fn templates() -> Vec<(&'static ModeInfo, &'static str)> {
    let with_template = |&mode: &&'static ModeInfo| {
        let bytes = assets::file(&format!("levels/{}/template.tmx", mode.name));
        (mode, str::from_utf8(bytes.unwrap()).unwrap())
    };
    let modes = MODES.iter().filter(|mode| mode.levels.is_some());
    let templates: Vec<_> = modes.map(with_template).collect();
    assert!(!templates.is_empty());
    templates
}

fn parse(mode: &ModeInfo, text: &str) -> Result<Level> {
    level::parse(mode, Path::new("a.tmx"), text.as_bytes(), &Held::default()).map(|it| it.level)
}

fn usual(mode: &'static ModeInfo) -> Setup {
    rules::usual(mode, 1).unwrap()
}

fn game_on(mode: &'static ModeInfo, level: Level) -> Result<Game> {
    Game::start(Setup {
        levels: vec![Arc::new(level)],
        first_level: None,
        ..usual(mode)
    })
}

#[test]
fn built_in_levels_are_parsed_once_and_found_by_name_or_title() {
    for (mode, _) in templates() {
        for level in level::built_in(mode).unwrap() {
            let again = level::named(mode, &format!("07-{}", level.name.to_uppercase()));
            assert!(Arc::ptr_eq(&level, &again.unwrap()));
            assert_eq!(level::named(mode, level.title()).unwrap().name, level.name);
        }
    }
}

#[test]
fn a_dropped_map_finds_its_mode_even_with_a_foreign_tileset() {
    let mode_of = |name: &str, text: &str| {
        let read = || {
            level::identify(
                Path::new(name),
                text.as_bytes(),
                &Held::default(),
                MAIN_MODE,
            )
        };
        (Kind::of(name, text.as_bytes()) == Kind::Level).then(|| read().map(|(mode, _)| mode.name))
    };
    for (mode, template) in templates() {
        assert_eq!(mode_of("unnamed", template).unwrap().unwrap(), mode.name);

        let tileset = assets::file(&format!("levels/{0}/{0}.tsx", mode.name)).unwrap();
        let (_, tileset) = str::from_utf8(tileset)
            .unwrap()
            .split_once("<tileset")
            .unwrap();
        let foreign = tileset.replace("-tiles.png", "-mine.png");
        let map = template.replace(&format!("source=\"{}.tsx\"/>", mode.name), &foreign);
        assert_ne!(map, template);
        assert_eq!(mode_of("a.tmx", &map).unwrap().unwrap(), mode.name);
    }
    for (name, text) in [
        ("a.txt", "60 right"),
        ("a.toml", "[boos]"),
        ("a.svg", "<svg/>"),
        ("a", ""),
    ] {
        assert!(mode_of(name, text).is_none());
    }
}

#[test]
fn a_watched_file_is_read_once_for_each_save() {
    let (mode, template) = templates()[0];
    let folder = tempfile::tempdir().unwrap();
    let [map, draft] = ["a.tmx", "draft"].map(|name| folder.path().join(name));
    fs::write(&map, template).unwrap();
    let mut file = Watched::new(&map, move |path, folder| {
        level::parse(mode, path, &disk::read(path, level::MAX_BYTES)?, folder).map(|it| it.level)
    });
    file.read().unwrap();
    let mut reads =
        || -> Vec<Result<Level>> { (0..4).filter_map(|_| file.read_if_saved()).collect() };
    assert!(reads().is_empty());

    let titled = r#"<properties><property name="title" value="New"/></properties></map>"#;
    fs::write(&draft, template.replace("</map>", titled)).unwrap();
    fs::remove_file(&map).unwrap();
    assert!(reads().is_empty());
    fs::rename(&draft, &map).unwrap();
    assert!(matches!(&reads()[..], [Ok(level)] if level.title() == "New"));

    let tileset = folder.path().join(format!("{}.tsx", mode.name));
    fs::write(&tileset, "<tileset").unwrap();
    assert!(matches!(&reads()[..], [Err(said)] if said.to_string().contains(".tsx")));
    fs::remove_file(&tileset).unwrap();
    assert!(matches!(&reads()[..], [Ok(_)]));
}

#[test]
fn a_replay_carries_its_levels_in_a_few_kilobytes() {
    for (mode, _) in templates() {
        let bytes = Game::start(usual(mode)).unwrap().replay().to_bytes();
        assert!(bytes.len() < 30_000, "{}: {}", mode.name, bytes.len());
        assert!(Replay::from_bytes(&bytes).unwrap().setup.levels == usual(mode).levels);
    }
}

#[test]
fn a_doctored_level_in_a_replay_is_refused() {
    fn with(object: Object, level: &mut Level) {
        level.objects.push(object);
    }
    type Doctoring = fn(&mut Level);
    let doctorings: [(Doctoring, &str); 8] = [
        (|level| level.layers[0].tiles.truncate(3), "does not fit"),
        (|level| level.tile_classes.clear(), "does not fit"),
        (|level| level.size = UVec2::MAX, "5000 a side"),
        (|level| level.tile_px = 0, "px wide"),
        (
            |level| level.name = " ".repeat(15 << 20),
            "over the size limit",
        ),
        (
            |level| {
                with(
                    Object {
                        centre: Vec2::NAN,
                        ..Object::default()
                    },
                    level,
                )
            },
            "must be numbers",
        ),
        (
            |level| {
                with(
                    Object {
                        shape: Shape::Polygon(Vec::new()),
                        ..Object::default()
                    },
                    level,
                )
            },
            "3 corners",
        ),
        (
            |level| {
                with(
                    Object {
                        class: "dragon".to_owned(),
                        ..Object::default()
                    },
                    level,
                )
            },
            "dragon",
        ),
    ];
    let (mode, template) = templates()[0];
    let honest = game_on(mode, parse(mode, template).unwrap())
        .unwrap()
        .replay();
    let refusal = |replay: Replay| Replay::from_bytes(&replay.to_bytes()).map(drop).refusal();
    for (doctor, words) in doctorings {
        let mut replay = honest.clone();
        doctor(Arc::make_mut(&mut replay.setup.levels[0]));
        let said = refusal(replay);
        assert!(said.contains(words), "{said}");
    }
    let mut replay = honest;
    replay.setup.first_level = Some(1 << 30);
    assert!(refusal(replay).contains("100 levels"));
}

#[test]
fn a_mangled_template_is_refused_or_plays() {
    let rounds = std::env::var("BOO_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let numbers = [
        "0", "1", "2", "3", "7", "-1", "-64", "0.001", "33", "150", "640", "999999",
    ];
    let mut random = Random::new(8);
    let mut pick = |count: usize| random.below(count as u32) as usize;
    for (mode, template) in templates() {
        let mut played = 0;
        for _ in 0..150 * rounds {
            // Among the attributes, or among the cells.
            let separator = ["\"", ","][pick(2)];
            let mut pieces: Vec<&str> = template.split(separator).collect();
            let is_number = |&index: &usize| pieces[index].trim().parse::<f64>().is_ok();
            let places: Vec<usize> = (0..pieces.len()).filter(is_number).collect();
            for _ in 0..=pick(3) {
                pieces[places[pick(places.len())]] = numbers[pick(numbers.len())];
            }
            if let Ok(level) = parse(mode, &pieces.join(separator)) {
                let mut game = game_on(mode, level).unwrap();
                for _ in 0..10 {
                    let command = Command::from_bytes([0; 5].map(|_| pick(256) as u8));
                    for _ in 0..12 {
                        if !game.is_over() {
                            game.step(&[command]);
                        }
                    }
                }
                played += 1;
            }
        }
        assert!(
            (10 * rounds..150 * rounds).contains(&played),
            "{}: {played}",
            mode.name
        );
    }
}
