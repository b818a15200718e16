//! Survival's head-up display: the battery, the clock and the warning of a surge.

mod clock;

use glam::vec2;

use super::{game::Survival, scene::torch_view};
use crate::{
    scene::{Scene, palette},
    sim::TICKS_PER_SECOND,
};

const SURGE_BANNER_TICKS: u32 = 2 * TICKS_PER_SECOND;
const SEE_THROUGH_WITHIN_PX: f32 = 170.0;

pub fn draw(game: &Survival, scene: &mut Scene) {
    let mario = scene.on_overlay()(game.mario.body.pos);
    let overlay = &mut scene.overlay;
    let first = overlay.sprites.len();
    let bounds = overlay.bounds;
    let width = if overlay.is_narrow() { 80.0 } else { 160.0 };
    torch_view(game, game.ticks).draw_gauge(bounds.min + vec2(14.0, 10.0), width, overlay);

    clock::draw(game, scene);

    let overlay = &mut scene.overlay;
    overlay.make_way(first, mario.y, SEE_THROUGH_WITHIN_PX);

    if let Some((age, number)) = game
        .latest_surge()
        .filter(|&(age, _)| age < SURGE_BANNER_TICKS)
    {
        let opacity = ((SURGE_BANNER_TICKS - age) as f32 / 30.0).min(1.0);
        let colour = palette::faded(palette::ACCENT, opacity);
        overlay.heading(
            &format!("Surge {number}"),
            vec2(bounds.centre().x, bounds.min.y + 96.0),
            colour,
        );
    }
}
