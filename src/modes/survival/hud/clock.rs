//! The clock at the top of the screen, with the time to beat under it.

use glam::{Vec2, vec2};

use crate::{
    modes::survival::game::Survival,
    scene::{Rect, Scene, Size, clock_text, palette},
};

/// It ends within 64 px of the top, which is as high as Mario's head gets.
pub fn draw(game: &Survival, scene: &mut Scene) {
    let overlay = &mut scene.overlay;
    let clock = vec2(overlay.bounds.centre().x, overlay.bounds.min.y + 24.0);
    let time = clock_text(game.ticks.into());
    let plate = Rect::around(
        clock + Vec2::Y * 8.0,
        vec2(overlay.width(&time, Size::Large) + 24.0, 56.0),
    );
    overlay.fill(plate, palette::faded(palette::INK, 0.6));
    overlay.heading(&time, clock, palette::TEXT);
    scene.show_to_beat(game.ticks.into(), clock + Vec2::Y * 25.0, clock_text);
}
