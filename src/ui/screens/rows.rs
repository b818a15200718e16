//! Rows that several menus have.

use super::wording::score_text;
use crate::{
    files::Board,
    modes::{ModeInfo, ROOM_MODES},
    scene::{Overlay, Rect, clock_text},
    ui::{
        menu::{Item, Value},
        menu_screen::{Row, link},
        profile::Profile,
        screen::{Field, Next, ScreenId, Section},
    },
};

pub const CARD_PX: f32 = 84.0;

pub fn opens<Choice>(label: &str, screen: ScreenId) -> Row<Choice> {
    link(label, Next::Push(screen))
}

pub fn back<Choice>() -> Row<Choice> {
    link("Back", Next::Pop)
}

pub fn options<Choice>() -> Row<Choice> {
    opens("Options", ScreenId::Options(Section::All))
}

/// Shows a text, and opens it for typing.
pub fn text<Choice>(label: &str, field: Field, text: &str) -> Row<Choice> {
    opens(label, ScreenId::TextEntry(field)).showing(Value::Columns(vec![(text.to_owned(), 0.0)]))
}

/// If the mode has a suspended game.
pub fn resume<Choice>(label: &str, mode: &ModeInfo, profile: &Profile) -> Option<Row<Choice>> {
    let game = profile.progress.suspended(mode.name)?;
    let played = Value::Columns(vec![(clock_text(game.ticks.into()), 0.0)]);
    let hint = match game.level.as_str() {
        "" => "Go on from where you left off".to_owned(),
        level => format!("Go on with {level}"),
    };
    Some(
        opens(label, ScreenId::Resuming(mode.name))
            .showing(played)
            .hinting(&hint),
    )
}

/// If rooms play the mode.
pub fn online<Choice>(mode: &ModeInfo) -> Option<Row<Choice>> {
    let row = opens("Play online", ScreenId::Online(mode.name));
    let has_rooms = ROOM_MODES.iter().any(|other| other.name == mode.name);
    has_rooms.then(|| row.hinting("With friends or strangers, up to four"))
}

pub fn best_on(board: &Board, mode: &ModeInfo, profile: &Profile) -> Value {
    let best = profile.scores.on(board).next();
    let best = best.map(|entry| (format!("Best {}", score_text(mode, entry.score)), 0.0));
    Value::Columns(best.into_iter().collect())
}

/// The mode's picture and its goal.
pub fn card(mode: &ModeInfo, corner_text: String) -> Value {
    Value::Card {
        sheet: format!("{}-card", mode.name),
        line: mode.goal,
        corner_text,
    }
}

/// The same, where it is no row to choose.
pub fn draw_card(overlay: &mut Overlay, mode: &ModeInfo, rect: Rect) {
    Item::button("", ())
        .showing(card(mode, String::new()))
        .draw(overlay, rect, false);
}
