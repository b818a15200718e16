//! Bombs, and the crosses of flame that they make.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::cellar::{Cellar, WAYS};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Bomb {
    pub cell: IVec2,
    pub owner: u8,
    pub range: u8,
    pub fuse_ticks: u16,
}

impl Bomb {
    /// What it would burn if it went off now.
    pub fn cross(&self, cellar: &Cellar) -> Cross {
        Cross::new(self.cell, self.range, |cell| cellar[cell].is_solid())
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Flame {
    pub cross: Cross,
    pub owner: u8,
    pub ticks_left: u16,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Cross {
    pub centre: IVec2,
    /// How many open cells it covers along each of [`WAYS`].
    pub arms: [u8; 4],
}

impl Cross {
    pub fn new(centre: IVec2, range: u8, is_solid: impl Fn(IVec2) -> bool) -> Self {
        let arm = |way: IVec2| {
            let stops = |covered: &u8| is_solid(centre + way * (i32::from(*covered) + 1));
            (0..range).find(stops).unwrap_or(range)
        };
        Self {
            centre,
            arms: WAYS.map(arm),
        }
    }

    pub fn covers(&self, cell: IVec2) -> bool {
        let [east, south, west, north] = self.arms.map(i32::from);
        let IVec2 { x, y } = cell - self.centre;
        (y == 0 && (-west..=east).contains(&x)) || (x == 0 && (-north..=south).contains(&y))
    }

    /// Each way with the length of its arm.
    pub fn reaches(self) -> impl Iterator<Item = (IVec2, i32)> {
        WAYS.into_iter().zip(self.arms.map(i32::from))
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let arm = move |(way, length)| (1..=length).map(move |step: i32| self.centre + way * step);
        [self.centre]
            .into_iter()
            .chain(self.reaches().flat_map(arm))
    }

    /// The solid cells that cut its arms short of `range`.
    pub fn stops(self, range: u8) -> impl Iterator<Item = IVec2> {
        self.reaches()
            .filter(move |&(_, length)| length < i32::from(range))
            .map(move |(way, length)| self.centre + way * (length + 1))
    }
}
