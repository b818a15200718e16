//! Mario: walking, facing and the flashlight in his hand.

use glam::Vec2;
use serde::Serialize;

use super::{FIELD, rules::Rules};
use crate::sim::{Battery, Beam, Buttons, Command, Cue, Scratch, per_tick, swarm::Prey};

/// Where his centre can go: the floor inside the walls.
pub const FLOOR_MIN: Vec2 = Vec2::new(24.0, 32.0);
pub const FLOOR_MAX: Vec2 = Vec2::new(FIELD.x - 24.0, FIELD.y - 28.0);
/// Nobody lets go of two keys in the same tick, so a diagonal facing outlasts one key this long.
const DIAGONAL_GRACE_TICKS: u8 = 5;
/// A tap on a flat battery blinks the ring for this long.
const REFUSAL_TICKS: u8 = 40;
const TICKS_PER_FOOTSTEP: u32 = 15;

#[derive(Clone, Debug, Serialize)]
pub struct Mario {
    pub pos: Vec2,
    /// How far he moved in the latest tick.
    pub last_step: Vec2,
    pub facing: Vec2,
    pub battery: Battery,
    pub beam: Option<Beam>,
    /// Ticks since he last stood still.
    pub walked_ticks: u32,
    /// Counts down from a press that the battery refused.
    pub refusal_ticks: u8,
    diagonal_grace: u8,
    wanted_light: bool,
}

impl Mario {
    pub fn new() -> Self {
        Self {
            pos: FIELD / 2.0,
            last_step: Vec2::ZERO,
            facing: Vec2::Y,
            battery: Battery::FULL,
            beam: None,
            walked_ticks: 0,
            refusal_ticks: 0,
            diagonal_grace: 0,
            wanted_light: false,
        }
    }

    pub fn step(&mut self, command: Command, rules: &Rules, scratch: &mut Scratch) {
        self.walk(command.stride(), rules, scratch);
        self.turn(command);
        self.shine(command.buttons.has(Buttons::LIGHT), rules, scratch);
    }

    pub fn as_prey(&self, rules: &Rules) -> Prey {
        Prey {
            pos: self.pos,
            stride: self.last_step / per_tick(rules.mario.speed_px_per_s.max(1.0)),
            beam: self.beam,
        }
    }

    fn walk(&mut self, stride: Vec2, rules: &Rules, scratch: &mut Scratch) {
        let from = self.pos;
        // Each axis stops on its own, so he slides along a wall.
        self.pos =
            (from + stride * per_tick(rules.mario.speed_px_per_s)).clamp(FLOOR_MIN, FLOOR_MAX);
        self.last_step = self.pos - from;
        self.walked_ticks = if self.pos == from {
            0
        } else {
            self.walked_ticks + 1
        };
        if self.walked_ticks % TICKS_PER_FOOTSTEP == 1 {
            scratch.cue(Cue::Footstep, self.pos);
        }
    }

    fn turn(&mut self, command: Command) {
        let grace = std::mem::take(&mut self.diagonal_grace);
        if command.buttons.has(Buttons::LOCK) {
            return;
        }
        if let Some(aim) = command.aim_direction() {
            self.facing = aim;
        } else if let Some(direction) = command.stride().try_normalize() {
            let is_straight = command.movement.contains(&0);
            if is_straight && grace > 0 && direction.dot(self.facing) > 0.7 {
                self.diagonal_grace = grace - 1;
            } else {
                self.facing = direction;
                self.diagonal_grace = if is_straight { 0 } else { DIAGONAL_GRACE_TICKS };
            }
        }
    }

    fn shine(&mut self, wants_light: bool, rules: &Rules, scratch: &mut Scratch) {
        let (was_shining, was_flat) = (self.beam.is_some(), self.battery.is_flat());
        let pressed = wants_light && !self.wanted_light;
        self.wanted_light = wants_light;
        let shines = self.battery.step(wants_light, &rules.battery);
        self.beam = shines.then(|| Beam::new(self.pos, self.facing, &rules.flashlight));
        self.refusal_ticks = match (wants_light, shines) {
            (true, false) => REFUSAL_TICKS,
            (_, true) => 0,
            _ => self.refusal_ticks.saturating_sub(1),
        };

        let cue = match (was_shining, shines) {
            (false, true) => Cue::LightOn,
            (true, false) if was_flat => Cue::BatteryEmpty,
            (true, false) => Cue::LightOff,
            _ if was_flat && !self.battery.is_flat() => Cue::BatteryReady,
            _ if was_flat && pressed => Cue::LightRefused,
            _ => return,
        };
        scratch.cue(cue, self.pos);
    }
}
