//! The flood's head-up display: the battery, the hearts, the flash, the night and the score.

mod counter;
mod news;

use glam::{Vec2, vec2};

use super::{
    dawn::Hour,
    game::Flood,
    scene::{BOOKS, torch_view},
};
use crate::scene::{Align, Overlay, Rect, Scene, blink, grouped_digits, palette};

const SEE_THROUGH_WITHIN_PX: f32 = 200.0;
const ROW_PX: f32 = 26.0;

pub fn draw(game: &Flood, scene: &mut Scene) {
    news::draw(game, scene);
    let mario = scene.on_overlay()(game.mario.body.pos);
    let overlay = &mut scene.overlay;
    let (first, bounds) = (overlay.sprites.len(), overlay.bounds);
    draw_gauges(game, bounds.min + vec2(14.0, 10.0), overlay);

    // On a narrow screen it stands clear of the gauges.
    let aside_px = if overlay.is_narrow() { 34.0 } else { 0.0 };
    let centre = vec2(bounds.centre().x + aside_px, bounds.min.y + 30.0);
    let below_px = if scene.to_beat.is_some() { 20.0 } else { 0.0 };
    let plate = Rect::around(
        centre + Vec2::Y * below_px / 2.0,
        vec2(236.0, 48.0 + below_px),
    );
    overlay.fill(plate, palette::faded(palette::INK, 0.6));
    counter::draw(game.counter, centre, palette::TEXT, overlay);
    scene.show_to_beat(game.banished, centre + Vec2::Y * 30.0, grouped_digits);
    scene
        .overlay
        .make_way(first, mario.y, SEE_THROUGH_WITHIN_PX);
}

fn draw_gauges(game: &Flood, corner: Vec2, overlay: &mut Overlay) {
    let width = if overlay.is_narrow() { 80.0 } else { 160.0 };
    let plate = Rect::new(corner - 6.0, vec2(width + 48.0, 5.0 * ROW_PX + 12.0));
    overlay.fill(plate, palette::faded(palette::INK, 0.6));
    torch_view(game, game.ticks).draw_gauge(corner, width, overlay);
    let row = |nth: f32| corner + vec2(8.0, 14.0 + nth * ROW_PX);
    let bar = |nth: f32| Rect::new(row(nth) + vec2(18.0, -4.0), vec2(width, 8.0));

    let is_bright = game.mario.can_flash() && blink(game.ticks);
    let colour = if is_bright {
        palette::WHITE
    } else {
        palette::SPIRIT
    };
    overlay.icon(BOOKS.flash_icon.nth(0), row(1.0), palette::WHITE);
    overlay.fill(bar(1.0), palette::SPENT);
    overlay.fill(bar(1.0).left_part(game.mario.charge), colour);

    let (icon, done) = match game.hour() {
        Hour::Night(done) => (BOOKS.moon_icon, done),
        _ => (BOOKS.sun_icon, 1.0),
    };
    overlay.icon(icon.nth(0), row(2.0), palette::WHITE);
    overlay.fill(bar(2.0), palette::SPENT);
    overlay.fill(bar(2.0).left_part(done), palette::DIM);

    overlay.icon(
        overlay.art.flipbooks.boo_icon.nth(0),
        row(3.0),
        palette::WHITE,
    );
    let alive = grouped_digits(game.swarm.len() as u64);
    overlay.label(
        &alive,
        row(3.0) + Vec2::X * 18.0,
        Align::Left,
        palette::TEXT,
    );

    for heart in 0..game.rules.mario.hearts {
        let book = if heart < game.mario.hearts {
            BOOKS.heart
        } else {
            BOOKS.lost_heart
        };
        overlay.icon(
            book.nth(0),
            row(4.0) + Vec2::X * 24.0 * heart as f32,
            palette::WHITE,
        );
    }
}
