//! Mario: walking, facing and the flashlight in his hand.

use glam::Vec2;
use serde::Serialize;

use super::{FIELD, rules::Rules};
use crate::sim::{Beam, Buttons, Command, Scratch, Torch, Walker, per_tick, swarm::Prey};

/// Where his centre can go. This far up, he is on the top wall.
pub const FLOOR_MIN: Vec2 = Vec2::new(24.0, 32.0);
pub const FLOOR_MAX: Vec2 = Vec2::new(FIELD.x - 24.0, FIELD.y - 28.0);
/// Here his head is just clear of the HUD.
pub const BELOW_THE_WALL_PX: f32 = 84.0;

/// The nearest place to `pos` where his centre can go.
pub fn on_the_floor(pos: Vec2, rules: &Rules) -> Vec2 {
    match rules.mario.stays_on_floor {
        Some(true) => pos.clamp(FLOOR_MIN.with_y(BELOW_THE_WALL_PX), FLOOR_MAX),
        _ => pos.clamp(FLOOR_MIN, FLOOR_MAX),
    }
}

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
        body.walk_to(on_the_floor(body.pos + step, rules), scratch);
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
