//! The menu of modes: a picture, a line and the best score for each.

use glam::{Vec2, vec2};

use super::{
    rows,
    wording::{capitalised, score_text},
};
use crate::{
    modes::{self, MODES, ModeInfo},
    play::is_current,
    scene::Rect,
    ui::{
        context::Context,
        menu::{Menu, Panel},
        menu_screen::{MenuScreen, Rows},
        screen::ScreenId,
    },
};

const CELL: Vec2 = vec2(438.0, 92.0);
const BACK_PX: f32 = 38.0;

pub struct Modes;

impl MenuScreen for Modes {
    type Choice = ();

    fn id(&self) -> ScreenId {
        ScreenId::Modes
    }

    fn menu(&self, cx: &Context) -> Rows<()> {
        let item = |mode: &ModeInfo| {
            let mut entries = cx.profile.scores.all().iter();
            let best = entries.find(|entry| {
                entry.mode == mode.name && entry.players == 1 && is_current(&entry.board())
            });
            let best = best.map(|entry| format!("Best {}", score_text(mode, entry.score)));
            rows::opens(&capitalised(mode.name), ScreenId::Mode(mode.name))
                .showing(rows::card(mode, best.unwrap_or_default()))
        };
        let mut items: Vec<_> = modes::in_menu_order().map(item).collect();
        items.push(rows::back());

        let bounds = cx.bounds();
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
        let rects = cells.chain([back]).collect();
        let mut menu = Menu::in_grid(items, rects, columns);
        menu.panel = Some(panel);
        menu
    }
}
