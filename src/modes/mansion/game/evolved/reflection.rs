//! The looking glass. Rays across each beam find the walls, and a new beam leaves from each place
//! that they strike. It is a triangle with its apex on the wall, so walls shade it like any other.

use arrayvec::ArrayVec;
use glam::Vec2;

use crate::{
    modes::mansion::{
        game::{
            Mansion,
            lights::{Shine, cone},
        },
        rules::BuildRules,
    },
    sim::{Wall, Walls},
};

/// Three rays for each of four beams of four players.
pub const MOST_GLINTS: usize = 48;
const MOST_RAYS: f32 = 3.0;
/// A beam gets a ray for each time that it is this much wider than it is long.
const SPREAD_PER_RAY: f32 = 0.3;
const DEGREES: f32 = 26.0;
/// The apex is this far before the wall, which would otherwise be shading it from within.
const STAND_OFF_PX: f32 = 2.0;

/// Where a ray first enters a solid, and the way that it bounces.
fn bounce(walls: &Walls, from: Vec2, to: Vec2) -> Option<(Vec2, Vec2)> {
    let faces = walls.within(from.min(to), from.max(to)).map(Wall::reversed);
    let struck = faces.filter(|face| face.shades(from, to)).map(|face| {
        let along = face.to - face.from;
        let share = (face.from - from).perp_dot(along) / (to - from).perp_dot(along);
        (share, along.perp())
    });
    let (share, outward) = struck.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (outward, way) = (outward.try_normalize()?, (to - from).try_normalize()?);
    let apex = from.lerp(to, share) + outward * STAND_OFF_PX;
    apex.is_finite().then(|| (apex, way.reflect(outward)))
}

impl Mansion {
    pub(super) fn reflect_beams(
        &mut self,
        glints: &mut ArrayVec<Vec2, MOST_GLINTS>,
        rules: &BuildRules,
    ) {
        glints.clear();
        for index in 0..self.lights.shines.len() {
            let shine = self.lights.shines[index];
            if shine.holder.is_none() {
                continue;
            }
            let [apex, left, right] = shine.beam.0;
            let spread = left.distance(right) / apex.distance(left.midpoint(right));
            let rays = (spread / SPREAD_PER_RAY).clamp(1.0, MOST_RAYS) as u32;
            for ray in 0..rays {
                let far = left.lerp(right, (ray as f32 + 0.5) / rays as f32);
                if let Some((pos, way)) = bounce(&self.floor.walls, apex, far) {
                    let beam = cone(pos, way, DEGREES, rules.looking_glass_px);
                    let bounced = Shine::new(beam, shine.power * rules.looking_glass_power);
                    self.lights.shines.push(bounced.dimmed(shine.glare * 0.5));
                    _ = glints.try_push(pos);
                }
            }
        }
    }
}
