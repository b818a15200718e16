//! The line along which a lift or a bat goes to and fro.

use glam::Vec2;

use crate::sim::TICKS_PER_SECOND;

#[derive(Clone, Debug)]
pub struct Route {
    /// At least one.
    pub corners: Vec<Vec2>,
    /// Its own average speed in px per second, in place of the rules'.
    pub speed: Option<f32>,
    /// How much of the way there and back is behind it when the level starts.
    pub head_start: f32,
}

impl Route {
    fn legs(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.corners.windows(2).map(|pair| (pair[0], pair[1]))
    }

    /// The place follows from the clock alone, so things that wake late are still in step.
    pub fn at(&self, tick: u32, usual_speed: f32) -> Vec2 {
        let length: f32 = self.legs().map(|(from, to)| from.distance(to)).sum();
        let seconds = 2.0 * length / self.speed.unwrap_or(usual_speed);
        let period = ((seconds * TICKS_PER_SECOND as f32) as u32).max(1);
        let lap = ((tick % period) as f32 / period as f32 + self.head_start).fract();
        let share = 1.0 - (2.0 * lap - 1.0).abs();
        // It slows at each end, which leaves time to step on and off.
        let mut left = length * share * share * (3.0 - 2.0 * share);
        let mut pos = self.corners[0];
        for (from, to) in self.legs() {
            pos = from.move_towards(to, left);
            left -= from.distance(to);
            if left <= 0.0 {
                break;
            }
        }
        pos
    }
}
