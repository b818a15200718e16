//! The flood's bot. It walks and aims in eight directions, and sees the sea as a person does: as a
//! few thousand points, however many boos there are.
//!
//! Several times a second it tries each way to walk with each way to shine, and takes the best.

use glam::Vec2;

use super::{
    game::Flood,
    moor::{FLOOR, SUMMIT},
};
use crate::{
    modes::Mind,
    sim::{Beam, Buttons, COMPASS, Command, compass_index, per_tick},
};

const MOST_POINTS: usize = 3000;
/// It judges a move by where it and the boos will be after each of these many ticks.
const LOOKS_AHEAD: [f32; 3] = [8.0, 16.0, 30.0];

/// It keeps this much more room than a boo's reach, and worries about any within so much of that.
const ELBOW_ROOM_PX: f32 = 8.0;
const WORRY_PX: f32 = 70.0;
/// It sees this far beyond its beam.
const SIGHT_PX: f32 = 110.0;
/// It sets out for a lamp with this much of a battery, and never shines with less than that.
const DARING_BATTERY: f32 = 0.3;
const LAST_OF_THE_BATTERY: f32 = 0.06;
/// It flashes at a danger that the beam cannot bring under this.
const DESPERATE_DANGER: f32 = 8.0;

const COST_OF_A_TOUCH: f32 = 10.0;
/// On a full battery.
const COST_OF_LIGHT: f32 = 0.5;
const COST_PER_PX_FROM_HOME: f32 = 0.01;
const COST_PER_PX_FROM_A_LAMP: f32 = 0.02;
/// At the beam's far end, and how much more at its near one.
const WORTH_OF_BANISHING: [f32; 2] = [0.03, 0.1];

#[derive(Clone, Copy)]
struct Point {
    pos: Vec2,
    velocity: Vec2,
}

/// The game as it will be once the moves that the bot has already made have happened.
struct Outlook<'a> {
    game: &'a Flood,
    mario: Vec2,
    battery: f32,
    is_flat: bool,
    points: Vec<Point>,
    /// A point's worth in boos of the first tide, and its share of a hit.
    boos: f32,
    threat: f32,
}

pub fn decide(game: &Flood, mind: &Mind) -> Command {
    // A beam must stay on a boo for long enough.
    let span = game.boos.ticks_to_banish().max(6) + 1;
    if !game.ticks.is_multiple_of(span) {
        return mind.last;
    }
    let mut outlook = Outlook::of(game);
    for same in mind.committed.chunk_by(|a, b| a == b) {
        outlook.advance(same[0], same.len() as f32);
    }
    let ways = COMPASS.into_iter().chain([[0, 0]]);
    let moves = ways.map(|way| outlook.best_with(way, mind.uses_light));
    let Some((_, danger, mut command)) = moves.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return mind.last;
    };
    let is_desperate = danger > DESPERATE_DANGER;
    command.buttons = command
        .buttons
        .with(Buttons::ACTION, is_desperate && game.mario.can_flash());
    command
}

impl<'a> Outlook<'a> {
    fn of(game: &'a Flood) -> Self {
        let (swarm, mario) = (&game.swarm, game.mario.body.pos);
        let stride = swarm.len().div_ceil(MOST_POINTS).max(1);
        let sight_px = game.rules.flashlight.depth_px + SIGHT_PX;
        let boos = (0..swarm.len())
            .step_by(stride)
            .map(|index| swarm.get(index));
        let points = boos.filter(|boo| boo.pos.distance(mario) < sight_px);
        Self {
            game,
            mario,
            battery: game.mario.torch.battery.level(),
            is_flat: game.mario.torch.battery.is_flat(),
            points: points
                .map(|boo| Point {
                    pos: boo.pos,
                    velocity: boo.velocity,
                })
                .collect(),
            boos: stride as f32 / game.boos_to_one(),
            threat: (stride as f32 / game.boos_to_a_hit()).min(1.0),
        }
    }

