//! The clock at the top of the screen, with the time to beat under it.

use glam::{Vec2, vec2};

use crate::{
    modes::survival::game::Survival,
    scene::{Rect, Scene, Size, clock_text, palette},
};

/// It ends within 64 px of the top, which is as high as Mario's head gets.
pub fn draw(game: &Survival, scene: &mut Scene) {
    let (to_beat_px, overlay) = (scene.to_beat_width(clock_text), &mut scene.overlay);
    let clock = vec2(overlay.bounds.centre().x, overlay.bounds.min.y + 24.0);
    let time = clock_text(game.ticks.into());
    // By its widest digits, so that the plate holds still.
    let widest = time.replace(|sign: char| sign.is_ascii_digit(), "0");
    let width = overlay.width(&widest, Size::Large).max(to_beat_px) + 24.0;
    let height = if to_beat_px > 0.0 { 60.0 } else { 40.0 };
    let plate = Rect::new(
        (clock - vec2(width / 2.0, 20.0)).round(),
        vec2(width, height),
    );
    overlay.fill(plate, palette::faded(palette::INK, 0.6));
    overlay.heading(&time, clock, palette::TEXT);
    scene.show_to_beat(game.ticks.into(), clock + Vec2::Y * 28.0, clock_text);
}
