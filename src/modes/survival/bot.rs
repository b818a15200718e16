//! Survival's bot. It plays with a keyboard's eight directions, and knows only what the screen
//! shows: where the boos are and how they look, the charges and the battery.
//!
//! Fifteen times a second it imagines each of some forty moves for the next three quarters of a
//! second, against boos that come straight at it, and takes the best.

use glam::Vec2;

use super::{
    FIELD,
    game::Survival,
    mario::{FLOOR_MAX, FLOOR_MIN},
    rules::Rules,
};
use crate::{
    modes::Mind,
    sim::{Buttons, COMPASS, Command, per_tick, ticks},
};

const DECIDES_EVERY_TICKS: u32 = 4;
const STEPS_AHEAD: u32 = 11;
/// It keeps track of this many of the nearest boos.
const WATCHED: usize = 48;
/// A boo nearer than this to catching is a worry, and more so the nearer.
const WORRY_PX: f32 = 46.0;

const COST_OF_WORRY: f32 = 6.0;
const COST_OF_BEING_CAUGHT: f32 = 120.0;
const COST_OF_CROWDS: f32 = 0.8;
const COST_OF_WALLS: f32 = 5.0;
const COST_OF_DITHERING: f32 = 0.15;
const WORTH_OF_BANISHING: f32 = 0.8;
const WORTH_OF_A_FULL_BATTERY: f32 = 9.0;
const WORTH_OF_A_CHARGE: f32 = 5.0;

pub fn decide(game: &Survival, mind: &Mind) -> Command {
    if !game.ticks.is_multiple_of(DECIDES_EVERY_TICKS) {
        return mind.last;
    }
    let mut now = Prediction::of(game);
    for same in mind.committed.chunk_by(|a, b| a == b) {
        for step in same.chunks(DECIDES_EVERY_TICKS as usize) {
            now.advance(step[0], step.len() as f32);
        }
    }
    now.cost = 0.0;
    let cost = |&(first, then): &(Command, Command)| {
        let mut future = now;
        for step in 0..STEPS_AHEAD {
            future.advance(
                if step == 0 { first } else { then },
                DECIDES_EVERY_TICKS as f32,
            );
        }
        future.cost
            + future.final_cost(game)
            + if first == mind.last {
                0.0
            } else {
                COST_OF_DITHERING
            }
    };
    let can_shine = mind.uses_light && !now.flat;
    let plans = plans().filter(|(first, _)| can_shine || !first.buttons.has(Buttons::LIGHT));
    let best = plans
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

/// A rough copy of the game around Mario.
#[derive(Clone, Copy)]
struct Prediction<'a> {
    rules: &'a Rules,
    /// The beam's half width per px of depth.
    beam_slope: f32,
    pos: Vec2,
    facing: Vec2,
    battery: f32,
    flat: bool,
    x: [f32; WATCHED],
    y: [f32; WATCHED],
    /// Ticks for which each boo will stay still.
    hold: [f32; WATCHED],
    /// Ticks of light that each can take. At zero or less it is gone.
    stamina: [f32; WATCHED],
    cost: f32,
    /// The further ahead a step is, the less it counts.
    trust: f32,
}

impl<'a> Prediction<'a> {
    fn of(game: &'a Survival) -> Self {
        let (rules, mario) = (&*game.rules, &game.mario);
        let mut prediction = Self {
            rules,
            beam_slope: libm::tanf(rules.flashlight.angle_degrees.to_radians() / 2.0),
            pos: mario.body.pos,
            facing: mario.body.facing,
            battery: mario.torch.battery.level(),
            flat: mario.torch.battery.is_flat(),
            x: [0.0; WATCHED],
            y: [0.0; WATCHED],
            hold: [0.0; WATCHED],
            stamina: [0.0; WATCHED],
            cost: 0.0,
            trust: 1.0,
        };
        let mut distances = [f32::INFINITY; WATCHED];
        let mut furthest = 0;
        for boo in game.swarm.foremost() {
            let distance = boo.pos.distance_squared(mario.body.pos);
            if distance < distances[furthest] {
                distances[furthest] = distance;
                (prediction.x[furthest], prediction.y[furthest]) = boo.pos.into();
                prediction.hold[furthest] = boo.mood.hold() as f32;
                prediction.stamina[furthest] = rules.boos.ticks_to_banish() as f32;
                let slots = (0..WATCHED).max_by(|&a, &b| distances[a].total_cmp(&distances[b]));
                furthest = slots.unwrap_or(0);
            }
        }
        prediction
    }

