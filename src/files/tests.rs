use std::{io::Cursor, path::Path};

use image::{DynamicImage, ImageFormat};

use super::{disk::Folders, *};
use crate::{
    modes::{MAIN_MODE, STRESS},
    play::Game,
    scene::{Art, ArtOptions, Sheet, Skin},
    sim::{Buttons, Command, Random},
    tests::Refused,
};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/samples")
            .join(name),
    )
    .unwrap()
}

/// The same text as different editors save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', " \t\n\n  ").into_bytes(),
        text.chars().map(|character| character as u8).collect(),
    ]
}

fn score(points: u64) -> Score {
    Score {
        mode: "survival".into(),
        rules: "normal".into(),
        tuning: tuning::first(MAIN_MODE, "normal"),
        players: 1,
        level: None,
        name: "Zoë".into(),
        score: points,
        ticks: points as u32,
        date: "2026-12-25".into(),
        speed: 100,
        replay: format!("{points}.replay"),
    }
}

fn points(scores: &Scores) -> Vec<u64> {
    scores.all().iter().map(|entry| entry.score).collect()
}

#[test]
fn a_sample_of_each_format_still_opens_whole() {
    let replay = Replay::from_bytes(&sample("v1.replay")).unwrap();
    let mut game = Game::start(replay.setup.clone()).unwrap();
    while game.follow(&replay.tracks) {}
    replay.check_ending(game.status()).unwrap();
    assert!(replay.score > 3000);

    let (settings, rejects) = Settings::parse(&sample("settings-v1.toml")).ok().unwrap();
    assert!(rejects.bad_values.is_empty() && rejects.unknown_keys.is_empty());
    assert_eq!(
        (
            settings.player.name.as_str(),
            settings.comfort.speed,
            settings.picture.quality
        ),
        ("Zoë", 70, QualitySetting::Medium)
    );
    assert_eq!(
        settings.keys.keys(KeySet::Whole, Action::Light),
        ["J", "PadWest"].map(|name| Key::named(name).unwrap())
    );

    let scores = Scores::parse(&sample("scores-v1.json")).ok().unwrap();
    assert_eq!(
        (
            &scores.all()[0],
            points(&scores),
            scores.practice_best("9f2c41d07be3a655")
        ),
        (&score(4200), vec![4200, 900], Some(77))
    );
    assert_eq!(
        rules::parse(MAIN_MODE, &sample("rules-v1.toml")).unwrap()["mario"]["speed_px_per_s"],
        200.0
    );
    assert_eq!(
        script::parse(&sample("script-v1.txt")).unwrap().ticks(),
        100
    );
}

