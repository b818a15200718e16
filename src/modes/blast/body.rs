//! How a player moves: along the lanes between the pillars, and round their corners.

use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use super::cellar::{TILE_PX, WAYS, is_stone};
use crate::sim::Command;

/// Places are whole numbers, this many to a cell, so that a lane's middle is hit exactly.
pub const UNITS: i32 = 1200;
/// Of a stick's 127.
const DEAD_ZONE: i32 = 30;
/// A turn pressed this far past its opening is still taken, though the old key is held.
const LATE_TURN: i32 = UNITS / 3;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Body {
    /// A cell's middle is the cell times [`UNITS`]. One axis is always on a middle.
    pub place: IVec2,
    /// One of [`WAYS`].
    pub facing: IVec2,
    /// Ticks since it last stood still.
    pub walked_ticks: u32,
    last_step: IVec2,
    held_axes: [bool; 2],
    /// Of two keys held at once, the later one leads.
    vertical_leads: bool,
}

#[derive(Clone, Copy)]
pub struct Gait {
    /// In units a tick.
    pub speed: i32,
    /// How far it slides to reach an opening.
    pub corner: i32,
}

/// A straight stretch that ends at a cell's middle.
struct Leg {
    way: IVec2,
    length: i32,
}

impl Body {
    pub fn at(cell: IVec2) -> Self {
        Self {
            place: cell * UNITS,
            facing: IVec2::Y,
            walked_ticks: 0,
            last_step: IVec2::ZERO,
            held_axes: [false; 2],
            vertical_leads: false,
        }
    }

    /// The cell that most of it is in.
    pub fn cell(&self) -> IVec2 {
        (self.place + UNITS / 2) / UNITS
    }

    /// From the middle of its cell.
    pub fn offset(&self) -> IVec2 {
        self.place - self.cell() * UNITS
    }

    pub fn pos(&self) -> Vec2 {
        (self.place + UNITS / 2).as_vec2() * TILE_PX / UNITS as f32
    }

    /// From its place at the latest tick to where a frame shows it.
    pub fn lag(&self, blend: f32) -> Vec2 {
        self.last_step.as_vec2() * (TILE_PX / UNITS as f32) * (blend - 1.0)
    }

    pub fn stop(&mut self) {
        (self.last_step, self.walked_ticks) = (IVec2::ZERO, 0);
    }

    /// Whether walking could have brought it here.
    pub fn is_sound(&self) -> bool {
        self.place.min_element() >= UNITS
            && self.place.max_element() < i32::MAX - UNITS
            && !is_stone(self.cell())
            && self.offset().element_product() == 0
            && !is_stone(self.cell() + self.offset().signum())
            && WAYS.contains(&self.facing)
    }

    /// Only a cell that it is yet to enter must be open, so it can walk off a bomb and not back.
    pub fn walk(&mut self, command: Command, gait: Gait, is_open: impl Fn(IVec2) -> bool) {
        let [first, second] = self.wanted_ways(command);
        let start = self.place;
        self.facing = first.unwrap_or(self.facing);
        let mut left = gait.speed;
        while left > 0 {
            let towards = |wish: IVec2| Some((wish, self.leg(wish, gait.corner, &is_open)?));
            let is_too_late = |leg: &Leg| Some(-leg.way) == second && leg.length > LATE_TURN;
            let leading = first.and_then(towards).filter(|(_, leg)| !is_too_late(leg));
            let Some((wish, leg)) = leading.or_else(|| second.and_then(towards)) else {
                break;
            };
            let step = leg.length.min(left);
            self.place += leg.way * step;
            self.facing = wish;
            left -= step;
        }
        self.last_step = self.place - start;
        self.walked_ticks = match self.place == start {
            true => 0,
            false => self.walked_ticks.saturating_add(1),
        };
    }

    /// The way that a command asks for most, and the way to take while that one is shut.
    fn wanted_ways(&mut self, command: Command) -> [Option<IVec2>; 2] {
        let [x, y] = command.movement.map(i32::from);
        let least = DEAD_ZONE.max(x.abs().max(y.abs()) / 2);
        let held = [x.abs() >= least, y.abs() >= least];
        let before = std::mem::replace(&mut self.held_axes, held);
        if x.abs() != y.abs() {
            self.vertical_leads = y.abs() > x.abs();
        } else if before[0] != before[1] {
            self.vertical_leads = before[0];
        }
        let across = held[0].then_some(ivec2(x.signum(), 0));
        let down = held[1].then_some(ivec2(0, y.signum()));
        match self.vertical_leads {
            true => [down, across],
            false => [across, down],
        }
    }

    fn leg(&self, wish: IVec2, corner: i32, is_open: impl Fn(IVec2) -> bool) -> Option<Leg> {
        let (cell, offset) = (self.cell(), self.offset());
        let (along, aside) = (offset.dot(wish), offset.perp_dot(wish).abs());
        let side = offset.signum();
        let (way, length) = match aside {
            0 if along < 0 => (wish, -along),
            0 if is_open(cell + wish) => (wish, UNITS - along),
            0 => return None,
            _ if is_open(cell + wish) => (-side, aside),
            _ if UNITS - aside <= corner && is_open(cell + side) && is_open(cell + side + wish) => {
                (side, UNITS - aside)
            }
            _ => return None,
        };
        Some(Leg { way, length })
    }
}
