//! A level, checked and worked out for play: who can go where, and where everyone starts.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::IVec2;
use serde::Serialize;

use super::{
    grid::{Grid, Ground, TILE_PX},
    search::Search,
};
use crate::sim::{CellProblem, Level, Wall, Walls};

pub const GHOSTS: usize = 4;
pub const CLASSES: [&str; 1] = ["start"];
const LEAST_CELLS: u32 = 3;
const MOST_CELLS: u32 = 256;
pub const MOST_DIFFICULTY: u32 = 100;
/// Light goes this far into a hedge's cell, which is a little way into its leaves.
const LIGHT_ENTERS_PX: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Treat {
    Dot,
    Pellet,
}

#[derive(Debug, Serialize)]
pub struct Board {
    pub grid: Grid,
    /// What lies on each cell at the start.
    pub treats: Vec<Option<Treat>>,
    pub start: IVec2,
    /// Where each ghost waits. On a board with no house, that is on the path.
    pub homes: [IVec2; GHOSTS],
    /// The path cell nearest to each corner.
    pub corners: [IVec2; GHOSTS],
    /// It plays as hard as the board of this number, counted from 1.
    pub difficulty: u32,
    #[serde(skip)]
    pub paths: Vec<IVec2>,
    #[serde(skip)]
    pub walls: Walls,
    #[serde(skip)]
    pub level: Arc<Level>,
}

impl Board {
    pub fn new(level: Arc<Level>) -> Result<Self> {
        check_shape(&level)?;
        let difficulty = level
            .properties
            .number("difficulty", 1.0, MOST_DIFFICULTY as f32)?;
        let has = |cell: IVec2, class: &str| level.classes_at(cell).any(|found| found == class);
        let mut grid = Grid::new(level.size.as_ivec2(), |cell| match cell {
            _ if has(cell, "wall") => Ground::Hedge,
            _ if has(cell, "house") => Ground::House,
            _ => Ground::Lawn,
        });
        let treat_at = |cell| match cell {
            _ if has(cell, "pellet") => Some(Treat::Pellet),
            _ => has(cell, "dot").then_some(Treat::Dot),
        };
        let treats: Vec<_> = grid.cells().map(treat_at).collect();
        if treats.iter().all(Option::is_none) {
            bail!("the board has no dots; it needs a dot or a pellet to be cleared");
        }

        let mut search = Search::default();
        let start = match marked_start(&level)? {
            Some(start) => start,
            None => usual_start(&grid, &treats, &mut search)?,
        };
        if grid.at(start) != Ground::Lawn {
            return Err(problem(start, "the start is in a wall or the ghost house"));
        }
        let paths = search.region(&grid, start, |cell| grid.at(cell) == Ground::Lawn);
        paths.iter().for_each(|&cell| grid.set(cell, Ground::Path));
        check_reach(&grid, &treats, start)?;

        // Empty cells behind the house's door are part of the house.
        let haunted = search.region(&grid, start, |cell| grid.at(cell) != Ground::Hedge);
        let rooms: Vec<_> = haunted.into_iter().filter(|&c| !grid.is_path(c)).collect();
        rooms.iter().for_each(|&cell| grid.set(cell, Ground::House));
        let corner = |share: IVec2| nearest(&paths, share * grid.size).unwrap_or(start);
        Ok(Self {
            homes: homes(&rooms).unwrap_or([paths[paths.len() - 1]; GHOSTS]),
            corners: [IVec2::X, IVec2::ZERO, IVec2::ONE, IVec2::Y].map(corner),
            difficulty: difficulty.map_or(1, |number| number as u32),
            walls: walls(&grid),
            grid,
            treats,
            start,
            paths,
            level,
        })
    }
}

fn problem(cell: IVec2, what: &'static str) -> anyhow::Error {
    CellProblem { cell, what }.into()
}

