//! The ghost's speech bubble, and the panel of a lesson.

use glam::{Vec2, vec2};

use super::{LINE_PX, Layout, MARGIN_PX, at_top};
use crate::{
    modes::putt::{game::Putt, scene::BOOKS},
    scene::{Overlay, Rect, Scene, Size, palette},
};

const BUBBLE_WIDTH_PX: f32 = 280.0;
const WIDEST_LESSON_PX: f32 = 620.0;
/// From the mouth to just over the ghost, and to just under it.
const OVER_HEAD: Vec2 = Vec2::new(0.0, -58.0);
const UNDER_HEM: Vec2 = Vec2::new(0.0, 36.0);
/// The pause button and the best score are above this.
const HIGHEST_PX: f32 = 92.0;
/// At the bottom, for the controls that show in a game's first seconds.
const PROMPT_ROOM_PX: f32 = 76.0;
const FADE_TICKS: f32 = 15.0;

fn write(lines: &[String], within: Rect, overlay: &mut Overlay) {
    let first = within.centre() - Vec2::Y * LINE_PX * (lines.len() - 1) as f32 / 2.0;
    for (nth, line) in lines.iter().enumerate() {
        let anchor = first + Vec2::Y * LINE_PX * nth as f32;
        overlay.centred(line, anchor, palette::TEXT);
    }
}

fn size_of(lines: &[String], overlay: &Overlay) -> Vec2 {
    vec2(overlay.widest(lines), LINE_PX * lines.len() as f32)
}

pub fn draw_lesson(game: &Putt, width: f32, layout: &Layout, overlay: &mut Overlay) {
    let lessons = &game.hole().script.lessons;
    let Some(lesson) = game.turn.lesson_on_show(game.hole()) else {
        return;
    };
    let number = game.turn.lesson + 1;
    let text = format!("{}/{}  {}", number, lessons.len(), lesson.text);
    let lines = overlay.wrap(&text, width.min(WIDEST_LESSON_PX) - 40.0);
    let size = size_of(&lines, overlay) + vec2(40.0, 24.0);
    let panel = layout.clear_place(at_top(size, overlay));
    overlay.panel(panel);
    write(&lines, panel, overlay);
}

/// It stays on the screen and clear of the rest, and shows whose it is when the ghost is out of
/// sight.
pub fn draw_bubble(game: &Putt, layout: &Layout, scene: &mut Scene) {
    let on_overlay = scene.on_overlay();
    let (mouth, ball) = (game.hole().mouth, on_overlay(game.ball_in_sight()));
    let [head, hem] = [OVER_HEAD, UNDER_HEM].map(|offset| on_overlay(mouth + offset));
    let is_in_sight = scene.view().contains(mouth);
    let overlay = &mut scene.overlay;
    // Lines of about one length, so that no word is left alone on the last.
    let length = overlay.width(&game.voice.line, Size::Small);
    let even = length / (length / BUBBLE_WIDTH_PX).ceil().max(1.0);
    let lines = overlay.wrap(&game.voice.line, even + 50.0);
    let icon_px = if is_in_sight { 0.0 } else { 28.0 };
    let size = size_of(&lines, overlay) + vec2(20.0 + icon_px, 10.0);
    let room = overlay.bounds.shrunk(MARGIN_PX);
    let top = overlay.bounds.min.y + HIGHEST_PX;
    let place = |y: f32| {
        let corner = vec2(head.x - size.x / 2.0, y.max(top));
        let corner = corner.min(room.max - size).max(room.min).round();
        layout.clear_place(Rect::new(corner, size))
    };
    let above = place(head.y - size.y - 8.0);
    let is_above = is_in_sight && above.max.y <= head.y;
    let bubble = match (is_in_sight, is_above) {
        // The top of an upright screen is so full that it would lie on the course.
        (false, _) if overlay.is_narrow() => place(room.max.y - PROMPT_ROOM_PX - size.y),
        (false, _) => place(top),
        (true, true) => above,
        (true, false) => place(hem.y),
    };

    let first = overlay.sprites.len();
    overlay.fill(bubble.shrunk(-2.0), palette::DIM);
    overlay.fill(bubble, palette::INK);
    if !is_in_sight {
        let pos = vec2(bubble.min.x + 20.0, bubble.centre().y);
        overlay.icon(BOOKS.ghost_icon.nth(0), pos, palette::WHITE);
    } else if is_above && (bubble.min.x + 8.0..bubble.max.x - 8.0).contains(&head.x) {
        for step in 1..4 {
            let centre = vec2(head.x, bubble.max.y + 1.0 + 2.0 * step as f32);
            overlay.fill(
                Rect::around(centre, vec2(14.0 - 4.0 * step as f32, 2.0)),
                palette::DIM,
            );
        }
    }
    let min = bubble.min + Vec2::X * icon_px;
    write(&lines, Rect { min, ..bubble }, overlay);
    let opacity = if bubble.shrunk(-16.0).contains(ball) {
        0.3
    } else {
        1.0
    };
    overlay.fade(
        first,
        opacity * (game.voice.ticks_left as f32 / FADE_TICKS).min(1.0),
    );
}
