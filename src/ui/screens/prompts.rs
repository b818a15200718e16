//! What lies over a game to help its player: the controls, a touch screen's buttons, and news.

use glam::vec2;

use crate::{
    modes::{MAIN_MODE, ModeInfo},
    scene::{Overlay, Rect, Size, palette},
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
    let ticks_left = LEGEND_TICKS.saturating_sub(tick);
    if let Some(words) = news {
        let size = vec2(overlay.width(words, Size::Small), 22.0);
        let centre = plate(overlay, size, prompt_room(mode, cx)).centre();
        overlay.centred(words, centre, palette::TEXT);
    } else if ticks_left > 0 && !cx.controls.is_asking() {
        let first = overlay.sprites.len();
        draw_legend(overlay, mode, players, cx);
        overlay.fade(
            first,
            (ticks_left as f32 / TICKS_PER_SECOND as f32).min(1.0),
        );
    }
    cx.controls.draw(overlay, is_touch);
}

/// The main mode has the title screen and the coach for this.
pub fn draw_legend(overlay: &mut Overlay, mode: &ModeInfo, players: usize, cx: &Context) {
    if mode.name != MAIN_MODE.name {
        let aside = overlay.aside.filter(|_| cx.profile.device != Device::Touch);
        Legend::new(mode, &cx.profile).draw_plate(
            overlay,
            aside.map_or(prompt_room(mode, cx), |aside| aside.shrunk(8.0)),
            &cx.controls.seats(mode, players),
        );
    }
}

/// Where a prompt may go: between the buttons of a touch screen, or else above them.
fn prompt_room(mode: &ModeInfo, cx: &Context) -> Rect {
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
