//! Where a player can get to without being burnt on the way.

use glam::IVec2;

use super::View;
use crate::modes::blast::{
    body::UNITS,
    cellar::{Grid, SIDE, TILE_PX, WAYS, centre_px},
    danger::Danger,
    player::Player,
    round::Round,
};

const CELLS: usize = (SIDE * SIDE) as usize;
/// A route keeps this many ticks between itself and any flame.
const MARGIN_TICKS: i32 = 6;
/// One who is safe crosses a bomb's path only with this long to spare, in case of a chain.
const AMPLE_TICKS: i32 = 50;

#[derive(Clone, Copy, Default)]
pub struct Stop {
    pub cell: IVec2,
    /// The first step toward it, or zero for where the player is.
    pub first_step: IVec2,
    pub steps: i32,
    /// No known flame will reach a player who stays here.
    pub is_refuge: bool,
}

/// A search outward from a player, which yields the nearest cells first.
pub struct Routes<'a> {
    round: &'a Round,
    danger: &'a Danger,
    player: &'a Player,
    speed: i32,
    late_ticks: i32,
    /// In an order of this bot's own, so that no corner suits the bots better than another.
    ways: [IVec2; 4],
    seen: Grid<bool>,
    queue: [Stop; CELLS],
    taken: usize,
    queued: usize,
}

impl<'a> Routes<'a> {
    pub fn new(view: &View<'a>, danger: &'a Danger, player: &'a Player) -> Self {
        let mut routes = Self {
            round: view.round,
            danger,
            player,
            speed: player.gait(view.rules).speed,
            late_ticks: view.late_ticks,
            ways: [0, 1, 2, 3].map(|nth| WAYS[(nth + view.salt as usize % 4) % 4]),
            seen: Grid::filled(false),
            queue: [Stop::default(); CELLS],
            taken: 0,
            queued: 0,
        };
        let cell = player.body.cell();
        routes.add(Stop {
            cell,
            is_refuge: danger.at(cell).until <= player.safe_ticks,
            ..Stop::default()
        });
        routes
    }

    fn add(&mut self, stop: Stop) {
        self.seen[stop.cell] = true;
        self.queue[self.queued] = stop;
        self.queued += 1;
    }

    fn try_step(&mut self, from: Stop, way: IVec2) {
        let cell = from.cell + way;
        if self.seen[cell] || self.round.cellar[cell].is_solid() || self.danger.is_claimed(cell) {
            return;
        }
        let first_step = if from.steps == 0 {
            way
        } else {
            from.first_step
        };
        let span = self.danger.at(cell);
        let mut is_refuge = span.until <= self.player.safe_ticks;
        if !is_refuge {
            let to_first = (first_step * UNITS - self.player.body.offset()).abs();
            let distance = to_first.element_sum() + from.steps * UNITS;
            let enters = (distance - UNITS / 2) / self.speed - MARGIN_TICKS;
            let is_safe = self.queue[0].is_refuge;
            let spare = if is_safe { AMPLE_TICKS } else { MARGIN_TICKS };
            let leaves = (distance + UNITS / 2) / self.speed + spare + self.late_ticks;
            is_refuge = i32::from(span.until) <= enters;
            if !is_refuge && i32::from(span.from.max(self.player.safe_ticks)) <= leaves {
                return;
            }
        }
        if !self.leads_to_the_boos(from.cell, cell) {
            self.add(Stop {
                cell,
                first_step,
                steps: from.steps + 1,
                is_refuge,
            });
        }
    }

    fn leads_to_the_boos(&self, from: IVec2, to: IVec2) -> bool {
        let room_px = |cell| self.round.boos.nearest(centre_px(cell)).1;
        self.round.boos.have_come()
            && room_px(to) < TILE_PX / 2.0
            && room_px(to) < room_px(from) - TILE_PX / 2.0
    }
}

impl Iterator for Routes<'_> {
    type Item = Stop;

    fn next(&mut self) -> Option<Stop> {
        let stop = *self.queue[..self.queued].get(self.taken)?;
        self.taken += 1;
        for way in self.ways {
            self.try_step(stop, way);
        }
        Some(stop)
    }
}
