//! The slots: what is held, with each pair side by side and joined.

use glam::{Vec2, vec2};

use crate::{
    modes::mansion::{
        card::Card, evolutions::Evolution, game::Mansion, scene::BOOKS, upgrades::Upgrade,
    },
    scene::{
        Frame, Overlay, Rect,
        palette::{self, Colour},
    },
};

const ICON_PX: f32 = 24.0;
const SLOT: Vec2 = Vec2::new(30.0, 34.0);
const GAP_PX: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Held(Upgrade),
    /// An empty one, which shows the partner that the one before it lacks.
    Wanting(Upgrade),
    Empty,
}

pub fn icon_of(card: Card) -> Frame {
    match card {
        Card::Upgrade(upgrade) => BOOKS.upgrade_icons.nth(upgrade as u32),
        Card::Evolution(evolution) => BOOKS.evolution_icons.nth(evolution as u32),
        Card::Treat(treat) => BOOKS.treat_icons.nth(treat as u32),
    }
}

pub fn small_icon(card: Card, centre: Vec2, tint: Colour, overlay: &mut Overlay) {
    let mut sprite = overlay.art.sprite(icon_of(card), centre);
    sprite.place = Rect::around(centre, Vec2::splat(ICON_PX)).to_place();
    overlay.sprites.push(sprite.tinted(tint));
}

/// The pairs come first, so that rows of an even length part none. Also says how many there are.
pub fn arrange(game: &Mansion) -> (Vec<Slot>, usize) {
    let (loadout, mut free) = (&game.loadout, game.free_slots().unwrap_or(0));
    let mut slots = Vec::new();
    let pairs = Evolution::all().filter(|_| game.build.is_some());
    let pairs = pairs.map(|evolution| [evolution.base(), evolution.partner()]);
    for pair in pairs
        .clone()
        .filter(|pair| pair.iter().all(|&it| loadout.has(it)))
    {
        slots.extend(pair.map(Slot::Held));
    }
    for [held, lacking] in pairs.flat_map(|[a, b]| [[a, b], [b, a]]) {
        if free > 0 && loadout.has(held) && !loadout.has(lacking) {
            slots.extend([Slot::Held(held), Slot::Wanting(lacking)]);
            free -= 1;
        }
    }
    let pairs = slots.len() / 2;
    for slot in loadout.held().map(Slot::Held) {
        if !slots.contains(&slot) {
            slots.push(slot);
        }
    }
    slots.extend(std::iter::repeat_n(Slot::Empty, free));
    (slots, pairs)
}

/// Of them all in one row.
pub fn width(game: &Mansion) -> f32 {
    arrange(game).0.len() as f32 * (SLOT.x + GAP_PX) - GAP_PX
}

/// Says where they end below.
pub fn draw(game: &Mansion, corner: Vec2, per_row: usize, overlay: &mut Overlay) -> f32 {
    let (slots, pairs) = arrange(game);
    let mut bottom = corner.y;
    for (nth, slot) in slots.into_iter().enumerate() {
        let place = vec2((nth % per_row) as f32, (nth / per_row) as f32);
        let rect = Rect::new(corner + place * (SLOT + GAP_PX), SLOT);
        if nth % 2 == 1 && nth / 2 < pairs {
            let is_whole = matches!(slot, Slot::Held(_));
            let link = vec2(rect.min.x - GAP_PX / 2.0, rect.centre().y);
            let colour = if is_whole {
                palette::SPIRIT
            } else {
                palette::DIM
            };
            overlay.fill(Rect::around(link, vec2(GAP_PX, 8.0)), colour);
        }
        draw_slot(game, slot, rect, overlay);
        bottom = rect.max.y;
    }
    bottom
}

fn draw_slot(game: &Mansion, slot: Slot, rect: Rect, overlay: &mut Overlay) {
    let evolved = |&&it: &&Evolution| slot == Slot::Held(it.base());
    let evolution = game.evolutions().iter().find(evolved).copied();
    let rim = match slot {
        _ if evolution.is_some() => palette::SPIRIT,
        Slot::Held(_) => palette::DIM,
        _ => palette::SPENT,
    };
    overlay.fill(rect, rim);
    overlay.fill(rect.shrunk(2.0), palette::INK);
    let centre = vec2(rect.centre().x, rect.min.y + 2.0 + ICON_PX / 2.0);
    match slot {
        Slot::Held(upgrade) => {
            let card = evolution.map_or(Card::Upgrade(upgrade), Card::Evolution);
            small_icon(card, centre, palette::WHITE, overlay);
            for pip in 0..upgrade.top_rank() {
                let across = (f32::from(pip) - f32::from(upgrade.top_rank() - 1) / 2.0) * 6.0;
                let colour = match pip < game.loadout.rank(upgrade) {
                    true if evolution.is_some() => palette::SPIRIT,
                    true => palette::ACCENT,
                    false => palette::SPENT,
                };
                let at = centre + vec2(across, 15.5);
                overlay.fill(Rect::around(at, vec2(4.0, 3.0)), colour);
            }
        }
        Slot::Wanting(upgrade) => {
            let faint = palette::faded(palette::DIM, 0.45);
            small_icon(Card::Upgrade(upgrade), rect.centre(), faint, overlay);
        }
        Slot::Empty => {}
    }
}
