//! The dawn. As the giant falls, every boo that the house has left rises around the players, and
//! the sun comes through the walls and burns them all away. The night is won by then.

use arrayvec::ArrayVec;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Mansion,
    lights::{Shine, cone},
};
use crate::{
    modes::{Outcome, mansion::cues},
    sim::{
        Cue, Scratch, Walls,
        swarm::{Boo, Mood},
        ticks,
    },
};

/// The wave rises over this long, the sun sets out at that tick, and all is over at the last.
const RISES_TICKS: u32 = 50;
const SUNRISE_TICK: u32 = 70;
pub const DAWN_TICKS: u32 = 420;
/// The wave lies between these distances from the players.
const WAVE_PX: [f32; 2] = [270.0, 950.0];
/// From the players to the sun, which is 1,500 px away and so lies beyond the wave.
const SUN_PX: Vec2 = Vec2::new(1380.0, -590.0);
/// How far its light has got when it sets out, and at the end.
const SUNLIGHT_PX: [f32; 2] = [680.0, 2750.0];
const RAYS: u32 = 72;
const RAY_DEGREES: f32 = 1.2;
/// Each ray is ahead of the slowest by up to this much.
const RAY_LEAD_PX: f32 = 110.0;
/// Slow enough that the boos are seen to shrink.
const SUN_POWER: f32 = 0.8;
/// Of the flash that clears the ground for the wave to close in on.
const CLEARING_POWER: f32 = 20.0;
const PUFFS_A_TICK: usize = 2;
const PUFFS_WITHIN_PX: Vec2 = Vec2::new(560.0, 330.0);

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Dawn {
    pub age: u32,
    pub burned: u32,
    centre: Vec2,
}

impl Mansion {
    /// Says whether the rules have a dawn to play.
    pub fn begin_dawn(&mut self, scratch: &mut Scratch) -> bool {
        if self.rules.dawn.is_none() {
            return false;
        }
        let centre = self.camera.focus;
        self.dawn = Some(Dawn {
            age: 0,
            burned: 0,
            centre,
        });
        for ghost in self.ghosts.drain(..) {
            scratch.cue(cues::GHOST_BANISHED, ghost.pos);
        }
        for player in self.players.iter().filter(|player| player.is_standing()) {
            (self.lights).flash(player.body.pos, WAVE_PX[0], CLEARING_POWER);
        }
        scratch.cue(cues::GIANT_HURT, centre);
        scratch.cue(cues::LAST_WAVE, centre);
        true
    }

    /// What stops light. At dawn, nothing does.
    pub fn walls(&self) -> &Walls {
        self.floor.walls_unless(self.dawn.is_some())
    }

    /// How many boos the wave makes the swarm up to.
    fn wave_boos(&self) -> usize {
        let is_in_a_room = !self.own_cameras.is_empty();
        let rules = self.rules.dawn.as_ref();
        rules.map_or(0, |rules| match is_in_a_room {
            true => rules.boos.min(rules.boos_in_a_room),
            false => rules.boos,
        }) as usize
    }

    /// In place of the night's tick, once the players have moved and their lights are in the list.
    pub fn step_dawn(&mut self, mut dawn: Dawn, scratch: &mut Scratch) {
        dawn.age += 1;
        if dawn.age <= RISES_TICKS {
            let due = self.wave_boos() * dawn.age as usize / RISES_TICKS as usize;
            self.raise_wave(
                due.saturating_sub(self.swarm.len() + dawn.burned as usize),
                dawn,
            );
        }
        if dawn.age == SUNRISE_TICK {
            scratch.cue(cues::DAWN, dawn.centre);
        }
        self.add_sunlight(dawn);
        self.lights.settle();
        self.move_boos(scratch);

        let places = scratch
            .swarm
            .banished()
            .map(|index| self.swarm.get(index).pos);
        let is_seen = |pos: &Vec2| {
            (*pos - self.camera.focus)
                .abs()
                .cmplt(PUFFS_WITHIN_PX)
                .all()
        };
        let puffs: ArrayVec<Vec2, PUFFS_A_TICK> =
            places.filter(is_seen).take(PUFFS_A_TICK).collect();
        for pos in puffs {
            scratch.cue(Cue::Banished, pos);
        }
        let before = self.swarm.len();
        match dawn.age {
            ..DAWN_TICKS => self.swarm.remove(scratch.swarm.banished()),
            // Day has come to the whole house.
            _ => {
                self.swarm.remove(0..before);
                self.outcome = Outcome::Won;
            }
        }
        dawn.burned += (before - self.swarm.len()) as u32;
        self.dawn = Some(dawn);
    }

    fn raise_wave(&mut self, count: usize, dawn: Dawn) {
        const TRIES: u32 = 8;
        let size = self.floor.level.size_px();
        // A small wave keeps to where it is seen.
        let depth = (self.wave_boos() as f32 / 20_000.0).sqrt().clamp(0.2, 1.0);
        let furthest = WAVE_PX[0] + (WAVE_PX[1] - WAVE_PX[0]) * depth;
        for _ in 0..count {
            let mut pos = dawn.centre;
            for _ in 0..TRIES {
                // Thickest at its far side, so that its front is made of single boos.
                let far = self.random.unit().sqrt();
                let distance = WAVE_PX[0] + (furthest - WAVE_PX[0]) * far;
                pos = dawn.centre + self.random.direction() * distance;
                if pos.clamp(Vec2::ZERO, size) == pos && self.clearance_px(pos) > WAVE_PX[0] / 2.0 {
                    break;
                }
            }
            let mood = Mood::appearing(self.random.bits(), ticks(self.rules.boos.appear_s));
            (self.swarm).push(Boo::at_rest(pos.clamp(Vec2::ZERO, size), mood));
        }
    }

    fn add_sunlight(&mut self, dawn: Dawn) {
        let Some(age) = dawn.age.checked_sub(SUNRISE_TICK) else {
            return;
        };
        let risen = age as f32 / (DAWN_TICKS - SUNRISE_TICK) as f32;
        let reach_px = SUNLIGHT_PX[0] + (SUNLIGHT_PX[1] - SUNLIGHT_PX[0]) * risen;
        // Toward the end the rays melt into the daylight.
        let glare = 0.95 * ((1.0 - risen) * 6.0).min(1.0);
        for nth in 0..RAYS {
            let turn = (nth as f32 - (RAYS - 1) as f32 / 2.0) * RAY_DEGREES;
            let way = Vec2::from_angle(turn.to_radians()).rotate(-SUN_PX.normalize());
            let lead =
                0.5 + 0.3 * libm::sinf(nth as f32 * 0.9) + 0.2 * libm::sinf(nth as f32 * 2.3);
            // They overlap a little, so that nothing lives between two.
            let degrees = RAY_DEGREES * 1.05;
            let beam = cone(
                dawn.centre + SUN_PX,
                way,
                degrees,
                reach_px + lead * RAY_LEAD_PX,
            );
            let shine = Shine::new(beam, SUN_POWER);
            (self.lights.shines).push(shine.dimmed(glare * (0.55 + 0.45 * lead)));
        }
    }
}
