//! The menu of modes: a picture, a line and the best score for each.

use glam::{Vec2, vec2};

use super::{Choice, capitalised, score_text};
use crate::{
    files::Scores,
    modes::{MODES, ModeInfo},
    scene::Rect,
    ui::menu::{Item, Menu, Panel, Value},
};

const CELL: Vec2 = vec2(438.0, 92.0);
const BACK_PX: f32 = 38.0;

/// The mode's picture and its goal.
pub fn card(mode: &ModeInfo, corner_text: String) -> Value {
    Value::Card {
        sheet: format!("{}-card", mode.name),
        line: mode.goal,
        corner_text,
    }
}

pub fn menu(scores: &Scores, bounds: Rect) -> (Panel, Menu) {
    let item = |(index, mode): (usize, &&ModeInfo)| {
        let mut entries = scores.all().iter();
        let best = entries.find(|entry| entry.mode == mode.name && entry.players == 1);
        let best = best.map(|entry| format!("Best {}", score_text(mode, entry.score)));
        Item::button(&capitalised(mode.name), Choice::Mode(index))
            .showing(card(mode, best.unwrap_or_default()))
    };
    let mut items: Vec<Item> = MODES.iter().enumerate().map(item).collect();
    items.push(Item::button("Back", Choice::Back));

    let columns = if bounds.size().x > 2.0 * CELL.x { 2 } else { 1 };
    let grid = vec2(columns as f32, MODES.len().div_ceil(columns) as f32);
    let panel = Panel::centred("Modes", grid * CELL + Vec2::Y * BACK_PX, bounds);
    let room = panel.content();
    let cell = ((room.size() - Vec2::Y * BACK_PX) / grid).floor();
    let place = |index: usize| vec2((index % columns) as f32, (index / columns) as f32);
    let cells = (0..MODES.len()).map(|index| Rect::new(room.min + place(index) * cell, cell));
    let back = Rect::new(
        room.min + Vec2::Y * grid.y * cell.y,
        vec2(room.size().x, BACK_PX),
    );
    let rows = cells.chain([back]).collect();
    (panel, Menu::in_grid(items, rows, columns))
}
