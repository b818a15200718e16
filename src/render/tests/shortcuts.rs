//! Each shortcut against the plain way, and the GPU's poses against the CPU's.

use glam::uvec2;
use image::RgbImage;

use super::*;

/// The same device, but one that takes the shortcuts meant for a software adapter.
fn taking_every_shortcut(gpu: &Gpu) -> Gpu {
    let mut gpu = gpu.clone();
    gpu.summary.software = true;
    gpu
}

pub fn largest_difference(a: &RgbImage, b: &RgbImage) -> u8 {
    let differences = a
        .as_raw()
        .iter()
        .zip(b.as_raw())
        .map(|(a, b)| a.abs_diff(*b));
    differences.max().unwrap()
}

fn pixels_beyond_rounding(a: &RgbImage, b: &RgbImage) -> usize {
    let pairs = a.pixels().zip(b.pixels());
    pairs
        .filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 1))
        .count()
}

#[test]
fn each_shortcut_alone_and_all_together_draw_the_plain_picture_in_every_mode() {
    let mut games: Vec<(&str, Game)> = MODES
        .iter()
        .map(|mode| (mode.name, mid_game(mode)))
        .collect();
    games.push(("stress", swarm(9000, 1, 50)));
    let gpu = shared_gpu();
    let mut offscreen = Offscreen::new(taking_every_shortcut(&gpu), FULL).unwrap();
    // The floor is cut only under a culled swarm.
    let alone = Shortcuts::NAMES.map(|(name, shortcut)| {
        (
            name,
            shortcut.with(Shortcuts::CULLING, name == "cut floor" || name == "culling"),
        )
    });
    for (_, quality) in Quality::NAMES {
        for (mode, game) in &games {
            let (scene, mut stormy) = (full_scene(game), full_scene(game));
            (stormy.lighting.lightning, stormy.lighting.iris_radius_px) = (0.5, Some(300.0));
            // The first is drawn over what another picture has left in every target.
            for (scene, singles) in [(&scene, &alone[..]), (&stormy, &[])] {
                let sets = [("all", Shortcuts::ALL)].iter().chain(singles);
                let pictures: Vec<_> = sets
                    .map(|&(name, shortcuts)| {
                        (
                            name,
                            shoot(
                                &mut offscreen,
                                scene,
                                RenderOptions {
                                    shortcuts,
                                    ..plain(quality)
                                },
                            ),
                        )
                    })
                    .collect();
                let reference = shoot(&mut offscreen, scene, plain(quality));
                // Clipping cuts slivers from a quad that is stretched past the picture, and a
                // rasteriser may take the next texel in those.
                let is_clipped = scene.scenery.iter().any(|it| it.place[2] > FULL.x as i16);
                for (name, picture) in pictures {
                    let off = pixels_beyond_rounding(&picture, &reference);
                    assert!(
                        off <= if is_clipped { FULL.x as usize / 2 } else { 0 },
                        "{name} has {off} wrong pixels in {mode} at {quality:?}"
                    );
                }
            }
        }
    }
}

/// Culling poses the boos on the CPU, from the swarm as it is, so it shows any stale record.
#[test]
fn the_gpus_records_keep_up_with_a_swarm_over_ticks_skipped_frames_and_another_game() {
    let art = Art::new(&ArtOptions {
        boo_size: Some(uvec2(3, 3)),
        ..Default::default()
    });
    let mut offscreen = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    // More than a page, and a block that is not full.
    for mut game in [swarm(140_001, 1, 40), swarm(140_001, 2, 40)] {
        let mut bot = Bot::new(0);
        for ticks in [0, 1, 1, 0, 2, 20] {
            (0..ticks).for_each(|_| game.step(&[bot.command(game.mode())]));
            let scene = scene_of(&game, &art, Display::plain(FULL), 0.37);
            let [by_gpu, by_cpu] = [Shortcuts::NONE, Shortcuts::CULLING].map(|shortcuts| {
                let options = RenderOptions {
                    shortcuts,
                    view: View::Unlit,
                    ..plain(Quality::Low)
                };
                (
                    offscreen.draw(&scene, &options).unwrap().drawn,
                    offscreen.read().unwrap(),
                )
            });
            assert!(
                by_cpu.0 < by_gpu.0 && by_gpu.1 == by_cpu.1,
                "after {ticks} more ticks"
            );
        }
    }
}

