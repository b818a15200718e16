//! The tides, the camera, and how the sea lies on the land.

use super::*;
use crate::{
    modes::flood::{
        moor::{FIELD, MARGIN_PX, Zoom},
        tides::Tides,
    },
    scene::{Art, Moment, Rect, Scene, Viewport},
    sim::Random,
};

#[test]
fn twenty_tides_grow_from_hundreds_to_over_a_million_before_dawn() {
    let rules = flood("").rules;
    let (mut tides, mut random, mut sizes) = (Tides::new(&rules), Random::new(1), Vec::new());
    for tick in 1..ticks(rules.dawn.at_s) {
        if let Some(tide) = tides.announce(tick, false, &rules, &mut random) {
            let arrivals =
                (tick..tick + ticks(rules.tides.every_s)).map(|tick| tide.arrivals_in(tick));
            assert_eq!(arrivals.sum::<usize>(), tide.boos as usize);
            sizes.push(tide.boos);
        }
    }
    assert!(sizes.len() == 20 && (200..1000).contains(&sizes[0]) && sizes[17] > 1_000_000);
}

#[test]
fn a_tide_comes_only_from_the_sides_that_were_announced_and_from_out_of_sight() {
    for seed in 0..12 {
        let rules = "boos.speed_px_per_s = 0\ntides.every_s = 2\ntides.growth_each_time = 0";
        let mut game = Flood::new(&Setup {
            seed,
            ..setup(rules)
        })
        .unwrap();
        for _ in 0..ticks(20.0) {
            let (before, tide) = (game.swarm.len(), game.tides.latest.clone());
            play(&mut game, STILL, 1);
            for boo in game.swarm.iter().skip(before) {
                let tide = tide.as_ref().unwrap();
                let depth =
                    |outward: Vec2| outward.abs().dot(FIELD / 2.0) - outward.dot(boo.pos - SUMMIT);
                assert!(game.ticks > tide.announced_at + 10);
                assert!(
                    tide.sides()
                        .any(|side| depth(side.outward()) < MARGIN_PX - 14.0)
                );
            }
        }
    }
}

#[test]
fn a_million_are_seen_from_eight_times_as_far_however_they_came() {
    assert_eq!(Zoom::showing(0.0).now, 1.0);
    let crowded = Flood::new(&setup("").with_boos(1_000_000)).unwrap();
    assert!(crowded.zoom() >= 8.0);
    // Small tides that pile up.
    let rules = "tides.boos = 130000\ntides.growth_each_time = 0\ntides.every_s = 2\nboos.steers_every_ticks = 30";
    let mut game = flood(&format!("{SAFE}{rules}"));
    let mut scratch = Scratch::default();
    while game.swarm.len() < 1_000_000 {
        game.tick(STILL, &mut scratch);
    }
    assert!(game.zoom() >= 8.0, "{}", game.zoom());
}

#[test]
fn what_stands_still_keeps_its_place_in_the_world_as_the_camera_pulls_back() {
    let mut game = flood(NO_TIDES);
    play(&mut game, Command::keys([1, 1], Buttons::NONE), 40);
    let before = game.player(0).unwrap().pos;
    game.zoom.make_room_for(50_000.0);
    play(&mut game, STILL, ticks(5.0));
    assert!(game.zoom() > 5.0 && game.zoom() == game.zoom.goal);
    assert!(game.player(0).unwrap().pos.distance(before) < 0.5);
}

#[test]
fn the_reports_places_are_the_pictures_by_its_camera_and_zoom() {
    let mut game = Flood::new(&setup("").with_boos(30_000)).unwrap();
    play(&mut game, Command::keys([1, 0], Buttons::LIGHT), 3);
    let (report, mut scene) = (
        game.report(),
        Scene::new(Art::built_in(), Viewport::usual(), Moment::LATEST_TICK),
    );
    game.scene(&mut scene);
    let corners = report.players[0].beam.unwrap().0.into_iter();
    for (reported, drawn) in corners.zip(scene.lighting.beams[0].0) {
        let in_picture = (reported - glam::IVec2::from(report.camera).as_vec2()) / game.zoom();
        assert!(in_picture.distance(drawn - scene.camera.as_vec2()) < 0.5);
    }
    let distances: Vec<f32> = report
        .boos
        .iter()
        .map(|boo| boo.pos.distance(report.players[0].pos))
        .collect();
    let nearer = game
        .swarm
        .iter()
        .filter(|boo| boo.pos.distance(game.mario.body.pos) * game.zoom() < distances[999] - 0.1);
    assert!(distances.len() == 1000 && nearer.count() < 1000);
    assert!(report.boos.iter().any(|boo| boo.lit));
}

#[test]
fn the_sea_spreads_over_the_land_and_does_not_pile_up_on_mario() {
    let mut game = Flood::new(&setup(&format!("{SAFE}{NO_TIDES}")).with_boos(40_000)).unwrap();
    play(&mut game, STILL, ticks(30.0));
    let near = Rect::around(SUMMIT, Vec2::splat(100.0));
    let room_at_rest = near.size().element_product() / (game.spacing_px() * game.spacing_px());
    let boos = game
        .swarm
        .iter()
        .filter(|boo| near.contains(boo.pos))
        .count() as f32;
    assert!(
        (1.0..6.0).contains(&(boos / room_at_rest)),
        "{}",
        boos / room_at_rest
    );
}
