//! The lamps that the tides leave. Once Mario has reached one, it is a turning beam of its own.

use arrayvec::ArrayVec;
use glam::{Vec2, vec2};
use serde::Serialize;

use super::{
    cues,
    moor::{SUMMIT, Zoom},
    rules::{LampRules, MOST_LIT_LAMPS},
    tides::Side,
};
use crate::sim::{Beam, FlashlightRules, Random, Scratch, ticks};

const MOST_WAITING: usize = 2;
/// A lamp is left on this ellipse around the summit, beyond a beam's reach from there.
const OUT_AT_PX: Vec2 = vec2(500.0, 250.0);
/// To either side of where its tide came from, in radians.
const STRAY: f32 = 0.7;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Lamp {
    pub on_land: Vec2,
    pub ticks_left: u32,
}

impl Lamp {
    fn beam(&self, zoom: Zoom, rules: &LampRules) -> Beam {
        let period = ticks(rules.turns_in_s);
        let turn = (self.ticks_left % period) as f32 / period as f32;
        let lens = FlashlightRules {
            angle_degrees: rules.angle_degrees,
            depth_px: rules.depth_px,
            halo_px: 0.0,
        };
        let facing = Vec2::from_angle(-turn * std::f32::consts::TAU);
        Beam::new(zoom.in_field(self.on_land), facing, &lens)
    }
}

/// Each list has its oldest first.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Lamps {
    pub waiting: ArrayVec<Lamp, MOST_WAITING>,
    pub lit: ArrayVec<Lamp, MOST_LIT_LAMPS>,
    pub ever_lit: u32,
}

impl Lamps {
    pub fn leave(
        &mut self,
        side: Side,
        zoom: Zoom,
        rules: &LampRules,
        random: &mut Random,
        scratch: &mut Scratch,
    ) {
        if rules.most_lit == 0 {
            return;
        }
        let direction = side
            .outward()
            .rotate(Vec2::from_angle(random.between(-STRAY, STRAY)));
        let pos = SUMMIT + direction * OUT_AT_PX;
        if self.waiting.is_full() {
            self.waiting.remove(0);
        }
        self.waiting.push(Lamp {
            on_land: zoom.in_world(pos),
            ticks_left: ticks(rules.waits_s),
        });
        scratch.cue(cues::LAMP_LEFT, pos);
    }

    pub fn step(&mut self, mario: Vec2, zoom: Zoom, rules: &LampRules, scratch: &mut Scratch) {
        let mut burns_on = |lamp: &mut Lamp| {
            lamp.ticks_left -= 1;
            if lamp.ticks_left == 0 {
                scratch.cue(cues::LAMP_OUT, zoom.in_field(lamp.on_land));
            }
            lamp.ticks_left > 0
        };
        self.waiting.retain(&mut burns_on);
        self.lit.retain(burns_on);

        let is_reached =
            |lamp: &Lamp| zoom.in_field(lamp.on_land).distance(mario) <= rules.reach_px;
        if let Some(index) = self.waiting.iter().position(is_reached) {
            if self.lit.len() >= rules.most_lit as usize {
                scratch.cue(cues::LAMP_OUT, zoom.in_field(self.lit.remove(0).on_land));
            }
            let on_land = self.waiting.remove(index).on_land;
            self.lit.push(Lamp {
                on_land,
                ticks_left: ticks(rules.burns_s),
            });
            self.ever_lit += 1;
            scratch.cue(cues::LAMP_LIT, zoom.in_field(on_land));
        }
    }

    pub fn beams(&self, zoom: Zoom, rules: &LampRules) -> impl Iterator<Item = Beam> {
        self.lit.iter().map(move |lamp| lamp.beam(zoom, rules))
    }
}
