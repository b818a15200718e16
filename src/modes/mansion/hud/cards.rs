//! The offer: its cards, the reroll after them, and the slots below.

use glam::{Vec2, vec2};

use super::slots::{self, icon_of, small_icon};
use crate::{
    modes::mansion::{
        card::Card,
        evolutions::Evolution,
        game::Mansion,
        offer::{self, Offer, Reroll},
        scene::BOOKS,
        upgrades::Upgrade,
    },
    scene::{
        Align, Overlay, Rect, Size,
        palette::{self, Colour},
    },
    sim::{Command, TICKS_PER_SECOND, ticks},
};

/// The sizes of a card and of the reroll.
const IN_A_ROW: [Vec2; 2] = [Vec2::new(252.0, 256.0), Vec2::new(104.0, 132.0)];
const IN_A_COLUMN: [Vec2; 2] = [Vec2::new(434.0, 136.0), Vec2::new(260.0, 56.0)];
const GAP_PX: f32 = 12.0;
const LINE_PX: f32 = 21.0;
const COUNTDOWN_S: u32 = 10;
const ENTRANCE_TICKS: f32 = 10.0;

fn is_in_a_row(bounds: Rect) -> bool {
    bounds.size().x >= 3.0 * (IN_A_ROW[0].x + GAP_PX) + IN_A_ROW[1].x
}

/// Each card's place, and then the reroll's if the rules give any. They make one line, since the
/// mark moves along one.
fn places(game: &Mansion, offer: &Offer, bounds: Rect) -> Vec<Rect> {
    let ([card, reroll], along) = match is_in_a_row(bounds) {
        true => (IN_A_ROW, Vec2::X),
        false => (IN_A_COLUMN, Vec2::Y),
    };
    let has_rerolls = game.rules.build.as_ref().is_some_and(|it| it.rerolls > 0);
    let sizes = offer.cards.iter().map(|_| card);
    let sizes = sizes.chain(has_rerolls.then_some(reroll));
    let length: f32 = sizes.clone().map(|size| size.dot(along) + GAP_PX).sum();
    let mut pen = bounds.centre() - along * (length - GAP_PX) / 2.0 - Vec2::Y * 10.0;
    let place = |size: Vec2| {
        let rect = Rect::around(pen + along * size / 2.0, size);
        pen += along * (size + GAP_PX);
        rect
    };
    sizes.map(place).collect()
}

/// What can be clicked or tapped.
pub fn answers(game: &Mansion, bounds: Rect) -> Vec<(Rect, Command)> {
    let Some(offer) = &game.offer else {
        return Vec::new();
    };
    let reroll = (game.reroll() == Reroll::Available).then(offer::rerolling);
    let commands = (0..offer.cards.len()).map(offer::choosing).chain(reroll);
    places(game, offer, bounds)
        .into_iter()
        .zip(commands)
        .collect()
}

pub fn draw(game: &Mansion, overlay: &mut Overlay) {
    let Some(offer) = &game.offer else { return };
    let (first, bounds) = (overlay.sprites.len(), overlay.bounds);
    overlay.veil(0.72);
    let places = places(game, offer, bounds);
    for (index, &rect) in places.iter().enumerate() {
        let (card, is_marked) = (offer.cards.get(index), index == usize::from(offer.marked));
        if is_marked {
            overlay.fill(rect.shrunk(-3.0), palette::ACCENT);
        }
        overlay.panel(rect);
        match card {
            Some(&card) => draw_card(game, card, rect, is_marked, overlay),
            None => draw_reroll(game, rect, is_marked, overlay),
        }
    }
    let is_evolution = |card: &Card| matches!(card, Card::Evolution(_));
    let (heading, colour) = match offer.cards.iter().any(is_evolution) {
        true => ("An evolution!", palette::SPIRIT),
        false => ("Choose an upgrade", palette::ACCENT),
    };
    let middle = bounds.centre().x;
    overlay.heading(heading, vec2(middle, places[0].min.y - 28.0), colour);

    let mut bottom = places.iter().fold(0.0, |y, rect| rect.max.y.max(y));
    if game.build.is_some() {
        let corner = vec2(middle - slots::width(game) / 2.0, bottom + 14.0);
        bottom = slots::draw(game, corner.round(), usize::MAX, overlay);
    }
    let left_s = ticks(game.rules.night.idle_choice_s)
        .saturating_sub(offer.idle_ticks)
        .div_ceil(TICKS_PER_SECOND);
    let hint = match left_s <= COUNTDOWN_S && offer.marked_card().is_some() {
        true => format!("The marked one is yours in {left_s} s"),
        false => overlay.how_to_choose.to_owned(),
    };
    overlay.centred(&hint, vec2(middle, bottom + 22.0), palette::DIM);
    overlay.fade(first, ((offer.age + 1) as f32 / ENTRANCE_TICKS).min(1.0));
}

