//! Mario: walking, facing and the flashlight in his hand.

use glam::Vec2;
use serde::Serialize;

use super::{FIELD, rules::Rules};
use crate::sim::{Beam, Buttons, Command, Scratch, Torch, Walker, per_tick, swarm::Prey};

/// Where his centre can go: the floor inside the walls.
pub const FLOOR_MIN: Vec2 = Vec2::new(24.0, 32.0);
pub const FLOOR_MAX: Vec2 = Vec2::new(FIELD.x - 24.0, FIELD.y - 28.0);

#[derive(Clone, Debug, Serialize)]
pub struct Mario {
    pub body: Walker,
    pub torch: Torch,
    pub beam: Option<Beam>,
}

impl Mario {
    pub fn new() -> Self {
        Self {
            body: Walker::at(FIELD / 2.0),
            torch: Torch::FULL,
            beam: None,
        }
    }

    pub fn step(&mut self, command: Command, rules: &Rules, scratch: &mut Scratch) {
        let body = &mut self.body;
        let step = command.stride() * per_tick(rules.mario.speed_px_per_s);
        // Each axis stops on its own, so he slides along a wall.
        body.walk_to((body.pos + step).clamp(FLOOR_MIN, FLOOR_MAX), scratch);
        body.turn(command);
        let wants_light = command.buttons.has(Buttons::LIGHT);
        let shines = self
            .torch
            .step(wants_light, &rules.battery, body.pos, scratch);
        self.beam = shines.then(|| Beam::new(body.pos, body.facing, &rules.flashlight));
    }

    pub fn as_prey(&self, rules: &Rules) -> Prey {
        Prey {
            pos: self.body.pos,
            stride: self.body.last_step / per_tick(rules.mario.speed_px_per_s.max(1.0)),
            beam: self.beam,
        }
    }
}
