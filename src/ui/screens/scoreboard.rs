//! The top tens. Choosing an entry plays its replay.

use glam::vec2;

use super::{Choice, capitalised};
use crate::{
    files::{Board, Scores},
    modes::MAIN_MODE,
    play::Date,
    scene::{Rect, clock_text, grouped_digits},
    ui::menu::{Item, Menu, Panel, Value},
};

const WIDTH_PX: f32 = 600.0;
/// Room for a full board. A shorter one starts at the same height, so the tabs stay put.
const HEIGHT_PX: f32 = 480.0;

/// One for each difficulty, and today's challenge.
pub fn boards() -> Vec<Board> {
    let rules = MAIN_MODE
        .presets
        .iter()
        .map(|preset| preset.name)
        .chain([Board::DAILY]);
    let board = |rules: &str| Board {
        mode: MAIN_MODE.name.to_owned(),
        rules: rules.to_owned(),
        date: Date::today().to_string(),
    };
    rules.map(board).collect()
}

pub fn menu(scores: &Scores, chosen: usize, bounds: Rect) -> (Panel, Menu) {
    let mut panel = Panel::centred("Scores", vec2(WIDTH_PX, HEIGHT_PX), bounds);
    let is_wide = panel.content().size().x >= WIDTH_PX;
    let boards = boards();
    let entries = scores
        .on(&boards[chosen])
        .enumerate()
        .map(|(place, entry)| {
            let speed = if entry.speed < 100 {
                format!("{}%", entry.speed)
            } else {
                String::new()
            };
            let mut columns = vec![
                (clock_text(entry.ticks.into()), 0.0),
                (grouped_digits(entry.score), 84.0),
            ];
            columns.extend(
                is_wide
                    .then(|| [(entry.date.clone(), 168.0), (speed.clone(), 290.0)])
                    .into_iter()
                    .flatten(),
            );
            if !is_wide && !speed.is_empty() {
                columns[1].0 = speed.clone();
            }
            let hint = if speed.is_empty() {
                "Watch the replay".to_owned()
            } else {
                format!("Played at {speed} speed. Watch the replay")
            };
            Item::button(
                &format!("{}. {}", place + 1, entry.name),
                Choice::WatchEntry(place),
            )
            .showing(Value::Columns(columns))
            .hinting(&hint)
        });
    let entries: Vec<Item> = entries.collect();

    let hint = if entries.is_empty() {
        "No scores yet. The boos are waiting for you!"
    } else {
        "Choose a score to watch its replay"
    };
    let names = boards
        .iter()
        .map(|board| capitalised(&board.rules))
        .collect();
    let tabs = Item::button("", Choice::Board)
        .showing(Value::Tabs { names, chosen })
        .hinting(hint);
    let items = [tabs]
        .into_iter()
        .chain(entries)
        .chain([Item::button("Back", Choice::Back).hinting(hint)]);
    let menu = Menu::within(items.collect(), panel.content());
    panel.frame.max.y -= (panel.content().size().y - Menu::height_of(&menu.items)).max(0.0);
    (panel, menu)
}
