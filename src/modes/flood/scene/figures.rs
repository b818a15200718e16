//! Mario, the lamps and the rings. They lie over the sea, and keep a size that can be read.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::{BOOKS, torch_view};
use crate::{
    modes::flood::{game::Flood, lamps::Lamp, rings::Spreading},
    scene::{
        FEET, Scene, blink,
        palette::{self, Colour},
    },
    sim::{TICKS_PER_SECOND, compass_index},
};

/// From here on Mario is the small figure with the great lantern.
const FAR_FROM_ZOOM: f32 = 2.4;
const FAR_FEET: Vec2 = vec2(0.0, 10.0);
const WAITING_LIGHT: Vec3 = Vec3::new(0.1, 0.6, 0.5);
const LIT_LIGHT: Vec3 = Vec3::new(0.6, 0.36, 0.1);
/// A lamp blinks for its last moments.
const WARNING_TICKS: u32 = 4 * TICKS_PER_SECOND;
const BEACON_TICKS: u32 = 70;

pub fn draw(game: &Flood, mario: Vec2, tick: u32, scene: &mut Scene) {
    for lamp in &game.lamps.waiting {
        let pos = draw_lamp(game, lamp, false, tick, scene);
        let spread = (tick % BEACON_TICKS) as f32 / BEACON_TICKS as f32;
        draw_circle(
            pos,
            18.0 + 26.0 * spread,
            4.0 + 8.0 * spread,
            2.0,
            palette::SPIRIT,
            scene,
        );
    }
    for lamp in &game.lamps.lit {
        draw_lamp(game, lamp, true, tick, scene);
    }
    if let Some(ring) = &game.ring {
        draw_ring(ring, scene);
    }
    draw_mario(game, mario, scene);
}

fn draw_lamp(game: &Flood, lamp: &Lamp, is_lit: bool, tick: u32, scene: &mut Scene) -> Vec2 {
    let (book, light) = match is_lit {
        true => (BOOKS.lamp_lit, LIT_LIGHT),
        false => (BOOKS.lamp_waiting, WAITING_LIGHT),
    };
    let pos = game.zoom.in_field(lamp.on_land);
    let sprite = scene.art.sprite(book.looped(tick), pos);
    let is_dim = lamp.ticks_left < WARNING_TICKS && blink(lamp.ticks_left);
    scene.actors.push(if is_dim {
        sprite.tinted(palette::DIM)
    } else {
        sprite
    });
    scene.add_lamp(pos, 70.0, light);
    pos
}

fn draw_ring(ring: &Spreading, scene: &mut Scene) {
    let size_px = 2.0 + (3.0 * ring.strength()).round();
    draw_circle(
        ring.centre,
        ring.radius_px,
        3.0,
        size_px,
        palette::FLAME_CORE,
        scene,
    );
    draw_circle(
        ring.centre,
        (ring.radius_px - 9.0).max(0.0),
        7.0,
        2.0,
        palette::FLAME,
        scene,
    );
}

fn draw_circle(
    centre: Vec2,
    radius_px: f32,
    step_px: f32,
    size_px: f32,
    colour: Colour,
    scene: &mut Scene,
) {
    let (dots, view) = ((TAU * radius_px / step_px) as u32, scene.view());
    for dot in 0..dots {
        let pos = centre + Vec2::from_angle(TAU * dot as f32 / dots as f32) * radius_px;
        if view.contains(pos) {
            scene.actors.push(scene.dot(pos, size_px, colour));
        }
    }
}

fn draw_mario(game: &Flood, pos: Vec2, scene: &mut Scene) {
    let (art, body, overtime) = (scene.art, &game.mario.body, scene.moment.overtime);
    let is_far = game.zoom.now >= FAR_FROM_ZOOM;
    let feet = pos.round() + if is_far { FAR_FEET } else { FEET };
    let far = match body.walked_ticks {
        0 => BOOKS.far_standing.nth(0),
        walked => BOOKS.far_walking.looped(walked),
    };
    let frame = match (game.is_over(), is_far) {
        (true, true) => BOOKS.far_caught.once(overtime),
        (true, false) => art.flipbooks.mario_caught.once(overtime),
        (false, true) => far.facing(compass_index(body.facing)),
        (false, false) => art.mario(body, game.ticks),
    };
    if !game.is_over() {
        torch_view(game, game.ticks).draw_ring(feet, scene);
        draw_warning(game, pos, scene);
    }
    if !is_far {
        scene.add_shadow(art.flipbooks.mario_shadow.nth(0), feet);
    }
    let is_dim = game.mario.safe_ticks > 0 && blink(game.mario.safe_ticks);
    let sprite = art.sprite(frame, pos);
    scene.actors.push(if is_dim {
        sprite.tinted(palette::DIM)
    } else {
        sprite
    });
}

/// A ring closes on him as the boos upon him come nearer to a hit.
fn draw_warning(game: &Flood, pos: Vec2, scene: &mut Scene) {
    const NOTICED_FROM: f32 = 0.15;
    if game.mario.swamped > NOTICED_FROM {
        let radius_px = 46.0 - 28.0 * game.mario.swamped.min(1.0);
        draw_circle(pos, radius_px, 4.0, 3.0, palette::DANGER, scene);
    }
}
