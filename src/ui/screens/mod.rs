//! The menus, each built afresh from the state whenever it is drawn or pressed.

pub mod game_over;
pub mod mode_page;
pub mod modes;
pub mod online;
pub mod options;
pub mod resuming;
pub mod room;
pub mod scoreboard;
pub mod text_entry;
pub mod title;

use glam::vec2;

use self::{
    options::{Section, Setting},
    text_entry::Field,
};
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
    /// The ways into a room of the mode in this place in [`ROOM_MODES`](crate::modes::ROOM_MODES).
    Online(usize),
    /// A room's lobby.
    Room,
    Playing,
    Paused,
    Over,
    TextEntry,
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
    Type(Field),
    /// Between the player's own boards and the server's.
    BoardPlace,
    Online(OnlineChoice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnlineChoice {
    Mode,
    PublicRoom,
    NewRoom,
    Ready,
    Start,
    Bots,
    Rules,
    CopyLink,
    BackToLobby,
    Leave,
}

/// A menu in a panel in the middle of the screen.
pub fn boxed(heading: &str, width: f32, items: Vec<Item>, bounds: Rect) -> (Panel, Menu) {
    let panel = Panel::centred(heading, vec2(width, Menu::height_of(&items)), bounds);
    let menu = Menu::within(items, panel.content());
    (panel, menu)
}

const COLUMN_PX: f32 = 430.0;
const COLUMN_GAP_PX: f32 = 12.0;

/// A menu in a panel, with room for something `about_px` high: beside it, or else above it.
pub fn beside(heading: &str, about_px: f32, items: Vec<Item>, bounds: Rect) -> (Panel, Menu) {
    let rows_px = Menu::height_of(&items);
    let (size, offset) = match bounds.size().x > 2.0 * COLUMN_PX {
        true => (
            vec2(2.0 * COLUMN_PX + COLUMN_GAP_PX, about_px.max(rows_px)),
            vec2(COLUMN_PX + COLUMN_GAP_PX, 0.0),
        ),
        false => (
            vec2(COLUMN_PX, about_px + COLUMN_GAP_PX + rows_px),
            vec2(0.0, about_px + COLUMN_GAP_PX),
        ),
    };
    let panel = Panel::centred(heading, size, bounds);
    let room = Rect {
        min: panel.content().min + offset,
        ..panel.content()
    };
    (panel, Menu::within(items, room))
}

/// The top of the room that [`beside`] has left.
pub fn about_rect(panel: &Panel, height_px: f32) -> Rect {
    let content = panel.content();
    Rect::new(
        content.min,
        vec2(COLUMN_PX.min(content.size().x), height_px),
    )
}

/// A row that shows a text and opens it for typing.
pub fn text_item(label: &str, field: Field, text: &str) -> Item {
    Item::button(label, Choice::Type(field)).showing(Value::Columns(vec![(text.to_owned(), 0.0)]))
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
