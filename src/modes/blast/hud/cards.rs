//! A card for each seat, by its own corner of the arena: large where there is room, and otherwise
//! small and along the top, clear of the thumbs.

use glam::{Vec2, vec2};

use super::{Roster, draw_wins, shortened};
use crate::{
    modes::blast::{
        cellar::{Gift, SIDE, STARTS},
        game::Blast,
        scene::{BOOKS, COLOURS, torch_view},
    },
    scene::{Align, Overlay, Rect, Size, grouped_digits, palette},
};

const LARGE: Vec2 = vec2(252.0, 196.0);
const SMALL: Vec2 = vec2(188.0, 54.0);
const GAP_PX: f32 = 6.0;
/// The best score and the pause button are above this.
const TOP_PX: f32 = 60.0;
/// Above and below the large cards, where a tablet has its buttons.
const LARGE_MARGIN_PX: f32 = 94.0;
const PADDING_PX: f32 = 20.0;
/// Large cards need an overlay this tall, or they would reach the thumbs' corners.
const LARGE_NEED_HEIGHT: f32 = 640.0;

/// The width on either side of the arena, and whether the large cards fit there.
fn margin(arena: Rect, bounds: Rect) -> (f32, bool) {
    let beside = (arena.min.x - bounds.min.x).min(bounds.max.x - arena.max.x);
    let are_large = beside >= LARGE.x + 2.0 * GAP_PX && bounds.size().y >= LARGE_NEED_HEIGHT;
    (beside, are_large)
}

/// What the cards leave free on the left of the arena, if they stand there at all.
pub fn free_margin(arena: Rect, bounds: Rect) -> Option<Rect> {
    let (beside, are_large) = margin(arena, bounds);
    let (top, bottom) = match are_large {
        true => (
            LARGE_MARGIN_PX + LARGE.y,
            LARGE_MARGIN_PX + LARGE.y + GAP_PX,
        ),
        false => (TOP_PX + 2.0 * (SMALL.y + GAP_PX), 0.0),
    };
    (beside >= SMALL.x).then_some(Rect {
        min: bounds.min + Vec2::Y * top,
        max: vec2(arena.min.x, bounds.max.y - bottom),
    })
}

pub fn draw(game: &Blast, roster: Roster, arena: Rect, overlay: &mut Overlay) {
    let bounds = overlay.bounds;
    let (beside, are_large) = margin(arena, bounds);
    for (seat, start) in STARTS.into_iter().enumerate() {
        // 0 for the left or the top, and 1 for the right or the bottom.
        let side = (start / (SIDE / 2)).as_vec2();
        let beside_arena = |width: f32| {
            let gap = ((beside - width) / 2.0).min(24.0);
            [arena.min.x - gap - width, arena.max.x + gap][side.x as usize]
        };
        let first = overlay.sprites.len();
        let mut opacity = 1.0;
        if are_large {
            let top = [
                bounds.min.y + LARGE_MARGIN_PX,
                bounds.max.y - LARGE_MARGIN_PX - LARGE.y,
            ][side.y as usize];
            let corner = vec2(beside_arena(LARGE.x), top).round();
            draw_large(game, roster, seat, corner, overlay);
        } else if beside >= SMALL.x {
            let top = bounds.min.y + TOP_PX + side.y * (SMALL.y + GAP_PX);
            let corner = vec2(beside_arena(SMALL.x), top).round();
            draw_small(game, roster, seat, corner, overlay);
        } else {
            let block = 2.0 * (SMALL + GAP_PX);
            let above = vec2(bounds.centre().x - block.x / 2.0, arena.min.y - block.y);
            let corner = match above.y >= bounds.min.y + TOP_PX {
                true => above,
                false => bounds.min + GAP_PX,
            };
            if corner.y + block.y > arena.min.y + 2.0 * GAP_PX {
                opacity = 0.55;
            }
            let corner = (corner + side * (SMALL + GAP_PX)).round();
            draw_small(game, roster, seat, corner, overlay);
        }
        overlay.fade(first, opacity);
    }
}

