//! A swarm from afar.

use super::*;

/// The mode whose camera pulls back, among this many boos.
fn from_afar(boos: usize) -> Game {
    let crowded = |mode: &&'static ModeInfo| {
        let setup = rules::usual(mode, 1).unwrap().with_boos(boos);
        setup
            .start()
            .is_ok_and(|game| game.zoom() > 1.0)
            .then_some(setup)
    };
    let mut game = played_by_bot(MODES.iter().find_map(crowded).unwrap(), 50);
    (0..3).for_each(|_| game.step(&[Command::keys([1, 0], Buttons::LIGHT)]));
    game
}

#[test]
fn the_cpu_counts_the_sea_as_the_gpu_does_at_each_size_of_speck_and_on_a_phone() {
    let phone = Display {
        page_pixel_ratio: Some(1.0),
        ..Display::plain(uvec2(360, 640))
    };
    let mut gpu = shared_gpu().clone();
    gpu.summary.software = true;
    let counted = crate::words::one_of("counted sea", &Shortcuts::NAMES).unwrap();
    for (boos, size_px, display) in [
        (70_000, 3, phone),
        (130_000, 2, Display::plain(FULL)),
        (400_000, 1, Display::plain(FULL)),
        (1_100_000, 1, Display::plain(FULL)),
    ] {
        let game = from_afar(boos);
        let scene = scene_of(&game, Art::built_in(), display, 0.37);
        assert_eq!(scene.specks().unwrap().size_px, size_px);
        let mut offscreen = Offscreen::new(gpu.clone(), display.size).unwrap();
        let [by_gpu, by_cpu, shortest] =
            [Shortcuts::NONE, counted, Shortcuts::ALL].map(|shortcuts| {
                shoot(
                    &mut offscreen,
                    &scene,
                    RenderOptions {
                        shortcuts,
                        ..plain(Quality::Low)
                    },
                )
            });
        assert!(by_gpu == by_cpu, "{boos} boos");
        assert!(
            shortcuts::largest_difference(&by_gpu, &shortest) <= 1,
            "{boos} boos"
        );
    }
}

#[test]
fn ten_times_as_many_boos_light_about_ten_times_as_many_pixels_until_the_sea_is_full() {
    let mut offscreen = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    let options = RenderOptions {
        view: View::Unlit,
        ..RenderOptions::at(Quality::Low)
    };
    let [dry, few, more, most] = [0, 10_000, 100_000, 1_000_000].map(|boos| {
        let game = swarm(boos, 1, 0);
        let mut scene = full_scene(&game);
        scene.show_swarm_as_sea();
        shoot(&mut offscreen, &scene, options)
    });
    let wet = |picture: &RgbImage| {
        picture
            .pixels()
            .zip(dry.pixels())
            .filter(|(a, b)| a != b)
            .count()
    };
    assert!(wet(&few) > 9500 && wet(&more) > 9 * wet(&few) && wet(&most) > 6 * wet(&more));
}

#[test]
fn boos_shrink_from_faces_to_specks() {
    let mut offscreen = Offscreen::new(shared_gpu().clone(), FULL).unwrap();
    for (name, boos) in [("faces", 3000), ("specks", 400_000)] {
        let picture = shoot(
            &mut offscreen,
            &full_scene(&from_afar(boos)),
            plain(Quality::High),
        );
        assert_matches_snapshot(&format!("far-{name}"), &picture);
    }
}
