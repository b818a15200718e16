//! What survival's world looks like.

use glam::{Vec2, Vec3};

use super::{FIELD, Survival, hud};
use crate::{
    scene::{Frame, Lamp, Rect, Scene, Sheet, SwarmView, palette},
    sim::{TICKS_PER_SECOND, compass_index, scramble},
};

const FEET: Vec2 = Vec2::new(0.0, 19.0);
const BLINK_EVERY_TICKS: u32 = 150;
const BLINK_TICKS: u32 = 8;
const RING_RADII_PX: Vec2 = Vec2::new(21.0, 9.0);
const RING_DOTS: u32 = 64;
const CANDLE_LIGHT: Vec3 = Vec3::new(0.55, 0.26, 0.08);
const CHARGE_LIGHT: Vec3 = Vec3::new(0.08, 0.42, 0.36);
/// A charge blinks for its last two seconds.
const CHARGE_WARNING_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub fn draw<'a>(game: &'a Survival, scene: &mut Scene<'a>) {
    let tick = game.ticks.wrapping_add(scene.moment.overtime);
    let lag = game.mario.last_step * (scene.moment.blend - 1.0);
    let mario = game.mario.pos + lag;
    scene.camera = scene.viewport.camera(mario, FIELD);

    draw_room(tick, scene);
    draw_charges(game, tick, scene);
    scene.show_swarm(SwarmView {
        swarm: &game.swarm,
        rules: &game.rules.boos,
        gaze: mario,
        tick,
    });
    draw_mario(game, mario, scene);

    let lighting = &mut scene.lighting;
    if scene.moment.overtime == 0 {
        lighting
            .beams
            .extend(game.mario.beam.map(|beam| beam.moved_by(lag)));
    }
    let weakness = (1.0 - game.mario.battery.level() / hud::LOW_BATTERY).max(0.0);
    let sputter = if scene.moment.calm {
        0.5
    } else {
        flicker(tick, 0, 16)
    };
    lighting.beam_brightness = 1.0 - 0.55 * weakness.sqrt() * sputter;
    lighting.halo_centre = mario;
    lighting.halo_radius_px = game.rules.flashlight.halo_px;
    // Wrapped, since a large time would cost the shader's noise its precision.
    lighting.seconds = ((tick % 65_536) as f32 + scene.moment.blend) / TICKS_PER_SECOND as f32;
}

/// Smooth noise from 0 to 1 that takes a new turn every `period` ticks.
fn flicker(tick: u32, salt: u32, period: u32) -> f32 {
    let level = |step: u32| (scramble(step ^ (salt << 24)) >> 16) as f32 / 65_535.0;
    let between = (tick % period) as f32 / period as f32;
    level(tick / period) * (1.0 - between) + level(tick / period + 1) * between
}

fn draw_room(tick: u32, scene: &mut Scene) {
    let art = scene.art;
    scene
        .ground
        .push(art.sprite(Frame::whole(Sheet::Room), FIELD / 2.0));
    for (index, &wick) in (1..).zip(&art.candles) {
        let flame = art.flipbooks.flame.looped(tick.wrapping_add(index * 17));
        scene.props.push(art.sprite(flame, wick));
        let strength = flicker(tick, index, 9);
        scene.lighting.lamps.push(Lamp {
            pos: wick,
            radius_px: 120.0 + 10.0 * strength,
            colour: CANDLE_LIGHT * (0.8 + 0.2 * strength),
        });
    }
}

fn draw_charges(game: &Survival, tick: u32, scene: &mut Scene) {
    let art = scene.art;
    for charge in game.charges.iter() {
        let is_dim = charge.ticks_left < CHARGE_WARNING_TICKS && hud::blink(charge.ticks_left);
        let sprite = art.sprite(art.flipbooks.charge.looped(tick), charge.pos);
        scene.props.push(if is_dim {
            sprite.tinted(palette::DIM)
        } else {
            sprite
        });
        let shadow = art.flipbooks.charge_shadow.nth(0);
        scene
            .shadows
            .push(art.sprite(shadow, charge.pos + Vec2::Y * 12.0));
        scene.lighting.lamps.push(Lamp {
            pos: charge.pos,
            radius_px: 64.0,
            colour: CHARGE_LIGHT
                * (charge.ticks_left as f32 / CHARGE_WARNING_TICKS as f32).min(1.0),
        });
    }
}

fn draw_mario(game: &Survival, pos: Vec2, scene: &mut Scene) {
    let (art, mario) = (scene.art, &game.mario);
    let facing = compass_index(mario.facing);
    let frame = if game.caught {
        art.flipbooks.mario_caught.once(scene.moment.overtime)
    } else if mario.walked_ticks > 0 {
        art.flipbooks
            .mario_walking
            .looped(mario.walked_ticks)
            .facing(facing)
    } else if game.ticks % BLINK_EVERY_TICKS >= BLINK_EVERY_TICKS - BLINK_TICKS {
        art.flipbooks.mario_blinking.nth(0).facing(facing)
    } else {
        art.flipbooks.mario_idle.looped(game.ticks).facing(facing)
    };
    scene
        .shadows
        .push(art.sprite(art.flipbooks.mario_shadow.nth(0), pos + FEET));
    if !game.caught {
        draw_battery_ring(game, pos.round() + FEET, scene);
    }
    scene.actors.push(art.sprite(frame, pos));
}

/// The ring empties from the back, where his body hides it, toward the front.
fn draw_battery_ring(game: &Survival, centre: Vec2, scene: &mut Scene) {
    let (filled, empty) = hud::battery_colours(game);
    let is_filled = |dot: u32| {
        let from_front = dot.min(RING_DOTS - dot) as f32 / (RING_DOTS / 2) as f32;
        from_front <= game.mario.battery.level()
    };
    for (wanted, colour) in [(false, empty), (true, filled)] {
        for dot in (0..RING_DOTS).filter(|&dot| is_filled(dot) == wanted) {
            let turn = Vec2::from_angle(dot as f32 / RING_DOTS as f32 * std::f32::consts::TAU);
            let rect = Rect::around(centre + turn.perp() * RING_RADII_PX, Vec2::splat(2.0));
            scene
                .actors
                .push(scene.art.solid(rect).tinted(colour).glowing());
        }
    }
}
