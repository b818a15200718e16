//! Animations, as the files in `assets/sheets/` describe them.

use bytemuck::{Pod, Zeroable};
use serde::Deserialize;

use super::Sheet;

/// One cell of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub sheet: Sheet,
    pub column: u32,
    pub row: u32,
}

impl Frame {
    pub fn whole(sheet: Sheet) -> Self {
        Self {
            sheet,
            column: 0,
            row: 0,
        }
    }

    /// A sheet's cell, counted row by row as Tiled does, if it has that many.
    pub fn nth(sheet: Sheet, index: u32) -> Option<Self> {
        let grid = sheet.grid();
        (index < grid.element_product()).then_some(Self {
            sheet,
            column: index % grid.x,
            row: index / grid.x,
        })
    }

    /// The same frame from one of the eight rows that face the compass directions.
    pub fn facing(self, compass_index: usize) -> Self {
        Self {
            row: self.row + compass_index as u32,
            ..self
        }
    }

    pub fn cell_index(self) -> usize {
        (self.row * self.sheet.grid().x + self.column) as usize
    }
}

/// A run of cells along a row.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flipbook {
    sheet: Sheet,
    row: u32,
    column: u32,
    #[serde(default = "one")]
    frames: u32,
    #[serde(default = "one")]
    ticks_per_frame: u32,
}

fn one() -> u32 {
    1
}

impl Flipbook {
    /// Past the end, the last frame.
    pub fn nth(self, index: u32) -> Frame {
        Frame {
            sheet: self.sheet,
            column: self.column + index.min(self.frames - 1),
            row: self.row,
        }
    }

    pub fn looped(self, tick: u32) -> Frame {
        self.nth(tick / self.ticks_per_frame % self.frames)
    }

    pub fn once(self, tick: u32) -> Frame {
        self.nth(tick / self.ticks_per_frame)
    }

    /// For an animation whose length the rules set.
    pub fn part_way(self, done: u32, of: u32) -> Frame {
        self.nth(done * self.frames / of)
    }

    pub fn cells(self) -> Cells {
        Cells {
            first: self.nth(0).cell_index() as u32,
            frames: self.frames,
            ticks_per_frame: self.ticks_per_frame,
            columns: self.sheet.grid().x,
        }
    }
}

/// A flipbook as plain numbers, which a shader can read. Cells are counted row by row.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Cells {
    pub first: u32,
    pub frames: u32,
    pub ticks_per_frame: u32,
    /// Of its sheet.
    pub columns: u32,
}

impl Cells {
    pub fn looped(self, tick: u32) -> u32 {
        self.first + tick / self.ticks_per_frame % self.frames
    }

    pub fn part_way(self, done: u32, of: u32) -> u32 {
        self.first + (done * self.frames / of).min(self.frames - 1)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flipbooks {
    pub mario_idle: Flipbook,
    pub mario_blinking: Flipbook,
    pub mario_walking: Flipbook,
    pub mario_caught: Flipbook,
    pub boo_chasing: Flipbook,
    pub boo_appearing: Flipbook,
    pub boo_shy: Flipbook,
    pub boo_shrinking: Flipbook,
    pub boo_dazed: Flipbook,
    pub puff: Flipbook,
    pub charge: Flipbook,
    pub sparkle: Flipbook,
    pub flame: Flipbook,
    pub mario_shadow: Flipbook,
    pub boo_shadow: Flipbook,
    pub charge_shadow: Flipbook,
    pub edge_marker: Flipbook,
    pub sea: Flipbook,
    pub panel: Flipbook,
    pub key_cap: Flipbook,
    pub cursor: Flipbook,
    pub pause_button: Flipbook,
    pub stick_knob: Flipbook,
    pub bolt_icon: Flipbook,
    pub boo_icon: Flipbook,
    pub trophy_icon: Flipbook,
}
