//! How lifts move, and how light firms a ghostly platform.

use glam::{IVec2, ivec2};

use super::World;
use crate::{
    modes::rooftops::{
        TILE,
        body::Body,
        bounds::Bounds,
        cues,
        mario::Footing,
        platform::{Platform, THICKNESS_PX},
        things::What,
    },
    sim::{Scratch, ticks},
};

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
