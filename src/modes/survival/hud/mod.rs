//! Survival's head-up display: the battery, the clock, the warning of a surge and the chain.

mod chain;
mod clock;
mod surge;

use glam::vec2;

use super::{game::Survival, scene::torch_view};
use crate::scene::Scene;

const SEE_THROUGH_WITHIN_PX: f32 = 170.0;

pub fn draw(game: &Survival, scene: &mut Scene) {
    let mario = scene.on_overlay()(game.mario.body.pos);
    let torch = torch_view(game, game.ticks, scene.looks);
    let overlay = &mut scene.overlay;
    let first = overlay.sprites.len();
    let bounds = overlay.bounds;
    let width = if overlay.is_narrow() { 80.0 } else { 160.0 };
    torch.draw_gauge(bounds.min + vec2(14.0, 10.0), width, overlay);

    clock::draw(game, scene);

    let overlay = &mut scene.overlay;
    overlay.make_way(first, mario.y, SEE_THROUGH_WITHIN_PX);

    surge::draw(game, scene);
    chain::draw(game, scene);
}
