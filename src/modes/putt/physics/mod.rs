//! Everything that moves on a hole: the ball and the gates. It is a small value, so the bot and
//! the dotted line try strokes on copies of it.

mod ball;

use glam::Vec2;
use serde::Serialize;

pub use self::ball::{Ball, Footing};
use super::{
    hole::{GateMotion, Hole, MOST_GATES, Material, Rail, Surface, first_touch},
    rules::Rules,
};
use crate::sim::{TICKS_PER_SECOND, per_tick};

pub const UNDERGROUND_TICKS: u32 = 36;
/// Enough to roll clear of a grave.
const LEAST_RISING_PX_PER_S: f32 = 150.0;
/// After this long, friction grows until no slope or bumper can keep the ball going.
const TIRES_AFTER_TICKS: u32 = 8 * TICKS_PER_SECOND;
const TIRING_PX_PER_S3: f32 = 150.0;
pub const LONGEST_ROLL_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// A ball that a slope holds against a wall is at rest once it has stayed this near for this long.
const STALL_PX: f32 = 1.5;
const STALL_TICKS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Incident {
    /// With the force of the blow, from 0 to 1.
    Bounced(Material, f32),
    RolledOnto(Surface),
    Buried,
    Risen,
    Skipped,
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Rested,
    Drowned,
    Swallowed,
}

/// The ball's way from one grave to the other.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Tunnel {
    pub entrance: Vec2,
    pub ticks: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Green {
    pub ball: Ball,
    pub tunnel: Option<Tunnel>,
    gates: [Option<GateMotion>; MOST_GATES],
    surface: Surface,
    rolled_ticks: u32,
    /// Where the ball last made headway, and when.
    headway: (Vec2, u32),
    is_in_grave: bool,
    is_over_mouth: bool,
}

impl Green {
    pub fn new(hole: &Hole) -> Self {
        Self {
            ball: Ball::at(hole.tee),
            tunnel: None,
            gates: std::array::from_fn(|nth| hole.gates.get(nth).map(GateMotion::new)),
            surface: Surface::Grass,
            rolled_ticks: 0,
            headway: (hole.tee, 0),
            is_in_grave: false,
            is_over_mouth: false,
        }
    }

    pub fn gates(&self) -> impl Iterator<Item = &GateMotion> + Clone {
        self.gates.iter().map_while(Option::as_ref)
    }

    pub fn rails<'a>(&'a self, hole: &'a Hole) -> impl Iterator<Item = &'a Rail> + Clone {
        hole.rails.iter().chain(self.gates().map(|gate| &gate.rail))
    }

    /// How far a ball could go in a straight line.
    pub fn room_ahead(&self, hole: &Hole, from: Vec2, heading: Vec2) -> f32 {
        let touch = first_touch(
            self.rails(hole),
            from,
            heading,
            hole.bounds().size().length(),
        );
        touch.map_or(0.0, |(_, room)| room)
    }

    /// The distance that it rolls is in proportion to `power`, from 0 to 1.
    pub fn strike(&mut self, aim: Vec2, power: f32, rules: &Rules) {
        self.ball.velocity = aim * per_tick(rules.ball.top_speed_px_per_s) * power.sqrt();
        (self.rolled_ticks, self.headway) = (0, (self.ball.pos, 0));
    }

    /// Takes the ball back to where it was struck, and the gates too if one is in its way.
    pub fn put_back(&mut self, before: &Self) {
        let is_clear = self
            .gates()
            .all(|gate| gate.rail.gap(before.ball.pos).0 >= 0.0);
        let gates = if is_clear { self.gates } else { before.gates };
        *self = Self { gates, ..*before };
    }

    /// A tick between strokes.
    pub fn wait(&mut self, hole: &Hole) {
        self.ball.last_step = Vec2::ZERO;
        self.move_gates(hole, true);
    }

