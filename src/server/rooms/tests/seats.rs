//! Whose a seat is, and what each seat sees.

use super::*;

fn mode(name: &str) -> &'static ModeInfo {
    modes::find(name).unwrap()
}

#[test]
fn a_dropped_player_can_come_back_for_30_s_and_then_the_room_empties() {
    let mut world = World::playing(ROOM_MODES[0], 2);
    let token = world.roster(1).token;
    world.cut(1);
    assert!(world.join("P1", None).refusal().contains("is full"));
    world.run(29 * SECOND);
    let back = world.join("Anyone", Some(token)).unwrap();
    world.run(SECOND);
    assert_eq!(
        (world.roster(back).own_seat, world.roster(0).presences[1]),
        (1, Presence::Ready)
    );
    assert_eq!(world.game(back).resyncs, 0);
    assert!(world.game(back).mode().status().ticks >= world.tick);

    let left = world.roster(0).token;
    world.send(0, ToRoom::Leave);
    assert!(world.join("P0", Some(left)).refusal().contains("given up"));
    world.cut(back);
    world.run(29 * SECOND);
    assert!(!world.room.is_empty());
    world.run(2 * SECOND);
    assert!(world.room.is_empty());
}

#[test]
fn of_two_connections_with_one_token_the_older_is_told_to_stay_away() {
    let mut world = World::playing(ROOM_MODES[0], 1);
    let copy = world.join("P0", Some(world.roster(0).token)).unwrap();
    world.run(1);
    assert!(
        world.clients[0]
            .refusal
            .as_ref()
            .unwrap()
            .contains("another tab")
    );
    world.cut(0);
    world.run(SECOND);
    assert_eq!(world.roster(copy).presences[0], Presence::Ready);
}

#[test]
fn the_boos_come_at_once_when_the_last_person_standing_has_left_and_not_before() {
    let mut world = World::playing(mode("blast"), 3);
    let lives = |world: &World, seat| world.game(0).mode().player(seat).unwrap().lives;
    // Two people stand on their own bombs, and the third hides in a corner.
    while lives(&world, 0) + lives(&world, 1) > 0 {
        assert!(world.tick < 40 * SECOND);
        for buttons in [Buttons::ACTION, Buttons::NONE] {
            world.clients[0].holds = Command::keys([0, 0], buttons);
            world.clients[1].holds = world.clients[0].holds;
            world.run(10);
        }
    }
    world.run(SECOND);
    assert!(lives(&world, 2) > 0 && world.game(0).mode().status().boos == 0);
    world.send(2, ToRoom::Leave);
    world.run(SECOND / 4);
    assert!(world.game(0).mode().status().boos > 0);
    world.run(15 * SECOND);
    assert!(world.game(0).round_end().is_some());
    assert_eq!(world.game(0).resyncs + world.game(1).resyncs, 0);
}

#[test]
fn the_boos_come_at_once_when_only_the_bots_that_filled_the_room_are_left() {
    let mut world = World::playing(mode("blast"), 1);
    while world.game(0).mode().player(0).unwrap().lives > 0 {
        assert!(world.tick < 40 * SECOND && world.game(0).mode().status().boos == 0);
        let buttons = Buttons::NONE.with(Buttons::ACTION, world.tick % 20 < 10);
        world.clients[0].holds = Command::keys([0, 0], buttons);
        world.run(1);
    }
    world.run(15 * SECOND);
    assert!(world.game(0).round_end().is_some());
    assert_eq!(world.game(0).resyncs, 0);
}

#[test]
fn on_an_upright_phone_each_client_sees_aims_from_and_hears_its_own_player() {
    let viewport = Viewport::new(Display {
        page_pixel_ratio: Some(1.0),
        ..Display::plain(glam::uvec2(360, 640))
    });
    let mut world = World::playing(mode("mansion"), SEATS);
    let mut furthest: f32 = 0.0;
    for second in 0..12 {
        // They go opposite ways, and feel along the walls for doors.
        let y = [0, 1, -1, -1, 1, 0][second % 6];
        world.clients[0].holds = walking([-1, y]);
        world.clients[1].holds = walking([1, y]);
        if second == 6 {
            world.send(3, ToRoom::Leave);
        }
        world.run(SECOND);
        let place = |seat| world.game(seat).mode().player(seat).unwrap().pos;
        furthest = furthest.max((place(0).x - place(1).x).abs());
        for seat in 0..3 {
            let game = world.game(seat);
            let mut scene = Scene::new(Art::built_in(), viewport, Moment::LATEST_TICK);
            game.draw(&mut scene);
            let seen = place(seat) - scene.camera.as_vec2();
            assert!(seen.cmpgt(Vec2::ZERO).all() && seen.cmplt(viewport.picture.as_vec2()).all());
            let aimed_from = game.mode().camera(seat, &viewport);
            assert!((aimed_from - scene.camera).abs().max_element() <= 8);
            assert_eq!(game.ambience().listener, place(seat));
        }
    }
    assert!(furthest > viewport.picture.x as f32, "{furthest}");
}

#[test]
fn two_who_click_the_reroll_together_spend_one_and_see_the_same_cards() {
    let mut world = World::playing(mode("mansion"), 2);
    world.delay = [3, 6];
    let (mut minds, screen) = ([(); 2].map(|()| Mind::default()), Default::default());
    // An offer that a client only predicts is taken back, so this waits for one that stays.
    let mut ticks_asked = 0;
    while ticks_asked < SECOND {
        assert!(world.tick < 120 * SECOND);
        let are_asking = [0, 1].map(|seat| !world.game(seat).mode().answers(screen).is_empty());
        for (seat, mind) in minds.iter_mut().enumerate() {
            let command = (!are_asking[seat]).then(|| world.game(seat).mode().bot(seat, mind));
            world.clients[seat].holds = command.unwrap_or_default();
        }
        ticks_asked = if are_asking == [true; 2] {
            ticks_asked + 1
        } else {
            0
        };
        world.run(1);
    }
    let hold = |world: &mut World, command, ticks| {
        (world.clients[0].holds, world.clients[1].holds) = (command, command);
        world.run(ticks);
    };
    let facts = |world: &World, seat| world.game(seat).mode().report().extra;
    let (before, reroll) = (facts(&world, 0), world.game(0).mode().answers(screen)[3].1);
    assert_eq!(before["upgrades"], serde_json::json!({}));
    hold(&mut world, reroll, 2);
    hold(&mut world, Command::default(), SECOND);
    let after = facts(&world, 1);
    assert!(
        after["rerolls"] == 1 && after["offer"].is_array() && after["offer"] != before["offer"]
    );
    assert_eq!(facts(&world, 0), after);
    assert_eq!(world.game(0).resyncs + world.game(1).resyncs, 0);
}
