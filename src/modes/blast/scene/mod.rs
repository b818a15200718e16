//! What blast looks like: the camera and the light here, the rest in the files beside this.

mod figures;
mod fire;
mod room;

use glam::{IVec2, Vec2, Vec3};

use super::{
    SEATS,
    cellar::{MIDDLE_PX, SIDE_PX},
    game::{Blast, Phase},
    light,
};
use crate::scene::{
    Scene, TorchView, Viewport, mode_flipbooks,
    palette::{self, Colour},
};

/// By seat: amber, jade, snow and rose.
pub const COLOURS: [Colour; SEATS] = [
    [0xef, 0xa9, 0x48, 0xff],
    [0x55, 0xb8, 0xac, 0xff],
    palette::TEXT,
    [0xdb, 0x95, 0x87, 0xff],
];
const AMBIENT: f32 = 2.0;
/// Enough to read the whole arena by, and little enough that flames cast shadows.
const CELLAR_LIGHT: Vec3 = Vec3::new(0.30, 0.27, 0.30);

mode_flipbooks! { "blast":
    floor pillar wall_top wall_face crates open_crate wreck bricks stores sconce cobweb
    standing walking startled hat fainting cheering ring shadow eyes
    keg swollen_keg hot_keg spark tongue gift bare_gift
    gift_icon lost_life_icon win_icon no_win_icon pointer face
}

/// The whole arena is in the picture on every screen.
fn whole_arena(viewport: &Viewport) -> Viewport {
    viewport.showing_all_of(Vec2::splat(SIDE_PX))
}

pub fn camera(viewport: &Viewport) -> IVec2 {
    MIDDLE_PX.as_ivec2() - whole_arena(viewport).picture.as_ivec2() / 2
}

pub fn torch_view(game: &Blast, seat: usize) -> TorchView<'_> {
    TorchView {
        torch: &game.round.players[seat].torch,
        rules: &game.rules.battery,
        tick: game.contest.ticks,
        colour: COLOURS[seat],
    }
}

pub fn draw(game: &Blast, scene: &mut Scene) {
    let tick = game.contest.ticks.wrapping_add(scene.moment.overtime);
    scene.camera = camera(&scene.viewport);
    scene.viewport = whole_arena(&scene.viewport);
    scene.lighting.ambient = AMBIENT;
    scene.lighting.flood = CELLAR_LIGHT;
    scene.lighting.set_time(tick, scene.moment.blend);
    light_torches(game, scene);

    room::draw(game, tick, scene);
    figures::draw_mist(game, tick, scene);
    fire::draw_bombs(game, tick, scene);
    fire::draw_flames(game, tick, scene);
    figures::draw_players(game, tick, scene);
    figures::draw_boos(game, tick, scene);
}

fn light_torches(game: &Blast, scene: &mut Scene) {
    let (round, moment, lighting) = (&game.round, scene.moment, &mut scene.lighting);
    let walls = light::walls(&round.cellar, Vec2::ZERO, Vec2::splat(SIDE_PX));
    lighting.walls.extend(walls);
    lighting.halo_radius_px = game.rules.flashlight.halo_px;

    let mut brightness = None;
    // The iris closes on the first halo.
    for seat in (0..SEATS).map(|nth| (game.focus() + nth) % SEATS) {
        let player = &round.players[seat];
        let lag = player.body.lag(moment.blend) + scene.seating.smoothing_of(seat);
        if player.is_standing() || game.contest.phase == Phase::Over {
            lighting.halos.push(player.body.pos() + lag);
        }
        if let Some(beam) = player.beam(&game.rules) {
            lighting.beams.push(beam.moved_by(lag));
            let own = torch_view(game, seat).brightness(moment.calm);
            brightness = Some(own.max(brightness.unwrap_or(0.0)));
        }
    }
    lighting.beam_brightness = brightness.unwrap_or(1.0);
}
