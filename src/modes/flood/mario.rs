//! Mario: his walk, his light, his hearts and his flash.

use serde::Serialize;

use super::{
    moor::{FLOOR, SUMMIT},
    rules::Rules,
};
use crate::sim::{Beam, Buttons, Command, Scratch, Torch, Walker, per_tick, swarm::Prey};

#[derive(Clone, Debug, Serialize)]
pub struct Mario {
    pub body: Walker,
    pub torch: Torch,
    pub beam: Option<Beam>,
    pub hearts: u32,
    /// Counts down from a hit.
    pub safe_ticks: u32,
    /// The boos upon him, as a share of a hit.
    pub swamped: f32,
    /// The flash's, from 0 to 1.
    pub charge: f32,
}

impl Mario {
    pub fn new(rules: &Rules) -> Self {
        Self {
            body: Walker::at(SUMMIT),
            torch: Torch::FULL,
            beam: None,
            hearts: rules.mario.hearts,
            safe_ticks: 0,
            swamped: 0.0,
            charge: 0.0,
        }
    }

    pub fn step(&mut self, command: Command, rules: &Rules, scratch: &mut Scratch) {
        let body = &mut self.body;
        let step = command.stride() * per_tick(rules.mario.speed_px_per_s);
        body.walk_to((body.pos + step).clamp(FLOOR.min, FLOOR.max), scratch);
        body.turn(command);
        let wants_light = command.buttons.has(Buttons::LIGHT);
        let shines = self
            .torch
            .step(wants_light, &rules.battery, body.pos, scratch);
        self.beam = shines.then(|| Beam::new(body.pos, body.facing, &rules.flashlight));
        self.safe_ticks = self.safe_ticks.saturating_sub(1);
    }

    /// For `boos` of the first tide's size, which beams have banished in this tick.
    pub fn earn(&mut self, boos: f32, rules: &Rules) {
        self.charge = (self.charge + boos / rules.rings.flash_takes_boos).min(1.0);
        if self.beam.is_some() {
            let most = per_tick(rules.refunds.most_of_the_drain / rules.battery.drains_in_s);
            let refund = (boos * rules.battery.gain_per_banished_boo).min(most);
            self.torch.battery.gain(refund, &rules.battery);
        }
    }

    pub fn can_flash(&self) -> bool {
        self.charge >= 1.0
    }

    pub fn as_prey(&self, rules: &Rules) -> Prey {
        Prey {
            pos: self.body.pos,
            stride: self.body.last_step / per_tick(rules.mario.speed_px_per_s.max(1.0)),
            beam: self.beam,
        }
    }
}
