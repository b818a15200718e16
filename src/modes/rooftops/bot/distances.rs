//! Roughly how far each cell is from where the bot wants to be. It knows walls, pipes and that
//! air is hard to cross, but nothing of timing: that is left to the search.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use glam::{IVec2, ivec2};

use crate::{
    modes::rooftops::{
        TILE,
        bounds::{Bounds, cell_at},
        course::Course,
        terrain::Kind,
        things::What,
    },
    sim::index_within,
};

/// A cell this many rows above a foothold is within a jump of it.
const JUMP_ROWS: i32 = 5;
/// What entering a cell costs, in cells.
const THIN_AIR_ACROSS: u32 = 2;
const THIN_AIR_UPWARD: u32 = 12;
const THROUGH_BRICK: u32 = 12;
const THROUGH_PIPE: u32 = 3;
const UNREACHABLE: u32 = 100_000;

pub struct Distances {
    size: IVec2,
    cells: Vec<u32>,
}

impl Distances {
    /// Dijkstra's algorithm, backward from the targets.
    pub fn to(targets: impl Iterator<Item = Bounds>, course: &Course) -> Self {
        let size = course.grid.size;
        let mut distances = Self {
            size,
            cells: vec![UNREACHABLE; size.element_product() as usize],
        };
        let in_reach = distances.cells_in_reach(course);
        let mut mouths_by_far_end: BTreeMap<[i32; 2], Vec<[i32; 2]>> = BTreeMap::new();
        for thing in &course.things {
            if let What::Pipe(far_end) = thing.what {
                let [mouth, far_end] =
                    [thing.bounds.feet(), far_end].map(|feet| cell_at(feet - IVec2::Y).to_array());
                mouths_by_far_end.entry(far_end).or_default().push(mouth);
            }
        }
        let area = |cell: IVec2| course.area_at(cell * TILE + TILE / 2);

        let mut open: BinaryHeap<_> = targets
            .flat_map(Bounds::cells)
            .map(|cell| Reverse((0, cell.to_array())))
            .collect();
        while let Some(Reverse((distance, cell))) = open.pop() {
            let cell = IVec2::from(cell);
            let Some(index) = distances
                .index(cell)
                .filter(|&index| distance < distances.cells[index])
            else {
                continue;
            };
            distances.cells[index] = distance;
            for step in IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                let from = cell - step;
                if let Some(cost) = cost(course.grid.kind(cell), step, in_reach[index])
                    && area(from) == area(cell)
                {
                    open.push(Reverse((distance + cost, from.to_array())));
                }
            }
            let mouths = mouths_by_far_end
                .get(&cell.to_array())
                .into_iter()
                .flatten();
            open.extend(mouths.map(|&mouth| Reverse((distance + THROUGH_PIPE, mouth))));
        }
        distances
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        index_within(self.size, cell)
    }

    fn cells_in_reach(&self, course: &Course) -> Vec<bool> {
        let floors = course
            .level
            .cells()
            .filter(|&cell| course.grid.kind(cell).is_floor());
        let platforms = (course.things.iter()).filter(|thing| {
            matches!(
                thing.what,
                What::Lift(..) | What::GhostPlatform | What::Bat(_)
            )
        });
        let mut in_reach = vec![false; self.cells.len()];
        for foothold in floors.chain(platforms.flat_map(|thing| thing.bounds.cells())) {
            let above = (1..=JUMP_ROWS).map(|up| foothold - IVec2::Y * up);
            for cell in above.take_while(|&cell| !course.grid.kind(cell).is_solid()) {
                for index in (-1..=1).filter_map(|x| self.index(cell + ivec2(x, 0))) {
                    in_reach[index] = true;
                }
            }
        }
        in_reach
    }

    /// In cells.
    pub fn from(&self, feet: IVec2) -> u32 {
        let cell = cell_at(feet - IVec2::Y).clamp(IVec2::ZERO, self.size - 1);
        self.index(cell)
            .map_or(UNREACHABLE, |index| self.cells[index])
    }
}

fn cost(into: Kind, step: IVec2, is_in_reach: bool) -> Option<u32> {
    match (into, step.y) {
        (Kind::Solid | Kind::CoinBlock | Kind::PowerBlock, _) | (Kind::Ledge, 1) => None,
        (Kind::Brick | Kind::Spikes, _) => Some(THROUGH_BRICK),
        (_, 0) if !is_in_reach => Some(THIN_AIR_ACROSS),
        (_, -1) if !is_in_reach => Some(THIN_AIR_UPWARD),
        _ => Some(1),
    }
}
