//! Blast's head-up display: the clock, a card for each seat, words over the figures, and banners.

mod banner;
mod cards;

use glam::{Vec2, vec2};

use super::{
    SEATS,
    cellar::{Gift, SIDE_PX, TILE_PX},
    game::{Blast, Phase},
    player::News,
    scene::{BOOKS, COLOURS},
};
use crate::{
    scene::{Align, Overlay, Rect, Scene, Seating, Size, palette},
    sim::{TICKS_PER_SECOND, ticks},
};

const NAMES: [&str; SEATS] = ["Amber", "Jade", "Snow", "Rose"];
/// People's figures are pointed out until this far into a round.
const POINTED_OUT_TICKS: u32 = 90;
const LONGEST_TAG_PX: f32 = 150.0;
const NEWS_TICKS: u16 = 70;
/// The most room that the shell takes to show the controls, which it does for four players.
const CONTROLS_PX: Vec2 = vec2(460.0, 176.0);

/// Who sits where, online or on one device.
#[derive(Clone, Copy)]
struct Roster<'a> {
    seating: Seating<'a>,
    people: usize,
}

impl<'a> Roster<'a> {
    fn name(self, seat: usize) -> &'a str {
        let given = self.seating.names.get(seat);
        given.map_or(NAMES[seat], String::as_str)
    }

    fn is_viewer(self, seat: usize) -> bool {
        match self.seating.names {
            [] => self.people == 1 && seat == 0,
            _ => self.seating.own == Some(seat),
        }
    }

    /// A word for the seats that are played at this screen.
    fn tag(self, seat: usize) -> Option<&'static str> {
        let is_shared = self.seating.names.is_empty() && seat < self.people;
        match self.is_viewer(seat) {
            true => Some("You"),
            false => is_shared.then_some(["P1", "P2", "P3", "P4"][seat]),
        }
    }
}

pub fn draw(game: &Blast, scene: &mut Scene) {
    let on_overlay = scene.on_overlay();
    let roster = Roster {
        seating: scene.seating,
        people: game.contest.people,
    };
    let arena = Rect {
        min: on_overlay(Vec2::ZERO),
        max: on_overlay(Vec2::splat(SIDE_PX)),
    };
    let overlay = &mut scene.overlay;
    overlay.aside = room_for_controls(roster, arena, overlay.bounds);
    cards::draw(game, roster, arena, overlay);
    draw_clock(game, on_overlay(vec2(SIDE_PX, TILE_PX) / 2.0), overlay);
    for (seat, player) in game.round.standing() {
        let pos = player.body.pos()
            + player.body.lag(scene.moment.blend)
            + scene.seating.smoothing_of(seat);
        let head = on_overlay(pos - Vec2::Y * 32.0);
        match (roster.tag(seat), player.news) {
            _ if game.contest.phase == Phase::Result => {
                let name = shortened(roster.name(seat), LONGEST_TAG_PX, Size::Small, overlay);
                point_out(game, seat, &name, on_overlay(pos), arena, overlay);
            }
            (Some(tag), _) if game.round.ticks < POINTED_OUT_TICKS => {
                let (first, left) = (overlay.sprites.len(), POINTED_OUT_TICKS - game.round.ticks);
                point_out(game, seat, tag, on_overlay(pos), arena, overlay);
                overlay.fade(first, left as f32 / POINTED_OUT_TICKS as f32);
            }
            (Some(_), Some((News::Took(gift), age))) if age < NEWS_TICKS => {
                tell_of_gift(gift, head, age, overlay);
            }
            (_, Some((News::Hurt, age))) if age < 2 * NEWS_TICKS => {
                let first = head - vec2(8.0 * f32::from(player.lives - 1), 8.0);
                for life in 0..player.lives {
                    let at = first + Vec2::X * 16.0 * f32::from(life);
                    overlay.icon(BOOKS.gift_icon.nth(Gift::Life as u32), at, palette::WHITE);
                }
            }
            _ => {}
        }
    }
    banner::draw(game, roster, arena, overlay);
}

/// Clear of the corners, where the players start. `None` if the bottom of the screen is.
fn room_for_controls(roster: Roster, arena: Rect, bounds: Rect) -> Option<Rect> {
    let is_alone = roster.people == 1 || roster.seating.own.is_some();
    let corner_px = 2.0 * TILE_PX * arena.size().x / SIDE_PX;
    let fit_below = bounds.max.y - arena.max.y >= CONTROLS_PX.y;
    let fit_between = !is_alone && arena.size().x - 2.0 * corner_px >= CONTROLS_PX.x;
    let above_corners = Rect {
        min: bounds.min,
        max: bounds.max.with_y(arena.max.y - 2.0 * corner_px),
    };
    let beside = cards::free_margin(arena, bounds).filter(|_| is_alone);
    beside.or((!fit_below && !fit_between).then_some(above_corners))
}