    fn walked(&self, command: Command, ticks: f32) -> Vec2 {
        let step = command.stride() * per_tick(self.game.rules.mario.speed_px_per_s);
        (self.mario + step * ticks).clamp(FLOOR.min, FLOOR.max)
    }

    fn advance(&mut self, command: Command, ticks: f32) {
        let rules = &self.game.rules;
        let shines = command.buttons.has(Buttons::LIGHT) && !self.is_flat;
        if let Some(aim) = command.aim_direction().filter(|_| shines) {
            let beam = Beam::new(self.walked(command, ticks / 2.0), aim, &rules.flashlight);
            self.points.retain(|point| !beam.contains(point.pos));
            self.battery -= per_tick(ticks / rules.battery.drains_in_s);
        }
        self.mario = self.walked(command, ticks);
        for point in &mut self.points {
            point.pos += point.velocity * ticks;
        }
    }

    /// The cost of the best command that walks this way, and the danger that it leaves.
    fn best_with(&self, way: [i8; 2], uses_light: bool) -> (f32, f32, Command) {
        let (rules, dark) = (&self.game.rules, Command::keys(way, Buttons::NONE));
        let places = LOOKS_AHEAD.map(|ticks| self.walked(dark, ticks));
        let reach_px = rules.boos.catch_up_down_px + ELBOW_ROOM_PX;
        let [far_worth, near_worth] = WORTH_OF_BANISHING;
        // What shining in each direction would save.
        let (mut danger, mut savings, mut rescues) = (0.0, [0.0; 8], [0.0; 8]);
        for point in &self.points {
            let gaps = LOOKS_AHEAD.iter().zip(places);
            let gaps =
                gaps.map(|(&ticks, place)| place.distance(point.pos + point.velocity * ticks));
            let gap = gaps.fold(f32::MAX, f32::min) - reach_px;
            let closeness = (1.0 - gap / WORRY_PX).clamp(0.0, 1.0);
            let worry = self.threat
                * (closeness * closeness + if gap < 0.0 { COST_OF_A_TOUCH } else { 0.0 });
            danger += worry;
            let (away, later) = (point.pos - self.mario, point.pos - places[0]);
            let direction = compass_index(away);
            if away.length() < rules.flashlight.depth_px && compass_index(later) == direction {
                rescues[direction] += worry;
                savings[direction] += worry
                    + self.boos
                        * (far_worth
                            + near_worth * (1.0 - away.length() / rules.flashlight.depth_px));
            }
        }
        let cost = danger + self.cost_of_place(places[2]);
        let aim = (0..8)
            .max_by(|&a, &b| f32::total_cmp(&savings[a], &savings[b]))
            .unwrap_or(0);
        let gain = savings[aim] - COST_OF_LIGHT / (self.battery * self.battery).max(0.001);
        if gain <= 0.0 || self.is_flat || self.battery < LAST_OF_THE_BATTERY || !uses_light {
            return (cost, danger, dark);
        }
        let shining = Command {
            aim: COMPASS[aim].map(|axis| axis * i8::MAX),
            ..Command::keys(way, Buttons::LIGHT)
        };
        (cost - gain, danger - rescues[aim], shining)
    }

    /// It goes for a lamp while it has the light to cut a way, and otherwise home to the hill.
    fn cost_of_place(&self, place: Vec2) -> f32 {
        let game = self.game;
        let lamps = game
            .lamps
            .waiting
            .iter()
            .map(|lamp| game.zoom.in_field(lamp.on_land));
        let nearest =
            lamps.min_by(|a, b| a.distance(self.mario).total_cmp(&b.distance(self.mario)));
        match nearest.filter(|_| self.battery > DARING_BATTERY) {
            Some(lamp) => COST_PER_PX_FROM_A_LAMP * place.distance(lamp),
            None => COST_PER_PX_FROM_HOME * place.distance(SUMMIT),
        }
    }
}
