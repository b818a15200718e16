mod night;
mod sea;

use glam::Vec2;

use super::{INFO, game::Flood, moor::SUMMIT};
use crate::{
    files::rules,
    modes::{Mind, Mode, Observable, Outcome, Setup},
    sim::{
        Buttons, Command, Scratch,
        swarm::{Boo, Mood},
        ticks,
    },
};

const STILL: Command = Command {
    movement: [0, 0],
    aim: [0, 0],
    buttons: Buttons::NONE,
};
const NO_TIDES: &str = "tides.boos = 0\n";
/// After one hit, nothing can touch him.
const SAFE: &str = "mario.safe_after_a_hit_s = 3600\n";

fn setup(rules: &str) -> Setup {
    Setup {
        rules: rules::parse(&INFO, format!("version = 1\n{rules}").as_bytes()).unwrap(),
        ..rules::usual(&INFO, 1).unwrap()
    }
}

fn flood(rules: &str) -> Flood {
    Flood::new(&setup(rules)).unwrap()
}

fn play(game: &mut Flood, command: Command, ticks: u32) -> Scratch {
    let mut scratch = Scratch::default();
    (0..ticks).for_each(|_| game.tick(command, &mut scratch));
    scratch
}

fn add_boos(game: &mut Flood, count: usize, place: impl Fn(&mut crate::sim::Random) -> Vec2) {
    for _ in 0..count {
        let pos = place(&mut game.random);
        game.swarm
            .push(Boo::at_rest(pos, Mood::awake(game.random.bits())));
    }
}

fn holding(buttons: Buttons) -> Command {
    Command::keys([0, 0], buttons)
}
