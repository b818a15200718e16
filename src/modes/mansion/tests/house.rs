//! Walls, shadows, candles, the camera and playing together.

use super::*;
use crate::{modes::mansion::floor::Floor, tests::Refused};

#[test]
fn a_boo_behind_a_pillar_or_a_wall_is_not_hit_and_one_behind_a_railing_is() {
    for (mark, is_spared) in [('O', true), ('#', true), ('=', false), ('.', false)] {
        let mut game = start(
            hall([21, 21], &[(3, 0, mark)]),
            1,
            "[boos]\nspeed_px_per_s = 0",
        );
        game.boo_at(170.0, 0.0);
        game.boo_at(170.0, 60.0);
        game.hold(40, &[shining(RIGHT)]);
        assert_eq!(game.swarm.len(), usize::from(is_spared), "{mark}");
        assert!(
            game.report()
                .boos
                .iter()
                .all(|boo| !boo.lit && boo.pos.y == game.mario().y)
        );
    }
}

#[test]
fn mario_stops_at_a_wall_slides_along_it_and_rounds_a_pillar() {
    let mut game = start(
        level(&[
            "#########",
            "#M......#",
            "#.......#",
            "#..O....#",
            "#########",
        ]),
        1,
        "",
    );
    game.hold(200, &[walking([1, -1])]);
    assert!(
        game.mario().abs_diff_eq(vec2(245.0, 36.0), 0.1),
        "{}",
        game.mario()
    );
    let mut game = start(hall([21, 21], &[(2, 0, 'O')]), 1, "");
    let from = game.mario();
    game.hold(70, &[walking(RIGHT)]);
    assert!(game.mario().x > from.x + 128.0 && game.mario().y > from.y + 10.0);
}

#[test]
fn a_floor_that_cannot_be_played_says_what_and_where() {
    let refusal = |change: &dyn Fn(&mut Level)| {
        let mut level = level(&["###", "#M#", "###"]);
        change(&mut level);
        floor::check(&level).refusal()
    };
    assert!(refusal(&|level| drop(level.objects.remove(0))).contains("no start"));
    let in_a_wall = refusal(&|level| level.objects[0].centre = vec2(16.0, 48.0));
    assert!(
        in_a_wall.contains("layer \"things\", object 0 (\"start\") at x 16, y 48: it is in a wall"),
        "{in_a_wall}"
    );
    assert!(refusal(&|level| level.objects[0].centre.x = -5.0).contains("outside the map"));
    assert!(
        refusal(&|level| level.objects[1].class = "sofa".into())
            .contains("(\"sofa\") at x 48, y 48: this mode has no such object")
    );
    assert!(refusal(&|level| level.objects[1].class = "start".into()).contains("another start"));
}

#[test]
fn each_built_in_floor_is_several_screens_with_a_pillar_by_the_start_and_every_candle_in_reach() {
    for level in crate::files::level::built_in(&INFO).unwrap().iter() {
        let floor = Floor::new(level.clone()).unwrap();
        assert!(
            level.size_px().element_product() >= 5.0 * 1280.0 * 720.0 && floor.rooms.len() >= 5
        );
        let mut pillars = level
            .cells()
            .filter(|&cell| floor.cell(cell) == floor::Cell::Pillar);
        assert!(
            pillars.any(|cell| level.centre_of(cell).distance(floor.start) <= 150.0),
            "{}",
            level.name
        );
        let mut reached = vec![level.cell_at(floor.start)];
        let mut seen = std::collections::BTreeSet::new();
        while let Some(cell) = reached.pop() {
            if floor.is_open(cell) && seen.insert(cell.to_array()) {
                reached
                    .extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way));
            }
        }
        assert!(
            floor
                .candles
                .iter()
                .all(|&candle| seen.contains(&level.cell_at(candle).to_array()))
        );
    }
}

#[test]
fn the_camera_ignores_small_moves_looks_ahead_on_a_walk_and_the_map_fills_in() {
    let mut game = alone("");
    let (focus, explored) = (
        game.camera.focus,
        game.explored.iter().filter(|&&is| is).count(),
    );
    game.hold(10, &[walking(RIGHT)]);
    game.hold(20, &[walking(LEFT)]);
    assert_eq!(game.camera.focus, focus);
    game.hold(240, &[walking(RIGHT)]);
    assert!(game.camera.focus.x > game.mario().x + 40.0);
    assert!(game.explored.iter().filter(|&&is| is).count() > explored * 5 / 4 && !game.explored[0]);
}

