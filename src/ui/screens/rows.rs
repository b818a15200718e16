//! Rows that several menus have.

use super::wording::{capitalised, score_text};
use crate::{
    files::{Board, Suspended},
    modes::{self, ModeInfo, ROOM_MODES},
    scene::{Overlay, Rect, clock_text, palette},
    ui::{
        menu::{Item, Panel, Value},
        menu_screen::{Row, link},
        profile::Profile,
        screen::{Field, Next, ScreenId, Section},
    },
};

pub const CARD_PX: f32 = 84.0;
pub const BAR_ROOM_PX: f32 = 34.0;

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

/// If any game is suspended, of that mode if one is given.
pub fn resume<Choice>(only: Option<&'static str>, profile: &Profile) -> Option<Row<Choice>> {
    Some(match suspended_games(only, profile)[..] {
        [] => return None,
        [(mode, game)] => {
            let label = match only {
                Some(_) => "Resume".to_owned(),
                None => format!("Resume {}", capitalised(mode)),
            };
            showing_game(opens(&label, ScreenId::Resuming(mode, game.clone())), game)
        }
        ref games => opens("Resume", ScreenId::Suspended(only))
            .showing(Value::Columns(vec![(
                format!("{} games", games.len()),
                0.0,
            )]))
            .hinting("Choose one of your suspended games"),
    })
}

/// With their modes, and the latest first.
pub fn suspended_games<'a>(
    only: Option<&str>,
    profile: &'a Profile,
) -> Vec<(&'static str, &'a Suspended)> {
    let games = profile.progress.suspended().into_iter();
    games
        .filter(|(mode, _)| only.is_none_or(|only| only == *mode))
        .filter_map(|(mode, game)| Some((modes::find(mode).ok()?.name, game)))
        .collect()
}

/// With what tells a suspended game from another.
pub fn showing_game<Choice>(row: Row<Choice>, game: &Suspended) -> Row<Choice> {
    let rules = game.daily.as_ref().map_or(&*game.rules, |_| Board::DAILY);
    let mut facts = vec![game.level.clone(), capitalised(rules), game.date.clone()];
    facts.retain(|fact| !fact.is_empty());
    row.showing(Value::Columns(vec![(clock_text(game.ticks.into()), 0.0)]))
        .hinting(&facts.join(" · "))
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

/// At the top of a panel that has left [`BAR_ROOM_PX`] for it.
pub fn draw_progress(overlay: &mut Overlay, panel: &Panel, share: f32) {
    let bar = Rect::new(panel.content().min, panel.content().size().with_y(18.0));
    overlay.fill(bar, palette::INK);
    overlay.fill(bar.shrunk(3.0).left_part(share), palette::ACCENT);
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
