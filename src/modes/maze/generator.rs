//! Endless boards. Each begins as a full lattice of corridors. Stretches of it then grow over, in
//! mirrored pairs, wherever that leaves no dead end, no part cut off and no hedge too large.

use std::collections::BTreeMap;

use glam::{IVec2, ivec2};

use super::{
    grid::{Grid, Ground, TILE_PX},
    search::Search,
    tileset,
};
use crate::sim::{Level, Properties, Random, Tile, TileLayer};

const SIZE: IVec2 = ivec2(29, 36);
/// The corridors of the left half, up to the middle one.
const COLUMNS: [i32; 5] = [1, 4, 7, 10, MIDDLE];
const MIDDLE: i32 = SIZE.x / 2;
/// Corners of the corridor around the ghost house.
const RING_MIN: IVec2 = ivec2(10, 14);
const RING_MAX: IVec2 = ivec2(18, 19);
/// In cells. Larger hedges would make long corridors with no way out.
const LARGEST_HEDGE: usize = 30;
const SPURS: u32 = 3;

const MOODS: [&str; 8] = [
    "Crooked", "Silent", "Weeping", "Tangled", "Hollow", "Sunken", "Misty", "Lost",
];
const PLACES: [&str; 8] = [
    "Walk", "Arbour", "Thicket", "Terrace", "Grove", "Cloister", "Alley", "Bower",
];

/// A length of corridor from one crossing to the next, left to right or top to bottom.
#[derive(Clone, Copy)]
struct Stretch(IVec2, IVec2);

impl Stretch {
    fn between(self) -> impl Iterator<Item = IVec2> {
        let along = self.1 - self.0;
        (1..along.element_sum()).map(move |steps| self.0 + along.signum() * steps)
    }

    fn is_by_the_house(self) -> bool {
        is_within_ring(self.0) && is_within_ring(self.1)
    }

    fn is_outermost(&self) -> bool {
        self.1.x == 1 || self.1.y == 1 || self.0.y == SIZE.y - 2
    }
}

pub fn level(difficulty: u32, random: &mut Random) -> Level {
    let rows = rows(random);
    let mut stretches = stretches(&rows);
    let mut garden = Garden::with(&stretches);
    garden.build_house();
    shuffle(&mut stretches, random);
    stretches.retain(|stretch| !stretch.is_by_the_house());

    // A few spurs from the outer hedge break up the lap around the edge.
    let (outermost, inner): (Vec<_>, Vec<_>) =
        stretches.into_iter().partition(Stretch::is_outermost);
    let mut spurs = 0;
    for stretch in outermost {
        if spurs < SPURS && garden.try_to_close(stretch, usize::MAX) {
            spurs += 1;
        }
    }
    for stretch in inner {
        garden.try_to_close(stretch, LARGEST_HEDGE);
    }
    let inner_rows = &rows[2..rows.len() - 2];
    for _ in 0..2 {
        garden.set(ivec2(0, pick(inner_rows, random)), Ground::Path);
    }
    let pellets = [&rows[1..3], &rows[rows.len() - 3..rows.len() - 1]];
    let pellets = pellets.map(|choice| ivec2(1, pick(choice, random)));
    let start = ivec2(MIDDLE, rows[rows.len() - 3]);

    let title = format!("The {} {}", pick(&MOODS, random), pick(&PLACES, random));
    let properties = [("title", title), ("difficulty", difficulty.to_string())];
    let foliage = difficulty % tileset::FOLIAGES;
    Level {
        name: "generated".to_owned(),
        size: SIZE.as_uvec2(),
        tile_px: TILE_PX,
        properties: Properties(BTreeMap::from(
            properties.map(|(name, value)| (name.to_owned(), value)),
        )),
        layers: vec![TileLayer {
            tiles: garden.tiles(foliage, start, pellets),
            ..TileLayer::default()
        }],
        objects: Vec::new(),
        tile_classes: tileset::classes(),
        art: None,
    }
}

/// The rows that have a corridor.
fn rows(random: &mut Random) -> Vec<i32> {
    let mut above = [3, 3, 3, 4];
    let mut below = pick(&[&[3, 3, 3, 3, 3][..], &[3, 4, 4, 4]], random).to_vec();
    shuffle(&mut above, random);
    shuffle(&mut below, random);
    let gaps = [&[1][..], &above, &[RING_MAX.y - RING_MIN.y], &below].concat();
    let add_up = |row: &mut i32, gap| {
        *row += gap;
        Some(*row)
    };
    gaps.into_iter().scan(0, add_up).collect()
}

