//! Survival's head-up display: the battery, the clock and the warning of a surge.

use glam::{Vec2, vec2};

use super::Survival;
use crate::{
    scene::{
        Align, Overlay, Rect, Scene, Size, clock_text, grouped_digits,
        palette::{self, Colour},
    },
    sim::TICKS_PER_SECOND,
};

/// Below this level the beam sputters.
pub const LOW_BATTERY: f32 = 0.25;
const SURGE_BANNER_TICKS: u32 = 2 * TICKS_PER_SECOND;
const SEE_THROUGH_WITHIN_PX: f32 = 170.0;
const SPENT: Colour = [0x3a, 0x2e, 0x62, 0xff];

/// Two and a half blinks a second, under the three that can harm.
pub fn blink(tick: u32) -> bool {
    tick % 24 < 12
}

/// The colours of the battery's full and empty parts, for the HUD and the ring alike.
pub fn battery_colours(game: &Survival) -> (Colour, Colour) {
    if game.mario.refusal_ticks > 0 && blink(game.ticks) {
        (palette::TEXT, palette::DIM)
    } else if game.mario.battery.is_flat() {
        (palette::DIM, SPENT)
    } else {
        (palette::ACCENT, SPENT)
    }
}

pub fn draw(game: &Survival, scene: &mut Scene) {
    let mario = scene
        .viewport
        .overlay_from_picture(game.mario.pos - scene.camera.as_vec2());
    let overlay = &mut scene.overlay;
    let first = overlay.sprites.len();
    let bounds = overlay.bounds;
    let is_narrow = bounds.size().x < 640.0;
    draw_battery(
        game,
        bounds.min + vec2(14.0, 10.0),
        if is_narrow { 80.0 } else { 160.0 },
        overlay,
    );

    let clock = vec2(bounds.centre().x, bounds.min.y + 24.0);
    let time = clock_text(game.ticks.into());
    let plate = Rect::around(
        clock + Vec2::Y * 8.0,
        vec2(overlay.width(&time, Size::Large) + 24.0, 56.0),
    );
    overlay.fill(plate, palette::faded(palette::INK, 0.6));
    overlay.text(&time, clock, Align::Centre, Size::Large, palette::TEXT);
    let score = grouped_digits(game.ticks.into());
    overlay.label(&score, clock + Vec2::Y * 25.0, Align::Centre, palette::DIM);

    // It makes way for him, so that it hides no boo that matters.
    let below_top = mario.y - bounds.min.y;
    overlay.fade(first, (below_top / SEE_THROUGH_WITHIN_PX).clamp(0.35, 1.0));

    if let Some((age, number)) = game
        .latest_surge()
        .filter(|&(age, _)| age < SURGE_BANNER_TICKS)
    {
        let opacity = ((SURGE_BANNER_TICKS - age) as f32 / 30.0).min(1.0);
        let (text, colour) = (
            format!("Surge {number}"),
            palette::faded(palette::ACCENT, opacity),
        );
        overlay.text(
            &text,
            clock + Vec2::Y * 72.0,
            Align::Centre,
            Size::Large,
            colour,
        );
    }
}

fn draw_battery(game: &Survival, corner: Vec2, width: f32, overlay: &mut Overlay) {
    let (filled, empty) = battery_colours(game);
    overlay.icon(
        overlay.art.flipbooks.bolt_icon.nth(0),
        corner + vec2(8.0, 13.0),
        filled,
    );
    let case = Rect::new(corner + vec2(22.0, 2.0), vec2(width + 8.0, 22.0));
    overlay.fill(case.shrunk(-2.0), palette::INK);
    overlay.fill(case, palette::DIM);
    overlay.fill(
        Rect::new(vec2(case.max.x, case.min.y + 6.0), vec2(4.0, 10.0)),
        palette::DIM,
    );
    overlay.fill(case.shrunk(2.0), palette::INK);

    let inside = case.shrunk(4.0);
    let up_to = |level: f32| Rect::new(inside.min, inside.size() * vec2(level, 1.0));
    overlay.fill(inside, empty);
    overlay.fill(up_to(game.mario.battery.level()), filled);
    for tenth in 1..10 {
        let left = vec2(up_to(tenth as f32 / 10.0).max.x - 1.0, inside.min.y);
        overlay.fill(Rect::new(left, vec2(2.0, inside.size().y)), palette::INK);
    }
    if game.mario.battery.is_flat() {
        let restart = vec2(up_to(game.rules.battery.restarts_at).max.x, case.centre().y);
        overlay.fill(Rect::around(restart, vec2(2.0, 28.0)), palette::ACCENT);
    }
}
