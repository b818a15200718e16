//! The arena: its stone, its crates and what they hold.

use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};

use super::{SEATS, rules::Rules};
use crate::sim::{Random, cells_in};

/// Cells each way, the border included.
pub const SIDE: i32 = 17;
pub const TILE_PX: f32 = 40.0;
pub const SIDE_PX: f32 = SIDE as f32 * TILE_PX;
pub const MIDDLE_PX: Vec2 = Vec2::splat(SIDE_PX / 2.0);
/// East, south, west and north.
pub const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// By seat. The first two are as far apart as can be.
pub const STARTS: [IVec2; SEATS] = [ivec2(1, 1), ivec2(15, 15), ivec2(15, 1), ivec2(1, 15)];
/// No crate stands within this many steps of a start, which leaves room to hide from a first bomb.
const CLEAR_STEPS: u32 = 2;
/// Steps of the golden ratio spread evenly round a wheel, so no cellar lacks a common gift.
const GOLDEN_TURN: u32 = 0x9e37_79b9;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Gift {
    Bomb,
    Speed,
    Range,
    Life,
}

impl Gift {
    pub const ALL: [Self; 4] = [Self::Bomb, Self::Speed, Self::Range, Self::Life];
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub enum Tile {
    Floor,
    Stone,
    Crate {
        holds: Option<Gift>,
        /// For this long yet, everyone can see what it holds.
        shown_ticks: u16,
    },
    /// A crate that a flame has broken. It stands until the flame is out.
    Wreck {
        holds: Option<Gift>,
        ticks_left: u16,
    },
    Gift(Gift),
}

impl Tile {
    /// It stops players, flames and light.
    pub fn is_solid(self) -> bool {
        !matches!(self, Self::Floor | Self::Gift(_))
    }
}

/// A value for each cell.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Grid<Value>([[Value; SIDE as usize]; SIDE as usize]);

impl<Value: Copy> Grid<Value> {
    pub fn filled(value: Value) -> Self {
        Self([[value; SIDE as usize]; SIDE as usize])
    }

    /// `None` beyond the border.
    pub fn get(&self, cell: IVec2) -> Option<Value> {
        self.0.get(cell.y as usize)?.get(cell.x as usize).copied()
    }
}

impl<Value> std::ops::Index<IVec2> for Grid<Value> {
    type Output = Value;

    fn index(&self, cell: IVec2) -> &Value {
        &self.0[cell.y as usize][cell.x as usize]
    }
}

impl<Value> std::ops::IndexMut<IVec2> for Grid<Value> {
    fn index_mut(&mut self, cell: IVec2) -> &mut Value {
        &mut self.0[cell.y as usize][cell.x as usize]
    }
}

pub type Cellar = Grid<Tile>;

impl Cellar {
    pub fn bare() -> Self {
        let mut cellar = Self::filled(Tile::Floor);
        for cell in all_cells().filter(|&cell| is_stone(cell)) {
            cellar[cell] = Tile::Stone;
        }
        cellar
    }

    /// One quarter is drawn by lot and turned to make the others, so that no start is better.
    pub fn stocked(rules: &Rules, random: &mut Random) -> Self {
        let mut cellar = Self::bare();
        let quarter = || cells_in(ivec2(1, 1), ivec2(8, 7)).filter(|&cell| !is_stone(cell));
        let places = || quarter().filter(|cell| cell.manhattan_distance(STARTS[0]) > CLEAR_STEPS);
        let share_of = |share: f32, count: u32| (share * count as f32).round() as u32;
        let mut places_left = places().count() as u32;
        let mut crates_left = share_of(rules.cellar.crate_share, quarter().count() as u32);
        let mut gifts_left = share_of(rules.cellar.gift_share, crates_left);
        let mut wheel = random.bits();
        for mut cell in places() {
            if random.below(places_left) < crates_left {
                let has_gift = random.below(crates_left) < gifts_left;
                let holds = has_gift.then(|| gift_at(wheel, rules)).flatten();
                wheel = wheel.wrapping_add(u32::from(has_gift) * GOLDEN_TURN);
                for _ in 0..SEATS {
                    cellar[cell] = Tile::Crate {
                        holds,
                        shown_ticks: 0,
                    };
                    cell = ivec2(SIDE - 1 - cell.y, cell.x);
                }
                crates_left -= 1;
                gifts_left -= u32::from(has_gift);
            }
            places_left -= 1;
        }
        cellar
    }

    /// Wrecks fall and crates close up. `freed` hears of each gift that a wreck leaves.
    pub fn age(&mut self, mut freed: impl FnMut(IVec2)) {
        for (y, row) in (0..).zip(&mut self.0) {
            for (x, tile) in (0..).zip(row) {
                match tile {
                    Tile::Crate { shown_ticks, .. } => *shown_ticks = shown_ticks.saturating_sub(1),
                    Tile::Wreck { ticks_left, .. } if *ticks_left > 1 => *ticks_left -= 1,
                    Tile::Wreck { holds: None, .. } => *tile = Tile::Floor,
                    Tile::Wreck {
                        holds: Some(gift), ..
                    } => {
                        *tile = Tile::Gift(*gift);
                        freed(ivec2(x, y));
                    }
                    Tile::Floor | Tile::Stone | Tile::Gift(_) => {}
                }
            }
        }
    }
}

/// The gifts share a wheel by their weights, and a whole turn of it is the range of a `u32`.
fn gift_at(wheel: u32, rules: &Rules) -> Option<Gift> {
    let gifts = &rules.gifts;
    let weights = [gifts.bomb, gifts.speed, gifts.range, gifts.life];
    let total: u32 = weights.iter().sum();
    let lot = ((u64::from(wheel) * u64::from(total)) >> 32) as u32;
    let mut passed = 0;
    let drawn = weights.iter().position(|weight| {
        passed += weight;
        lot < passed
    });
    drawn.map(|index| Gift::ALL[index])
}

pub fn is_inside(cell: IVec2) -> bool {
    cell.min_element() > 0 && cell.max_element() < SIDE - 1
}

/// The border and the pillars.
pub fn is_stone(cell: IVec2) -> bool {
    !is_inside(cell) || (cell.x % 2 == 0 && cell.y % 2 == 0)
}

pub fn all_cells() -> impl Iterator<Item = IVec2> {
    cells_in(IVec2::ZERO, IVec2::splat(SIDE - 1))
}

pub fn centre_px(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * TILE_PX
}

/// The cell at a place, or else the nearest that is inside the border.
pub fn inner_cell_at(pos: Vec2) -> IVec2 {
    let cell = (pos / TILE_PX).as_ivec2();
    cell.clamp(IVec2::ONE, IVec2::splat(SIDE - 2))
}
