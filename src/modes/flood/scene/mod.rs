//! What the flood's world looks like, in the field's pixels.

mod figures;
mod land;

use glam::{IVec2, Vec2, Vec3};

use super::{
    dawn::Hour,
    game::Flood,
    moor::{MARGIN_PX, PICTURE},
};
use crate::scene::{Scene, SwarmView, TorchView, Viewport, mode_flipbooks};

mode_flipbooks! { "flood":
    land_1 land_2 land_4 land_8 land_16 house far_standing far_walking far_caught lamp_waiting
    lamp_lit heart lost_heart flash_icon moon_icon sun_icon lamp_icon tide_arrow digits comma
}

/// Out of doors, under the moon.
const AMBIENT: f32 = 1.8;
/// Boos this near to Mario are red, once they are too small to have eyes.
const DANGER_PX: f32 = 70.0;
/// Warmer than indoors, or the turf would turn it green.
const BEAM: Vec3 = Vec3::new(1.7, 0.85, 0.36);
const LAMP_BRIGHTNESS: f32 = 0.7;
const MORNING: Vec3 = Vec3::new(3.4, 1.9, 0.9);

pub fn camera(mario: Vec2, viewport: &Viewport) -> IVec2 {
    viewport.camera(mario - MARGIN_PX, PICTURE) + MARGIN_PX as i32
}

pub fn draw<'a>(game: &'a Flood, scene: &mut Scene<'a>) {
    let tick = game.ticks.wrapping_add(scene.moment.overtime);
    let lag = game.mario.body.lag(scene.moment.blend);
    let mario = game.mario.body.pos + lag;
    scene.camera = camera(mario, &scene.viewport);

    land::draw(game.zoom, scene);
    let swarm = SwarmView {
        swarm: &game.swarm,
        rules: &game.boos,
        gaze: mario,
        tick,
    };
    scene.show_swarm_spaced(swarm, game.spacing_px(), DANGER_PX);
    figures::draw(game, mario, tick, scene);

    let lighting = &mut scene.lighting;
    if scene.moment.overtime == 0 {
        lighting
            .beams
            .extend(game.mario.beam.map(|beam| beam.moved_by(lag)));
        let lamps = game.lamps.beams(game.zoom, &game.rules.lamps);
        lighting
            .dim_beams
            .extend(lamps.map(|beam| (beam, LAMP_BRIGHTNESS)));
        lighting.beams.extend(game.hour().sunbeam());
    }
    lighting.beam_brightness = match game.hour() {
        Hour::Dawn(_) => 1.0,
        _ => torch_view(game, tick).brightness(scene.moment.calm),
    };
    if let Hour::Rest(done) = game.hour() {
        lighting.flood = MORNING * (1.0 - done * done);
    }
    lighting.ambient = AMBIENT;
    lighting.colours.beam = BEAM;
    lighting.halos.push(mario);
    lighting.halo_radius_px = game.rules.flashlight.halo_px;
    lighting.set_time(tick, scene.moment.blend);
}

pub fn torch_view(game: &Flood, tick: u32) -> TorchView<'_> {
    TorchView::new(&game.mario.torch, &game.rules.battery, tick)
}
