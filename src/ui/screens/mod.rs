//! The menus, each built afresh from the state whenever it is drawn or pressed.

pub mod game_over;
pub mod mode_page;
pub mod modes;
pub mod name_entry;
pub mod options;
pub mod resuming;
pub mod scoreboard;
pub mod title;

use glam::vec2;

use self::options::{Section, Setting};
use super::{
    menu::{Item, Menu, Panel, Value},
    profile::Profile,
};
use crate::{
    files::{Action, Board, KeySet},
    modes::{MODES, ModeInfo},
    scene::{Rect, clock_text, grouped_digits},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Modes,
    /// The page of the mode that the shell has a plan for.
    Mode,
    Resuming,
    Playing,
    Paused,
    Over,
    NameEntry,
    Scores(scoreboard::Page),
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
    Level,
    Players,
    Daily,
    /// The page of the mode in this place in [`MODES`].
    Mode(usize),
    /// The suspended game of the mode in this place.
    Resume(usize),
    Suspend,
    /// Of a suspended game that cannot be resumed.
    Discard,
    Scores,
    Retry,
    Open(Screen),
    Back,
    /// Leaves the run, for the menu that it was started from.
    Home,
    Quit,
    Change(Setting),
    /// The tabs of the page of keys with this number.
    KeyPage(usize),
    ResetKeys,
    PickFiles,
    ResetSkin,
    BoardMode,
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

/// `home` is the name of the way out.
pub fn pause(can_suspend: bool, home: &str, can_quit: bool, bounds: Rect) -> (Panel, Menu) {
    let if_long = |hint| if can_suspend { hint } else { "" };
    let mut items = vec![
        Item::button("Resume", Choice::Back),
        Item::button("Retry", Choice::Retry).hinting(if_long("This game will be lost")),
        Item::button("Options", Choice::Open(Screen::Options(Section::All))),
    ];
    items
        .extend(can_suspend.then(|| {
            Item::button("Suspend", Choice::Suspend).hinting("Save it, and resume later")
        }));
    items.push(
        Item::button(if can_suspend { "Give up" } else { home }, Choice::Home)
            .hinting(if_long("This game will be lost")),
    );
    let quit = Item::button("Quit", Choice::Quit);
    items.extend(can_quit.then(|| quit.hinting(if_long("Suspends the game too"))));
    boxed("Paused", 240.0, items, bounds)
}

/// A row for the mode's suspended game, if it has one.
pub fn resume_item(label: &str, mode: &ModeInfo, profile: &Profile) -> Option<Item> {
    let game = profile.progress.suspended(mode.name)?;
    let index = MODES.iter().position(|other| other.name == mode.name)?;
    let played = Value::Columns(vec![(clock_text(game.ticks.into()), 0.0)]);
    let hint = match game.level.as_str() {
        "" => "Go on from where you left off".to_owned(),
        level => format!("Go on with {level}"),
    };
    Some(
        Item::button(label, Choice::Resume(index))
            .showing(played)
            .hinting(&hint),
    )
}

pub fn score_text(mode: &ModeInfo, score: u64) -> String {
    match mode.scores_time {
        true => clock_text(score),
        false => grouped_digits(score),
    }
}

pub fn best_on(board: &Board, mode: &ModeInfo, profile: &Profile) -> Value {
    let best = profile.scores.on(board).next();
    let best = best.map(|entry| (format!("Best {}", score_text(mode, entry.score)), 0.0));
    Value::Columns(best.into_iter().collect())
}

pub fn board_name(board: &Board) -> String {
    match board.players {
        1 => capitalised(&board.rules),
        players => format!("{} for {players}", capitalised(&board.rules)),
    }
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
