//! The wait while a suspended game is played back.

use glam::{Vec2, vec2};

use super::{Choice, boxed};
use crate::{
    scene::{Overlay, Rect, palette},
    ui::{
        menu::{Item, Menu, Panel},
        suspension::Resuming,
    },
};

const WIDTH_PX: f32 = 340.0;
const BAR_ROOM_PX: f32 = 34.0;

pub fn menu(resuming: &Resuming, bounds: Rect) -> (Panel, Menu) {
    if resuming.share_done().is_none() {
        let items = vec![
            Item::button("Back", Choice::Back),
            Item::button("Discard the suspended game", Choice::Discard),
        ];
        return boxed("Cannot resume", WIDTH_PX, items, bounds);
    }
    let items = vec![Item::button("Cancel", Choice::Back)];
    let size = vec2(WIDTH_PX, BAR_ROOM_PX + Menu::height_of(&items));
    let panel = Panel::centred("Resuming", size, bounds);
    let room = Rect {
        min: panel.content().min + Vec2::Y * BAR_ROOM_PX,
        ..panel.content()
    };
    (panel, Menu::within(items, room))
}

pub fn draw_bar(overlay: &mut Overlay, panel: &Panel, share: f32) {
    let bar = Rect::new(panel.content().min, vec2(panel.content().size().x, 18.0));
    let inside = bar.shrunk(3.0);
    overlay.fill(bar, palette::INK);
    overlay.fill(
        Rect::new(inside.min, inside.size() * vec2(share, 1.0)),
        palette::ACCENT,
    );
}
