//! A ghost: its habit, what it is doing, and what light does to it. `hunt.rs` moves it.

use glam::IVec2;
use serde::Serialize;

use super::{
    board::{Board, GHOSTS},
    grid::Way,
    mover::Mover,
    rules::GhostRules,
};
use crate::sim::ticks;

/// Each tick in the light earns this many of daze, so flickering it saves little.
const DAZE_PER_LIT_TICK: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Habit {
    Follow,
    Ambush,
    Flank,
    Wander,
}

impl Habit {
    pub const ALL: [Self; GHOSTS] = [Self::Follow, Self::Ambush, Self::Flank, Self::Wander];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Doing {
    Waiting { ticks_left: u32 },
    Leaving,
    Roaming,
    GoingHome,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Ghost {
    pub habit: Habit,
    pub mover: Mover,
    pub doing: Doing,
    pub is_scared: bool,
    /// It is still and harmless until this runs out.
    pub held_ticks: u32,
    /// For how long it has had Mario in sight.
    pub seen_ticks: u32,
    /// Where the wanderer is making for.
    pub destination: Option<IVec2>,
}

impl Ghost {
    pub fn all_at_home(board: &Board, rules: &GhostRules) -> [Self; GHOSTS] {
        Habit::ALL.map(|habit| Self {
            habit,
            mover: Mover::at(board.homes[habit as usize], Way::South),
            doing: Doing::Waiting {
                ticks_left: ticks(rules.leave_every_s * habit as u8 as f32),
            },
            is_scared: false,
            held_ticks: 0,
            seen_ticks: 0,
            destination: None,
        })
    }

    pub fn is_out(&self) -> bool {
        matches!(self.doing, Doing::Leaving | Doing::Roaming)
    }

    pub fn is_dangerous(&self) -> bool {
        self.is_out() && !self.is_scared && self.held_ticks == 0
    }

    /// As the JSON gives it.
    pub fn state_name(&self) -> &'static str {
        match self.doing {
            Doing::GoingHome => "eaten",
            Doing::Waiting { .. } => "waiting",
            _ if self.is_scared => "fleeing",
            _ if self.held_ticks > 0 => "held",
            _ if self.seen_ticks > 0 => "chasing",
            _ => "cruising",
        }
    }

    /// Runs a tick of being in the beam or out of it, and says whether the light newly holds it.
    pub fn feel_light(&mut self, is_lit: bool, rules: &GhostRules) -> bool {
        let was_free = self.held_ticks == 0;
        self.held_ticks = match is_lit && self.is_out() {
            true => (self.held_ticks + DAZE_PER_LIT_TICK).min(ticks(rules.daze_s) + 1),
            false => self.held_ticks.saturating_sub(1),
        };
        was_free && self.held_ticks > 0
    }

    pub fn be_eaten(&mut self) {
        (self.doing, self.is_scared) = (Doing::GoingHome, false);
        (self.held_ticks, self.seen_ticks) = (0, 0);
    }
}
