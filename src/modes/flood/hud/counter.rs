//! The score, on drums that roll as an odometer's do.

use glam::{Vec2, vec2};

use crate::{
    modes::flood::{game::COUNTER_PARTS, scene::BOOKS},
    scene::{Overlay, Rect, palette::Colour},
};

/// A comma takes this share of a digit's width.
const COMMA_SHARE: f32 = 0.4;

/// `parts` are of [`COUNTER_PARTS`] to a boo.
pub fn draw(parts: u64, centre: Vec2, colour: Colour, overlay: &mut Overlay) {
    let cell = overlay.art.cell_size(BOOKS.digits.nth(0).sheet).as_vec2();
    let (whole, comma_px) = (parts / COUNTER_PARTS, (cell.x * COMMA_SHARE).round());
    let drums = whole.max(1).ilog10() + 1;
    let width = drums as f32 * cell.x + ((drums - 1) / 3) as f32 * comma_px;
    let mut pen = (centre + vec2(width, -cell.y) / 2.0).round();
    // A drum turns only while all those to its right go from 9 to 0.
    let mut turned = (parts % COUNTER_PARTS) as f32 / COUNTER_PARTS as f32;
    for drum in 0..drums {
        if drum > 0 && drum % 3 == 0 {
            pen.x -= comma_px;
            overlay.icon(BOOKS.comma.nth(0), pen + cell / 2.0, colour);
        }
        pen.x -= cell.x;
        let digit = (whole / 10_u64.pow(drum) % 10) as u32;
        draw_drum(
            digit,
            (turned * cell.y).floor(),
            Rect::new(pen, cell),
            colour,
            overlay,
        );
        if digit != 9 {
            turned = 0.0;
        }
    }
}

fn draw_drum(digit: u32, turned_px: f32, window: Rect, colour: Colour, overlay: &mut Overlay) {
    let (size, left_px) = (window.size(), window.size().y - turned_px);
    // The foot of this digit, and under it the head of the next.
    for (digit, from_px, to_px, height) in [
        (digit, turned_px, 0.0, left_px),
        ((digit + 1) % 10, 0.0, left_px, turned_px),
    ] {
        if height > 0.0 {
            let part = [0.0, from_px, size.x, height].map(|px| px as i16);
            let place = Rect::new(window.min + Vec2::Y * to_px, size.with_y(height));
            let piece = overlay.art.piece(BOOKS.digits.nth(digit), part, place);
            overlay.sprites.push(piece.tinted(colour));
        }
    }
}
