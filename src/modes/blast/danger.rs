//! When each cell will burn, for the bots and for the warnings on the floor. No rule reads it.

use glam::IVec2;

use super::{
    bomb::{Bomb, Cross},
    cellar::{Grid, Tile},
    round::{MOST_BOMBS, Round},
    rules::{Rules, timer},
};

/// In ticks from now. Two flames in one cell count as one that lasts through both.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub from: u16,
    pub until: u16,
}

const NEVER: Span = Span {
    from: u16::MAX,
    until: 0,
};

pub struct Danger {
    burns: Grid<Span>,
    /// Cells with a bomb in them, and crates that a bomb is about to break.
    claimed: Grid<bool>,
}

impl Danger {
    /// From the round's flames and from `bombs`. The round's own bombs only stand in the way.
    pub fn new(round: &Round, rules: &Rules, bombs: impl Iterator<Item = Bomb>) -> Self {
        let mut danger = Self {
            burns: Grid::filled(NEVER),
            claimed: Grid::filled(false),
        };
        for flame in &round.flames {
            danger.mark(flame.cross, 0, flame.ticks_left);
        }

        for bomb in &round.bombs {
            danger.claimed[bomb.cell] = true;
        }

        let mut room = [(0, Cross::default()); MOST_BOMBS];
        let mut count = 0;
        for (slot, bomb) in room.iter_mut().zip(bombs) {
            let will_stand = |cell| match round.cellar[cell] {
                Tile::Wreck { ticks_left, .. } => ticks_left > bomb.fuse_ticks,
                tile => tile.is_solid(),
            };
            let cross = Cross::new(bomb.cell, bomb.range, will_stand);
            for cell in cross.stops(bomb.range).chain([bomb.cell]) {
                danger.claimed[cell] = true;
            }
            *slot = (bomb.fuse_ticks.min(danger.burns[bomb.cell].from), cross);
            count += 1;
        }

        // The earliest goes off first, and brings forward those in its cross.
        let (flame_ticks, chain_ticks) = (timer(rules.bombs.flame_s), timer(rules.bombs.chain_s));
        let mut waiting = &mut room[..count];
        while let Some(earliest) = (0..waiting.len()).min_by_key(|&index| waiting[index].0) {
            waiting.swap(0, earliest);
            let (at, cross) = waiting[0];
            waiting = &mut waiting[1..];
            danger.mark(cross, at, at.saturating_add(flame_ticks + chain_ticks));
            for (fuse, _) in waiting.iter_mut().filter(|it| cross.covers(it.1.centre)) {
                *fuse = at.saturating_add(chain_ticks).min(*fuse);
            }
        }
        danger
    }

    fn mark(&mut self, cross: Cross, from: u16, until: u16) {
        cross.cells().for_each(|cell| {
            let span = &mut self.burns[cell];
            (span.from, span.until) = (span.from.min(from), span.until.max(until));
        });
    }

    pub fn at(&self, cell: IVec2) -> Span {
        self.burns[cell]
    }

    pub fn is_claimed(&self, cell: IVec2) -> bool {
        self.claimed[cell]
    }
}
