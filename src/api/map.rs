//! The level, for a bot to find its way in.

use crate::modes::MapView;

/// The level as it stands at one tick: eaten dots and broken bricks are gone. Positions are in
/// world pixels from the grid's top left corner. `docs/api.md` lists each mode's classes.
#[derive(Clone, Debug, PartialEq)]
pub struct Map(pub(super) MapView);

impl Map {
    /// The side of a cell, in pixels.
    pub fn tile(&self) -> u32 {
        self.0.tile_px
    }

    /// Columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.0.size.into()
    }

    /// What is in the cell at this column and row, such as `wall` or `dot`. `None` off the map.
    pub fn class(&self, cell: [u32; 2]) -> Option<&'static str> {
        Some(self.0.cells[self.index(cell)?].class)
    }

    /// Whether the player cannot enter the cell from any side. What is off the map is solid.
    pub fn is_solid(&self, cell: [u32; 2]) -> bool {
        self.index(cell)
            .is_none_or(|index| self.0.cells[index].is_solid)
    }

    /// All but the players and the common boos: each one's class, centre and size.
    pub fn objects(&self) -> impl Iterator<Item = (&'static str, [f32; 2], [f32; 2])> {
        let objects = self.0.objects.iter();
        objects.map(|object| (object.class, object.pos.into(), object.size.into()))
    }

    /// The walls that keep to no grid, as in `putt`: each one's class and ends.
    pub fn segments(&self) -> impl Iterator<Item = (&'static str, [[f32; 2]; 2])> {
        let segments = self.0.segments.iter();
        segments.map(|segment| (segment.class, segment.ends.map(Into::into)))
    }

    fn index(&self, [x, y]: [u32; 2]) -> Option<usize> {
        let [columns, rows] = self.size();
        (x < columns && y < rows).then(|| (y * columns + x) as usize)
    }
}
