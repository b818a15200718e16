//! What putt's world looks like.

mod backdrop;

mod fittings;
mod golfer;

use glam::{IVec2, Vec2, Vec3, vec2};

pub use self::fittings::GRAVE_COLOURS;
use super::{
    backdrop::Backdrop,
    game::Putt,
    turn::{GULPING_TICKS, Phase},
};
use crate::{
    scene::{
        Origin, Scene, Viewport, candlelight, flicker, mode_flipbooks,
        palette::{self, Colour},
    },
    sim::{Level, Tile, cells_in, scramble},
};

/// Each player's sweet, none of them the colour of danger.
pub const PLAYER_COLOURS: [Colour; 4] = [
    palette::ACCENT,
    palette::SPIRIT,
    [0xfa, 0xb0, 0xd8, 0xff],
    palette::TEXT,
];
/// It is brighter under the moon than indoors.
const MOONLIGHT: f32 = 2.6;
const DAWN: Vec3 = Vec3::new(0.95, 0.55, 0.34);
const LAMP_LIGHT: Vec3 = Vec3::new(0.6, 0.3, 0.09);
const GHOST_LIGHTS: [Vec3; 4] = [
    Vec3::new(0.10, 0.30, 0.28),
    Vec3::new(0.20, 0.28, 0.18),
    Vec3::new(0.36, 0.22, 0.08),
    Vec3::new(0.45, 0.08, 0.12),
];
/// A tint's alpha lets a sprite glow a little, so that what is on the course shows in the dark.
const FAINT_GLOW: Colour = [0xff, 0xff, 0xff, 85];
/// From the mouth to the middle of the ghost's picture.
const GHOST_BODY: Vec2 = Vec2::new(0.0, -14.0);
const CHEWING_TICKS: u32 = 44;
const SNAP_TICKS: u32 = 16;
const FIREFLIES: u32 = 28;

mode_flipbooks! { "putt":
    peckish hungry starving ravenous chewing content roaring
    rough grass mud ice paving planks water wall_tops wall_faces downhill
    tee bumper bumper_hit gate_bar gate_post grave wisp sweet splash life_icon ghost_icon
}

pub fn camera(game: &Putt, focus: Vec2, viewport: &Viewport) -> IVec2 {
    viewport.camera(focus, game.stage().level.size_px())
}

pub fn draw(game: &Putt, scene: &mut Scene) {
    let tick = game.ticks.wrapping_add(scene.moment.overtime);
    let (stage, hole) = (game.stage(), game.hole());
    let level = &stage.level;
    let focus = game.focus[0].lerp(game.focus[1], scene.moment.blend);
    scene.camera = camera(game, focus, &scene.viewport);
    let rasterise = || Backdrop::new(hole, level);
    draw_tiles(level, tick, scene);
    backdrop::draw(stage.backdrop.get_or_init(rasterise), tick, scene);

    let tileset = BOOKS.rough.nth(0).sheet;
    for &(tile, pos) in &hole.ornaments {
        let ornament = scene.tile(tileset, tile, pos);
        scene
            .actors
            .extend(ornament.map(|sprite| sprite.tinted(FAINT_GLOW)));
    }
    fittings::draw(game, tick, scene);
    draw_ghost(game, tick, scene);
    let mario = golfer::draw_mario(game, tick, scene);
    // What stands lower on the screen is nearer.
    scene
        .actors
        .sort_by_key(|sprite| sprite.place[1] + sprite.place[3]);
    draw_fireflies(level.size_px(), tick, scene);
    let ball = golfer::draw_stroke(game, tick, scene);

    scene.show_walls(&stage.walls);
    let lighting = &mut scene.lighting;
    let beam = game.turn.beam(hole, &game.rules);
    lighting
        .beams
        .push(beam.moved_by(mario - game.turn.mario.pos));
    lighting.beam_brightness = 0.55;
    lighting.halos.push(mario);
    lighting.halos.extend(ball);
    lighting.halo_radius_px = game.rules.flashlight.halo_px;
    lighting.ambient = MOONLIGHT;
    lighting.flood = DAWN * dawn(game);
    lighting.set_time(tick, scene.moment.blend);
    for (nth, &pos) in (1..).zip(&hole.lamps) {
        scene.add_lamp(pos, 130.0, candlelight(LAMP_LIGHT, tick, nth));
    }
}