fn draw_card(game: &Mansion, card: Card, rect: Rect, is_marked: bool, overlay: &mut Overlay) {
    let (icon, name, align, width) = match is_in_a_row(overlay.bounds) {
        true => (
            vec2(rect.centre().x, rect.min.y + 44.0),
            vec2(rect.centre().x, rect.min.y + 106.0),
            Align::Centre,
            rect.size().x - 32.0,
        ),
        false => (
            rect.min + vec2(50.0, 44.0),
            rect.min + vec2(96.0, 28.0),
            Align::Left,
            rect.size().x - 112.0,
        ),
    };
    let (mut name_colour, blurb_colour) = match is_marked {
        true => (palette::ACCENT, palette::TEXT),
        false => (palette::TEXT, palette::DIM),
    };
    match card {
        Card::Upgrade(upgrade) => draw_ranks(game, upgrade, icon + Vec2::Y * 36.0, overlay),
        Card::Evolution(_) => {
            name_colour = palette::SPIRIT;
            overlay.fill(rect.shrunk(6.0), palette::faded(palette::SPIRIT, 0.14));
        }
        Card::Treat(_) => {}
    }
    overlay.icon(icon_of(card), icon, palette::WHITE);
    overlay.label(card.name(), name, align, name_colour);
    let lines = overlay.wrap(card.blurb(), width);
    overlay.lines(&lines, name + Vec2::Y * 25.0, align, LINE_PX, blurb_colour);
    if let Some(footer) = footer(game, card) {
        draw_footer(&footer, rect, overlay);
    }
}

fn draw_ranks(game: &Mansion, upgrade: Upgrade, centre: Vec2, overlay: &mut Overlay) {
    for pip in 0..upgrade.top_rank() {
        let across = (f32::from(pip) - f32::from(upgrade.top_rank() - 1) / 2.0) * 13.0;
        let colour = match pip.cmp(&game.loadout.rank(upgrade)) {
            std::cmp::Ordering::Less => palette::ACCENT,
            std::cmp::Ordering::Equal => palette::SPIRIT,
            std::cmp::Ordering::Greater => palette::INK,
        };
        let at = centre + Vec2::X * across;
        overlay.fill(Rect::around(at, vec2(10.0, 6.0)), colour);
    }
}

/// What a card has to do with an evolution: two short phrases between two icons.
pub struct Footer {
    pub words: [String; 2],
    icons: [Card; 2],
    colour: Colour,
}

pub fn footer(game: &Mansion, card: Card) -> Option<Footer> {
    let (free_slots, loadout) = (game.free_slots()?, &game.loadout);
    let upgrade = match card {
        Card::Upgrade(upgrade) => upgrade,
        Card::Evolution(evolution) => {
            let [base, partner] = [evolution.base(), evolution.partner()];
            return Some(Footer {
                words: [base.name().to_owned(), format!("and {}", partner.name())],
                icons: [base, partner].map(Card::Upgrade),
                colour: palette::SPIRIT,
            });
        }
        Card::Treat(_) => return None,
    };
    let (evolution, other) = Evolution::involving(upgrade)?;
    let has_room = free_slots > usize::from(!loadout.has(upgrade));
    let (words, colour) = match (game.has_evolved(evolution), loadout.has(other)) {
        (true, _) => return None,
        (false, true) if upgrade == evolution.base() => ("At top rank, with your", palette::SPIRIT),
        (false, true) => ("Evolves your", palette::SPIRIT),
        (false, false) if has_room => ("Evolves with", palette::DIM),
        (false, false) => ("No slot left for", palette::DIM),
    };
    Some(Footer {
        words: [words, other.name()].map(str::to_owned),
        icons: [Card::Upgrade(other), Card::Evolution(evolution)],
        colour,
    })
}

fn draw_footer(footer: &Footer, card: Rect, overlay: &mut Overlay) {
    let lines = match is_in_a_row(overlay.bounds) {
        true => footer.words.to_vec(),
        false => vec![footer.words.join(" ")],
    };
    let height = LINE_PX * lines.len() as f32 + 11.0;
    let inside = card.shrunk(8.0);
    let band = Rect {
        min: inside.min.with_y(inside.max.y - height),
        ..inside
    };
    overlay.fill(band, palette::faded(palette::INK, 0.6));
    let pen = vec2(band.centre().x, band.min.y + 15.0);
    overlay.lines(&lines, pen, Align::Centre, LINE_PX, footer.colour);
    let last = &lines[lines.len() - 1];
    let reach = overlay.width(last, Size::Small) / 2.0 + 20.0;
    for (icon, side) in footer.icons.into_iter().zip([-1.0, 1.0]) {
        let centre = vec2(pen.x + side * reach, band.max.y - 15.0);
        small_icon(icon, centre, palette::WHITE, overlay);
    }
}

fn draw_reroll(game: &Mansion, rect: Rect, is_marked: bool, overlay: &mut Overlay) {
    let first = overlay.sprites.len();
    let left = game.build.as_ref().map_or(0, |build| build.rerolls);
    let [icon, name, count] = match is_in_a_row(overlay.bounds) {
        true => [-24.0, 18.0, 40.0].map(|y| rect.centre() + Vec2::Y * y),
        false => [-86.0, -14.0, 66.0].map(|x| rect.centre() + Vec2::X * x),
    };
    overlay.icon(BOOKS.reroll_icon.nth(0), icon, palette::WHITE);
    let colour = if is_marked {
        palette::ACCENT
    } else {
        palette::TEXT
    };
    overlay.centred("Reroll", name, colour);
    overlay.centred(&format!("{left} left"), count, palette::DIM);
    if game.reroll() != Reroll::Available {
        overlay.fade(first, 0.3);
    }
}
