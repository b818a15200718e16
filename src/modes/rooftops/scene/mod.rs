//! What the roofs look like, back to front, and how each setting is lit.

mod backdrop;

mod effects;
mod figures;
mod fixtures;
mod tiles;

use glam::{IVec2, Vec2, Vec3};

use super::{
    bounds::Bounds,
    game::Rooftops,
    things::Setting,
    world::{DYING_TICKS, FINISH_TICKS, PIPE_TICKS, Phase, World},
};
use crate::scene::{Art, Frame, Scene, Sprite, TorchView, Viewport, flicker, mode_flipbooks};

const HALL_LIGHT: Vec3 = Vec3::new(0.36, 0.31, 0.40);
const FIRELIGHT: Vec3 = Vec3::new(0.62, 0.30, 0.08);
const SPIRIT_LIGHT: Vec3 = Vec3::new(0.06, 0.34, 0.30);
const IRIS_TICKS: u32 = 24;
const IRIS_OPEN_PX: f32 = 1000.0;

mode_flipbooks! { "rooftops":
    idle blink run skid jump fall duck throw grow dying
    rat rat_squashed snail shell bat imp imp_squashed
    boss_flying boss_roaring boss_swooping boss_stone boss_cracked ember
    coin mushroom flower fireball moonstone dust shard empty_block icons
    sign arrow ghost_faint ghost_firm lift lamp_dark lamp_lit princess_caged princess_free
    castle town moon cloud hall_wall cellar_wall
}

pub fn camera(world: &World, viewport: &Viewport, blend: f32) -> IVec2 {
    let mario = world.mario.body.drawn_feet(blend);
    world
        .camera
        .corner(blend, mario, viewport.picture, world.area.bounds)
}

pub fn draw<'a>(game: &'a Rooftops, scene: &mut Scene<'a>) {
    let world = &game.world;
    let tick = game.ticks.wrapping_add(scene.moment.overtime);
    scene.camera = camera(world, &scene.viewport, scene.moment.blend);

    backdrop::draw(world, tick, scene);
    fixtures::draw_castles(world, tick, scene);
    let false_walls = tiles::draw(world, &game.effects, tick, scene);
    fixtures::draw(world, tick, scene);
    figures::draw(world, &game.effects, tick, scene);
    effects::draw(&game.effects, scene);
    scene.actors.extend(false_walls);
    light(game, tick, scene);
}

fn light(game: &Rooftops, tick: u32, scene: &mut Scene) {
    let (world, blend) = (&game.world, scene.moment.blend);
    let body = &world.mario.body;
    let lag = body.drawn_feet(blend) - body.feet.as_vec2();
    let view = scene.view();
    scene.show_walls(&world.course.walls);

    let lighting = &mut scene.lighting;
    let halo_px = world.rules.flashlight.halo_px;
    (lighting.flood, lighting.ambient, lighting.halo_radius_px) = match world.area.setting {
        Setting::Roofs => (backdrop::moonlight(world.course.sky), 1.0, 0.0),
        Setting::Hall => (HALL_LIGHT, 1.0, halo_px * 0.7),
        Setting::Underground => (Vec3::ZERO, 0.8, halo_px),
    };
    lighting
        .halos
        .push((body.centre() + lag).clamp(view.min, view.max));
    lighting
        .beams
        .extend(world.mario.beam.map(|beam| beam.moved_by(lag)));
    let battery = world.rules.torch.battery();
    let torch = TorchView::new(&world.mario.torch, &battery, tick);
    lighting.beam_brightness = torch.brightness(scene.moment.calm);
    if world.area.setting == Setting::Roofs {
        // Under the moon, the full beam would bleach what it shows.
        lighting.beam_brightness *= 0.6;
    }
    lighting.iris_radius_px = iris(game).map(|open| IRIS_OPEN_PX * open * open);
    lighting.set_time(tick, blend);
}

/// How far it is open, from 0 to 1. It hides each cut: a pipe, a new life, the next level.
fn iris(game: &Rooftops) -> Option<f32> {
    let world = &game.world;
    let until = |end: u32| end.saturating_sub(world.phase_ticks);
    let has_next_level = (game.cleared as usize) + 1 < game.courses.len();
    let ticks_from_cut = match world.phase {
        Phase::Entering(_) => until(PIPE_TICKS),
        Phase::Emerging => world.phase_ticks,
        Phase::Dying if world.inventory.lives > 0 => until(DYING_TICKS),
        Phase::Finishing if has_next_level => until(FINISH_TICKS),
        Phase::Running if world.clock < game.ticks => world.clock,
        _ => return None,
    };
    (ticks_from_cut < IRIS_TICKS).then_some(ticks_from_cut as f32 / IRIS_TICKS as f32)
}

/// What the picture shows of the world, and `margin_px` more on every side.
fn in_view(scene: &Scene, margin_px: i32) -> Bounds {
    let view = scene.view();
    Bounds {
        min: view.min.as_ivec2(),
        max: view.max.as_ivec2(),
    }
    .grown(IVec2::splat(margin_px))
}

/// A frame with the middle of its bottom edge at `feet`.
fn standing(art: &Art, frame: Frame, feet: Vec2) -> Sprite {
    art.sprite(
        frame,
        feet - Vec2::Y * art.cell_size(frame.sheet).y as f32 / 2.0,
    )
}

/// The same, sunk into something by `depth_px` and cut off where it goes in.
fn sunk(art: &Art, frame: Frame, feet: Vec2, depth_px: u32) -> Sprite {
    let depth_px = depth_px.min(art.cell_size(frame.sheet).y);
    let mut sprite = standing(art, frame, feet + Vec2::Y * depth_px as f32);
    sprite.place[3] -= depth_px as i16;
    sprite.source[3] -= depth_px as i16;
    sprite
}

fn add_firelight(pos: Vec2, radius_px: f32, tick: u32, scene: &mut Scene) {
    let strength = flicker(tick, pos.x as u32 / 64, 9);
    scene.add_lamp(
        pos,
        radius_px + 10.0 * strength,
        FIRELIGHT * (0.8 + 0.2 * strength),
    );
}

fn add_spirit_light(pos: Vec2, radius_px: f32, scene: &mut Scene) {
    scene.add_lamp(pos, radius_px, SPIRIT_LIGHT);
}
