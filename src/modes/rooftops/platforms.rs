//! Lifts and ghostly platforms. Both are solid from above only.

use glam::{IVec2, ivec2};
use serde::Serialize;

use super::{
    TILE,
    body::{Body, Bounds},
    cues,
    mario::Footing,
    things::What,
    world::World,
};
use crate::sim::{Scratch, ticks};

pub const THICKNESS_PX: i32 = TILE / 2;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Platform {
    pub thing: u16,
    pub body: Body,
    pub is_ghostly: bool,
    /// How long a ghostly one stays solid without more light.
    pub firm_ticks: u32,
}

impl Platform {
    pub fn top(&self) -> i32 {
        self.body.feet.y - THICKNESS_PX
    }

    pub fn is_solid(&self) -> bool {
        !self.is_ghostly || self.firm_ticks > 0
    }

    /// Whether feet that were at the height `from_y` have met its top in this tick.
    pub fn catches(&self, bounds: Bounds, from_y: i32) -> bool {
        let lowest_top = self.top().max(self.body.before.y - THICKNESS_PX);
        self.is_solid()
            && bounds.overlaps_across(self.body.bounds())
            && from_y <= lowest_top
            && bounds.max.y >= self.top()
    }
}

impl World {
    /// The platform that a thing of the course is at this moment, if it is one.
    pub(super) fn platform(&self, index: u16) -> Option<Platform> {
        let thing = self.course.thing(index);
        let body = match &thing.what {
            What::Lift(route, width) => {
                let top = route.at(self.clock, self.rules.platforms.lift_px_per_s);
                Body::new(
                    top.as_ivec2() + IVec2::Y * THICKNESS_PX,
                    ivec2(*width, THICKNESS_PX),
                )
            }
            What::GhostPlatform => Body::new(thing.bounds.feet(), thing.bounds.size()),
            _ => return None,
        };
        let is_ghostly = matches!(thing.what, What::GhostPlatform);
        Some(Platform {
            thing: index,
            body,
            is_ghostly,
            firm_ticks: 0,
        })
    }

    pub(super) fn move_lifts(&mut self) {
        for index in 0..self.platforms.len() {
            let Platform {
                thing, is_ghostly, ..
            } = self.platforms[index];
            if !is_ghostly && let Some(moved) = self.platform(thing) {
                self.platforms[index].body.feet = moved.body.feet;
            }
        }
    }

    pub(super) fn light_ghost_platforms(&mut self, scratch: &mut Scratch) {
        for index in 0..self.platforms.len() {
            let platform = self.platforms[index];
            if !platform.is_ghostly {
                continue;
            }
            let is_lit = self.shines_on(&platform);
            if is_lit && !platform.is_solid() {
                scratch.cue(cues::FIRMED, platform.body.centre());
            }
            self.platforms[index].firm_ticks = match is_lit {
                true => ticks(self.rules.platforms.ghost_fades_s) + 1,
                false => platform.firm_ticks.saturating_sub(1),
            };
        }
    }

    /// The one under his feet counts, or he could not stand at its edge and look over.
    fn shines_on(&self, platform: &Platform) -> bool {
        let Bounds { min, max } = platform.body.bounds();
        let mut along_top = (min.x..=max.x)
            .step_by(TILE as usize / 2)
            .map(|x| ivec2(x, min.y).as_vec2());
        self.mario.beam.is_some()
            && (self.mario.footing == Footing::Riding(platform.thing)
                || along_top.any(|point| self.lights(point)))
    }
}
