//! The putter: from commands to an aim and a power.

use glam::Vec2;
use serde::Serialize;

use super::rules::PutterRules;
use crate::sim::{Buttons, Command, per_tick, ticks};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Putter {
    pub aim: Vec2,
    /// From 0 to 1.
    pub power: f32,
    pub grip: Grip,
    /// For how long it has been turning clockwise, or the other way if negative.
    turned_ticks: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Grip {
    Loose,
    Meter { ticks: u32 },
    Drag,
}

impl Putter {
    pub fn new(aim: Vec2) -> Self {
        Self {
            aim,
            power: 0.0,
            grip: Grip::Loose,
            turned_ticks: 0,
        }
    }

    /// Says whether it strikes. `is_pressed` is `ACTION` going down on this tick.
    pub fn step(&mut self, command: Command, is_pressed: bool, rules: &PutterRules) -> bool {
        let tilt = (f32::from(command.movement[0]) / f32::from(i8::MAX)).max(-1.0);
        if command.buttons.has(Buttons::FIRE) {
            self.aim = command.aim_direction().unwrap_or(self.aim);
            (self.grip, self.power) = (Grip::Drag, tilt.max(0.0));
            return false;
        }
        match self.grip {
            Grip::Drag => {
                self.grip = Grip::Loose;
                return self.power > 0.0;
            }
            Grip::Meter { ticks: run } => {
                // Up and down again, and a meter that is left to empty takes the stroke back.
                let (run, full) = (run + 1, ticks(rules.meter_s));
                self.power = run.min(2 * full - run) as f32 / full as f32;
                let is_over = is_pressed || self.power == 0.0;
                self.grip = if is_over {
                    Grip::Loose
                } else {
                    Grip::Meter { ticks: run }
                };
                if is_over {
                    return self.power > 0.0;
                }
            }
            Grip::Loose if is_pressed => self.grip = Grip::Meter { ticks: 0 },
            Grip::Loose => {}
        }
        self.turn(tilt, rules);
        false
    }

    pub fn is_turning(&self) -> bool {
        self.turned_ticks != 0 && self.grip != Grip::Drag
    }

    fn turn(&mut self, tilt: f32, rules: &PutterRules) {
        let way = i32::from(tilt > 0.0) - i32::from(tilt < 0.0);
        if way != self.turned_ticks.signum() {
            self.turned_ticks = 0;
        }
        if way != 0 {
            let warmth = self.turned_ticks.abs() as f32 / ticks(rules.speeds_up_in_s) as f32;
            let (fine, fast) = (rules.fine_degrees_per_s, rules.fast_degrees_per_s);
            let rate = fine + (fast - fine) * (warmth * warmth).min(1.0);
            let turn = Vec2::from_angle(per_tick(rate * tilt).to_radians());
            self.aim = turn.rotate(self.aim).normalize();
            self.turned_ticks += way;
        }
    }
}
