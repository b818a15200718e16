//! What the mansion looks like.

mod evolved;
mod figures;
mod house;

use glam::{Vec2, Vec3};

use super::game::{Mansion, dawn};
use crate::{
    modes::Outcome,
    scene::{
        Rect, Scene, SwarmView, TorchView, mode_flipbooks,
        palette::{self, Colour},
    },
};

pub const PLAYER_COLOURS: [Colour; 4] = [
    palette::ACCENT,
    palette::SPIRIT,
    palette::TEXT,
    [0xde, 0x81, 0x34, 0xff],
];
/// A little thinner than survival's dark, since there are walls to find the way round.
const AMBIENT: f32 = 1.1;
/// For a player who asked for no flashes.
const CALM_FLASH_GLARE: f32 = 0.05;
/// A beam is drawn no further than this from where it is.
const MOST_LAG_PX: f32 = 100.0;
const DAWN_LIGHT: Vec3 = Vec3::new(1.9, 1.3, 0.85);
/// Daylight fills the house over this long.
const DAYBREAK_TICKS: u32 = 45;

mode_flipbooks! { "mansion":
    lurker_creeping lurker_frozen lurker_lit mirror_walking mirror_lit
    dasher_prowling dasher_aiming dasher_dashing dasher_dizzy
    glutton_drifting glutton_lit morsel_drifting morsel_lit
    leech_drifting leech_draining leech_lit snuffer_walking snuffer_snuffing snuffer_lit
    giant_calm giant_angry giant_furious giant_roaring giant_lit
    wisp big_wisp heart_pickup orb candelabra_dark candelabra_lit lantern
    heart_full heart_empty candle_icon upgrade_icons
    evolution_icons treat_icons reroll_icon lighthouse
}

pub fn draw<'a>(game: &'a Mansion, scene: &mut Scene<'a>) {
    if game.offer.is_some() {
        scene.moment.blend = 1.0;
    }
    let tick = game.night_ticks.wrapping_add(scene.moment.overtime);
    let camera = game.camera_of(scene.seating.own);
    let focus = camera.focus + camera.last_step * (scene.moment.blend - 1.0);
    scene.camera = scene.viewport.camera(focus, game.floor.level.size_px());

    house::draw_below(game, tick, scene);
    figures::draw_pickups(game, tick, scene);
    evolved::draw_lighthouses(game, tick, scene);
    let day_ticks = match game.dawn {
        Some(dawn) => (dawn.age + DAYBREAK_TICKS).saturating_sub(dawn::DAWN_TICKS),
        None if game.outcome == Outcome::Won => scene.moment.overtime,
        None => 0,
    };
    let risen = (day_ticks as f32 / DAYBREAK_TICKS as f32).min(1.0);
    scene.lighting.flood = DAWN_LIGHT * risen * risen;
    if game.outcome != Outcome::Won || scene.moment.overtime == 0 {
        let gaze = game.players[game.nearest_player(focus)].body.pos;
        scene.show_swarm(SwarmView {
            swarm: &game.swarm,
            rules: &game.rules.boos,
            gaze,
            tick,
        });
    }
    figures::draw_ghosts(game, tick, scene);
    evolved::draw_sparks(game, tick, scene);
    figures::draw_players(game, tick, scene);
    house::draw_above(game, tick, scene);
    light(game, tick, scene);
}

pub fn torch_view(game: &Mansion, index: usize) -> TorchView<'_> {
    TorchView {
        torch: &game.players[index].torch,
        rules: &game.rules.battery,
        tick: game.night_ticks,
        colour: PLAYER_COLOURS[index],
    }
}

fn light(game: &Mansion, tick: u32, scene: &mut Scene) {
    scene.show_walls(game.walls());
    let (view, moment, lighting) = (scene.view(), scene.moment, &mut scene.lighting);
    let seating = scene.seating;
    let lag =
        |index: usize| game.players[index].body.lag(moment.blend) + seating.smoothing_of(index);
    let in_view = game.lights.shines.iter().filter(|shine| {
        let [min, max] = shine.beam.bounds();
        moment.overtime == 0 && view.shrunk(-MOST_LAG_PX).overlaps(Rect { min, max })
    });
    for shine in in_view {
        let lag = shine.holder.map_or(Vec2::ZERO, |index| lag(index.into()));
        let beam = shine.beam.moved_by(lag);
        match shine.glare {
            1.0 => lighting.beams.push(beam),
            _ if shine.is_flash && moment.calm => lighting.dim_beams.push((beam, CALM_FLASH_GLARE)),
            glare => lighting.dim_beams.push((beam, glare)),
        }
    }

    // The iris closes on the first halo, which is to be the viewer, or else the last who fell.
    let mut order: Vec<usize> = (0..game.players.len()).collect();
    order.sort_by_key(|&index| (seating.own != Some(index), game.players[index].fallen_ticks));
    lighting.halos.extend(
        order
            .iter()
            .map(|&index| game.players[index].body.pos + lag(index)),
    );
    lighting.halo_radius_px = game.rules.flashlight.halo_px;
    let shining = order
        .into_iter()
        // The sun does not flicker with a battery.
        .filter(|&index| game.players[index].torch.is_on && game.dawn.is_none());
    lighting.beam_brightness = shining
        .map(|index| torch_view(game, index).brightness(moment.calm))
        .reduce(f32::max)
        .unwrap_or(1.0);
    lighting.ambient = AMBIENT;
    lighting.set_time(tick, moment.blend);
}
