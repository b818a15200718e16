//! An evolution's name, for a few seconds after it is chosen.

use glam::{Vec2, vec2};

use super::slots::icon_of;
use crate::{
    modes::mansion::{card::Card, game::Mansion},
    scene::{Align, Overlay, Rect, Size, palette},
    sim::TICKS_PER_SECOND,
};

const SHOWN_TICKS: u32 = 7 * TICKS_PER_SECOND / 2;
const FADES_TICKS: f32 = 30.0;
const ICON_ROOM_PX: f32 = 76.0;
const LINE_PX: f32 = 22.0;

pub fn draw(game: &Mansion, overlay: &mut Overlay) {
    let evolved_at = game.build.as_ref().and_then(|build| build.evolved_at);
    let (Some(at), Some(&evolution)) = (evolved_at, game.evolutions().last()) else {
        return;
    };
    let age = game.night_ticks - at;
    if age >= SHOWN_TICKS || game.offer.is_some() {
        return;
    }
    let (first, bounds) = (overlay.sprites.len(), overlay.bounds);
    let lines = overlay.wrap(evolution.blurb(), bounds.size().x - ICON_ROOM_PX - 48.0);
    let text_px = (overlay.widest(&lines)).max(overlay.width(evolution.name(), Size::Large));
    let size = vec2(
        ICON_ROOM_PX + text_px + 20.0,
        60.0 + LINE_PX * lines.len() as f32,
    );
    // Below Mario, and above where thumbs rest on an upright screen.
    let share = if overlay.is_narrow() { 0.66 } else { 0.76 };
    let centre = vec2(bounds.centre().x, bounds.min.y + bounds.size().y * share);
    let plate = Rect::around(centre, size);
    overlay.fill(plate.shrunk(-2.0), palette::SPIRIT);
    overlay.panel(plate);
    let icon = vec2(plate.min.x + ICON_ROOM_PX / 2.0 + 2.0, centre.y);
    overlay.icon(icon_of(Card::Evolution(evolution)), icon, palette::WHITE);
    let pen = plate.min + vec2(ICON_ROOM_PX, 28.0);
    let name = evolution.name();
    overlay.text(name, pen, Align::Left, Size::Large, palette::SPIRIT);
    let pen = pen + Vec2::Y * 31.0;
    overlay.lines(&lines, pen, Align::Left, LINE_PX, palette::TEXT);
    overlay.fade(first, ((SHOWN_TICKS - age) as f32 / FADES_TICKS).min(1.0));
}
