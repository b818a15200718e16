//! What blast looks like: the camera and the light here, the rest in the files beside this.

mod figures;
mod fire;
mod room;

use std::sync::LazyLock;

use glam::{IVec2, Vec2, Vec3};
use serde::Deserialize;

use super::{
    SEATS,
    cellar::{MIDDLE_PX, SIDE_PX},
    game::{Blast, Phase},
    light,
};
use crate::{
    scene::{
        Flipbook, Scene, TorchView, Viewport, flipbooks,
        palette::{self, Colour},
    },
    sim::scramble,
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Books {
    floor: Flipbook,
    pillar: Flipbook,
    wall_top: Flipbook,
    wall_face: Flipbook,
    crates: Flipbook,
    open_crate: Flipbook,
    wreck: Flipbook,
    bricks: Flipbook,
    stores: Flipbook,
    sconce: Flipbook,
    standing: Flipbook,
    walking: Flipbook,
    startled: Flipbook,
    hat: Flipbook,
    fainting: Flipbook,
    cheering: Flipbook,
    keg: Flipbook,
    swollen_keg: Flipbook,
    hot_keg: Flipbook,
    gift: Flipbook,
    bare_gift: Flipbook,
    spark: Flipbook,
    ring: Flipbook,
    shadow: Flipbook,
    cobweb: Flipbook,
    eyes: Flipbook,
    tongue: Flipbook,
    pub gift_icon: Flipbook,
    pub lost_life_icon: Flipbook,
    pub win_icon: Flipbook,
    pub no_win_icon: Flipbook,
    pub pointer: Flipbook,
    pub face: Flipbook,
}

pub static BOOKS: LazyLock<Books> = LazyLock::new(|| flipbooks("blast"));

/// The whole arena is in the picture on every screen.
fn whole_arena(viewport: &Viewport) -> Viewport {
    viewport.showing_all_of(Vec2::splat(SIDE_PX))
}

pub fn camera(viewport: &Viewport) -> IVec2 {
    MIDDLE_PX.as_ivec2() - whole_arena(viewport).picture.as_ivec2() / 2
}

/// The same bits for the same place, every frame.
fn luck(place: IVec2) -> u32 {
    scramble(place.x.wrapping_mul(7919).wrapping_add(place.y) as u32)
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