#[test]
fn scripts_and_rules_mean_the_same_however_they_are_saved() {
    let script = "# café\n60 right\n30 up+left+light # shine\n10 idle\n";
    let track = script::parse(script.as_bytes()).unwrap();
    assert_eq!(track.at(60), Some(Command::keys([-1, -1], Buttons::LIGHT)));
    for bytes in as_saved(script)
        .into_iter()
        .chain([b"60.0\tRIGHT\n030 Light + left+UP+up\n10 left+right".to_vec()])
    {
        assert_eq!(script::parse(&bytes), Ok(track.clone()));
    }
    let toml = "# café\n[mario]\nspeed_px_per_s = 80.0\n[surges]\nboos = 3\n";
    let expected = rules::parse(MAIN_MODE, toml.as_bytes()).unwrap();
    assert_eq!(
        (
            &expected["mario"]["speed_px_per_s"],
            &expected["boos"]["speed_px_per_s"]
        ),
        (&80.0.into(), &85.0.into())
    );
    for bytes in as_saved(toml)
        .into_iter()
        .chain([b"surges = { boos = 3.0 }\n[Mario]\nSpeed-Px-Per-S = 80".to_vec()])
    {
        assert_eq!(rules::parse(MAIN_MODE, &bytes), Ok(expected.clone()));
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_its_fix() {
    let scripts = [
        ("10 rihgt", "did you mean `right`"),
        ("1,5 up", "whole number"),
        ("-3 up", "whole number"),
        ("10", "10 idle"),
        ("99999999999999 up", "limit"),
    ];
    for (line, hint) in scripts {
        let problem = script::parse(format!("1 up\n\n{line}").as_bytes()).unwrap_err();
        assert!(
            problem.line == Some(3) && problem.message.contains(hint),
            "{problem:?}"
        );
    }
    let rules = [
        ("sped_px_per_s = 3", "did you mean `boos.speed_px_per_s`"),
        ("halo_px = 3", "put it under [flashlight]"),
        ("stun_s = 1,5", "write 1.5"),
        ("stun_s = nan", "boos.stun_s is NaN"),
        ("stun_s = -1", "from 0 to 60"),
        ("stun_s = \"long\"", "must be a number"),
        ("steers_every_ticks = 1.5", "a whole number"),
        ("light_banishes = True", "small letters"),
    ];
    for (line, hint) in rules {
        let problem =
            rules::parse(MAIN_MODE, format!("\n[boos]\n{line}\n").as_bytes()).unwrap_err();
        assert!(
            problem.line == Some(3) && problem.message.contains(hint),
            "{problem:?}"
        );
    }
    assert!(
        rules::parse(MAIN_MODE, b"version = 3")
            .unwrap_err()
            .message
            .contains("newer Boo")
    );
}

#[test]
fn a_rule_of_a_later_version_asks_for_that_version() {
    for start in ["", "version = 1"] {
        let toml = format!("{start}\n[Chains]\ngap_s = 1");
        let problem = rules::parse(MAIN_MODE, toml.as_bytes()).unwrap_err();
        assert_eq!(problem.line, Some(3));
        assert!(problem.message.contains("chains.gap_s needs `version = 2`"));
        let modes = rules::likeliest_modes(toml.as_bytes()).unwrap();
        assert!(modes.len() == 1 && modes[0].name == MAIN_MODE.name);
    }
}

#[test]
fn every_rule_has_a_limit_and_a_game_at_any_mix_of_limits_plays() {
    let defaults = rules::preset(MAIN_MODE, "normal", 0).unwrap();
    for path in layered_toml::paths_of(&defaults.rules) {
        let (table, key) = path.split_once('.').unwrap();
        assert!(
            defaults.rules[table][key].is_boolean()
                || MAIN_MODE.all_limits().any(|limit| limit.0 == path),
            "{path}"
        );
    }
    assert!(rules::preset(STRESS, "stress", 0).is_ok());
    let mut random = Random::new(1);
    for _ in 0..60 {
        let lines = MAIN_MODE.all_limits().map(|limit| {
            format!(
                "{} = {}\n",
                limit.0,
                if random.chance(0.5) { limit.1 } else { limit.2 }
            )
        });
        let toml = format!("version = 2\n{}", lines.collect::<String>());
        let rules = rules::parse(MAIN_MODE, toml.as_bytes()).unwrap();
        let mut game = Game::start(crate::modes::Setup {
            rules,
            boos: 100,
            ..defaults.clone()
        })
        .unwrap();
        (0..40).for_each(|_| game.step(&[Command::random(&mut random)]));
        assert!(
            game.mode()
                .report()
                .boos
                .iter()
                .all(|boo| boo.pos.is_finite())
        );
    }
}

#[test]
fn a_replay_cut_or_changed_anywhere_is_refused_by_name() {
    let bytes = sample("v1.replay");
    for length in 0..bytes.len() {
        assert!(
            Replay::from_bytes(&bytes[..length])
                .refusal()
                .contains("cut short"),
            "{length}"
        );
    }
    for index in 15..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 0x10;
        assert!(
            Replay::from_bytes(&changed).refusal().contains("checksum"),
            "{index}"
        );
    }
    let newer = [&bytes[..9], &[3], &bytes[10..]].concat();
    assert!(Replay::from_bytes(&newer).refusal().contains("newer Boo"));
}

#[test]
fn no_mangled_file_makes_a_parser_panic() {
    let rounds = std::env::var("BOO_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let samples = [
        "v1.replay",
        "settings-v1.toml",
        "scores-v1.json",
        "progress-v1.json",
        "progress-v2.json",
        "rules-v1.toml",
        "script-v1.txt",
    ]
    .map(sample);
    let (mut random, mut accepted) = (Random::new(5), 0);
    for round in 0..1500 * rounds {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..=random.below(3) {
            let [at, from] = [0; 2].map(|_| random.below(bytes.len().min(1400) as u32) as usize);
            bytes[at] = if random.chance(0.5) {
                bytes[from]
            } else {
                random.bits() as u8
            };
        }
        if Replay::has_magic(&bytes) {
            // With a true checksum, so that the damage gets past it.
            let end = bytes.len() - 8;
            let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[..end]);
            bytes[end..].copy_from_slice(&checksum.to_le_bytes());
        }
        let results = match Kind::of("", &bytes) {
            Kind::Replay => Replay::from_bytes(&bytes)
                .and_then(|replay| Game::start(replay.setup))
                .is_ok(),
            Kind::Scores => Scores::parse(&bytes).is_ok(),
            Kind::Progress => Progress::parse(&bytes).is_ok(),
            _ => {
                script::parse(&bytes).is_ok()
                    | rules::parse(MAIN_MODE, &bytes).is_ok()
                    | Settings::parse(&bytes).is_ok()
            }
        };
        accepted += usize::from(results);
    }
    assert!(
        (100 * rounds..1200 * rounds).contains(&accepted),
        "{accepted}"
    );
}

