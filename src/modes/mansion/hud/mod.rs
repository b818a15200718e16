//! The head-up display: hearts and batteries, the clock, the wisps, the upgrades, and the news.

mod banner;
mod cards;
mod map;
mod names;
mod slots;

use glam::{Vec2, vec2};

pub use self::cards::answers;
#[cfg(test)]
pub use self::{
    cards::footer,
    slots::{Slot, arrange},
};
use super::{
    card::Card,
    game::{Mansion, giant::PHASES, player::Player, spawner::HOURS},
    scene::{BOOKS, PLAYER_COLOURS, torch_view},
    upgrades::Upgrade,
};
use crate::{
    scene::{
        Overlay, Rect, Scene, Size, grouped_digits,
        palette::{self, Colour},
    },
    sim::{TICKS_PER_SECOND, ticks},
};

const NEWS_TICKS: u32 = 5 * TICKS_PER_SECOND;
const PLAYER_ROW_PX: f32 = 54.0;
const SEE_THROUGH_WITHIN_PX: f32 = 170.0;

pub fn draw(game: &Mansion, scene: &mut Scene) {
    names::draw(game, scene);
    let (own, view) = (scene.seating.own, scene.view());
    let places = game.standing().map(|player| player.body.pos);
    let places = places.filter(|&pos| own.is_none() || view.contains(pos));
    let top = places.map(scene.on_overlay()).fold(Vec2::MAX, Vec2::min).y;
    let overlay = &mut scene.overlay;
    let (first, bounds) = (overlay.sprites.len(), overlay.bounds);
    let wisps = Rect::new(bounds.min, vec2(bounds.size().x, 6.0));
    let share = game.wisps.held as f32 / game.wisps_needed() as f32;
    meter(wisps, share, palette::SPIRIT, overlay);

    let mut corner = bounds.min + vec2(14.0, 14.0);
    for index in 0..game.players.len() {
        draw_player(game, index, corner, overlay);
        corner.y += PLAYER_ROW_PX;
    }
    let per_row = if overlay.is_narrow() { 4 } else { 8 };
    corner.y = slots::draw(game, corner + vec2(0.0, 4.0), per_row, overlay);
    draw_clock(game, vec2(bounds.centre().x, bounds.min.y + 32.0), overlay);
    overlay.make_way(first, top, SEE_THROUGH_WITHIN_PX);

    if let Some((news, age)) = news(game, own).filter(|_| game.offer.is_none()) {
        let first = overlay.sprites.len();
        let below_top = match overlay.is_narrow() {
            true => (corner.y - bounds.min.y + 14.0).max(196.0),
            false => 128.0,
        };
        let line = vec2(bounds.centre().x, bounds.min.y + below_top);
        let lines = overlay.wrap(&news, bounds.size().x - 48.0);
        for (row, words) in lines.iter().enumerate() {
            let line = line + Vec2::Y * 28.0 * row as f32;
            let plate = Rect::around(line, vec2(overlay.width(words, Size::Small) + 24.0, 28.0));
            overlay.fill(plate, palette::faded(palette::INK, 0.65));
            overlay.centred(words, line, palette::ACCENT);
        }
        overlay.fade(first, ((NEWS_TICKS - age) as f32 / 30.0).min(1.0));
    }
    map::draw(game, own, overlay);
    banner::draw(game, overlay);
    cards::draw(game, overlay);
}

fn meter(rect: Rect, share: f32, colour: Colour, overlay: &mut Overlay) {
    overlay.fill(rect, palette::faded(palette::INK, 0.8));
    let inside = rect.shrunk(1.0);
    overlay.fill(inside.left_part(share.clamp(0.0, 1.0)), colour);
}

fn draw_player(game: &Mansion, index: usize, corner: Vec2, overlay: &mut Overlay) {
    let player = &game.players[index];
    let width = if overlay.is_narrow() { 80.0 } else { 160.0 };
    torch_view(game, index).draw_gauge(corner, width, overlay);
    let mut pen = corner + vec2(10.0, 39.0);
    for heart in 0..game.loadout.hearts(&game.rules) {
        let book = if heart < player.hearts {
            BOOKS.heart_full
        } else {
            BOOKS.heart_empty
        };
        overlay.icon(book.nth(0), pen, palette::WHITE);
        pen.x += 21.0;
    }
    if game.loadout.has(Upgrade::Strobe) {
        let charge =
            1.0 - player.strobe_wait as f32 / ticks(game.rules.upgrades.strobe_charges_in_s) as f32;
        let colour = if player.strobe_wait == 0 {
            PLAYER_COLOURS[index]
        } else {
            palette::DIM
        };
        let strobe = Card::Upgrade(Upgrade::Strobe);
        slots::small_icon(strobe, pen + Vec2::X * 8.0, colour, overlay);
        let bar = Rect::new(pen + vec2(22.0, -4.0), vec2(36.0, 8.0));
        meter(bar, charge, colour, overlay);
    }
}

