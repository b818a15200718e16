//! One player in one round, and what they have collected.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::{
    body::{Body, Gait, UNITS},
    cellar::Gift,
    rules::Rules,
};
use crate::sim::{Beam, Torch, per_tick};

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Player {
    pub body: Body,
    pub torch: Torch,
    pub lives: u8,
    /// Nothing hurts them for this long yet.
    pub safe_ticks: u16,
    /// How many they may have burning at once.
    pub bombs: u8,
    pub range: u8,
    pub speed_gifts: u8,
    pub held_action: bool,
    /// The latest thing that happened to them, and how many ticks ago.
    pub news: Option<(News, u16)>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub enum News {
    Took(Gift),
    Hurt,
}

impl Player {
    pub fn new(start: IVec2, rules: &Rules) -> Self {
        Self {
            body: Body::at(start),
            torch: Torch::FULL,
            lives: rules.players.lives,
            safe_ticks: 0,
            bombs: rules.bombs.at_first,
            range: rules.bombs.range_cells,
            speed_gifts: 0,
            held_action: false,
            news: None,
        }
    }

    pub fn is_standing(&self) -> bool {
        self.lives > 0
    }

    pub fn gait(&self, rules: &Rules) -> Gait {
        let rules = &rules.players;
        let cells_per_s =
            rules.speed_cells_per_s + rules.faster_cells_per_s * f32::from(self.speed_gifts);
        Gait {
            speed: per_tick(cells_per_s * UNITS as f32).round() as i32,
            corner: (rules.corner_cells * UNITS as f32) as i32,
        }
    }

    pub fn beam(&self, rules: &Rules) -> Option<Beam> {
        let Self { body, torch, .. } = self;
        let beam = || Beam::new(body.pos(), body.facing.as_vec2(), &rules.flashlight);
        torch.is_on.then(beam)
    }

    pub fn take(&mut self, gift: Gift, rules: &Rules) {
        let (count, most) = match gift {
            Gift::Bomb => (&mut self.bombs, rules.bombs.most),
            Gift::Speed => (&mut self.speed_gifts, rules.players.most_speed_gifts),
            Gift::Range => (&mut self.range, rules.bombs.most_range_cells),
            Gift::Life => (&mut self.lives, rules.players.most_lives),
        };
        *count += u8::from(*count < most);
        self.news = Some((News::Took(gift), 0));
    }

    pub fn hurt(&mut self, safe_ticks: u16) {
        self.lives -= 1;
        self.safe_ticks = safe_ticks;
        self.news = Some((News::Hurt, 0));
        if !self.is_standing() {
            self.stand_still();
        }
    }

    pub fn stand_still(&mut self) {
        self.body.stop();
        self.torch.is_on = false;
    }

    pub fn age(&mut self) {
        self.safe_ticks = self.safe_ticks.saturating_sub(1);
        if let Some((_, ticks)) = &mut self.news {
            *ticks = ticks.saturating_add(1);
        }
    }
}
