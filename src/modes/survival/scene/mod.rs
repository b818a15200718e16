//! What survival's world looks like.

mod chain;
mod lightning;
mod room;

use glam::{FloatExt, Vec2, Vec3};

use super::{FIELD, game::Survival};
use crate::{
    scene::{FEET, Scene, SwarmView, TorchView, blink, looks::Looks, palette},
    sim::TICKS_PER_SECOND,
};

const CHARGE_LIGHT: Vec3 = Vec3::new(0.08, 0.42, 0.36);
/// In a blackout the halo all but goes, and the beam dazzles.
const HALO_IN_A_BLACKOUT: f32 = 0.16;
const BEAM_IN_A_BLACKOUT: f32 = 1.35;
/// A charge blinks for its last two seconds.
const CHARGE_WARNING_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub fn draw<'a>(game: &'a Survival, scene: &mut Scene<'a>) {
    let tick = game.ticks.wrapping_add(scene.moment.overtime);
    let lag = game.mario.body.lag(scene.moment.blend);
    let mario = game.mario.body.pos + lag;
    scene.camera = scene.viewport.camera(mario, FIELD);

    let darkness = game.blackout.map_or(0.0, |it| it.darkness(tick));
    scene.lighting.blackout = darkness;
    scene.lighting.sight_px = game.blackout.map_or(0.0, |it| it.sight_px);
    scene.lighting.halos.push(mario);

    room::draw(game, tick, darkness, scene);
    draw_charges(game, tick, scene);
    scene.show_swarm(SwarmView {
        swarm: &game.swarm,
        rules: &game.rules.boos,
        gaze: mario,
        tick,
    });
    lightning::draw(game, tick, scene);
    chain::draw(game, tick, mario, scene);
    draw_mario(game, mario, scene);

    let (lighting, look) = (&mut scene.lighting, scene.looks.torch());
    lighting.colours.beam = look.beam * 1.0.lerp(BEAM_IN_A_BLACKOUT, darkness);
    lighting.colours.halo = look.halo * 1.0.lerp(HALO_IN_A_BLACKOUT, darkness);
    if scene.moment.overtime == 0 {
        lighting
            .beams
            .extend(game.mario.beam.map(|beam| beam.moved_by(lag)));
    }
    lighting.beam_brightness = match game.mario.beam {
        Some(_) => torch_view(game, tick, scene.looks).brightness(scene.moment.calm),
        // A burst owes nothing to the battery.
        None => 1.0,
    };
    lighting.halo_radius_px = game.rules.flashlight.halo_px;
    lighting.set_time(tick, scene.moment.blend);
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
        torch_view(game, game.ticks, scene.looks).draw_ring(pos.round() + FEET, scene);
        art.mario(&game.mario.body, game.ticks)
    };
    scene.add_shadow(art.flipbooks.mario_shadow.nth(0), pos + FEET);
    scene.add_actor(frame, pos);
}

pub fn torch_view(game: &Survival, tick: u32, looks: Looks) -> TorchView<'_> {
    TorchView {
        colour: looks.torch().ring,
        ..TorchView::new(&game.mario.torch, &game.rules.battery, tick)
    }
}
