mod seats;
mod world;

use glam::Vec2;

use self::world::{Client, World};
use super::*;
use crate::{
    files::rules,
    modes::{Mind, Outcome, ROOM_MODES},
    net::{self, FromRoom, Presence, Roster, SEATS},
    play::online::OnlineGame,
    scene::{Art, Display, Moment, Scene, Viewport},
    sim::{Buttons, Command, Random, Scratch},
    tests::Refused,
};

const SECOND: u32 = TICKS_PER_SECOND;

fn walking(way: [i8; 2]) -> Command {
    Command::keys(way, Buttons::NONE)
}

#[test]
fn a_room_starts_with_its_fourth_player_or_when_all_are_ready_and_then_is_full() {
    let mut world = World::new(ROOM_MODES[0]);
    for name in ["Ann", "Ann", " \u{7}"] {
        world.join(name, None).unwrap();
    }
    for message in [
        ToRoom::AddBot,
        ToRoom::AddBot,
        ToRoom::Ready(true),
        ToRoom::Start,
    ] {
        world.send(0, message);
    }
    world.run(1);
    assert_eq!(world.roster(1).names, ["Ann", "Ann 2", "Player", "Bot 4"]);
    assert_eq!(
        world.roster(1).presences,
        [
            Presence::Ready,
            Presence::Waiting,
            Presence::Waiting,
            Presence::Bot
        ]
    );
    assert!(!world.roster(1).is_playing);
    world.send(2, ToRoom::Rename("<b>A very long name".to_owned()));
    world.join("Di", None).unwrap();
    world.run(1);
    assert_eq!(
        world.roster(3).names,
        ["Ann", "Ann 2", "<b>A very lo", "Di"]
    );
    assert!(world.roster(3).is_playing);
    assert!(world.join("Ed", None).refusal().contains("is full"));

    let mut world = World::playing(ROOM_MODES[0], 2);
    assert_eq!(
        world.roster(1).presences,
        [
            Presence::Ready,
            Presence::Ready,
            Presence::Bot,
            Presence::Bot
        ]
    );
    assert!(
        world
            .join("Ed", None)
            .refusal()
            .contains("until its game ends")
    );
}

#[test]
fn at_a_round_trip_of_150_ms_with_jitter_a_step_shows_at_once_and_is_not_taken_back() {
    for mode in ROOM_MODES {
        let mut world = World::playing(mode, 2);
        world.delay = [3, 6];
        world.run(4 * SECOND);
        let mut moves = 0;
        for way in [[1, 0], [-1, 0]].repeat(10) {
            world.clients[0].holds = walking(way);
            world.clients[1].holds = walking(way.map(|axis| -axis));
            let (before, tick) = (
                world.game(0).ambience().listener,
                world.game(0).mode().status().ticks,
            );
            while world.game(0).mode().status().ticks == tick {
                world.run(1);
            }
            let step = world.game(0).ambience().listener - before;
            moves += u32::from(step.dot(walking(way).stride()) > 0.0);
            world.run(10);
            world.clients[0].holds = Command::default();
            world.run(6);
        }
        assert!(
            moves >= 15,
            "{}: only {moves} of 20 keys moved at once",
            mode.name
        );
        let Client {
            predicted,
            confirmed,
            ..
        } = &world.clients[0];
        let ticks =
            (4 * SECOND..confirmed.len() as u32).filter(|tick| predicted.contains_key(tick));
        let late = ticks
            .filter(|tick| predicted[tick] != confirmed[*tick as usize])
            .count();
        assert!(late <= 2, "{}: {late} commands came late", mode.name);
        let lead = world.game(0).mode().status().ticks - confirmed.len() as u32;
        assert!((6..=20).contains(&lead), "{lead}");
        assert_eq!(world.game(0).resyncs + world.game(1).resyncs, 0);
    }
}

