//! What lies over a game to help its player: the controls, a touch screen's buttons, and news.

use glam::vec2;

use crate::{
    modes::{MAIN_MODE, ModeInfo},
    scene::{Align, Overlay, Rect, palette},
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

/// The news, or else the controls for a game's first seconds, and the buttons of a touch screen.
pub fn draw(
    overlay: &mut Overlay,
    mode: &ModeInfo,
    players: usize,
    tick: u32,
    news: Option<&str>,
    cx: &Context,
) {
    let is_touch = cx.profile.device == Device::Touch;
    if is_touch {
        let icon = overlay.art.flipbooks.pause_button.nth(0);
        overlay.icon(icon, pause_button(overlay.bounds).centre(), palette::WHITE);
    }
    let room = prompt_room(mode, overlay.aside, cx);
    let ticks_left = LEGEND_TICKS.saturating_sub(tick);
    if let Some(words) = news {
        draw_news(overlay, words, room);
    } else if ticks_left > 0 && !cx.controls.is_asking() {
        let first = overlay.sprites.len();
        draw_legend_in(room, overlay, mode, players, cx);
        overlay.fade(
            first,
            (ticks_left as f32 / TICKS_PER_SECOND as f32).min(1.0),
        );
    }
    cx.controls.draw(overlay, is_touch);
}

fn draw_news(overlay: &mut Overlay, words: &str, room: Rect) {
    let lines = overlay.wrap(words, room.size().x - 28.0);
    let size = vec2(overlay.widest(&lines), LINE_PX * lines.len() as f32);
    let inside = plate(overlay, size, room);
    let pen = inside.centre().with_y(inside.min.y + LINE_PX / 2.0);
    overlay.lines(&lines, pen, Align::Centre, LINE_PX, palette::TEXT);
}

/// With a menu in the middle of the screen.
pub fn draw_legend(overlay: &mut Overlay, mode: &ModeInfo, players: usize, cx: &Context) {
    let middle = overlay.bounds.centre();
    let room = prompt_room(mode, overlay.aside.filter(|it| !it.contains(middle)), cx);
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
