//! These need an adapter, and fail without one. A software adapter will do.

mod atlas;
mod blackout;
mod lamps;
mod sea;
mod shadows;
mod shortcuts;
mod snapshot;

use std::sync::{Mutex, MutexGuard, OnceLock};

use glam::{UVec2, Vec2, uvec2};
use image::RgbImage;

pub use snapshot::assert_matches_snapshot;

use super::{Gpu, Offscreen, Quality, RenderOptions, Shortcuts, View};
use crate::{
    files::{Replay, rules},
    modes::{MAIN_MODE, MODES, ModeInfo, STRESS, Setup},
    play::{Bot, Game},
    scene::{Art, ArtOptions, Display, Moment, Scene, Viewport},
    sim::{Beam, Buttons, COMPASS, Command},
};

const FULL: UVec2 = uvec2(1280, 720);

pub fn open_gpu() -> Gpu {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    pollster::block_on(Gpu::open(&instance, None, None)).unwrap()
}

/// One device for all tests, and one test on it at a time.
pub fn shared_gpu() -> MutexGuard<'static, Gpu> {
    static GPU: OnceLock<Mutex<Gpu>> = OnceLock::new();
    GPU.get_or_init(|| Mutex::new(open_gpu()))
        .lock()
        .unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub fn shoot(offscreen: &mut Offscreen, scene: &Scene, options: RenderOptions) -> RgbImage {
    offscreen.draw(scene, &options).unwrap();
    offscreen.read().unwrap()
}

fn plain(quality: Quality) -> RenderOptions {
    RenderOptions {
        shortcuts: Shortcuts::NONE,
        ..RenderOptions::at(quality)
    }
}

fn scene_of<'a>(game: &'a Game, art: &'a Art, display: Display, blend: f32) -> Scene<'a> {
    let mut scene = Scene::new(
        art,
        Viewport::new(display),
        Moment {
            blend,
            ..Moment::LATEST_TICK
        },
    );
    game.draw(&mut scene);
    scene
}

fn full_scene(game: &Game) -> Scene<'_> {
    scene_of(game, Art::built_in(), Display::plain(FULL), 1.0)
}

fn played_by_bot(setup: Setup, ticks: u32) -> Game {
    let (mut game, mut bot) = (Game::start(setup).unwrap(), Bot::new(0));
    (0..ticks).for_each(|_| game.step(&[bot.command(game.mode())]));
    game
}

/// The bot's game from the mode's first release, a third of the way through, at a tick with a beam
/// if one comes soon.
fn mid_game(mode: &ModeInfo) -> Game {
    let read = |folder| {
        std::fs::read(format!(
            "{}/tests/{folder}/{}-bot.replay",
            env!("CARGO_MANIFEST_DIR"),
            mode.name
        ))
    };
    let file = read("release-1").or_else(|_| read("samples")).unwrap();
    let replay = Replay::from_bytes(&file).unwrap();
    let (mut game, third) = (
        Game::start(replay.setup.clone()).unwrap(),
        replay.ticks() / 3,
    );
    while game.status().ticks
        < third
            + if game.mode().ambience().light_on {
                0
            } else {
                200
            }
    {
        assert!(game.follow(&replay.tracks));
    }
    game
}

fn swarm(boos: usize, seed: u64, ticks: u32) -> Game {
    played_by_bot(
        Setup {
            boos,
            ..rules::preset(STRESS, "stress", seed).unwrap()
        },
        ticks,
    )
}

fn distance_to_edge(beam: &Beam, point: Vec2) -> f32 {
    let to_edge = |edge: usize| {
        let (from, along) = (beam.0[edge], beam.0[(edge + 1) % 3] - beam.0[edge]);
        point.distance(
            from + along * ((point - from).dot(along) / along.length_squared()).clamp(0.0, 1.0),
        )
    };
    (0..3).map(to_edge).fold(f32::MAX, f32::min)
}

