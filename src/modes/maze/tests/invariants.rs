//! What holds on any board, under any play.

use super::*;
use crate::{
    modes::{
        Outcome,
        maze::{generator, ghost::Ghost, grid::Ground},
    },
    sim::Random,
};

fn seeds() -> u64 {
    std::env::var("BOO_SEEDS").map_or(30, |seeds| seeds.parse().unwrap())
}

/// Noise, and so full of dead ends, open areas, loops and tunnels, with or without a house.
fn wild_level(random: &mut Random) -> Level {
    loop {
        let [width, height] = [(); 2].map(|()| 3 + random.below(14) as usize);
        let hedges = random.between(0.0, 0.45);
        let mut mark = |_| match random.unit() {
            luck if luck < hedges => '#',
            luck if luck > 0.99 => 'H',
            luck if luck > 0.98 => 'o',
            luck if luck > 0.93 => '.',
            _ => '_',
        };
        let rows: Vec<String> = (0..height)
            .map(|_| (0..width).map(&mut mark).collect())
            .collect();
        let level = level(&rows.join(" "));
        if (INFO.levels.unwrap().check)(&level).is_ok() {
            return level;
        }
    }
}

fn any_level(seed: u64, random: &mut Random) -> Level {
    match seed % 3 {
        0 => generator::level(1 + random.below(12), random),
        _ => wild_level(random),
    }
}

fn stays_on(game: &Maze, mover: &Mover, is_allowed: impl Fn(Ground) -> bool) -> bool {
    let grid = game.grid();
    let ends = [mover.cell, mover.next_centre(grid).0];
    ends.into_iter().all(|cell| is_allowed(grid.at(cell)))
}

fn check_ghost(before: &Maze, game: &Maze, was: &Ghost, ghost: &Ghost) {
    let grid = game.grid();
    let may_be_indoors = ghost.doing != Doing::Roaming;
    assert!(stays_on(game, &ghost.mover, |ground| {
        ground == Ground::Path || (may_be_indoors && ground == Ground::House)
    }));
    if was.doing == Doing::Roaming && ghost.doing == Doing::Roaming {
        let has_reversed = ghost.mover.way == was.mover.way.back();
        assert!(!has_reversed || grid.exits(ghost.mover.cell).count() == 1);
        let has_moved = ghost.mover.progress != was.mover.progress;
        assert_eq!(has_moved, ghost.held_ticks == 0, "only light stops a ghost");
    }
    let has_swapped = was.mover.nearest(grid) == marios_cell(game)
        && ghost.mover.nearest(grid) == marios_cell(before)
        && marios_cell(before) != marios_cell(game);
    let was_a_threat = was.is_dangerous() && !before.is_lit(was);
    if has_swapped && was_a_threat && ghost.is_dangerous() && !game.is_lit(ghost) {
        assert_ne!(game.phase, Phase::Playing);
    }
}

#[test]
fn nobody_clips_jumps_or_slips_past_and_ghosts_reverse_only_in_dead_ends() {
    let (usual, mut catches) = (setup("normal", 0), 0);
    for seed in 0..seeds() {
        let mut random = Random::new(seed);
        let mut setup = Setup {
            seed,
            ..alone(any_level(seed, &mut random), &usual)
        };
        setup.rules["mario"]["lives"] = 99.into();
        if seed % 2 == 1 {
            // The fastest that the rules allow, with the smallest catch.
            setup.rules["mario"]["speed_px_per_s"] = 400.into();
            setup.rules["ghosts"]["cruise_share"] = 2.into();
            setup.rules["ghosts"]["catch_px"] = 9.5.into();
        }
        let mut game = Maze::new(&setup).unwrap();
        let (mut twin, mut command) = (game.clone(), IDLE);
        while game.ticks < 2500 && game.outcome == Outcome::Playing {
            if random.chance(0.1) {
                command = Command::random(&mut random);
            }
            let before = game.clone();
            hold(&mut game, command, 1);
            hold(&mut twin, command, 1);
            assert_eq!(game.ticks, before.ticks + 1);
            assert!(game.score >= before.score);
            assert_eq!(
                game.treats.iter().flatten().count() as u32,
                game.treats_left
            );
            assert!(stays_on(&game, &game.mario.mover, |ground| ground == Ground::Path));
            if before.phase == Phase::Playing {
                let stride = game
                    .mario
                    .mover
                    .distance_px(&before.mario.mover, game.grid());
                assert!(stride <= game.pace.mario as f32 / 60.0);
                for (was, ghost) in before.ghosts.iter().zip(&game.ghosts) {
                    check_ghost(&before, &game, was, ghost);
                }
            }
        }
        assert_eq!(game.hash(), twin.hash());
        catches += 99 - game.lives;
    }
    assert!(u64::from(catches) > seeds());
}

#[test]
fn no_ghost_sticks_for_each_finds_him_and_its_way_home_on_any_board() {
    let presets = [setup("normal", 0), setup("classic", 0)];
    for seed in 0..seeds() {
        let mut random = Random::new(seed);
        let level = any_level(seed, &mut random);
        let setup = alone(level, &presets[seed as usize / 4 % 2]);
        let mut game = Maze::new(&Setup { seed, ..setup }).unwrap();
        // Nothing that he stands on ends the game.
        game.treats.fill(None);
        game.phase = Phase::Playing;
        let hunter = seed as usize % 4;
        for (index, ghost) in game.ghosts.iter_mut().enumerate() {
            let ticks_left = if index == hunter { 0 } else { u32::MAX };
            ghost.doing = Doing::Waiting { ticks_left };
        }
        if game.board.homes[hunter].manhattan_distance(game.board.start) < 2 {
            // With no house, it would wait for him to make room.
            game.ghosts[hunter].doing = Doing::Leaving;
        }

        while game.phase == Phase::Playing {
            hold(&mut game, IDLE, 1);

            assert!(game.ticks < 200_000, "seed {seed}: it never found him");
        }
        game.phase = Phase::Playing;
        game.ghosts[hunter].be_eaten();
        wait_until(&mut game, |game| {
            game.ghosts[hunter].doing != Doing::GoingHome
        });
    }
}
