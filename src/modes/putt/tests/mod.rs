mod guide;
mod holes;
mod hud;
mod physics;
mod round;

use std::sync::Arc;

use glam::{UVec2, Vec2, vec2};

use super::{INFO, game::Putt, hole::Hole, rules::Rules, turn::Phase};
use crate::{
    files::rules::preset,
    modes::{Mode, Observable, Outcome, Setup},
    sim::{Buttons, Command, Level, Object, Properties, Scratch, Shape},
};

const TEE: Vec2 = Vec2::new(200.0, 400.0);
const MOUTH: Vec2 = Vec2::new(600.0, 400.0);

fn normal_rules() -> Rules {
    preset(&INFO, "normal", 1).unwrap().typed_rules().unwrap()
}

fn properties(pairs: &[(&str, &str)]) -> Properties {
    let pairs = pairs
        .iter()
        .map(|&(name, value)| (name.into(), value.into()));
    Properties(pairs.collect())
}

fn object(class: &str, shape: Shape, centre: Vec2, size: Vec2) -> Object {
    Object {
        class: class.into(),
        layer: "course".into(),
        shape,
        centre,
        size,
        ..Object::default()
    }
}

fn point(class: &str, pos: Vec2) -> Object {
    object(class, Shape::Point, pos, Vec2::ZERO)
}

fn rectangle(class: &str, min: Vec2, max: Vec2) -> Object {
    object(class, Shape::Rectangle, (min + max) / 2.0, max - min)
}

fn line(class: &str, corners: &[Vec2]) -> Object {
    object(
        class,
        Shape::Polyline(corners.to_vec()),
        corners[0],
        Vec2::ZERO,
    )
}

fn with(object: Object, pairs: &[(&str, &str)]) -> Object {
    Object {
        properties: properties(pairs),
        ..object
    }
}

/// A plain lawn with a par of 3, too large for any stroke to cross.
fn lawn(more: impl IntoIterator<Item = Object>) -> Level {
    let boundary = rectangle("boundary", Vec2::splat(20.0), Vec2::splat(2500.0));
    let objects = [boundary, point("tee", TEE), point("ghost", MOUTH)];
    Level {
        size: UVec2::splat(64),
        tile_px: 40,
        properties: properties(&[("par", "3")]),
        objects: objects.into_iter().chain(more).collect(),
        ..Level::default()
    }
}

/// A game, and all the cues that it has given.
struct Round {
    game: Putt,
    scratch: Scratch,
}

impl Round {
    fn of(setup: &Setup) -> Self {
        Self {
            game: Putt::new(setup).unwrap(),
            scratch: Scratch::default(),
        }
    }

    fn on(levels: &[Level], rules: &str, players: usize) -> Self {
        Self::of(&Setup {
            levels: levels.iter().cloned().map(Arc::new).collect(),
            players,
            ..preset(&INFO, rules, 1).unwrap()
        })
    }

    /// Only the first player's command is filled, as with a script.
    fn hold(&mut self, ticks: u32, command: Command) {
        let mut commands = vec![Command::default(); self.game.players.len()];
        commands[0] = command;
        (0..ticks).for_each(|_| self.game.step(&commands, &mut self.scratch));
    }

    fn press(&mut self) {
        self.hold(1, Command::keys([0, 0], Buttons::ACTION));
    }

    fn idle(&mut self, ticks: u32) {
        self.hold(ticks, Command::default());
    }

    /// Drags, lets go, and waits until there is something to do.
    fn putt(&mut self, aim: Vec2, power: f32) {
        let drag = Command {
            movement: [(power * 127.0).round() as i8, 0],
            aim: Command::stick(aim),
            buttons: Buttons::FIRE,
        };
        self.hold(1, drag);
        self.idle(1);
        while self.game.turn.phase != Phase::Aiming
            && self.game.scorecard_ticks.is_none()
            && self.game.outcome == Outcome::Playing
        {
            self.idle(1);
        }
    }

    fn waste_strokes(&mut self, count: u32) {
        (0..count).for_each(|_| self.putt(Vec2::Y, 0.01));
    }

    fn sink(&mut self) {
        let to_mouth = self.game.hole().mouth - self.game.turn.green.ball.pos;
        self.putt(to_mouth.normalize(), to_mouth.length() / 950.0);
    }
}

fn hole_of(level: &Level) -> Hole {
    Hole::read(level).unwrap()
}

fn pond() -> Object {
    rectangle("water", vec2(100.0, 200.0), vec2(300.0, 300.0))
}
