//! The banner that announces a surge.

use glam::{Vec2, vec2};

use crate::{
    modes::survival::game::Survival,
    scene::{Rect, Scene, palette},
    sim::TICKS_PER_SECOND,
};

const PLAIN_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Long enough to read the advice.
const NAMED_TICKS: u32 = 7 * TICKS_PER_SECOND / 2;
const FADE_TICKS: f32 = 30.0;

pub fn draw(game: &Survival, scene: &mut Scene) {
    let shape = game.waves().last().map(|wave| wave.layout.shape);
    let lasts = shape.map_or(PLAIN_TICKS, |_| NAMED_TICKS);
    let Some((age, number)) = game.latest_surge().filter(|&(age, _)| age < lasts) else {
        return;
    };
    let mario = scene.on_overlay()(game.mario.body.pos);
    let overlay = &mut scene.overlay;
    let first = overlay.sprites.len();
    let at = vec2(overlay.bounds.centre().x, overlay.bounds.min.y + 96.0);
    let (name, advice) = match shape.map(|shape| shape.announcement()) {
        Some((name, advice)) => (name.to_owned(), advice),
        None => (format!("Surge {number}"), ""),
    };
    overlay.heading(&name, at, palette::ACCENT);
    overlay.centred(advice, at + Vec2::Y * 28.0, palette::TEXT);
    if game.blackout.is_some_and(|it| game.ticks < it.ends_at) {
        overlay.centred("Blackout!", at + Vec2::Y * 50.0, palette::DIM);
    }
    let is_near = |banner: Rect| banner.shrunk(-60.0).contains(mario);
    let most = if overlay.extent(first).is_some_and(is_near) {
        0.35
    } else {
        1.0
    };
    overlay.fade(first, ((lasts - age) as f32 / FADE_TICKS).min(most));
}
