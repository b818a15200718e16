//! The dotted line: a stroke's path up to its first bounce.

use glam::Vec2;

use super::{
    hole::{Hole, Surface},
    physics::{Green, Incident},
    rules::Rules,
};

const LONGEST_TICKS: u32 = 400;
/// Past the place of rest, it looks this often for water or a grave.
const PROBE_PX: f32 = 4.0;

/// It runs on past where the ball would stop, since judging the power is the player's job, and
/// takes the gates as they stand, since timing is too. Water or a grave ends it early.
#[derive(Debug)]
pub struct Guide {
    pub path: Vec<Vec2>,
    /// The end of the path, if that is at a wall, a gate or a bumper.
    pub bounce: Option<Vec2>,
    /// Where the ball would stop, if that is on the path.
    pub rest: Option<Vec2>,
}

impl Guide {
    pub fn new(mut green: Green, aim: Vec2, power: f32, hole: &Hole, rules: &Rules) -> Self {
        let grave_at = |pos| hole.passage_at(pos).map(|(entrance, _)| entrance.pos);
        // A grave that the ball is lying in lets it go.
        let own_grave = grave_at(green.ball.pos);
        let takes_ball = |pos: &Vec2| {
            hole.surface_at(*pos) == Surface::Water
                || grave_at(*pos).is_some_and(|grave| Some(grave) != own_grave)
        };
        let mut guide = Self {
            path: vec![green.ball.pos],
            bounce: None,
            rest: None,
        };
        green.strike(aim, power, rules);
        let mut heading = aim;
        for _ in 0..LONGEST_TICKS {
            let from = green.ball.pos;
            heading = green.ball.velocity.normalize_or(heading);
            let mut has_bounced = false;
            let has_stopped = green.roll(hole, rules, &mut |incident, _| {
                has_bounced |= matches!(incident, Incident::Bounced(..));
            });
            if has_bounced || has_stopped {
                let room_px = green.room_ahead(hole, from, heading);
                let probe = |nth| from + heading * nth as f32 * PROBE_PX;
                let hazard = (0..(room_px / PROBE_PX) as u32).map(probe).find(takes_ball);
                guide.bounce = hazard.is_none().then_some(from + heading * room_px);
                guide.path.extend(hazard.or(guide.bounce));
                guide.rest = (!has_bounced).then_some(from);
                break;
            }
            guide.path.push(green.ball.pos);
            if takes_ball(&green.ball.pos) {
                break;
            }
        }
        guide
    }
}
