//! What the maze looks like: the camera and the light here, the rest in the two files beside this.

mod figures;
mod garden;

use glam::{IVec2, Vec2, Vec3};

use super::{
    game::{CAUGHT_TICKS, CLEARED_TICKS, Maze, Phase},
    grid::Grid,
};
use crate::{
    modes::Outcome,
    scene::{Scene, TorchView, Viewport, mode_flipbooks},
    sim::ticks,
};

/// The dark is thinner outdoors.
const MOONLIT: f32 = 1.4;
const PELLET_LIGHT: Vec3 = Vec3::new(0.42, 0.52, 0.50);
const DAWN_LIGHT: Vec3 = Vec3::new(0.95, 0.62, 0.28);
/// Light takes this long to flood in or ebb away, so that it never flashes.
const SWELL_TICKS: f32 = 20.0;
/// A board that scrolls up and down can move this far past its edge, out from under the HUD.
const OVERSCROLL_PX: i32 = 60;
const IRIS_OPEN_PX: f32 = 1400.0;
const IRIS_CLOSED_PX: f32 = 40.0;

mode_flipbooks! { "maze":
    tiles gravel lawn lamp_post ornaments pellet flagstones gate
    standing running caught shadow ghost scared_ghost eyes held_face scared_face wisp alert
    portraits scared_portraits wisp_icon life_icon
}

/// Along an axis on which the board fits, it is centred. Along another, the camera follows.
pub fn camera(grid: &Grid, mario: Vec2, viewport: &Viewport) -> IVec2 {
    let picture = viewport.picture.as_ivec2();
    let spare = grid.size_px().as_ivec2() - picture;
    let slack = IVec2::Y * OVERSCROLL_PX;
    let following = (mario.round().as_ivec2() - picture / 2)
        .max(-slack)
        .min(spare + slack);
    IVec2::select(spare.cmple(IVec2::ZERO), spare / 2, following)
}

pub fn torch_view(game: &Maze) -> TorchView<'_> {
    TorchView::new(&game.torch, &game.rules.battery, game.ticks)
}

pub fn draw(game: &Maze, scene: &mut Scene) {
    let tick = game.ticks.wrapping_add(scene.moment.overtime);
    // Nobody moves between phases, whatever their last step was.
    let blend = match game.phase {
        Phase::Playing => scene.moment.blend,
        _ => 1.0,
    };
    let lag = game.mario.mover.lag(blend);
    let mario = game.mario_pos() + lag;
    scene.camera = camera(game.grid(), mario, &scene.viewport);
    garden::draw(game, tick, scene);
    figures::draw(game, tick, blend, scene);
    scene.show_walls(&game.board.walls);

    let age = game.phase_ticks + scene.moment.overtime;
    let lighting = &mut scene.lighting;
    let beam = game.beam.filter(|_| game.outcome == Outcome::Playing);
    lighting.beams.extend(beam.map(|beam| beam.moved_by(lag)));
    lighting.beam_brightness = torch_view(game).brightness(scene.moment.calm);
    lighting.halos.push(mario);
    lighting.halo_radius_px = game.rules.flashlight.halo_px;
    lighting.ambient = MOONLIT;
    lighting.flood = flood(game, scene.moment.overtime);
    lighting.iris_radius_px = iris(game, age);
    lighting.set_time(tick, scene.moment.blend);
}

fn flood(game: &Maze, overtime: u32) -> Vec3 {
    let swell = |ticks: u32| (ticks as f32 / SWELL_TICKS).min(1.0);
    match game.phase {
        _ if game.outcome == Outcome::Won => DAWN_LIGHT * swell(overtime),
        Phase::Cleared => DAWN_LIGHT * swell(game.phase_ticks),
        Phase::Playing if game.fright > 0 => {
            let ebb_ticks = ticks(game.rules.fright.blinks_for_s).max(1);
            let ebb = (game.fright as f32 / ebb_ticks as f32).min(1.0);
            PELLET_LIGHT * swell(game.since_flood) * ebb
        }
        _ => Vec3::ZERO,
    }
}

/// The light closes on Mario between lives and boards, and opens on him again.
fn iris(game: &Maze, age: u32) -> Option<f32> {
    let open = match game.phase {
        _ if game.outcome != Outcome::Playing => return None,
        Phase::Caught => 1.0 - age as f32 / (0.6 * CAUGHT_TICKS as f32),
        Phase::Cleared => (CLEARED_TICKS - age) as f32 / 30.0,
        Phase::Ready if age < game.ticks => age as f32 / 30.0,
        _ => return None,
    };
    let open = open.clamp(0.0, 1.0);
    Some(IRIS_CLOSED_PX + (IRIS_OPEN_PX - IRIS_CLOSED_PX) * open * open * open)
}
