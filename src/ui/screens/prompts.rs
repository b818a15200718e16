//! What lies over a game to help its player: the controls, the twist, a touch screen's buttons, and news.

use glam::vec2;

use super::wording::score_text;

use crate::{
    modes::{MAIN_MODE, ModeInfo},
    scene::{Align, Overlay, Rect, Size, palette},
    sim::TICKS_PER_SECOND,
    ui::{
        Device,
        context::Context,
        controls::{pause_button, touch_buttons},
        legend::{Legend, plate},
    },
};

/// The controls show for this long at the start of a game, and fade in the last second.
const LEGEND_TICKS: u32 = 6 * TICKS_PER_SECOND;
const NARROWEST_PROMPT_PX: f32 = 450.0;
const LINE_PX: f32 = 22.0;
/// Of what stays on show once the controls have gone.
const LASTING_OPACITY: f32 = 0.5;

/// The news, or else the controls for a game's first seconds, and the buttons of a touch screen.
/// Gives the room for prompts, less what the twist and the challenge have taken.
pub fn draw(
    overlay: &mut Overlay,
    mode: &ModeInfo,
    players: usize,
    tick: u32,
    news: Option<&str>,
    cx: &Context,
) -> Rect {
    let is_touch = cx.profile.device == Device::Touch;
    if is_touch {
        let icon = overlay.art.flipbooks.pause_button.nth(0);
        overlay.icon(icon, pause_button(overlay.bounds).centre(), palette::WHITE);
    }
    let ticks_left = LEGEND_TICKS.saturating_sub(tick);
    let opacity = (ticks_left as f32 / TICKS_PER_SECOND as f32).min(1.0);
    let room = draw_task(overlay, prompt_room(mode, overlay.aside, cx), opacity, cx);
    if let Some(words) = news {
        draw_news(overlay, words, room);
    } else if ticks_left > 0 && !cx.controls.is_asking() {
        let first = overlay.sprites.len();
        draw_legend_in(room, overlay, mode, players, cx);
        overlay.fade(first, opacity);
    }
    cx.controls.draw(overlay, is_touch);
    room
}

/// What sets this run apart: its twist and its challenge. Gives the room that is left above them.
fn draw_task(overlay: &mut Overlay, mut room: Rect, opacity: f32, cx: &Context) -> Rect {
    let Some(run) = cx.session.run().filter(|_| !cx.controls.is_asking()) else {
        return room;
    };
    let (mode, first) = (run.launch.setup.mode, overlay.sprites.len());
    let beat = run.launch.beat.map(|beat| score_text(mode, beat));
    if opacity > 0.0 {
        if let Some(twist) = run.twist {
            room = draw_titled(overlay, twist.title, twist.line, room);
        }
        if let Some(beat) = beat {
            room = draw_titled(
                overlay,
                "A challenge",
                &format!("Can you beat {beat}?"),
                room,
            );
        }
    } else {
        // Only the main mode's HUD has room for the challenge on a narrow screen.
        let beat = beat.filter(|_| overlay.is_narrow() && mode.name != MAIN_MODE.name);
        let facts = [
            run.twist.map(|twist| twist.title.to_owned()),
            beat.map(|beat| format!("Beat {beat}")),
        ];
        let facts: Vec<String> = facts.into_iter().flatten().collect();
        if !facts.is_empty() {
            room.max.y = draw_plated(overlay, &[facts.join(" · ")], room).min.y - 8.0;
        }
    }
    overlay.fade(first, opacity.max(LASTING_OPACITY));
    room
}

/// Gives the room that is left above it.
fn draw_titled(overlay: &mut Overlay, title: &str, line: &str, mut room: Rect) -> Rect {
    let title = format!("{title}:");
    let lines = overlay.wrap(&format!("{title} {line}"), room.size().x - 28.0);
    let inside = draw_plated(overlay, &lines, room);
    if lines[0].starts_with(&title) {
        let left = inside.centre().x - overlay.width(&lines[0], Size::Small) / 2.0;
        let pen = vec2(left, inside.min.y + LINE_PX / 2.0);
        overlay.label(&title, pen, Align::Left, palette::ACCENT);
    }
    room.max.y = inside.min.y - 8.0;
    room
}

fn draw_news(overlay: &mut Overlay, words: &str, room: Rect) {
    let lines = overlay.wrap(words, room.size().x - 28.0);
    draw_plated(overlay, &lines, room);
}

/// Says where the lines are.
fn draw_plated(overlay: &mut Overlay, lines: &[String], room: Rect) -> Rect {
    let size = vec2(overlay.widest(lines), LINE_PX * lines.len() as f32);
    let inside = plate(overlay, size, room);
    let pen = inside.centre().with_y(inside.min.y + LINE_PX / 2.0);
    overlay.lines(lines, pen, Align::Centre, LINE_PX, palette::TEXT);
    inside
}

/// With a menu in the middle of the screen.
pub fn draw_legend(overlay: &mut Overlay, mode: &ModeInfo, players: usize, cx: &Context) {
    let middle = overlay.bounds.centre();
    let room = prompt_room(mode, overlay.aside.filter(|it| !it.contains(middle)), cx);
    let room = draw_task(overlay, room, 1.0, cx);
    draw_legend_in(room, overlay, mode, players, cx);
}

/// The main mode has the title screen and the coach for this.
fn draw_legend_in(
    room: Rect,
    overlay: &mut Overlay,
    mode: &ModeInfo,
    players: usize,
    cx: &Context,
) {
    if mode.name != MAIN_MODE.name {
        let seats = cx.controls.seats(mode, players);
        Legend::new(mode, &cx.profile).draw_plate(overlay, room, &seats);
    }
}

/// Where a prompt may go: where the mode has left room. On a touch screen the thumbs are there, so
/// it goes between the buttons, or else above them.
fn prompt_room(mode: &ModeInfo, aside: Option<Rect>, cx: &Context) -> Rect {
    if let Some(aside) = aside.filter(|_| cx.profile.device != Device::Touch) {
        return aside.shrunk(8.0);
    }
    let bounds = cx.bounds();
    let mut room = bounds.shrunk(8.0);
    let buttons = touch_buttons(mode, bounds).into_iter();
    for button in buttons.filter(|_| cx.profile.device == Device::Touch) {
        let half_gap =
            (button.rect.centre().x - bounds.centre().x).abs() - button.rect.size().x / 2.0;
        if half_gap > NARROWEST_PROMPT_PX / 2.0 {
            room.min.x = room.min.x.max(bounds.centre().x - half_gap);
            room.max.x = room.max.x.min(bounds.centre().x + half_gap);
        } else {
            room.max.y = room.max.y.min(button.rect.min.y - 8.0);
        }
    }
    room
}