/// It counts down to the boos.
fn draw_clock(game: &Blast, centre: Vec2, overlay: &mut Overlay) {
    let (round, rules) = (&game.round, &game.rules.boos);
    let left = round.boos.come_at.saturating_sub(round.ticks);
    let seconds = left.div_ceil(TICKS_PER_SECOND);
    let text = match left {
        0 => "Boos!".to_owned(),
        _ => format!("{}:{:02}", seconds / 60, seconds % 60),
    };
    let colour = match left <= 2 * ticks(rules.warning_s) {
        true => palette::DANGER,
        false => palette::TEXT,
    };
    let centre = centre.max(overlay.bounds.min + 14.0).round();
    let plate = Rect::around(centre, vec2(104.0, 26.0));
    overlay.fill(plate, palette::faded(palette::INK, 0.88));
    let boo = overlay.art.flipbooks.boo_icon.nth(0);
    overlay.icon(boo, centre - Vec2::X * 32.0, palette::WHITE);
    overlay.centred(&text, centre + Vec2::X * 14.0, colour);
}

/// The tag stands on the side of the figure that is toward the middle.
fn point_out(game: &Blast, seat: usize, tag: &str, pos: Vec2, arena: Rect, overlay: &mut Overlay) {
    let bob = (game.contest.ticks / 12 % 2) as f32 * 3.0;
    let cell = arena.size().y / SIDE_PX * TILE_PX;
    let is_below = pos.y < arena.centre().y;
    let away = if is_below { Vec2::Y } else { Vec2::NEG_Y };
    let tip = pos + away * (cell * 0.75 + 6.0 + bob);
    overlay.icon(BOOKS.pointer.nth(u32::from(is_below)), tip, COLOURS[seat]);
    let size = vec2(overlay.width(tag, Size::Small) + 14.0, 24.0);
    let within = |room: Rect| {
        (tip + away * 17.0)
            .max(room.min + size / 2.0)
            .min(room.max - size / 2.0)
    };
    let plate = Rect::around(within(overlay.bounds.shrunk(4.0)), size);
    overlay.fill(plate.shrunk(-2.0), COLOURS[seat]);
    overlay.fill(plate, palette::INK);
    overlay.centred(tag, plate.centre(), COLOURS[seat]);
}

fn tell_of_gift(gift: Gift, head: Vec2, age: u16, overlay: &mut Overlay) {
    let words = ["+ Bomb", "+ Speed", "+ Range", "+ Life"][gift as usize];
    let opacity = (f32::from(NEWS_TICKS - age) / 15.0).min(1.0);
    let margin = vec2(overlay.width(words, Size::Small) / 2.0 + 2.0, 10.0);
    let at = (head - Vec2::Y * (6.0 + f32::from(age) / 5.0))
        .max(overlay.bounds.min + margin)
        .min(overlay.bounds.max - margin);
    overlay.centred(words, at, palette::faded(palette::SPIRIT, opacity));
}

/// As much of a name as fits.
fn shortened(name: &str, width: f32, size: Size, overlay: &Overlay) -> String {
    let mut name = name.to_owned();
    while overlay.width(&name, size) > width && name.pop().is_some() {}
    name
}

/// A star for each win needed, or a count if there would be too many. `right` is the row's end.
fn draw_wins(game: &Blast, seat: usize, right: Vec2, overlay: &mut Overlay) {
    const MOST_STARS: u32 = 3;
    let wins = game.contest.tallies[seat].wins;
    let needed = game.rules.contest.wins_needed;
    let at = |from_right: u32| right - Vec2::X * (8.0 + 17.0 * from_right as f32);
    if needed > MOST_STARS {
        overlay.icon(BOOKS.win_icon.nth(0), at(0), palette::WHITE);
        let end = right - Vec2::X * 20.0;
        return overlay.label(&wins.to_string(), end, Align::Right, palette::ACCENT);
    }
    for star in 0..needed {
        let book = match star < wins {
            true => BOOKS.win_icon,
            false => BOOKS.no_win_icon,
        };
        overlay.icon(book.nth(0), at(needed - 1 - star), palette::WHITE);
    }
}
