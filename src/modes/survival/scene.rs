//! What survival's world looks like.

use glam::{Vec2, Vec3};

use super::{FIELD, game::Survival};
use crate::{
    scene::{FEET, Frame, Scene, Sheet, SwarmView, TorchView, blink, flicker, palette},
    sim::TICKS_PER_SECOND,
};

const CANDLE_LIGHT: Vec3 = Vec3::new(0.55, 0.26, 0.08);
const CHARGE_LIGHT: Vec3 = Vec3::new(0.08, 0.42, 0.36);
/// A charge blinks for its last two seconds.
const CHARGE_WARNING_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub fn draw<'a>(game: &'a Survival, scene: &mut Scene<'a>) {
    let tick = game.ticks.wrapping_add(scene.moment.overtime);
    let lag = game.mario.body.lag(scene.moment.blend);
    let mario = game.mario.body.pos + lag;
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
    lighting.beam_brightness = torch_view(game, tick).brightness(scene.moment.calm);
    lighting.halos.push(mario);
    lighting.halo_radius_px = game.rules.flashlight.halo_px;
    lighting.set_time(tick, scene.moment.blend);
}

fn draw_room(tick: u32, scene: &mut Scene) {
    let art = scene.art;
    scene
        .ground
        .push(art.sprite(Frame::whole(Sheet::Room), FIELD / 2.0));
    for (index, &wick) in (1..).zip(&art.candles) {
        let flame = art.flipbooks.flame.looped(tick.wrapping_add(index * 17));
        scene.add_prop(flame, wick);
        let strength = flicker(tick, index, 9);
        scene.add_lamp(
            wick,
            120.0 + 10.0 * strength,
            CANDLE_LIGHT * (0.8 + 0.2 * strength),
        );
    }
}

fn draw_charges(game: &Survival, tick: u32, scene: &mut Scene) {
    let art = scene.art;
    for charge in game.charges.iter() {
        let is_dim = charge.ticks_left < CHARGE_WARNING_TICKS && blink(charge.ticks_left);
        let sprite = art.sprite(art.flipbooks.charge.looped(tick), charge.pos);
        scene.props.push(if is_dim {
            sprite.tinted(palette::DIM)
        } else {
            sprite
        });
        let shadow = art.flipbooks.charge_shadow.nth(0);
        scene.add_shadow(shadow, charge.pos + Vec2::Y * 12.0);
        scene.add_lamp(
            charge.pos,
            64.0,
            CHARGE_LIGHT * (charge.ticks_left as f32 / CHARGE_WARNING_TICKS as f32).min(1.0),
        );
    }
}

fn draw_mario(game: &Survival, pos: Vec2, scene: &mut Scene) {
    let art = scene.art;
    let frame = if game.caught {
        art.flipbooks.mario_caught.once(scene.moment.overtime)
    } else {
        torch_view(game, game.ticks).draw_ring(pos.round() + FEET, scene);
        art.mario(&game.mario.body, game.ticks)
    };
    scene.add_shadow(art.flipbooks.mario_shadow.nth(0), pos + FEET);
    scene.add_actor(frame, pos);
}

pub fn torch_view(game: &Survival, tick: u32) -> TorchView<'_> {
    TorchView::new(&game.mario.torch, &game.rules.battery, tick)
}
