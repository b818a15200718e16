//! The menus, each built afresh from the state whenever it is drawn or pressed.

pub mod game_over;
pub mod name_entry;
pub mod options;
pub mod scoreboard;
pub mod title;

use glam::vec2;

use self::options::{Section, Setting};
use super::menu::{Item, Menu, Panel};
use crate::{
    files::{Action, KeySet},
    scene::Rect,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Playing,
    Paused,
    Over,
    NameEntry,
    Scores,
    Replay,
    Options(Section),
    /// Waiting for the key to bind.
    Rebinding(KeySet, Action),
}

/// What a row of a menu does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Play,
    Difficulty,
    Daily,
    Retry,
    Open(Screen),
    Back,
    ToTitle,
    Quit,
    Change(Setting),
    /// The tabs of the page of keys with this number.
    KeyPage(usize),
    ResetKeys,
    PickFiles,
    ResetSkin,
    Board,
    /// The replay of the entry in this place on the board.
    WatchEntry(usize),
    WatchRun,
    SaveReplay,
}

/// A menu in a panel in the middle of the screen.
pub fn boxed(heading: &str, width: f32, items: Vec<Item>, bounds: Rect) -> (Panel, Menu) {
    let panel = Panel::centred(heading, vec2(width, Menu::height_of(&items)), bounds);
    let menu = Menu::within(items, panel.content());
    (panel, menu)
}

pub fn pause(can_quit: bool, bounds: Rect) -> (Panel, Menu) {
    let mut items = vec![
        Item::button("Resume", Choice::Back),
        Item::button("Retry", Choice::Retry),
        Item::button("Options", Choice::Open(Screen::Options(Section::All))),
        Item::button("Title", Choice::ToTitle),
    ];
    items.extend(can_quit.then(|| Item::button("Quit", Choice::Quit)));
    boxed("Paused", 240.0, items, bounds)
}

pub fn capitalised(word: &str) -> String {
    let mut characters = word.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .collect()
}
