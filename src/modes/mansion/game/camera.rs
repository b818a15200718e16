//! The camera: still while Mario potters about, and ahead of him when he walks on.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::player::Player;

/// He moves this far either way before it follows.
const DEAD_ZONE_PX: Vec2 = Vec2::new(36.0, 28.0);
/// It looks as far ahead as he walks in this many ticks.
const LOOK_AHEAD_TICKS: f32 = 34.0;
/// The share of the way that the look-ahead goes in a tick: slow, so that dodging shakes nothing.
const LOOK_EASING: f32 = 0.025;
/// No player is further than this from the middle of the picture.
const IN_PICTURE_PX: Vec2 = Vec2::new(600.0, 315.0);

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Camera {
    pub focus: Vec2,
    pub last_step: Vec2,
    anchor: Vec2,
    look_ahead: Vec2,
}

impl Camera {
    pub fn on(players: &[Player]) -> Self {
        let [min, max] = bounds(players);
        let focus = (min + max) / 2.0;
        Self {
            focus,
            last_step: Vec2::ZERO,
            anchor: focus,
            look_ahead: Vec2::ZERO,
        }
    }

    pub fn follow(&mut self, players: &[Player]) {
        let [min, max] = bounds(players);
        let middle = (min + max) / 2.0;
        let anchor = self
            .anchor
            .clamp(middle - DEAD_ZONE_PX, middle + DEAD_ZONE_PX);
        // Only a walk that has left the dead zone is looked ahead of, and a halt keeps the view.
        let travel = anchor - std::mem::replace(&mut self.anchor, anchor);
        if travel != Vec2::ZERO {
            self.look_ahead += (travel * LOOK_AHEAD_TICKS - self.look_ahead) * LOOK_EASING;
        }
        let focus = (anchor + self.look_ahead)
            .max(max - IN_PICTURE_PX)
            .min(min + IN_PICTURE_PX);
        self.last_step = focus - std::mem::replace(&mut self.focus, focus);
    }
}

fn bounds(players: &[Player]) -> [Vec2; 2] {
    let places = players.iter().map(|player| player.body.pos);
    [
        places.clone().fold(Vec2::MAX, Vec2::min),
        places.fold(Vec2::MIN, Vec2::max),
    ]
}
