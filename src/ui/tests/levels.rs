//! A maker's own files: dropped on the game, or saved again while it plays.

use std::{cell::RefCell, path::Path, rc::Rc};

use anyhow::anyhow;

use super::*;
use crate::{
    assets,
    files::{
        Bundle, Store,
        bundle::zipped,
        level::{Loaded, tests::yard},
    },
    scene::{Sheet, Skin},
    sim::Level,
};

impl Player {
    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        self.drop_files(&[(name, bytes)]);
    }

    fn drop_files(&mut self, files: &[(&str, &[u8])]) {
        let mut bundle = Bundle::default();
        for (name, bytes) in files {
            bundle.hold(Path::new(name), Ok(bytes.to_vec()), !name.contains('/'));
        }
        self.shell.input(Input::Files(Box::new(bundle)));
    }

    fn level_name(&self) -> String {
        self.game().setup().levels[0].name.clone()
    }
}

#[test]
fn each_modes_template_plays_when_dropped_with_its_tileset_in_either_order() {
    let mut player = Player::new(MemoryStore::default(), Device::Touch, Opening::Title(None));
    for mode in modes_that(|mode| mode.levels.is_some()) {
        let file = |name: &str| assets::file(&format!("levels/{}/{name}", mode.name)).unwrap();
        let tileset = format!("{}.tsx", mode.name);
        for names in [[&tileset, "template.tmx"], ["template.tmx", &tileset]] {
            player.drop_files(&names.map(|name| (name, file(name))));
            player.wait(3);
            let setup = player.game().setup();
            assert_eq!((setup.mode.name, setup.first_level), (mode.name, None));
            assert_eq!((player.ticks(), player.notice()), (2, String::new()));
        }
    }
    player.drop_file("broken.tmx", b"<map");
    assert!(player.notice().starts_with("broken.tmx"));
    assert_eq!(player.level_name(), "template");
}

#[test]
fn a_saved_level_restarts_the_game_which_waits_for_its_author_and_a_fault_keeps_the_old() {
    let mode = modes_that(|mode| mode.levels.is_some()).next().unwrap();
    let (launch, saved) = (launch_of(mode), Rc::new(RefCell::new(None)));
    let draft = Level {
        name: "draft".to_owned(),
        ..Level::clone(&launch.setup.levels[0])
    };
    let (store, watched) = (MemoryStore::default(), saved.clone());
    let host = Host {
        level_watcher: Some(Box::new(move || watched.take())),
        ..host(&store, Device::Touch)
    };
    let shell = Shell::new(host, Opening::Play(launch)).unwrap();
    let mut player = Player { shell, store };
    player.wait(20);
    player.shell.input(Input::Focus(false));
    assert!(!player.shell.poll());

    saved.replace(Some(Ok(Loaded {
        level: draft,
        warnings: Vec::new(),
    })));
    assert!(player.shell.poll());
    player.wait(30);
    assert_eq!((player.level_name(), player.ticks()), ("draft".into(), 0));
    assert_eq!(player.shell.window_state().redraw, RedrawMode::Idle);

    saved.replace(Some(Err(anyhow!("there is no start"))));
    assert!(player.shell.poll());
    player.shell.advance(Duration::from_secs(600));
    player.shell.advance(Duration::from_secs(600));
    player.shell.input(Input::Focus(true));
    player.shell.advance(Duration::from_secs(600));
    player.wait(10);
    assert_eq!((player.level_name(), player.ticks()), ("draft".into(), 10));
    assert_eq!(player.notice(), "there is no start");
}