fn check_shape(level: &Level) -> Result<()> {
    let size = level.size;
    if size.min_element() < LEAST_CELLS || size.max_element() > MOST_CELLS {
        bail!(
            "the board is {}x{} cells, but each side must be from {LEAST_CELLS} to {MOST_CELLS}",
            size.x,
            size.y
        );
    }
    level.check_tile_px(TILE_PX)?;
    let mut objects = level.objects.iter();
    let stranger = objects.find(|object| !CLASSES.contains(&&*object.class));
    stranger.map_or(Ok(()), |object| Err(object.unknown(&CLASSES)))
}

fn marked_start(level: &Level) -> Result<Option<IVec2>> {
    let is_start = |cell: &IVec2| level.classes_at(*cell).any(|class| class == "start");
    let mut starts: Vec<IVec2> = level.cells().filter(is_start).collect();
    for object in level.objects_of("start") {
        let cell = level.cell_at(object.centre);
        if level.index_of(cell).is_none() {
            return Err(object.problem("the start is outside the board"));
        }
        starts.push(cell);
    }
    match starts[..] {
        [_, second, ..] => Err(problem(second, "this is a second start; keep only one")),
        _ => Ok(starts.first().copied()),
    }
}

/// The open cell nearest to the middle column, three quarters of the way down. It is taken from
/// the part of the board with the most dots, so that a hollow hedge does not shut Mario in.
fn usual_start(grid: &Grid, treats: &[Option<Treat>], search: &mut Search) -> Result<IVec2> {
    let is_open = |cell| grid.at(cell) == Ground::Lawn;
    let mut is_counted = vec![false; grid.area()];
    let (mut most, mut richest) = (0, Vec::new());
    for cell in grid.cells() {
        if is_open(cell) && !is_counted[grid.index(cell)] {
            let region = search.region(grid, cell, is_open);
            let indices = region.iter().map(|&cell| grid.index(cell));
            indices.clone().for_each(|index| is_counted[index] = true);
            let dots = indices.filter_map(|index| treats[index]).count();
            if dots > most {
                (most, richest) = (dots, region);
            }
        }
    }
    let wanted = IVec2::new(grid.size.x / 2, grid.size.y * 3 / 4);
    nearest(&richest, wanted).context("every dot is in a wall or the ghost house")
}

fn nearest(cells: &[IVec2], wanted: IVec2) -> Option<IVec2> {
    let rank = |cell: &IVec2| (cell.distance_squared(wanted), cell.y, cell.x);
    cells.iter().copied().min_by_key(rank)
}

fn check_reach(grid: &Grid, treats: &[Option<Treat>], start: IVec2) -> Result<()> {
    let is_lost = |&cell: &IVec2| treats[grid.index(cell)].is_some() && !grid.is_path(cell);
    match grid.cells().find(is_lost) {
        Some(cell) => Err(problem(
            cell,
            "this dot is unreachable from Mario's start; open a way to it or take it out",
        )),
        None if grid.exits(start).count() == 0 => Err(problem(
            start,
            "Mario is walled in; open a cell beside this",
        )),
        None => Ok(()),
    }
}

/// The deepest cells of the house, with a gap between them if it is large enough. The ghost that
/// leaves first is the nearest to the door.
fn homes(rooms: &[IVec2]) -> Option<[IVec2; GHOSTS]> {
    let mut homes: Vec<IVec2> = Vec::new();
    for gap in [2, 1] {
        for &room in rooms.iter().rev() {
            let is_apart = |home: &IVec2| home.manhattan_distance(room) >= gap;
            if homes.len() < GHOSTS && homes.iter().all(is_apart) {
                homes.push(room);
            }
        }
    }
    homes.reverse();
    (!homes.is_empty()).then(|| std::array::from_fn(|ghost| homes[ghost % homes.len()]))
}

/// The outlines are turned round, so that light stops on its way into a hedge and never lies
/// across the top of one.
fn walls(grid: &Grid) -> Walls {
    let is_hedge = |cell| grid.at(cell) == Ground::Hedge;
    let size = grid.size.as_uvec2();
    let outlines = Wall::around_cells(size, TILE_PX as f32, LIGHT_ENTERS_PX, is_hedge);

    Walls::new(outlines.into_iter().map(Wall::reversed), grid.size_px())
}
