//! A program written against the first release, which uses every public item, field and trait
//! with its types spelt out. Never edit it to make it compile: mend the crate instead.

use std::{fmt::Debug, process::ExitCode};

use boo::{Boo, Command, Error, Game, GameBuilder, Outcome, Player, Swarm, SwarmTick};

const _: fn() -> ExitCode = boo::run;

fn is_data<T: Clone + Debug + Send + Sync + 'static>() {}
fn is_value<T: Copy + Debug + PartialEq + Send + Sync + 'static>() {}
fn is_exact<T: Eq>() {}
fn is_error<T: std::error::Error>() {}
fn is_movable<T: Send + 'static>() {}

const _: [fn(); 15] = [
    is_value::<Boo>,
    is_value::<Command>,
    is_value::<Outcome>,
    is_value::<Player>,
    is_value::<SwarmTick>,
    is_data::<Error>,
    is_data::<GameBuilder>,
    is_exact::<Command>,
    is_exact::<Error>,
    is_exact::<Outcome>,
    is_exact::<SwarmTick>,
    is_error::<Error>,
    is_movable::<Game>,
    is_movable::<Swarm>,
    is_movable::<GameBuilder>,
];

#[test]
fn it_plays_a_game() -> Result<(), Error> {
    let modes: Vec<&'static str> = Game::modes().take(6).collect();
    assert_eq!(
        modes,
        ["survival", "mansion", "maze", "rooftops", "putt", "blast"]
    );
    let builder: GameBuilder = Game::builder("mansion")
        .seed(5_u64)
        .rules("dusk")
        .level("attic")
        .players(2_usize);
    let mut game: Game = builder.start()?;

    let mut command = Command::default();
    (command.movement, command.aim) = ([127_i8, 0], [0_i8, -127]);
    [command.light, command.lock, command.action, command.fire] = [true, false, false, false];
    for _ in 0..100 {
        let friend: Option<Command> = game.bot_command(1_usize);
        game.step(&[command, friend.unwrap_or_default()])?;
    }
    let (ticks, _score): (u32, u64) = (game.ticks(), game.score());
    let is_on = match game.outcome() {
        Outcome::Playing => true,
        Outcome::Won | Outcome::Lost => false,
    };
    assert!(is_on && ticks == 100);

    let players: Vec<Player> = game.players();
    let Player {
        pos,
        facing,
        battery,
        lives,
        beam,
        ..
    } = players[0];
    type Point = [f32; 2];
    let _: (Point, Point, f32, u32, Option<[Point; 3]>) = (pos, facing, battery, lives, beam);
    assert!(facing == [0.0, -1.0] && beam.is_some_and(|beam| beam[0] == pos));
    let boos: Vec<Boo> = game.boos();
    let _: Vec<([f32; 2], bool)> = boos.iter().map(|boo| (boo.pos, boo.lit)).collect();

    let (json, replay): (String, Vec<u8>) = (game.json(), game.replay());
    assert!(json.contains(r#""ticks":100"#) && replay.starts_with(b"BOOREPLAY"));
    assert!(
        game.step(&[])
            .is_err_and(|error: Error| !error.to_string().is_empty())
    );
    Ok(())
}

#[test]
fn it_embeds_a_swarm() -> Result<(), Error> {
    let mut swarm: Swarm = Swarm::new([400.0_f32, 300.0], 1_u64)?;
    assert!(swarm.is_empty());
    swarm.spawn([20.0_f32, 150.0])?;
    swarm.spawn([380.0, 150.0])?;
    let beam: [[f32; 2]; 3] = [[200.0, 150.0], [400.0, 50.0], [400.0, 250.0]];
    let mut gone: usize = 0;
    for _ in 0..60 {
        let SwarmTick {
            caught, banished, ..
        } = swarm.step([200.0_f32, 150.0], Some(beam))?;
        assert!(!caught);
        gone += banished;
    }
    let len: usize = swarm.len();
    assert_eq!((gone, len, swarm.positions().len()), (1, 1, 1));
    let places: Vec<[f32; 2]> = swarm.positions().collect();
    assert!(places[0][0] > 60.0);
    Ok(())
}