#[test]
fn saving_settings_keeps_comments_unknown_keys_and_other_copies_changes() {
    let store = MemoryStore::default();
    let mine = "# mine\nfuture = 1\n[Sound]\nMusic = 30 # quiet\nreverb = true\n[picture]\nbrightness = 9000\n";
    store.write(Settings::FILE, mine.as_bytes()).unwrap();
    let mut notices = Vec::new();
    let before = Settings::load(&store, &mut notices);
    assert_eq!((before.sound.music, before.picture.brightness), (30, 100));
    assert!(
        notices.len() == 1 && notices[0].to_string().contains("line 7"),
        "{notices:?}"
    );

    let (mut first, mut second) = (before.clone(), before.clone());
    (first.sound.music, second.player.name) = (50, "\"]\\ # é".into());
    first.save(&before, &store).unwrap();
    second.save(&before, &store).unwrap();
    let saved = String::from_utf8(store.read(Settings::FILE).unwrap().unwrap()).unwrap();
    for kept in [
        "# mine",
        "future = 1",
        "Music = 50 # quiet",
        "reverb = true",
        "brightness = 9000",
    ] {
        assert!(saved.contains(kept), "{saved}");
    }
    assert_eq!(
        Settings::load(&store, &mut notices).player.name,
        second.player.name
    );
}

fn adding(entry: Score) -> Changes<Scores> {
    Changes::of(move |scores: &mut Scores| scores.add(entry.clone()))
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let (store, mut notices) = (MemoryStore::default(), Vec::new());
    for (number, damage) in [(1, "{\"version\": 1, \"sco"), (2, "[[[")] {
        for name in [Scores::FILE, Settings::FILE] {
            store.write(name, damage.as_bytes()).unwrap();
        }
        adding(score(5)).save(&store, &mut notices).unwrap();
        assert_eq!(Settings::load(&store, &mut notices), Settings::default());
        for name in [Scores::FILE, Settings::FILE] {
            let aside = format!("{name}.damaged-{number}");
            assert_eq!(store.read(&aside).unwrap().unwrap(), damage.as_bytes());
            assert!(
                notices
                    .iter()
                    .any(|notice| notice.to_string().contains(&aside))
            );
        }
    }

    store.write(Scores::FILE, b"{\"version\": 3}").unwrap();
    store.write(Settings::FILE, b"version = 2").unwrap();
    let files = store.files.borrow().clone();
    let mut changed = Settings::default();
    changed.sound.master = 0;
    assert!(
        adding(score(5))
            .save(&store, &mut notices)
            .refusal()
            .contains("newer Boo")
    );
    assert!(
        changed
            .save(&Settings::default(), &store)
            .refusal()
            .contains("newer Boo")
    );
    assert_eq!(*store.files.borrow(), files);
}

