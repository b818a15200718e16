//! One breadth-first search, for checking boards, generating them, and steering ghosts and bot.

use glam::IVec2;

use super::grid::{Grid, Way, Ways};

/// A cell that a search has come to.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub cell: IVec2,
    pub steps: u32,
    /// How the shortest route here begins.
    pub first: Way,
}

/// Room to search in, kept so that a search allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// For each cell, the number of the latest search that looked at it.
    seen: Vec<u64>,
    number: u64,
    queue: Vec<Reach>,
}

impl Search {
    /// The cells that `can_enter`, nearest first, by routes that leave `from` in one of `ways` and
    /// never return to it. The search goes only as far as the iterator is read.
    pub fn spread(
        &mut self,
        grid: &Grid,
        from: IVec2,
        ways: Ways,
        can_enter: impl Fn(Reach) -> bool,
    ) -> impl Iterator<Item = Reach> {
        self.seen.resize(grid.area(), 0);
        self.number += 1;
        self.seen[grid.index(from)] = self.number;
        self.queue.clear();
        for first in ways.iter() {
            let cell = grid.next(from, first);
            let steps = 1;
            self.offer(grid, Reach { cell, steps, first }, &can_enter);
        }
        (0..).map_while(move |next: usize| {
            let reach = *self.queue.get(next)?;
            for way in Way::ALL {
                let onward = Reach {
                    cell: grid.next(reach.cell, way),
                    steps: reach.steps + 1,
                    ..reach
                };
                self.offer(grid, onward, &can_enter);
            }
            Some(reach)
        })
    }

    /// The same, along paths.
    pub fn walk(&mut self, grid: &Grid, from: IVec2, ways: Ways) -> impl Iterator<Item = Reach> {
        self.spread(grid, from, ways, |reach| grid.is_path(reach.cell))
    }

    /// `from` and all that is joined to it by cells that are `is_open`, nearest first.
    pub fn region(
        &mut self,
        grid: &Grid,
        from: IVec2,
        is_open: impl Fn(IVec2) -> bool,
    ) -> Vec<IVec2> {
        let others = self.spread(grid, from, Ways::ALL, |reach| is_open(reach.cell));
        std::iter::once(from)
            .chain(others.map(|reach| reach.cell))
            .collect()
    }

    fn offer(&mut self, grid: &Grid, reach: Reach, can_enter: &impl Fn(Reach) -> bool) {
        let seen = std::mem::replace(&mut self.seen[grid.index(reach.cell)], self.number);
        if seen != self.number && can_enter(reach) {
            self.queue.push(reach);
        }
    }
}
