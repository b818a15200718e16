//! An author's own level: dropped on the game, or saved again while it plays.

use std::{cell::RefCell, rc::Rc};

use anyhow::anyhow;

use super::*;
use crate::{assets, sim::Level};

impl Player {
    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        let (name, bytes) = (name.to_owned(), Ok(bytes.to_vec()));
        self.shell.input(Input::File { name, bytes });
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
            names
                .iter()
                .for_each(|name| player.drop_file(name, file(name)));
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

    saved.replace(Some(Ok(draft)));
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
