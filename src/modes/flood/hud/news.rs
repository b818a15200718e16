//! What is coming, and from where: tides, lamps out of sight, and the dawn.

use glam::{Vec2, vec2};

use crate::{
    modes::flood::{dawn::Hour, game::Flood, scene::BOOKS, tides::Tide},
    scene::{Overlay, Rect, Scene, Size, grouped_digits, palette},
    sim::TICKS_PER_SECOND,
};

/// A tide's banner stays this long after it has begun.
const LINGER_TICKS: u32 = TICKS_PER_SECOND;
const FADE_TICKS: f32 = 30.0;
const ARROWS_APART_PX: f32 = 70.0;
const EDGE_PX: f32 = 24.0;

pub fn draw(game: &Flood, scene: &mut Scene) {
    point_at_lamps(game, scene);
    let overlay = &mut scene.overlay;
    let first = overlay.sprites.len();
    match (game.hour(), &game.tides.latest) {
        (Hour::Dawn(_), _) => banner("Dawn!", "You have held the hill", overlay),
        (Hour::Rest(_), _) => banner(
            "You have won",
            "Now the endless tide: banish all you can",
            overlay,
        ),
        (_, Some(tide)) if game.ticks < tide.begins_at + LINGER_TICKS => {
            banner(&format!("Tide {}", tide.number), &forecast(tide), overlay);
            draw_arrows(tide, game.ticks, overlay);
            let left = tide.begins_at + LINGER_TICKS - game.ticks;
            overlay.fade(first, (left as f32 / FADE_TICKS).min(1.0));
        }
        _ => {}
    }
}

fn forecast(tide: &Tide) -> String {
    let sides: Vec<&str> = tide.sides().map(|side| side.name()).collect();
    let from = match sides[..] {
        [one] => format!("the {one}"),
        [one, other] => format!("{one} and {other}"),
        [one, two, three] => format!("{one}, {two} and {three}"),
        _ => "every side".to_owned(),
    };
    // Two figures are as exact as a forecast needs to be.
    let unit = 10_u32.pow(tide.boos.max(10).ilog10() - 1);
    let boos = grouped_digits(((tide.boos + unit / 2) / unit * unit).into());
    format!("{boos} from {from}")
}

fn banner(heading: &str, line: &str, overlay: &mut Overlay) {
    let below_top = if overlay.is_narrow() { 190.0 } else { 128.0 };
    let centre = vec2(overlay.bounds.centre().x, overlay.bounds.min.y + below_top);
    let width = overlay
        .width(line, Size::Small)
        .max(overlay.width(heading, Size::Large));
    let plate = Rect::around(centre + Vec2::Y * 12.0, vec2(width + 28.0, 66.0));
    overlay.fill(plate, palette::faded(palette::INK, 0.6));
    overlay.heading(heading, centre, palette::ACCENT);
    overlay.centred(line, centre + Vec2::Y * 29.0, palette::TEXT);
}

/// Rows of them run in from each side that the tide comes from.
fn draw_arrows(tide: &Tide, tick: u32, overlay: &mut Overlay) {
    let room = overlay.bounds.shrunk(EDGE_PX);
    let run_px = ((tick - tide.announced_at) % 40) as f32 / 2.0;
    for side in tide.sides() {
        let (outward, arrow) = (
            side.outward(),
            BOOKS.tide_arrow.nth((side.0 as u32 + 4) % 8),
        );
        let middle = room.centre() + outward * (room.size() / 2.0 - run_px);
        let each_way = (outward.perp().abs().dot(room.size()) / 2.0 / ARROWS_APART_PX) as i32;
        for nth in -each_way..=each_way {
            let pos = middle + outward.perp() * ARROWS_APART_PX * nth as f32;
            overlay.icon(arrow, pos, palette::ACCENT);
        }
    }
}

/// On a screen that shows only part of the moor.
fn point_at_lamps(game: &Flood, scene: &mut Scene) {
    let (on_overlay, view) = (scene.on_overlay(), scene.view());
    let room = scene.overlay.bounds.shrunk(EDGE_PX);
    for lamp in &game.lamps.waiting {
        let pos = game.zoom.in_field(lamp.on_land);
        if !view.contains(pos) {
            let at = on_overlay(pos).max(room.min).min(room.max);
            scene
                .overlay
                .icon(BOOKS.lamp_icon.nth(0), at, palette::WHITE);
        }
    }
}