fn draw_large(game: &Blast, roster: Roster, seat: usize, corner: Vec2, overlay: &mut Overlay) {
    let width = LARGE.x - 2.0 * PADDING_PX;
    let at = |x: f32, y: f32| corner + vec2(PADDING_PX + x, y);
    overlay.panel(Rect::new(corner, LARGE));
    overlay.icon(BOOKS.face.nth(seat as u32), at(13.0, 31.0), palette::WHITE);
    let bot = (!game.are_people[seat]).then_some("bot");
    let tag = roster.tag(seat).or(bot).unwrap_or_default();
    let room = width - 42.0 - overlay.width(tag, Size::Small);
    let name = shortened(roster.name(seat), room, Size::Small, overlay);
    overlay.label(&name, at(34.0, 33.0), Align::Left, COLOURS[seat]);
    let tag_colour = bot.map_or(palette::ACCENT, |_| palette::DIM);
    overlay.label(tag, at(width, 33.0), Align::Right, tag_colour);
    overlay.fill(Rect::new(at(0.0, 50.0), vec2(width, 2.0)), COLOURS[seat]);

    draw_lives(game, seat, at(0.0, 72.0), 20.0, overlay);
    draw_wins(game, seat, at(width, 72.0), overlay);
    draw_powers(game, seat, at(0.0, 102.0), 56.0, overlay);
    torch_view(game, seat).draw_gauge(at(0.0, 120.0), width - 34.0, overlay);
    let points = grouped_digits(game.contest.tallies[seat].points);
    overlay.label("Points", at(0.0, 167.0), Align::Left, palette::DIM);
    overlay.label(&points, at(width, 167.0), Align::Right, palette::TEXT);
    veil_if_out(game, seat, Rect::new(corner, LARGE).shrunk(4.0), overlay);
}

fn draw_small(game: &Blast, roster: Roster, seat: usize, corner: Vec2, overlay: &mut Overlay) {
    let at = |x: f32, y: f32| corner + vec2(x, y);
    overlay.fill(Rect::new(corner, SMALL), palette::faded(palette::INK, 0.85));
    overlay.fill(Rect::new(corner, vec2(4.0, SMALL.y)), COLOURS[seat]);
    let name = match roster.is_viewer(seat) {
        true => "You".to_owned(),
        false => shortened(roster.name(seat), SMALL.x - 72.0, Size::Small, overlay),
    };
    overlay.label(&name, at(11.0, 15.0), Align::Left, COLOURS[seat]);
    draw_wins(game, seat, at(SMALL.x - 6.0, 15.0), overlay);
    draw_lives(game, seat, at(9.0, 39.0), 13.0, overlay);
    draw_powers(game, seat, at(SMALL.x - 104.0, 39.0), 34.0, overlay);
    veil_if_out(game, seat, Rect::new(corner, SMALL), overlay);
}

fn veil_if_out(game: &Blast, seat: usize, card: Rect, overlay: &mut Overlay) {
    if !game.round.players[seat].is_standing() {
        overlay.fill(card, palette::faded(palette::INK, 0.6));
    }
}

fn draw_lives(game: &Blast, seat: usize, left: Vec2, pitch: f32, overlay: &mut Overlay) {
    const ROOM_FOR: f32 = 5.0;
    let lives = game.round.players[seat].lives;
    let places = lives.max(game.rules.players.lives);
    let pitch = pitch * (ROOM_FOR / f32::from(places)).min(1.0);
    for life in (0..places).rev() {
        let frame = match life < lives {
            true => BOOKS.gift_icon.nth(Gift::Life as u32),
            false => BOOKS.lost_life_icon.nth(0),
        };
        let at = left + Vec2::X * (9.0 + pitch * f32::from(life));
        overlay.icon(frame, at, palette::WHITE);
    }
}

fn draw_powers(game: &Blast, seat: usize, left: Vec2, pitch: f32, overlay: &mut Overlay) {
    let player = &game.round.players[seat];
    let powers = [
        (Gift::Bomb, player.bombs),
        (Gift::Range, player.range),
        (Gift::Speed, player.speed_gifts.saturating_add(1)),
    ];
    for (nth, (gift, count)) in powers.into_iter().enumerate() {
        let at = left + Vec2::X * (9.0 + pitch * nth as f32);
        overlay.icon(BOOKS.gift_icon.nth(gift as u32), at, palette::WHITE);
        let digits = at + Vec2::X * (pitch / 4.0 + 2.0);
        overlay.label(&count.to_string(), digits, Align::Left, palette::TEXT);
    }
}