#[test]
fn the_gpu_poses_stunned_and_dazed_boos_as_the_cpu_does() {
    let mut offscreen = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    let setup = Setup {
        boos: 3000,
        rules: rules::parse(MAIN_MODE, b"[boos]\nlight_banishes = false\nstunned_can_catch = true\nstun_s = 1\nspeed_px_per_s = 5").unwrap(),
        ..rules::preset(MAIN_MODE, "normal", 1).unwrap()
    };
    let mut game = Game::start(setup).unwrap();
    for direction in COMPASS {
        (0..3).for_each(|_| game.step(&[Command::keys(direction, Buttons::LIGHT)]));
    }
    let scene = full_scene(&game);
    let swarm = scene.swarm.unwrap();
    assert!(
        swarm
            .swarm
            .iter()
            .filter(|boo| (1..swarm.rules.hold_when_lit()).contains(&boo.mood.hold()))
            .count()
            > 20
    );
    let [by_gpu, by_cpu] = [Shortcuts::NONE, Shortcuts::CULLING].map(|shortcuts| {
        shoot(
            &mut offscreen,
            &scene,
            RenderOptions {
                shortcuts,
                ..plain(Quality::Low)
            },
        )
    });
    assert!(by_gpu == by_cpu);
}

#[test]
fn a_boo_one_float_short_of_half_a_pixel_is_in_the_same_place_for_the_gpu_and_the_cpu() {
    let (game, art) = (swarm(150_063, 67, 140), Art::new(&ArtOptions::default()));
    let scene = scene_of(&game, &art, Display::plain(FULL), 0.6);
    let view = scene.swarm.unwrap();
    let rules = crate::scene::PoseRules::new(&view, &art, 0.6);
    let is_on_the_edge = |boo| rules.centre(&boo).x == 511.5_f32.next_down();
    assert!(view.swarm.iter().any(is_on_the_edge));

    let mut offscreen = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    let [by_gpu, by_cpu] = [Shortcuts::NONE, Shortcuts::CULLING].map(|shortcuts| {
        let options = RenderOptions {
            shortcuts,
            ..plain(Quality::Low)
        };
        shoot(&mut offscreen, &scene, options)
    });
    assert!(by_gpu == by_cpu);
}

#[test]
fn culling_changes_no_pixel() {
    let gpu = shared_gpu();
    let phone = Display {
        page_pixel_ratio: Some(1.0),
        ..Display::plain(uvec2(390, 844))
    };
    // Boos, ticks, size of a boo, display, blend and quality. Tick 50 is just after a turn, with
    // boos chasing, appearing, shy and shrinking.
    let cases = [
        (1500, 3, None, Display::plain(FULL), 1.0, Quality::High),
        (3900, 50, None, Display::plain(FULL), 0.3, Quality::Medium),
        (20_001, 50, None, Display::plain(FULL), 1.0, Quality::Low),
        (
            90_000,
            8,
            None,
            Display::plain(uvec2(640, 400)),
            0.0,
            Quality::Low,
        ),
        (150_063, 140, None, Display::plain(FULL), 0.6, Quality::Low),
        (60_000, 100, None, phone, 0.5, Quality::Low),
        (
            9000,
            50,
            Some(uvec2(84, 83)),
            Display::plain(FULL),
            1.0,
            Quality::Low,
        ),
        (30_000, 50, Some(uvec2(33, 9)), phone, 0.2, Quality::Low),
        (
            600_000,
            20,
            Some(uvec2(3, 2)),
            Display::plain(FULL),
            1.0,
            Quality::Low,
        ),
    ];
    let rounds = std::env::var("BOO_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    for (seed, (boos, ticks, boo_size, display, blend, quality)) in (0..).zip(cases.repeat(rounds))
    {
        let (game, art) = (
            swarm(boos, seed, ticks),
            Art::new(&ArtOptions {
                boo_size,
                ..Default::default()
            }),
        );
        let mut scene = scene_of(&game, &art, display, blend);
        scene.camera += glam::ivec2(seed as i32 % 3 * 5, -(seed as i32 % 2) * 7);
        let mut offscreen = Offscreen::new(gpu.clone(), display.size).unwrap();
        let [(culled, picture), (all, reference)] = [true, false].map(|cull| {
            let cost = offscreen
                .draw(
                    &scene,
                    &RenderOptions {
                        shortcuts: Shortcuts::NONE.with(Shortcuts::CULLING, cull),
                        ..RenderOptions::at(quality)
                    },
                )
                .unwrap();
            (cost.drawn, offscreen.read().unwrap())
        });
        assert!(picture == reference, "{boos} boos, seed {seed}");
        assert!(all == boos && culled <= all, "{culled} of {all}");
        assert!(
            boos < 50_000 || boo_size.is_some() || culled < 12_000,
            "{culled} of {all}"
        );
    }
}
