//! The tiles as the rules see them: a shared grid, and the little that play has changed in it.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::{IVec2, ivec2};
use serde::Serialize;

use super::{TILE, bounds::Bounds};
use crate::sim::{Level, index_within};

/// Coins, bricks and blocks together.
const MOST_SPENDABLE_TILES: u16 = 20_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Air,
    Solid,
    /// Solid from above only.
    Ledge,
    Spikes,
    Coin,
    Brick,
    CoinBlock,
    PowerBlock,
    /// Solid until the boss is beaten.
    Gate,
    /// It only looks solid, and hides what is behind it.
    FalseWall,
    /// Scenery that gives light.
    Lamp,
}

const CLASSES: [(&str, Kind); 10] = [
    ("solid", Kind::Solid),
    ("ledge", Kind::Ledge),
    ("spikes", Kind::Spikes),
    ("coin", Kind::Coin),
    ("brick", Kind::Brick),
    ("coin-block", Kind::CoinBlock),
    ("power-block", Kind::PowerBlock),
    ("gate", Kind::Gate),
    ("false-wall", Kind::FalseWall),
    ("lamp", Kind::Lamp),
];

impl Kind {
    /// A tile with no class is air, and `None` is a class that no tile may have.
    pub fn of_class(class: &str) -> Option<Self> {
        let known = CLASSES.iter().find(|(name, _)| *name == class);
        known
            .map(|&(_, kind)| kind)
            .or(class.is_empty().then_some(Self::Air))
    }

    pub fn class(self) -> &'static str {
        let known = CLASSES.iter().find(|&&(_, kind)| kind == self);
        known.map_or("air", |(name, _)| name)
    }

    #[inline]
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Solid | Self::Gate) || self.answers_a_knock()
    }

    #[inline]
    pub fn is_floor(self) -> bool {
        self == Self::Ledge || self.is_solid()
    }

    #[inline]
    pub fn answers_a_knock(self) -> bool {
        matches!(self, Self::Brick | Self::CoinBlock | Self::PowerBlock)
    }

    #[inline]
    fn is_spendable(self) -> bool {
        self == Self::Coin || self.answers_a_knock()
    }
}

/// A bit for each of a known number of things.
#[derive(Clone, Debug, Serialize)]
pub struct Flags(Vec<u64>);

impl Flags {
    pub fn new(count: usize) -> Self {
        Self(vec![0; count.div_ceil(64)])
    }

    pub fn has(&self, index: u16) -> bool {
        self.0[usize::from(index / 64)] >> (index % 64) & 1 == 1
    }

    pub fn set(&mut self, index: u16, is_on: bool) {
        let word = &mut self.0[usize::from(index / 64)];
        *word = *word & !(1 << (index % 64)) | u64::from(is_on) << (index % 64);
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    kind: Kind,
    /// Its place among the spendable tiles.
    slot: u16,
}

#[derive(Debug)]
pub struct Grid {
    pub size: IVec2,
    cells: Vec<Cell>,
    spendable: u16,
}

impl Grid {
    /// Where layers overlap, the foremost tile that does something counts.
    pub fn read(level: &Level) -> Result<Self> {
        let mut grid = Self {
            size: level.size.as_ivec2(),
            cells: Vec::new(),
            spendable: 0,
        };
        for cell in level.cells() {
            let mut kind = Kind::Air;
            for class in level.classes_at(cell) {
                let found = Kind::of_class(class).with_context(|| unknown_tile(class, cell))?;
                if found != Kind::Lamp {
                    kind = found;
                }
            }
            grid.cells.push(Cell {
                kind,
                slot: grid.spendable,
            });
            grid.spendable += u16::from(kind.is_spendable());
            if grid.spendable > MOST_SPENDABLE_TILES {
                bail!("it has more than {MOST_SPENDABLE_TILES} coins, bricks and blocks");
            }
        }
        Ok(grid)
    }

    #[inline]
    fn cell(&self, at: IVec2) -> Cell {
        index_within(self.size, at).map_or(Cell::default(), |index| self.cells[index])
    }

    /// As the level begins.
    pub fn kind(&self, cell: IVec2) -> Kind {
        self.cell(cell).kind
    }
}

fn unknown_tile(class: &str, cell: IVec2) -> String {
    let class: String = class.chars().take(40).collect();
    format!(
        "the tile in column {}, row {} is a {class:?}, which belongs on an object layer if \
         anywhere; a tile's class may be one of: {}",
        cell.x,
        cell.y,
        CLASSES.map(|(name, _)| name).join(", ")
    )
}

#[derive(Clone, Debug, Serialize)]
pub struct Terrain {
    #[serde(skip)]
    grid: Arc<Grid>,
    spent: Flags,
    /// The cells of the area that Mario is in. Its sides are walls, and below it is a pit.
    room: Bounds,
    pub gates_are_open: bool,
}

impl Terrain {
    pub fn new(grid: Arc<Grid>, area: Bounds) -> Self {
        let spent = Flags::new(grid.spendable.into());
        let mut terrain = Self {
            grid,
            spent,
            room: area,
            gates_are_open: false,
        };
        terrain.set_area(area);
        terrain
    }

    pub fn set_area(&mut self, area: Bounds) {
        self.room = Bounds {
            min: area.min / TILE,
            max: area.max / TILE,
        };
    }

    #[inline]
    pub fn kind(&self, at: IVec2) -> Kind {
        if at.x < self.room.min.x || at.x >= self.room.max.x {
            return Kind::Solid;
        }
        if at.y >= self.room.max.y {
            return Kind::Air;
        }
        if at.y >= self.room.min.y {
            return self.tile(at);
        }
        // A wall that reaches the top goes on upward, so nobody jumps over it out of sight.
        match self.grid.kind(at.with_y(self.room.min.y)) {
            Kind::Solid | Kind::Gate => self.tile(at.with_y(self.room.min.y)),
            _ => Kind::Air,
        }
    }

    /// What is in a cell now, in whichever area it lies.
    #[inline]
    pub fn tile(&self, at: IVec2) -> Kind {
        let Cell { kind, slot } = self.grid.cell(at);
        match kind {
            Kind::Gate if self.gates_are_open => Kind::Air,
            Kind::Coin | Kind::Brick if self.spent.has(slot) => Kind::Air,
            Kind::CoinBlock | Kind::PowerBlock if self.spent.has(slot) => Kind::Solid,
            _ => kind,
        }
    }

    /// Takes a coin, breaks a brick or empties a block.
    pub fn spend(&mut self, at: IVec2) {
        self.spent.set(self.grid.cell(at).slot, true);
    }

    /// For a new life. Coins stay taken, so that dying earns nothing.
    pub fn refill_power_blocks(&mut self) {
        for cell in self
            .grid
            .cells
            .iter()
            .filter(|cell| cell.kind == Kind::PowerBlock)
        {
            self.spent.set(cell.slot, false);
        }
    }

    pub fn blocks(&self, bounds: Bounds) -> bool {
        let (first, last) = bounds.corner_cells();
        (first.y..last.y + 1)
            .any(|y| (first.x..last.x + 1).any(|x| self.kind(ivec2(x, y)).is_solid()))
    }

    /// Whether there is a floor right under this box.
    #[inline]
    pub fn supports(&self, bounds: Bounds) -> bool {
        let (first, last) = bounds.corner_cells();
        bounds.max.y % TILE == 0
            && (first.x..last.x + 1).any(|x| self.kind(ivec2(x, last.y + 1)).is_floor())
    }

    pub fn is_in_the_pit(&self, bounds: Bounds) -> bool {
        bounds.min.y > self.room.max.y * TILE
    }
}
