//! Survival's bot. It plays with a keyboard's eight directions, and knows only what the screen
//! shows: the boos that can be seen and how they move, the charges, the chain and the battery.
//!
//! Fifteen times a second it imagines each of some fifty moves for the next three quarters of a
//! second, and takes the best.

mod prediction;
mod sight;
mod watched;

use self::{prediction::Prediction, sight::Sight};
use super::game::Survival;
use crate::{
    modes::Mind,
    sim::{Buttons, COMPASS, Command},
};

const DECIDES_EVERY_TICKS: u32 = 4;
const STEPS_AHEAD: u32 = 11;
const COST_OF_DITHERING: f32 = 0.15;
/// A late bot is less sure of where the boos will be, which matters among dense ranks.
const BERTH_WHEN_LATE_PX: f32 = 4.0;

pub fn decide(game: &Survival, mind: &Mind) -> Command {
    if !game.ticks.is_multiple_of(DECIDES_EVERY_TICKS) {
        return mind.last;
    }
    let sight = Sight::of(game);
    let chains = game.rules.chains().filter(|_| mind.minds_chains);
    let mut now = Prediction::of(game, &sight, chains);
    if game.named.is_some() {
        now.berth_px = (mind.committed.len() as f32 / 15.0).min(1.0) * BERTH_WHEN_LATE_PX;
    }
    for same in mind.committed.chunk_by(|a, b| a == b) {
        for step in same.chunks(DECIDES_EVERY_TICKS as usize) {
            now.advance(step[0], step.len() as f32);
        }
    }
    now.cost = 0.0;
    let horizon = mind.committed.len() as u32 + STEPS_AHEAD * DECIDES_EVERY_TICKS;
    let crowd = sight.crowd_in(horizon);
    let cost = |&(first, then): &(Command, Command)| {
        let mut future = now;
        future.advance(first, DECIDES_EVERY_TICKS as f32);
        for _ in 1..STEPS_AHEAD {
            let shines = then.buttons.has(Buttons::LIGHT) && !future.must_bank();
            let buttons = (Buttons::NONE.with(Buttons::LIGHT, shines))
                .with(Buttons::LOCK, then.buttons.has(Buttons::LOCK));
            future.advance(Command { buttons, ..then }, DECIDES_EVERY_TICKS as f32);
        }
        let dithering = if first == mind.last {
            0.0
        } else {
            COST_OF_DITHERING
        };
        future.cost + future.final_cost(game, &crowd) + dithering
    };
    let can_shine = mind.uses_light && !now.flat;
    let blinks = blinks().filter(|_| now.burst_radius_px().is_some());
    let plans = plans().filter(|(first, _)| can_shine || !first.buttons.has(Buttons::LIGHT));
    let best = plans
        .chain(blinks)
        .map(|plan| (cost(&plan), plan.0))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(mind.last, |(_, command)| command)
}

/// Each plan is a command for the first step and another for the rest.
fn plans() -> impl Iterator<Item = (Command, Command)> {
    let locked = Buttons::LIGHT.with(Buttons::LOCK, true);
    let keep = |command: Command| (command, command);
    let standing =
        [Buttons::NONE, Buttons::LIGHT].map(|buttons| keep(Command::keys([0, 0], buttons)));
    let walking = COMPASS.into_iter().flat_map(move |way| {
        let shining = Command::keys(way, Buttons::LIGHT);
        [
            keep(Command::keys(way, Buttons::NONE)),
            keep(shining),
            keep(Command::keys(way, locked)),
            (shining, Command::keys([0, 0], Buttons::LIGHT)),
            (shining, Command::keys(way.map(|axis| -axis), locked)),
        ]
    });
    standing.into_iter().chain(walking)
}

/// The plans that bank the chain and shine on.
fn blinks() -> impl Iterator<Item = (Command, Command)> {
    let ways = COMPASS.into_iter().chain([[0, 0]]);
    ways.map(|way| {
        [Buttons::NONE, Buttons::LIGHT]
            .map(|buttons| Command::keys(way, buttons))
            .into()
    })
}
