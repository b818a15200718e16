//! A bot for survival, which backs away from the nearest boo and shines at it.
//!
//! `cargo run --release --example bot -- bot.replay`, and then `boo replay bot.replay`.

use boo::{Command, Game, Outcome};

const MIDDLE: [f32; 2] = [640.0, 360.0];
const SHINES_WITHIN_PX: f32 = 150.0;

/// The way from one place to another as a stick at full tilt, and how far it is.
fn way(from: [f32; 2], to: [f32; 2]) -> ([f32; 2], f32) {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let distance = (x * x + y * y).sqrt().max(1.0);
    ([127.0 * x / distance, 127.0 * y / distance], distance)
}

fn decide(game: &Game) -> Command {
    let (mario, mut command) = (game.players()[0].pos, Command::default());
    let ways = game.boos().into_iter().map(|boo| way(mario, boo.pos));
    let Some((to_boo, distance)) = ways.min_by(|a, b| a.1.total_cmp(&b.1)) else {
        return command;
    };
    // The nearer a wall, the more the middle of the room pulls.
    let (to_middle, from_middle) = way(mario, MIDDLE);
    command.movement =
        [0, 1].map(|axis| (to_middle[axis] * from_middle / 400.0 - to_boo[axis]) as i8);
    command.aim = to_boo.map(|tilt| tilt as i8);
    command.light = distance < SHINES_WITHIN_PX;
    command
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::builder("survival").seed(1).start()?;
    while game.outcome() == Outcome::Playing {
        game.step(&[decide(&game)])?;
    }
    println!("Lasted {} s", game.ticks() / 60);
    if let Some(path) = std::env::args_os().nth(1) {
        std::fs::write(path, game.replay())?;
    }
    Ok(())
}

#[test]
fn it_outlasts_standing_still() -> Result<(), boo::Error> {
    let builder = Game::builder("survival").seed(1);
    let (mut busy, mut idle) = (builder.start()?, builder.start()?);
    while busy.outcome() == Outcome::Playing {
        busy.step(&[decide(&busy)])?;
        idle.step(&[Command::default()])?;
    }
    assert!(busy.score() > 2 * idle.score());
    Ok(())
}
