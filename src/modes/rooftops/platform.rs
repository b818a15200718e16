//! A lift or a ghostly platform. Both are solid from above only.

use serde::Serialize;

use super::{TILE, body::Body, bounds::Bounds};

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