#[test]
fn the_gpus_mask_is_the_cpus_hit_test_in_all_eight_directions_and_is_what_gets_lit() {
    let gpu = shared_gpu();
    let mut cameras: [Offscreen; 4] =
        std::array::from_fn(|_| Offscreen::new(gpu.clone(), FULL).unwrap());
    for direction in COMPASS {
        let mut game = Game::start(rules::preset(MAIN_MODE, "normal", 1).unwrap()).unwrap();
        (0..17).for_each(|_| game.step(&[Command::keys(direction, Buttons::LIGHT)]));
        let beam = game.mode().report().players[0].beam.unwrap();
        let (scene, mut dark) = (full_scene(&game), full_scene(&game));
        dark.lighting.beams.clear();

        let mask = shoot(
            &mut cameras[3],
            &scene,
            RenderOptions {
                view: View::Beam,
                ..RenderOptions::at(Quality::High)
            },
        );
        let mut inside = 0;
        for (x, y, pixel) in mask.enumerate_pixels() {
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            let expected = if beam.contains(centre) {
                [255; 3]
            } else {
                [0; 3]
            };
            assert!(
                pixel.0 == expected || distance_to_edge(&beam, centre) < 0.01,
                "{direction:?} at {centre}"
            );
            inside += u32::from(pixel.0 == [255; 3]);
        }
        assert!(inside.abs_diff(16_569) < 200, "{inside} pixels");

        for (camera, (name, quality)) in cameras.iter_mut().zip(Quality::NAMES) {
            let [on, off] =
                [&scene, &dark].map(|scene| shoot(camera, scene, RenderOptions::at(quality)));
            let pixels = mask.pixels().zip(on.pixels().zip(off.pixels()));
            let (mut spilt, mut brightened) = (0, 0);
            for (mask, (on, off)) in pixels {
                spilt += u32::from(
                    mask[0] == 0 && (0..3).any(|channel| on[channel].abs_diff(off[channel]) > 1),
                );
                brightened += u32::from(mask[0] != 0 && on[0] > off[0].saturating_add(20));
            }
            assert!(
                spilt == 0 && brightened > inside * 97 / 100,
                "{name}: {spilt} spilt, {brightened} of {inside} lit"
            );
        }
    }
}

#[test]
fn a_collapsed_beam_lights_no_pixel() {
    let game = swarm(0, 1, 0);
    let mut scene = full_scene(&game);
    scene.lighting.beams = vec![
        Beam([Vec2::splat(100.5); 3]),
        Beam([0.5, 50.5, 300.5].map(Vec2::splat)),
    ];
    let options = RenderOptions {
        view: View::Beam,
        ..RenderOptions::at(Quality::Low)
    };
    let mask = shoot(
        &mut Offscreen::new(shared_gpu().clone(), FULL).unwrap(),
        &scene,
        options,
    );
    assert!(mask.iter().all(|&channel| channel == 0));
}

#[test]
fn every_mode_looks_as_it_should_at_each_quality() {
    let games: Vec<Game> = MODES.iter().map(|mode| mid_game(mode)).collect();
    let gpu = shared_gpu();
    for (name, quality) in Quality::NAMES {
        let mut offscreen = Offscreen::new(gpu.clone(), FULL).unwrap();
        for (mode, game) in MODES.iter().zip(&games) {
            let picture = shoot(&mut offscreen, &full_scene(game), plain(quality));
            assert_matches_snapshot(&format!("{}-{name}", mode.name), &picture);
        }
    }
}

#[test]
fn the_game_looks_as_it_should_on_a_screen_of_each_shape() {
    let gpu = shared_gpu();
    let game = played_by_bot(
        Setup {
            boos: 150,
            ..rules::preset(MAIN_MODE, "normal", 3).unwrap()
        },
        150,
    );
    for (name, size) in [
        ("ultrawide", uvec2(1720, 500)),
        ("portrait", uvec2(500, 800)),
    ] {
        let scene = scene_of(&game, Art::built_in(), Display::plain(size), 1.0);
        assert_matches_snapshot(
            name,
            &shoot(
                &mut Offscreen::new(gpu.clone(), size).unwrap(),
                &scene,
                RenderOptions::at(Quality::High),
            ),
        );
    }
}

#[test]
fn twice_the_size_is_exactly_each_pixel_four_times() {
    let (gpu, game) = (shared_gpu(), swarm(300, 1, 30));
    let [small, large] = [FULL, FULL * 2].map(|size| {
        let scene = scene_of(&game, Art::built_in(), Display::plain(size), 1.0);
        shoot(
            &mut Offscreen::new(gpu.clone(), size).unwrap(),
            &scene,
            RenderOptions::at(Quality::Low),
        )
    });
    for (x, y, pixel) in large.enumerate_pixels() {
        assert!(
            (0..3).all(
                |channel| pixel[channel].abs_diff(small.get_pixel(x / 2, y / 2)[channel]) <= 1
            ),
            "{x}, {y}"
        );
    }
}

#[test]
fn a_lost_device_is_reported_and_a_new_one_draws_the_same_picture() {
    let _one_at_a_time = shared_gpu();
    let (game, options) = (swarm(300, 1, 30), RenderOptions::at(Quality::High));
    let gpu = open_gpu();
    let mut offscreen = Offscreen::new(gpu.clone(), FULL).unwrap();
    let before = shoot(&mut offscreen, &full_scene(&game), options);
    gpu.device.destroy();
    assert!(offscreen.draw(&full_scene(&game), &options).is_err());
    assert!(
        shoot(
            &mut Offscreen::new(open_gpu(), FULL).unwrap(),
            &full_scene(&game),
            options
        ) == before
    );
}
