//! Each kind of ghost asks for its own answer.

use super::*;
use crate::modes::mansion::game::{
    ghosts::{Doing, Kind},
    giant::Stance,
};

fn meet(kind: Kind, x: f32, level: Level) -> Mansion {
    let mut game = start(level, 1, "");
    game.add_ghost(kind, game.mario() + vec2(x, 0.0));
    game.ghosts[0].begin(Doing::Hunting, 0);
    game
}

fn meet_in_the_open(kind: Kind, x: f32) -> Mansion {
    meet(kind, x, hall([81, 61], &[]))
}

#[test]
fn a_lurker_moves_only_while_nobody_faces_it() {
    let mut game = meet_in_the_open(Kind::Lurker, 320.0);
    let from = game.ghosts[0].pos;
    game.hold(60, &[facing(RIGHT)]);
    assert_eq!(game.ghosts[0].pos, from);
    game.hold(60, &[facing(LEFT)]);
    assert!(game.ghosts[0].pos.x < from.x - 120.0);
    game.hold(70, &[shining(RIGHT)]);
    assert!(game.ghosts.is_empty() && game.players[0].hearts == 3);
}

#[test]
fn a_walker_finds_the_door_while_a_boo_comes_through_the_wall() {
    let rows = [
        "###########",
        "#....#....#",
        "#.M..#....#",
        "#....#....#",
        "#....#....#",
        "#.........#",
        "###########",
    ];
    let mut game = meet(Kind::Lurker, 192.0, level(&rows));
    game.boo_at(192.0, 0.0);
    let (mut lowest_walker, mut lowest_boo) = (0.0, 0.0);
    for _ in 0..150 {
        game.hold(1, &[facing(LEFT)]);
        game.ghosts
            .iter()
            .for_each(|ghost| lowest_walker = ghost.pos.y.max(lowest_walker));
        game.swarm
            .iter()
            .for_each(|boo| lowest_boo = boo.pos.y.max(lowest_boo));
    }
    assert!(
        lowest_walker > 160.0 && lowest_boo < 110.0 && game.players[0].hearts == 2,
        "{lowest_walker} {lowest_boo}"
    );
}

#[test]
fn a_mirror_ghost_is_hurt_only_from_behind_and_mario_can_get_there() {
    let mut game = meet_in_the_open(Kind::Mirror, 170.0);
    assert!(game.hold(80, &[shining(RIGHT)]).contains(&cues::GLINT));
    assert_eq!(game.ghosts[0].health, 1.0);
    for _ in 0..240 {
        let Some(ghost) = game.ghosts.first() else {
            break;
        };
        let to_ghost = ghost.pos - game.mario();
        let circling =
            to_ghost.normalize().perp() + to_ghost.normalize() * (to_ghost.length() - 70.0) / 40.0;
        game.hold(
            1,
            &[Command {
                movement: Command::stick(circling.normalize()),
                ..shining(Command::stick(to_ghost.normalize()))
            }],
        );
    }
    assert!(game.ghosts.is_empty() && game.players[0].hearts == 3);
}

#[test]
fn a_dasher_keeps_to_the_line_that_it_showed_whatever_the_light() {
    for (dodge, hearts) in [(IDLE, 2), (walking([0, 1]), 3)] {
        let mut game = meet_in_the_open(Kind::Dasher, 260.0);
        assert!(game.hold(1, &[IDLE]).contains(&cues::DASH_AIM));
        let line = game.ghosts[0].pos.y;
        game.hold(30, &[dodge]);
        game.hold(75, &[shining(RIGHT)]);
        let dasher = game.ghosts[0];
        assert_eq!(
            (dasher.doing, dasher.pos.y, game.players[0].hearts),
            (Doing::Dizzy, line, hearts)
        );
    }
}

#[test]
fn a_glutton_comes_on_in_the_light_and_splits_twice() {
    let mut game = meet_in_the_open(Kind::Glutton, 200.0);
    game.hold(115, &[shining(RIGHT)]);
    assert!(
        game.ghosts
            .iter()
            .map(|ghost| ghost.kind)
            .eq([Kind::Morsel; 2])
    );
    assert!(game.ghosts[0].pos.x < game.mario().x + 160.0);
    let splits = game
        .hold(65, &[shining(RIGHT)])
        .into_iter()
        .filter(|&cue| cue == cues::SPLIT);
    assert_eq!((splits.count(), game.swarm.len()), (2, 4));
}

#[test]
fn a_leech_drains_from_beyond_the_beam_but_not_through_a_pillar_and_can_be_run_down() {
    let mut game = meet_in_the_open(Kind::Leech, 280.0);
    game.hold(60, &[shining(RIGHT)]);
    assert!(game.players[0].torch.battery.level() < 0.55 && game.ghosts[0].health == 1.0);
    game.hold(40, &[walking(RIGHT)]);
    game.hold(50, &[Command::keys(RIGHT, Buttons::LIGHT)]);
    assert!(game.ghosts.is_empty());

    let mut game = meet(Kind::Leech, 280.0, hall([41, 21], &[(1, 0, 'O')]));
    game.hold(30, &[shining(RIGHT)]);
    assert!(game.players[0].torch.battery.level() > 0.85);
}

#[test]
fn a_snuffer_puts_out_the_candles_and_then_the_torch() {
    let mut game = meet(Kind::Snuffer, -300.0, hall([41, 21], &[(0, 5, 'i')]));
    game.hold(2, &[shining([0, 1])]);
    assert!(game.candles.is_safe_at(game.mario()));
    game.hold(230, &[IDLE]);
    assert!(!game.candles.is_safe_at(game.mario()) && game.ghosts.len() == 1);
    game.hold(70, &[IDLE]);
    assert!(
        game.players[0].torch.battery.is_flat()
            && game.ghosts.is_empty()
            && game.players[0].hearts == 3
    );
}

#[test]
fn the_giant_summons_then_throws_then_charges_and_its_end_is_the_dawn() {
    let rules = "[night]\ngiant_at_s = 1\n[mario]\nhearts = 12\nsafe_after_hit_s = 3600\n[wisps]\nfirst_upgrade = 9999\n[giant]\nlight_per_phase_s = 9";
    let mut game = alone(rules);
    let mut with_boos = (*game.rules).clone();
    (with_boos.spawns.max_boos, with_boos.spawns.restless_after_s) = (100, 3600.0);
    game.rules = Arc::new(with_boos);
    let mut seen = [[false; 3]; 3];
    game.hold(60, &[IDLE]);
    while game.outcome == Outcome::Playing && game.ticks < 9000 {
        let way =
            Command::stick((game.giant.as_ref().unwrap().pos - game.mario()).normalize_or(Vec2::X));
        let cues = game.hold(1, &[shining(way)]);
        let giant = game.giant.as_ref().unwrap();
        let doings = [
            cues.contains(&Cue::Appearing),
            !giant.orbs.is_empty(),
            giant.stance == Stance::Charging,
        ];
        seen.get_mut(giant.phase as usize)
            .into_iter()
            .flatten()
            .zip(doings)
            .for_each(|(seen, is)| *seen |= is);
    }
    assert_eq!(game.outcome, Outcome::Won);
    assert!(
        seen[0] == [true, false, false] && seen[1][1] && !seen[1][2] && seen[2][2],
        "{seen:?}"
    );
    assert_eq!(game.summary().heading, "Dawn!");
}
