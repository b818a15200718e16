//! The offer of upgrades.

use glam::{Vec2, vec2};

use crate::{
    modes::mansion::{game::Mansion, scene::BOOKS, upgrades::Upgrade},
    scene::{Align, Overlay, Rect, palette},
    sim::{TICKS_PER_SECOND, ticks},
};

const IN_A_ROW: Vec2 = Vec2::new(270.0, 230.0);
const IN_A_COLUMN: Vec2 = Vec2::new(430.0, 128.0);
const GAP_PX: f32 = 14.0;
const COUNTDOWN_S: u32 = 10;
const ENTRANCE_TICKS: f32 = 10.0;

fn is_in_a_row(bounds: Rect) -> bool {
    bounds.size().x >= 3.0 * (IN_A_ROW.x + GAP_PX)
}

pub fn card_rect(card: usize, cards: usize, bounds: Rect) -> Rect {
    let (size, along) = if is_in_a_row(bounds) {
        (IN_A_ROW, Vec2::X)
    } else {
        (IN_A_COLUMN, Vec2::Y)
    };
    let offset = along * (size + GAP_PX) * (card as f32 - (cards - 1) as f32 / 2.0);
    Rect::around(bounds.centre() + Vec2::Y * 16.0 + offset, size)
}

pub fn draw(game: &Mansion, overlay: &mut Overlay) {
    let Some(offer) = &game.offer else { return };
    let (first, bounds, count) = (overlay.sprites.len(), overlay.bounds, offer.cards.len());
    overlay.veil(0.6);
    for (index, &upgrade) in offer.cards.iter().enumerate() {
        let is_marked = index == usize::from(offer.marked);
        let rank = game.loadout.rank(upgrade);
        let rect = card_rect(index, count, bounds);
        draw_card(upgrade, rank, rect, is_marked, overlay);
    }
    let above = vec2(bounds.centre().x, card_rect(0, count, bounds).min.y - 36.0);
    overlay.heading("Choose an upgrade", above, palette::ACCENT);
    let left_s = ticks(game.rules.night.idle_choice_s)
        .saturating_sub(offer.idle_ticks)
        .div_ceil(TICKS_PER_SECOND);
    let hint = match left_s <= COUNTDOWN_S {
        true => format!("The marked one is yours in {left_s} s"),
        false => overlay.how_to_choose.to_owned(),
    };
    let below = vec2(
        bounds.centre().x,
        card_rect(count - 1, count, bounds).max.y + 26.0,
    );
    overlay.centred(&hint, below, palette::DIM);
    overlay.fade(first, ((offer.age + 1) as f32 / ENTRANCE_TICKS).min(1.0));
}

fn draw_card(upgrade: Upgrade, rank: u8, rect: Rect, is_marked: bool, overlay: &mut Overlay) {
    if is_marked {
        overlay.fill(rect.shrunk(-3.0), palette::ACCENT);
    }
    overlay.panel(rect);
    let (icon, name, align, width) = match is_in_a_row(overlay.bounds) {
        true => (
            vec2(rect.centre().x, rect.min.y + 52.0),
            vec2(rect.centre().x, rect.min.y + 124.0),
            Align::Centre,
            rect.size().x - 44.0,
        ),
        false => (
            vec2(rect.min.x + 56.0, rect.centre().y - 10.0),
            rect.min + vec2(106.0, 34.0),
            Align::Left,
            rect.size().x - 126.0,
        ),
    };
    overlay.icon(
        BOOKS.upgrade_icons.nth(upgrade as u32),
        icon,
        palette::WHITE,
    );
    for pip in 0..upgrade.top_rank() {
        let at = icon
            + vec2(
                (f32::from(pip) - f32::from(upgrade.top_rank() - 1) / 2.0) * 13.0,
                40.0,
            );
        let colour = match pip.cmp(&rank) {
            std::cmp::Ordering::Less => palette::ACCENT,
            std::cmp::Ordering::Equal => palette::SPIRIT,
            std::cmp::Ordering::Greater => palette::INK,
        };
        overlay.fill(Rect::around(at, vec2(10.0, 6.0)), colour);
    }
    let (name_colour, blurb_colour) = match is_marked {
        true => (palette::ACCENT, palette::TEXT),
        false => (palette::TEXT, palette::DIM),
    };
    overlay.label(upgrade.name(), name, align, name_colour);
    for (row, line) in overlay.wrap(upgrade.blurb(), width).iter().enumerate() {
        let anchor = name + Vec2::Y * (28.0 + 22.0 * row as f32);
        overlay.label(line, anchor, align, blurb_colour);
    }
}