#[test]
fn a_room_whose_candles_all_burn_slows_boos_and_keeps_new_ones_out_until_they_burn_down() {
    let mut game = start(
        hall([61, 41], &[(4, 0, 'i'), (-4, 0, 'i')]),
        1,
        "[candles]\nburn_s = 8\nroom_wisps = 0",
    );
    game.hold(5, &[shining(RIGHT)]);
    assert!(!game.candles.is_safe_at(game.mario()));
    assert!(game.hold(5, &[shining(LEFT)]).contains(&cues::ROOM_SAFE));
    let mut rules = (*game.rules).clone();
    (rules.spawns.boos_per_s, rules.spawns.max_boos) = (30.0, 100);
    game.rules = Arc::new(rules);
    game.boo_at(0.0, 500.0);
    game.hold(120, &[IDLE]);
    assert_eq!(game.swarm.len(), 1);
    assert!(
        (game.swarm.get(0).velocity.length() * 60.0 - game.rules.boos.speed_px_per_s / 2.0).abs()
            < 3.0
    );
    assert!(game.hold(400, &[IDLE]).contains(&cues::CANDLE_OUT));
    game.hold(5, &[shining(RIGHT)]);
    assert!(game.swarm.len() > 5 && !game.candles.all.iter().any(|candle| candle.burns()));
}

#[test]
fn three_hearts_go_one_at_a_time_with_safety_between() {
    let mut game = alone("[mario]\nflare_px = 0");
    game.boo_at(70.0, 0.0);
    let hearts: Vec<u32> = (0..400)
        .map(|_| (game.hold(1, &[IDLE]), game.players[0].hearts).1)
        .collect();
    let spans: Vec<(u32, usize)> = hearts
        .chunk_by(|a, b| a == b)
        .map(|span| (span[0], span.len()))
        .collect();
    assert_eq!(spans[1..3], [(2, 120), (1, 120)]);
    assert_eq!(game.outcome, Outcome::Lost);
}

#[test]
fn a_friends_light_revives_the_fallen_and_the_night_is_lost_only_when_all_are_down() {
    let mut game = start(hall([81, 61], &[]), 2, "[mario]\nhearts = 1");
    game.hold(40, &[IDLE, walking(RIGHT)]);
    game.boo_at(-70.0, 0.0);
    assert!(game.hold(70, &[IDLE, IDLE]).contains(&cues::FALLEN));
    let fell_at = game.mario();
    game.hold(10, &[Command::keys(RIGHT, Buttons::LIGHT), IDLE]);
    assert!(
        game.outcome == Outcome::Playing
            && game.mario() == fell_at
            && game.lights.shines.is_empty()
    );
    assert!(
        game.hold(100, &[IDLE, shining(LEFT)])
            .contains(&cues::REVIVED)
    );
    assert_eq!(game.players[0].hearts, 1);
    game.boo_at(-150.0, 0.0);
    game.hold(600, &[IDLE, IDLE]);
    assert_eq!(game.outcome, Outcome::Lost);
}

#[test]
fn friends_cannot_walk_out_of_one_screen() {
    let mut game = start(hall([81, 61], &[]), 2, "");
    game.hold(500, &[walking([-1, -1]), walking([1, 1])]);
    let apart = game.players[1].body.pos - game.mario();
    assert!(
        apart.cmpgt(vec2(1100.0, 550.0)).all() && apart.cmplt(vec2(1200.0, 620.0)).all(),
        "{apart}"
    );
}

#[test]
fn only_those_who_stand_are_told_to_shine_on_a_fallen_friend() {
    let mut game = start(hall([81, 61], &[]), 2, "");
    game.players[1].hearts = 0;
    let told = |game: &Mansion, own| hud::news(game, own).unwrap().0;
    for own in [None, Some(0)] {
        assert!(told(&game, own).starts_with("Shine on your friend"));
    }
    // Nor do they get the hints that come later.
    for ticks in [1, 7 * 60] {
        game.hold(ticks, &[IDLE, IDLE]);
        assert_eq!(told(&game, Some(1)), "A friend's light will bring you back");
    }
}