    fn advance(&mut self, command: Command, span: f32) {
        let rules = self.rules;
        let stride = command.stride();
        self.pos = (self.pos + stride * per_tick(rules.mario.speed_px_per_s) * span)
            .clamp(FLOOR_MIN, FLOOR_MAX);
        if !command.buttons.has(Buttons::LOCK) {
            self.facing = stride.try_normalize().unwrap_or(self.facing);
        }
        let shines = command.buttons.has(Buttons::LIGHT) && !self.flat;
        let depth = if shines {
            rules.flashlight.depth_px
        } else {
            0.0
        };
        let burn = if rules.boos.light_banishes { span } else { 0.0 };
        let step = per_tick(rules.boos.speed_px_per_s) * span;
        let stun = ticks(rules.boos.stun_s) as f32;
        let reach = Vec2::new(rules.boos.catch_across_px, rules.boos.catch_up_down_px).length();

        let fresh = rules.boos.ticks_to_banish() as f32;

        let (mut worries, mut stopped) = ([0.0; WATCHED], [0.0; WATCHED]);
        for index in 0..WATCHED {
            let mut away = Vec2::new(self.x[index], self.y[index]) - self.pos;
            let (along, across) = (away.dot(self.facing), away.perp_dot(self.facing).abs());
            let lit = (along < depth) & (across < along * self.beam_slope);
            let was_there = self.stamina[index] > 0.0;
            let was_moving = self.hold[index] <= 0.0;
            self.stamina[index] -= if lit { burn } else { 0.0 };
            self.hold[index] = if lit {
                stun + 1.0
            } else {
                self.hold[index] - span
            };
            let (is_there, moves) = (self.stamina[index] > 0.0, self.hold[index] <= 0.0);

            self.stamina[index] = if is_there & moves {
                fresh
            } else {
                self.stamina[index]
            };

            let before = away.length().max(1.0);
            let distance = if moves {
                (before - step).max(1.0)
            } else {
                before
            };
            away *= distance / before;
            (self.x[index], self.y[index]) = (self.pos + away).into();

            let closeness = (1.0 - (distance - reach) / WORRY_PX).max(0.0);
            let worry = COST_OF_WORRY * closeness * closeness
                + if distance < reach + 3.0 {
                    COST_OF_BEING_CAUGHT
                } else {
                    0.0
                };
            let is_threat = is_there & (moves | rules.boos.stunned_can_catch);
            worries[index] = if is_threat { worry } else { 0.0 };
            let is_stopped = if rules.boos.light_banishes {
                !is_there
            } else {
                was_moving & lit
            };
            stopped[index] = f32::from(u8::from(was_there & is_stopped));
        }

        let stopped: f32 = stopped.iter().sum();
        let seconds = if shines {
            -rules.battery.drains_in_s
        } else {
            rules.battery.refills_in_s
        };
        self.battery += per_tick(span / seconds) + stopped * rules.battery.gain_per_banished_boo;
        self.flat = self.battery <= 0.0 || (self.flat && self.battery < rules.battery.restarts_at);
        self.battery = self.battery.clamp(0.0, 1.0);
        self.cost += self.trust * (worries.iter().sum::<f32>() - WORTH_OF_BANISHING * stopped);
        self.trust *= 0.9;
    }

    /// The cost of ending up here.
    fn final_cost(&self, game: &Survival) -> f32 {
        let falloff = |to: Vec2, range_px: f32| {
            1.0 / (1.0 + to.distance_squared(self.pos) / (range_px * range_px))
        };
        let crowd: f32 = game
            .swarm
            .foremost()
            .map(|boo| falloff(boo.pos, 70.0))
            .sum();
        let to_walls = self.pos.min(FIELD - self.pos);
        let cornered = (1.0 - to_walls / 200.0).max(Vec2::ZERO).length_squared();
        let charges: f32 = game
            .charges
            .iter()
            .map(|charge| falloff(charge.pos, 120.0))
            .sum();
        let usable = if self.flat {
            self.battery / 4.0 - 0.3
        } else {
            self.battery.sqrt()
        };
        COST_OF_CROWDS * crowd + COST_OF_WALLS * cornered
            - WORTH_OF_A_CHARGE * charges * (1.0 - game.mario.torch.battery.level())
            - WORTH_OF_A_FULL_BATTERY * usable
    }
}