#[test]
fn another_player_who_turns_glides_to_their_place() {
    for mode in ROOM_MODES {
        let mut world = World::playing(mode, 2);
        world.delay = [3, 6];
        world.run(4 * SECOND);
        let (mut guessed, mut drawn) = (Vec::new(), Vec::new());
        for tick in 0..2 * SECOND {
            world.clients[1].holds = walking([[1, 0], [-1, 0]][tick as usize / 15 % 2]);
            world.run(1);
            let viewport = Viewport::new(Display::plain(glam::uvec2(1280, 720)));
            let mut scene = Scene::new(Art::built_in(), viewport, Moment::LATEST_TICK);
            world.game(0).draw(&mut scene);
            assert_eq!(scene.seating.smoothing_of(0), Vec2::ZERO);
            guessed.push(world.game(0).mode().player(1).unwrap().pos);
            drawn.push(scene.lighting.halos[1]);
        }
        let longest_jump = |places: &[Vec2]| {
            let jumps = places.windows(2).map(|pair| pair[0].distance(pair[1]));
            jumps.fold(0.0, f32::max)
        };
        let (guessed, drawn) = (longest_jump(&guessed), longest_jump(&drawn));
        assert!(
            guessed > 15.0 && drawn < guessed / 2.0,
            "{}: {drawn} against {guessed}",
            mode.name
        );
    }
}

#[test]
fn a_divergence_is_found_and_mended_and_everyone_ends_on_one_hash() {
    for mode in ROOM_MODES {
        let mut world = World::playing(mode, SEATS);
        world.delay = [1, 5];
        world.run(4 * SECOND);
        let mut ticks =
            world.clients[2]
                .down
                .0
                .iter_mut()
                .filter_map(|(_, message)| match message {
                    FromRoom::Ticks(ticks) => Some(ticks),
                    _ => None,
                });
        match ticks.next() {
            Some(ticks) => ticks.changes[0] = [Some(Command::keys([1, 1], Buttons::LIGHT)); SEATS],
            None => panic!("nothing is on its way"),
        }
        while world.game(0).round_end().is_none() {
            assert!(world.tick < 15 * 60 * SECOND, "{} has no end", mode.name);
            for index in [0, 1, 3] {
                world.clients[index].holds = Command::random(&mut world.random);
            }
            world.run(20);
        }
        world.run(SECOND);
        let ends = [0, 1, 2, 3].map(|client| &world.game(client).round_end().unwrap().hash);
        assert_eq!(ends, [ends[0]; SEATS], "{}", mode.name);
        assert_eq!(
            [0, 1, 2, 3].map(|client| world.game(client).resyncs),
            [0, 0, 1, 0],
            "{}",
            mode.name
        );
    }
}

#[test]
fn a_flood_of_commands_moves_nobody_else_and_gains_no_tick() {
    let mut world = World::playing(ROOM_MODES[0], 2);
    for _ in 0..SECOND {
        let changes = (0..100)
            .map(|tick| (tick * 1000, walking([1, 0])))
            .collect();
        world.send(
            0,
            ToRoom::Input {
                sent_at: u32::MAX,
                changes,
            },
        );
        world.run(1);
    }
    assert_eq!(
        world.clients[1].confirmed,
        vec![Command::default(); SECOND as usize + 2]
    );
}

#[test]
fn a_tap_that_comes_late_still_counts_once() {
    let mut world = World::playing(ROOM_MODES[0], 1);
    world.run(10);
    let tap = Command::keys([0, 0], Buttons::ACTION);
    world.send(
        0,
        ToRoom::Input {
            sent_at: 0,
            changes: vec![(3, tap), (4, Command::default())],
        },
    );
    world.run(10);
    assert_eq!(
        world.clients[0]
            .confirmed
            .iter()
            .filter(|&&command| command == tap)
            .count(),
        1
    );
}

