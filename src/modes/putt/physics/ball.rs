//! How the ball rolls and bounces. Speeds here are in pixels per tick.

use glam::Vec2;
use serde::Serialize;

use super::Incident;
use crate::{
    modes::putt::{
        hole::{Curve, Material, Rail, first_touch},
        rules::BallRules,
    },
    sim::per_tick,
};

/// A bounce leaves the ball this far off the wall, clear of rounding errors.
const SKIN_PX: f32 = 0.02;
/// Only a ball in a wedge gets this many, and it then waits for the next tick.
const MOST_BOUNCES_PER_TICK: usize = 12;
/// The sine of the shallowest angle at which a ball leaves the inside of a curve. Without it, one
/// that hugs the curve would need endless bounces to get anywhere.
const SHALLOWEST_REBOUND: f32 = 0.03;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Ball {
    pub pos: Vec2,
    pub velocity: Vec2,
    /// How far it moved in the latest tick.
    pub last_step: Vec2,
    pub rolled_px: f32,
}

/// What the ground does to the ball's velocity in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub friction: f32,
    pub pull: Vec2,
}

impl Ball {
    pub fn at(pos: Vec2) -> Self {
        Self {
            pos,
            ..Self::default()
        }
    }

    pub fn roll<'a>(
        &mut self,
        footing: Footing,
        rails: impl Iterator<Item = &'a Rail> + Clone,
        rules: &BallRules,
        note: &mut impl FnMut(Incident, Vec2),
    ) {
        let top_speed = per_tick(rules.top_speed_px_per_s);
        let (mut heading, speed) = (self.velocity + footing.pull).normalize_and_length();
        let speed = speed.min(top_speed);
        let mut slowed = (speed - footing.friction).max(0.0);
        // Exact for an even slowing, so a ball stops after v² / 2a whatever the tick's length.
        let mut left_px = (speed + slowed) / 2.0 * (speed / footing.friction).min(1.0);
        let start = self.pos;
        self.rolled_px += left_px;

        for _ in 0..MOST_BOUNCES_PER_TICK {
            let Some((rail, travel)) = first_touch(rails.clone(), self.pos, heading, left_px)
            else {
                self.pos += heading * left_px;
                break;
            };
            self.pos += heading * travel;
            let (gap, normal) = rail.gap(self.pos);
            self.pos += normal * (SKIN_PX - gap);
            let squareness = (-heading.dot(normal)).max(0.0);
            let force = squareness * slowed / top_speed;
            note(
                Incident::Bounced(rail.material, force),
                rail.curve.nearest(self.pos),
            );

            heading = mirrored(heading, normal, rail, self.pos);
            let kept = 1.0 - rules.wall_loss * squareness * squareness;
            (slowed, left_px) = (slowed * kept, (left_px - travel) * kept);
            if rail.material == Material::Bumper {
                let kicked = heading * slowed + normal * per_tick(rules.bumper_kick_px_per_s);
                (heading, slowed) = kicked.clamp_length_max(top_speed).normalize_and_length();
            }
        }
        self.velocity = heading * slowed;
        self.last_step = self.pos - start;
    }
}

/// The angle out is the angle in.
fn mirrored(heading: Vec2, normal: Vec2, rail: &Rail, pos: Vec2) -> Vec2 {
    let is_inside_curve =
        matches!(rail.curve, Curve::Arc { centre, .. } if normal.dot(centre - pos) > 0.0);
    let least = if is_inside_curve {
        SHALLOWEST_REBOUND
    } else {
        0.0
    };
    let inward = heading.dot(normal);
    (heading + normal * (inward.abs().max(least) - inward)).normalize_or(normal)
}
