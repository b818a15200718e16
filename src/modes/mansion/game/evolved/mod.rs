//! The light that evolutions add. All of it is more triangles in the one list of `lights.rs`.

mod chain;
mod reflection;
mod shatter;

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use self::{chain::Bolt, shatter::Shard};
use super::{
    Mansion,
    lights::{Shine, cone},
};
use crate::{
    modes::mansion::{MOST_PLAYERS, evolutions::Evolution, rules::BuildRules},
    sim::{Beam, Scratch, ticks},
};

const LIGHTHOUSE_BEAMS: u32 = 3;
const LIGHTHOUSE_DEGREES: f32 = 26.0;
const LIGHTHOUSE_TURN_TICKS: u32 = 210;
const CAROUSEL_BEAMS: u32 = 3;
const CAROUSEL_DEGREES: f32 = 34.0;
/// Turns a tick, at rest and on the move.
const CAROUSEL_SPEEDS: [f32; 2] = [1.0 / 480.0, 1.0 / 110.0];
const AFTERIMAGES: usize = 4;

/// What one player's evolutions keep from tick to tick.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct SeatLights {
    pub lighthouse: Option<Vec2>,
    /// From 0 to 1.
    carousel_turn: f32,
    /// Each with the tick of the night on which it was left.
    afterimages: ArrayVec<(Beam, u32), AFTERIMAGES>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct EvolvedLights {
    pub by_seat: [SeatLights; MOST_PLAYERS],
    pub bolts: ArrayVec<Bolt, { chain::MOST_BOLTS }>,
    pub shards: ArrayVec<Shard, { shatter::MOST_SHARDS }>,
    /// Where a beam bounced in the latest tick.
    pub glints: ArrayVec<Vec2, { reflection::MOST_GLINTS }>,
}

/// Beams spaced evenly around `centre`, the first of them `turn` of the way round.
fn wheel(centre: Vec2, turn: f32, count: u32, degrees: f32, px: f32) -> impl Iterator<Item = Beam> {
    (0..count).map(move |nth| {
        let facing = Vec2::from_angle((turn + nth as f32 / count as f32) * TAU);
        cone(centre, facing, degrees, px)
    })
}

impl Mansion {
    /// After the players' own beams are in the list. `power` is that of a plain beam.
    pub fn add_evolved_lights(&mut self, power: f32, scratch: &mut Scratch) {
        if self.evolutions().is_empty() {
            return;
        }
        let rules = self.rules.clone();
        let Some((mut build, rules)) = self.build.take().zip(rules.build.as_ref()) else {
            return;
        };
        let lights = &mut build.lights;
        // In a fixed order, so that what bounces does not depend on which came first.
        for evolution in Evolution::all().filter(|it| build.evolutions.contains(it)) {
            match evolution {
                Evolution::LookingGlass => self.reflect_beams(&mut lights.glints, rules),
                Evolution::Lighthouse => self.turn_lighthouses(lights, rules, power),
                Evolution::ChainLightning => {
                    self.step_bolts(&mut lights.bolts, rules, power, scratch)
                }
                Evolution::Shatter => self.step_shards(&mut lights.shards, rules),
                Evolution::Carousel => self.turn_carousels(lights, rules, power),
                Evolution::Afterimage => self.leave_afterimages(lights, rules, power),
            }
        }
        self.build = Some(build);
    }

    /// Where the lantern that a player sets down at `pos` ends up. A lighthouse moves to `pos`,
    /// and leaves the lantern in its old place.
    pub fn place_for_lantern(&mut self, seat: usize, pos: Vec2) -> Vec2 {
        let build = self.build.as_mut();
        let lighthouse = build.and_then(|build| build.lights.by_seat[seat].lighthouse.as_mut());
        lighthouse.map_or(pos, |place| std::mem::replace(place, pos))
    }

    pub fn lighthouses(&self) -> impl Iterator<Item = Vec2> {
        let seats = self.build.iter().flat_map(|build| &build.lights.by_seat);
        seats.filter_map(|seat| seat.lighthouse)
    }

    fn turn_lighthouses(&mut self, lights: &EvolvedLights, rules: &BuildRules, power: f32) {
        let turn = (self.night_ticks % LIGHTHOUSE_TURN_TICKS) as f32 / LIGHTHOUSE_TURN_TICKS as f32;
        for pos in lights.by_seat.iter().filter_map(|seat| seat.lighthouse) {
            let px = rules.lighthouse_px;
            for beam in wheel(pos, turn, LIGHTHOUSE_BEAMS, LIGHTHOUSE_DEGREES, px) {
                let shine = Shine::new(beam, power * rules.lighthouse_power);
                self.lights.shines.push(shine.dimmed(0.8));
            }
        }
    }

    fn turn_carousels(&mut self, lights: &mut EvolvedLights, rules: &BuildRules, power: f32) {
        let seats = (0..).zip(&self.players).zip(&mut lights.by_seat);
        for ((index, player), seat) in seats.filter(|((_, player), _)| player.is_standing()) {
            let speed = CAROUSEL_SPEEDS[usize::from(player.body.walked_ticks > 0)];
            seat.carousel_turn = (seat.carousel_turn + speed).fract();
            let (pos, turn, px) = (player.body.pos, seat.carousel_turn, rules.carousel_px);
            for beam in wheel(pos, turn, CAROUSEL_BEAMS, CAROUSEL_DEGREES, px) {
                let shine = Shine::new(beam, power * rules.carousel_power);
                self.lights.shines.push(shine.dimmed(0.55).held_by(index));
            }
        }
    }

    fn leave_afterimages(&mut self, lights: &mut EvolvedLights, rules: &BuildRules, power: f32) {
        let (now, every) = (
            self.night_ticks,
            ticks(rules.afterimage_s / AFTERIMAGES as f32).max(1),
        );
        let lasts = every * AFTERIMAGES as u32;
        for (index, seat) in lights.by_seat.iter_mut().enumerate() {
            seat.afterimages
                .retain(|(_, left_at)| now - *left_at < lasts);
            if let Some(beam) = self.main_beam(index).filter(|_| now.is_multiple_of(every)) {
                _ = seat.afterimages.try_push((beam, now));
            }
            for &(beam, left_at) in &seat.afterimages {
                let glare = 0.4 - 0.32 * (now - left_at) as f32 / lasts as f32;
                let shine = Shine::new(beam, power * rules.afterimage_power);
                self.lights.shines.push(shine.dimmed(glare));
            }
        }
    }
}

/// A thin triangle from `from` that has `to` well inside it.
fn needle(from: Vec2, to: Vec2, half_width_px: f32) -> Beam {
    const OVERSHOOT_PX: f32 = 14.0;
    let way = (to - from).normalize_or(Vec2::X);
    let (far, across) = (to + way * OVERSHOOT_PX, way.perp() * half_width_px);
    Beam([from, far + across, far - across])
}