fn stretches(rows: &[i32]) -> Vec<Stretch> {
    let across = rows.iter().flat_map(|&y| {
        let pairs = COLUMNS.windows(2);
        pairs.map(move |x| Stretch(ivec2(x[0], y), ivec2(x[1], y)))
    });
    let down = COLUMNS.into_iter().flat_map(|x| {
        let pairs = rows.windows(2);
        pairs.map(move |y| Stretch(ivec2(x, y[0]), ivec2(x, y[1])))
    });
    across.chain(down).collect()
}

fn is_within_ring(cell: IVec2) -> bool {
    cell.cmpge(RING_MIN).all() && cell.cmple(RING_MAX).all()
}

fn mirrored(cell: IVec2) -> IVec2 {
    ivec2(SIZE.x - 1 - cell.x, cell.y)
}

fn pick<Item: Copy>(items: &[Item], random: &mut Random) -> Item {
    items[random.below(items.len() as u32) as usize]
}

fn shuffle<Item>(items: &mut [Item], random: &mut Random) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last as u32 + 1) as usize);
    }
}

struct Garden {
    grid: Grid,
    search: Search,
}

impl Garden {
    fn with(stretches: &[Stretch]) -> Self {
        let mut garden = Self {
            grid: Grid::new(SIZE, |_| Ground::Hedge),
            search: Search::default(),
        };
        for stretch in stretches {
            for cell in stretch.between().chain([stretch.0, stretch.1]) {
                garden.set(cell, Ground::Path);
            }
        }
        garden
    }

    fn set(&mut self, cell: IVec2, ground: Ground) {
        self.grid.set(cell, ground);
        self.grid.set(mirrored(cell), ground);
    }

    fn build_house(&mut self) {
        self.set(ivec2(MIDDLE, RING_MAX.y - 1), Ground::Hedge);
        self.set(ivec2(MIDDLE, RING_MIN.y + 1), Ground::House);
        for y in RING_MIN.y + 2..RING_MAX.y - 1 {
            for x in RING_MIN.x + 2..=MIDDLE {
                self.set(ivec2(x, y), Ground::House);
            }
        }
    }

    fn try_to_close(&mut self, stretch: Stretch, largest_hedge: usize) -> bool {
        self.fill(stretch, Ground::Hedge);
        let is_sound = self.is_sound_after_closing(stretch, largest_hedge);
        if !is_sound {
            self.fill(stretch, Ground::Path);
        }
        is_sound
    }

    fn fill(&mut self, stretch: Stretch, ground: Ground) {
        stretch.between().for_each(|cell| self.set(cell, ground));
    }

    fn is_sound_after_closing(&mut self, stretch: Stretch, largest_hedge: usize) -> bool {
        let Self { grid, search } = self;
        let Stretch(from, to) = stretch;
        let is_hedge = |cell| grid.at(cell) == Ground::Hedge;
        let grown = from + (to - from).signum();
        let paths = grid.cells().filter(|&cell| grid.is_path(cell));
        grid.exits(from).count().min(grid.exits(to).count()) > 1
            && search.region(grid, grown, is_hedge).len() <= largest_hedge
            && search.region(grid, from, |cell| grid.is_path(cell)).len() == paths.count()
    }

    fn tiles(&self, foliage: u32, start: IVec2, pellets: [IVec2; 2]) -> Vec<Tile> {
        let tile_at = |cell: IVec2| {
            let left = cell.min(mirrored(cell));
            match self.grid.at(cell) {
                Ground::Hedge => tileset::hedge(foliage, |_| false),
                Ground::House => tileset::tile(tileset::HOUSE),
                _ if cell == start => tileset::tile(tileset::START),
                _ if pellets.contains(&left) => tileset::tile(tileset::PELLET),
                _ if left.x == 0 || is_within_ring(cell) => Tile::NONE,
                _ => tileset::tile(tileset::DOT),
            }
        };
        self.grid.cells().map(tile_at).collect()
    }
}
