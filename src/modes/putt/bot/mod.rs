//! The bot. It chooses a stroke, and then drags back and lets go as a player with a mouse does.

mod route;
mod search;

use std::{collections::VecDeque, f32::consts::TAU};

use anyhow::{Result, bail};
use glam::Vec2;

use self::{
    route::Route,
    search::{Search, Stroke},
};
use super::{game::Putt, turn::Phase};
use crate::{
    modes::Mind,
    sim::{Buttons, Command, Random},
};

/// A person's errors, each the standard deviation of a normal distribution.
const AIM_ERROR_DEGREES: f32 = 3.0;
const POWER_ERROR: f32 = 0.1;
const TIMING_ERROR_TICKS: f32 = 3.0;
/// It takes its time, so that it can be watched.
const LOOKING_TICKS: u32 = 40;
const TURNING_TICKS: u32 = 30;
const PULLING_TICKS: u32 = 30;
const READING_TICKS: u32 = 120;
/// On a hole with no par, it gives up after this many.
const MOST_STROKES: u32 = 40;

#[derive(Clone, Default)]
struct Memory {
    /// With the hole that it is for.
    route: Option<(u8, Route)>,
    commands: VecDeque<Command>,
}

pub fn decide(game: &Putt, mind: &mut Mind) -> Command {
    let lateness = mind.committed.len() as u32;
    if let Some(command) = mind.memory::<Memory>().commands.pop_front() {
        return command;
    }
    if let Some(ticks) = game.scorecard_ticks {
        let is_read = ticks % (READING_TICKS + lateness) == READING_TICKS - 1;
        return Command::keys([0, 0], Buttons::NONE.with(Buttons::ACTION, is_read));
    }
    if game.turn.phase == Phase::Aiming && game.turn.phase_ticks >= LOOKING_TICKS {
        let errs = mind.errs;
        mind.gave_up = mind
            .memory::<Memory>()
            .plan(game, errs, lateness)
            .err()
            .map(|why| why.to_string());
    }
    Command::default()
}

impl Memory {
    fn plan(&mut self, game: &Putt, errs: bool, lateness: u32) -> Result<()> {
        let (hole, turn) = (game.hole(), &game.turn);
        self.route.take_if(|(of, _)| *of != game.hole);
        let (_, route) =
            (self.route).get_or_insert_with(|| (game.hole, Route::new(hole, &game.rules)));
        if route.distance_px(hole.tee).is_none() {
            bail!("{} has no way from the tee to the ghost", hole.script.title);
        }
        if turn.strokes >= MOST_STROKES {
            bail!(
                "{MOST_STROKES} strokes did not finish {}",
                hole.script.title
            );
        }

        // The gates move on during this tick, the drag, and the tick that lets go.
        let mut green = turn.green;
        (0..lateness + TURNING_TICKS + PULLING_TICKS + 2).for_each(|_| green.wait(hole));
        let search = Search {
            hole,
            rules: &game.rules,
            route,
            green,
            errs,
            is_last_stroke: hole.script.most_strokes(&game.rules.round) == Some(turn.strokes + 1),
        };
        let mut stroke = search.best();
        if errs {
            let mut random = Random::new(game.seed ^ u64::from(game.ticks) << 32);
            let [aim, power, timing] = [(); 3].map(|()| normal(&mut random));
            stroke = stroke.off_by(aim, power, timing);
        }
        self.commands.extend(drag(turn.putter.aim, stroke));
        self.commands
            .extend((0..=lateness).map(|_| Command::default()));
        Ok(())
    }
}

fn drag(aim: Vec2, stroke: Stroke) -> impl Iterator<Item = Command> {
    let turn = aim.angle_to(Vec2::from_angle(stroke.degrees.to_radians()));
    let turning = (0..TURNING_TICKS).map(move |tick| {
        let left = 1.0 - tick as f32 / TURNING_TICKS as f32;
        let degrees = stroke.degrees - turn.to_degrees() * left * left;
        Command {
            movement: [0, 0],
            ..Stroke { degrees, ..stroke }.command()
        }
    });
    let pulling = (1..=PULLING_TICKS + stroke.delay).map(move |tick| {
        let power = stroke.power * (tick as f32 / PULLING_TICKS as f32).min(1.0);
        Stroke { power, ..stroke }.command()
    });
    turning.chain(pulling)
}

/// The Box-Muller transform.
fn normal(random: &mut Random) -> f32 {
    (-2.0 * libm::logf(1.0 - random.unit())).sqrt() * libm::cosf(TAU * random.unit())
}