    /// A tick of a stroke, and how the stroke ended if it has.
    pub fn step(
        &mut self,
        hole: &Hole,
        rules: &Rules,
        note: &mut impl FnMut(Incident, Vec2),
    ) -> Option<Fate> {
        self.move_gates(hole, false);
        self.rolled_ticks += 1;
        if let Some(tunnel) = &mut self.tunnel {
            tunnel.ticks += 1;
            if tunnel.ticks == UNDERGROUND_TICKS {
                self.tunnel = None;
                note(Incident::Risen, self.ball.pos);
            }
            return None;
        }
        let has_stopped = self.roll(hole, rules, note);
        let fate = if self.surface == Surface::Water {
            Fate::Drowned
        } else if self.meets_mouth(hole, rules, note) {
            Fate::Swallowed
        } else if has_stopped || self.rolled_ticks >= LONGEST_ROLL_TICKS {
            Fate::Rested
        } else {
            self.meet_graves(hole, note);
            return None;
        };
        self.ball.velocity = Vec2::ZERO;
        Some(fate)
    }

    /// Moves the ball and nothing else, and says whether it has stopped.
    pub fn roll(
        &mut self,
        hole: &Hole,
        rules: &Rules,
        note: &mut impl FnMut(Incident, Vec2),
    ) -> bool {
        let mut ball = self.ball;
        let tired_ticks = self.rolled_ticks.saturating_sub(TIRES_AFTER_TICKS);
        let tiring = per_tick(TIRING_PX_PER_S3) * tired_ticks as f32;
        let footing = Footing {
            friction: per_tick(per_tick(
                hole.friction_at(ball.pos, &rules.friction) + tiring,
            )),
            pull: hole.pull_at(ball.pos) * per_tick(per_tick(1.0)),
        };
        ball.roll(footing, self.rails(hole), &rules.ball, note);
        self.ball = ball;

        let surface = hole.surface_at(ball.pos);
        if std::mem::replace(&mut self.surface, surface) != surface {
            note(Incident::RolledOnto(surface), ball.pos);
        }
        if ball.pos.distance_squared(self.headway.0) > STALL_PX * STALL_PX {
            self.headway = (ball.pos, self.rolled_ticks);
        }
        let is_held = ball.velocity == Vec2::ZERO && footing.pull.length() <= footing.friction;
        is_held || self.rolled_ticks - self.headway.1 >= STALL_TICKS
    }

    fn move_gates(&mut self, hole: &Hole, is_ball_still: bool) {
        for (motion, gate) in self.gates.iter_mut().flatten().zip(&hole.gates) {
            motion.step(gate, self.ball.pos, is_ball_still);
        }
    }

    fn meets_mouth(
        &mut self,
        hole: &Hole,
        rules: &Rules,
        note: &mut impl FnMut(Incident, Vec2),
    ) -> bool {
        let was_over = self.is_over_mouth;
        self.is_over_mouth = self.ball.pos.distance(hole.mouth) <= rules.ball.mouth_radius_px;
        if was_over && !self.is_over_mouth {
            note(Incident::Skipped, hole.mouth);
        }
        let is_slow = self.ball.velocity.length() <= per_tick(rules.ball.skips_above_px_per_s);
        let is_swallowed = self.is_over_mouth && is_slow;
        self.is_over_mouth &= !is_swallowed;
        is_swallowed
    }

    fn meet_graves(&mut self, hole: &Hole, note: &mut impl FnMut(Incident, Vec2)) {
        let passage = hole.passage_at(self.ball.pos);
        let was_in_grave = std::mem::replace(&mut self.is_in_grave, passage.is_some());
        if let Some((entrance, exit)) = passage.filter(|_| !was_in_grave) {
            let (heading, speed) = self.ball.velocity.normalize_and_length();
            let speed = speed.max(per_tick(LEAST_RISING_PX_PER_S));
            self.ball = Ball {
                velocity: exit.facing.unwrap_or(heading) * speed,
                ..Ball::at(exit.pos)
            };
            let entrance = entrance.pos;
            self.tunnel = Some(Tunnel { entrance, ticks: 0 });
            note(Incident::Buried, entrance);
        }
    }
}