#[test]
fn a_client_that_neither_speaks_nor_reads_is_played_by_a_bot_and_stalls_nobody() {
    let mut world = World::playing(ROOM_MODES[0], 2);
    world.clients[1].is_frozen = true;
    world.run(5 * SECOND);
    assert_eq!(world.roster(0).presences[1], Presence::Away);
    world.clients[1].is_frozen = false;
    world.run(SECOND);
    assert_eq!(world.roster(0).presences[1], Presence::Ready);
    assert!(
        world.clients[1]
            .confirmed
            .iter()
            .any(|&command| command != Command::default())
    );

    world.clients[1].is_frozen = true;
    world.run(12 * SECOND);
    assert!(world.clients[1].inbox.is_closed());
    assert_eq!(world.clients[0].confirmed.len() as u32, world.tick);
}

#[test]
fn an_idle_lobby_closes_with_a_reason() {
    let mut world = World::new(ROOM_MODES[0]);
    world.join("Ann", None).unwrap();
    world.run(599 * SECOND);
    assert!(!world.room.is_empty());
    world.run(2 * SECOND);
    assert!(
        world.room.is_empty()
            && world.clients[0]
                .refusal
                .as_ref()
                .unwrap()
                .contains("10 idle minutes")
    );
}

#[test]
fn no_order_of_comings_goings_and_messages_breaks_a_room() {
    for seed in 0..8 {
        let (mut world, mut random) = (World::new(ROOM_MODES[0]), Random::new(seed));
        for _ in 0..150 {
            if world.room.is_empty() {
                world = World::new(ROOM_MODES[0]);
                world.join("A", None).unwrap();
            }
            let client = random.below(world.clients.len() as u32) as usize;
            let messages = [
                ToRoom::Ready(random.chance(0.8)),
                ToRoom::AddBot,
                ToRoom::RemoveBot,
                ToRoom::Start,
                ToRoom::Resync,
                ToRoom::Leave,
                ToRoom::Rename("B".to_owned()),
                ToRoom::Rules("none".to_owned()),
                ToRoom::Input {
                    sent_at: random.bits(),
                    changes: vec![(random.bits(), Command::random(&mut random))],
                },
            ];
            match random.below(13) as usize {
                9 => world.cut(client),
                10.. => _ = world.join(["A", "B"][client % 2], None),
                message => world.send(client, messages[message].clone()),
            }
            world.run(random.below(4));
            for roster in world.clients.iter().flat_map(|client| &client.roster) {
                let names: std::collections::BTreeSet<_> = roster.names.iter().collect();
                assert!(
                    names.len() == roster.names.len()
                        && names.len() <= SEATS
                        && roster.own_seat < names.len()
                );
            }
        }
    }
}

#[test]
fn a_game_restored_at_any_tick_plays_on_the_same_and_a_cut_snapshot_is_refused() {
    for mode in ROOM_MODES {
        let setup = Setup {
            players: SEATS,
            ..rules::usual(mode, 7).unwrap()
        };
        let (fresh, mut game) = (setup.start().unwrap(), setup.start().unwrap());
        let (mut copy, mut scratch) = (setup.start().unwrap(), Scratch::default());
        let mut minds: [Mind; SEATS] = Default::default();
        while game.status().outcome == Outcome::Playing && game.status().ticks < 90 * SECOND {
            if game.status().ticks.is_multiple_of(97) {
                assert_eq!(copy.hash(), game.hash(), "{}", mode.name);
                let (snapshot, shared) =
                    (game.shared().unwrap().snapshot(), fresh.shared().unwrap());
                assert!(shared.restored(&snapshot[..snapshot.len() - 1]).is_none());
                copy = shared.restored(&snapshot).unwrap();
            }
            let row: Vec<Command> = (0..SEATS)
                .map(|seat| game.bot(seat, &mut minds[seat]))
                .collect();
            game.step(&row, &mut scratch);
            copy.step(&row, &mut scratch);
        }
    }
}