/// The light of something that glows in this colour.
fn light_of(colour: Colour) -> Vec3 {
    let [red, green, blue, _] = colour.map(|channel| f32::from(channel) / 255.0);
    let colour = Vec3::new(red, green, blue);
    colour * colour * 0.35
}

/// Rough grass shows wherever the first layer has no tile, beyond the map's edges too.
fn draw_tiles(level: &Level, tick: u32, scene: &mut Scene) {
    let (rough, view) = (BOOKS.rough.nth(0), scene.view());
    let (first, last) = (level.cell_at(view.min), level.cell_at(view.max));
    for cell in cells_in(first, last) {
        let ground = level.layers.first();
        let id = ground.and_then(|layer| level.tile_at(layer, cell).id());
        // The tileset's first row is the only one with no holes in it.
        let is_own = level.own_tile_at(0, cell) != Tile::NONE;
        if is_own || id.is_none_or(|id| id >= rough.sheet.grid().x) {
            scene
                .ground
                .push(scene.art.sprite(rough, level.centre_of(cell)));
        }
    }
    for nth in 0..level.layers.len() {
        for shown in scene.tiles(level, nth, rough.sheet, tick) {
            match shown.origin {
                Origin::Scenery => scene.actors.extend(shown.sprite),
                Origin::BuiltIn | Origin::Own => scene.scenery.extend(shown.sprite),
            }
        }
    }
}

fn draw_ghost(game: &Putt, tick: u32, scene: &mut Scene) {
    let (turn, hole) = (&game.turn, game.hole());
    let age = turn.phase_ticks;
    let hunger = turn.hunger(hole);
    let snaps = turn
        .skipped_at
        .is_some_and(|at| age.wrapping_sub(at) < SNAP_TICKS);
    let (book, light) = match turn.phase {
        Phase::Gulping if age < CHEWING_TICKS => (BOOKS.chewing, 0),
        Phase::Gulping => (BOOKS.content, 0),
        Phase::Raging => (BOOKS.roaring, 3),
        Phase::Rolling if snaps => (BOOKS.chewing, hunger),
        _ => (
            [BOOKS.peckish, BOOKS.hungry, BOOKS.starving, BOOKS.ravenous][hunger],
            hunger,
        ),
    };
    scene.add_actor(book.looped(tick), hole.mouth + GHOST_BODY);
    scene.add_lamp(hole.mouth, 120.0, GHOST_LIGHTS[light]);
}

fn draw_fireflies(field: Vec2, tick: u32, scene: &mut Scene) {
    for fly in 0..FIREFLIES {
        let home = vec2((scramble(fly) >> 16) as f32, (scramble(!fly) >> 16) as f32) / 65_536.0;
        let own_time = tick.wrapping_add(fly * 53);
        let wander = vec2(
            flicker(own_time, fly, 170),
            flicker(own_time, fly + 64, 130),
        );
        if flicker(own_time, fly + 128, 70) > 0.55 {
            let firefly = scene.dot(home * field + wander * 70.0, 1.0, palette::FLAME_CORE);
            scene.actors.push(firefly);
        }
    }
}

/// From 0 at night to 1 in the morning.
fn dawn(game: &Putt) -> f32 {
    let (turn, hole) = (&game.turn, game.hole());
    if !hole.script.has_dawn {
        return 0.0;
    }
    let now = turn.progress(hole);
    let left = 1.0 - (turn.phase_ticks as f32 / GULPING_TICKS as f32).min(1.0);
    let rising = if turn.phase == Phase::Gulping {
        left * hole.script.ending.step()
    } else {
        0.0
    };
    let height = 0.2 + 0.8 * (now - rising);
    height * height
}