#[test]
fn the_sample_with_two_tunings_has_a_board_for_each() {
    let sample = include_bytes!("../../tests/samples/scores-v2.json");
    let scores = Scores::parse(sample).ok().unwrap();
    let places = scores
        .all()
        .iter()
        .map(|entry| scores.find(entry).unwrap().0);
    assert_eq!(Vec::from_iter(places), [0, 0]);
}

#[test]
fn a_board_keeps_its_ten_best_and_only_their_replays() {
    let (store, mut scores) = (MemoryStore::default(), Scores::default());
    for entry in (1..=12).map(score).chain([Score {
        rules: "hard".into(),
        ..score(0)
    }]) {
        store.write(&entry.replay_path(), b"").unwrap();
        scores = adding(entry).save(&store, &mut Vec::new()).unwrap();
    }
    assert_eq!(points(&scores), [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 0]);
    assert_eq!(
        store
            .files
            .borrow()
            .keys()
            .filter(|name| name.starts_with("replays/"))
            .count(),
        11
    );
    assert_eq!(
        [2, 3, 12].map(|points| Some(scores.find(&score(points))?.0)),
        [None, Some(9), Some(0)]
    );
    assert_eq!(
        Score {
            replay: "../../secret".into(),
            ..score(0)
        }
        .replay_path(),
        "replays/secret"
    );
}

#[test]
fn copies_saving_at_once_lose_nothing_and_a_reader_never_sees_half_a_file() {
    let home = tempfile::tempdir().unwrap();
    let store = || Folders::at(home.path());
    std::thread::scope(|scope| {
        let savers = [0, 1, 2, 3].map(|copy| {
            scope.spawn(move || {
                for entry in (0..10).map(|points| Score {
                    rules: copy.to_string(),
                    ..score(points)
                }) {
                    adding(entry).save(&store(), &mut Vec::new()).unwrap();
                }
            })
        });
        // What a reader can see at any instant is what a kill at that instant would leave.
        let mut seen = 0;
        while !savers.iter().all(|saver| saver.is_finished()) {
            let now = store()
                .read(Scores::FILE)
                .unwrap()
                .map_or(0, |bytes| Scores::parse(&bytes).ok().unwrap().all().len());
            assert!(now >= seen);
            seen = now;
        }
    });
    assert_eq!(
        Scores::load(&store(), &mut Vec::new()).unwrap().all().len(),
        40
    );
}

#[test]
fn a_sheet_means_the_same_in_every_kind_of_png() {
    let png = |image: DynamicImage| {
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, ImageFormat::Png).unwrap();
        bytes.into_inner()
    };
    let atlas = |bytes: &[u8]| {
        let mut skin = Skin::default();
        skin::add(&mut skin, "Mario.PNG", bytes).unwrap();
        Art::new(&ArtOptions {
            skin,
            ..Default::default()
        })
        .texels(Sheet::Mario)
        .clone()
    };
    let holes = |texels: &image::RgbaImage| {
        texels
            .pixels()
            .map(|texel| texel[3] == 0)
            .collect::<Vec<_>>()
    };
    let (original, built_in) = (
        image::load_from_memory(Sheet::Mario.built_in_png()).unwrap(),
        Art::built_in().texels(Sheet::Mario),
    );
    let mut on_green = original.to_rgba8();
    on_green
        .pixels_mut()
        .filter(|texel| texel[3] == 0)
        .for_each(|texel| *texel = [0, 255, 0, 255].into());
    let on_green = DynamicImage::from(on_green);

    for same in [
        original.to_rgba8().into(),
        original.to_rgba16().into(),
        on_green.to_rgb8().into(),
        on_green.to_rgb16().into(),
    ] {
        assert!(atlas(&png(same)) == *built_in);
    }
    let grey = atlas(&png(original.to_luma_alpha16().into()));
    assert!(grey != *built_in && holes(&grey) == holes(built_in));
    let error = skin::add(
        &mut Skin::default(),
        "boo.png",
        &png(DynamicImage::new_luma8(28, 24)),
    )
    .refusal();
    assert!(error.contains("is 28x24, but must be 224x288"), "{error}");
}