#[test]
fn a_whole_skin_gets_one_summary_that_names_every_failure() {
    let mut player = Player::new(MemoryStore::default(), Device::Touch, Opening::Title(None));
    let names: Vec<String> = Sheet::all().map(Sheet::file_name).collect();
    let pngs = Sheet::all().map(Sheet::built_in_png);
    let mut files: Vec<(&str, &[u8])> = names.iter().map(String::as_str).zip(pngs).collect();
    player.drop_files(&files);
    assert_eq!(
        player.notice(),
        format!("Now using {} of your sheets", names.len())
    );

    let wrong = yard::sheet(4);
    files.iter_mut().step_by(9).for_each(|file| file.1 = &wrong);
    files.push(("photo.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0"));
    player.drop_files(&files);
    let (notice, bad) = (player.notice(), names.iter().step_by(9));
    assert!(notice.starts_with(&format!("Now using {} of", names.len() - bad.len())));
    assert!(notice.contains("the picture is 12x4") && notice.contains("photo.jpg"));
    assert!(
        bad.into_iter().all(|name| notice.contains(name)),
        "{notice}"
    );
}

#[test]
fn a_file_of_another_kind_is_told_what_it_is_and_what_would_work() {
    let mut player = Player::new(MemoryStore::default(), Device::Touch, Opening::Title(None));
    let (jpeg, sheet) = (b"\xff\xd8\xff\xe0\0\x10JFIF\0", yard::sheet(4));
    for (name, bytes, words) in [
        (
            "boo.jpg",
            &jpeg[..],
            "boo.jpg: this is a picture in JPEG; for a skin or a tileset, save it as PNG",
        ),
        ("boo.png", jpeg, "boo.png: this is a picture in JPEG"),
        (
            "mine.7z",
            b"7z\xbc\xaf\x27\x1c\0\x04",
            "unpack it, or make a zip of it",
        ),
        (
            "mine.zip",
            &zipped(&[("a.psd", b"")]).unwrap(),
            "There is no map, skin, rules file or replay",
        ),
        (
            "notes.txt",
            b"hello",
            "the game opens maps, skins, rules and replays",
        ),
        (
            "mine.tsx",
            b"<tileset/>",
            "this is a tileset; open it together with its map",
        ),
        ("maro.png", &sheet, "did you mean `mario.png`?"),
        ("fast.toml", b"[mario]\nsped = 3", "fast.toml, line 2"),
    ] {
        player.drop_file(name, bytes);
        assert!(player.notice().contains(words), "{}", player.notice());
    }
}

#[test]
fn a_zip_with_a_map_a_skin_and_rules_opens_as_one_and_rules_play_alone_too() {
    let mut player = Player::new(MemoryStore::default(), Device::Touch, Opening::Title(None));
    let (map, tiles) = (yard::map(&[]), yard::sheet(16));
    let logo = yard::png(&image::RgbaImage::new(340, 170));
    let rules: &[u8] = b"[flashlight]\nhalo_px = 77";
    let files = [
        ("yard.tmx", map.as_bytes()),
        ("art/yard.png", &tiles),
        ("skin/logo.png", &logo),
        ("rules.toml", rules),
    ];
    player.drop_file("mine.zip", &zipped(&files).unwrap());
    assert_eq!(player.notice(), "Now using your logo.png");
    let setup = player.game().setup().clone();
    assert!(setup.levels[0].art.is_some() && player.store.read("skin/logo.png").unwrap().is_some());
    assert_eq!(setup.rules["flashlight"]["halo_px"].as_f64(), Some(77.0));

    player.drop_file("yard.tmx", map.as_bytes());
    assert!(player.notice().contains("`yard.png` cannot be found"));
    player.drop_file("rules.toml", rules);
    assert_eq!(player.game().setup().rules, setup.rules);
}

#[test]
fn a_saved_skin_shows_at_once_and_a_fault_keeps_the_old() {
    let (store, saved) = (MemoryStore::default(), Rc::new(RefCell::new(None)));
    let watched = saved.clone();
    let host = Host {
        skin_watcher: Some(Box::new(move || watched.take())),
        ..host(&store, Device::Keyboard)
    };
    let shell = Shell::new(host, Opening::Title(None)).unwrap();
    let mut player = Player { shell, store };
    let mut skin = Skin::default();
    skin.replace(Sheet::Logo, Sheet::Logo.built_in_png())
        .unwrap();
    for save in [Ok(skin), Err(anyhow!("too small"))] {
        saved.replace(Some(save));
        assert!(player.shell.poll() && player.shell.parts().1.profile.has_skin());
    }
    assert_eq!(player.notice(), "too small");
}