fn draw_clock(game: &Mansion, centre: Vec2, overlay: &mut Overlay) {
    overlay.fill(
        Rect::around(centre + Vec2::Y * 10.0, vec2(132.0, 62.0)),
        palette::faded(palette::INK, 0.6),
    );
    let minutes = (u64::from(game.night_ticks) * 60 / u64::from(game.hour_ticks()))
        .min(u64::from(HOURS) * 60);
    let time = format!("{}:{:02}", (minutes / 60 + 11) % 12 + 1, minutes % 60);
    overlay.heading(&time, centre, palette::TEXT);
    overlay.centred(
        &grouped_digits(game.score),
        centre + Vec2::Y * 25.0,
        palette::DIM,
    );
    let night = Rect::around(centre + Vec2::Y * 40.0, vec2(132.0, 4.0));
    let share = minutes as f32 / (HOURS * 60) as f32;
    meter(night, share, palette::ACCENT, overlay);

    let Some(giant) = game.giant.as_ref().filter(|giant| giant.phase < PHASES) else {
        return;
    };
    let width = (overlay.bounds.size().x / 3.0).min(420.0) / PHASES as f32;
    for phase in 0..PHASES {
        let middle = centre + vec2((1.0 - phase as f32) * width, 60.0);
        let share = if phase == giant.phase {
            giant.health
        } else {
            f32::from(phase > giant.phase)
        };
        let bar = Rect::around(middle, vec2(width - 4.0, 12.0));
        meter(bar, share, palette::DANGER, overlay);
    }
}

/// What the player most needs to be told, and for how long that has been so. `own` is their seat,
/// if the screen is theirs alone.
pub fn news(game: &Mansion, own: Option<usize>) -> Option<(String, u32)> {
    if let Some(dawn) = game.dawn {
        let words = "The last wave! But here comes the sun";
        return (dawn.age < NEWS_TICKS).then(|| (words.to_owned(), dawn.age));
    }
    let viewers = own.map_or(&game.players[..], |seat| &game.players[seat..=seat]);
    if !viewers.iter().any(Player::is_standing) && game.standing().next().is_some() {
        return Some(("A friend's light will bring you back".to_owned(), 0));
    }
    let since = |tick: u32| {
        game.night_ticks
            .checked_sub(tick)
            .filter(|&age| age < NEWS_TICKS)
    };
    let told = |words: &str, age: Option<u32>| age.map(|age| (words.to_owned(), age));
    let fallen = game.fallen().filter(|_| game.standing().count() > 0);
    let fallen = fallen
        .map(|player| player.fallen_ticks)
        .find(|&age| age < NEWS_TICKS);
    let mut met = game.spawner.met.iter().rev().filter(|(_, tick)| *tick > 0);
    let idler = viewers.iter().any(|player| {
        player.is_standing()
            && player.ticks_on_the_spot > ticks(game.rules.spawns.restless_after_s + 1.0)
            && !game.candles.is_safe_at(player.body.pos)
    });
    let safe = game.candles.latest_safe.and_then(|(room, tick)| {
        let name = Some(&game.floor.rooms[room as usize].name).filter(|name| !name.is_empty());
        let name = name.map_or("This room", String::as_str);
        Some((
            format!("{name}: safer while the candles burn"),
            since(tick)?,
        ))
    });
    let giant = since(ticks(game.rules.night.giant_at_s));
    let idling = idler.then_some(0);
    let first_hint = since(6 * TICKS_PER_SECOND);
    let second_hint = since(20 * TICKS_PER_SECOND).filter(|_| !game.floor.candles.is_empty());
    let most_urgent_first = [
        told("Shine on your friend to bring him back", fallen),
        told("The giant is here! Banish it to bring the dawn", giant),
        met.find_map(|&(kind, tick)| told(kind.advice(), since(tick))),
        told("The house has noticed you. Keep moving!", idling),
        safe,
        told(
            "Banish boos, and gather their wisps to grow stronger",
            first_hint,
        ),
        told(
            "Shine on all of a room's candles to make it safer",
            second_hint,
        ),
    ];
    most_urgent_first.into_iter().flatten().next()
}
