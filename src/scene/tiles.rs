//! A level's tiles and walls in a scene. Only what is in view is touched, however large the level.

use glam::{IVec2, Vec2};

use super::{Frame, Rect, Scene, Sheet, Sprite};
use crate::sim::{Level, Tile, TileLayer, Walls};

/// Shake moves the camera by up to this much after the scene is made.
const SHAKE_ROOM_PX: f32 = 8.0;
/// A light this far outside the picture still gets all its shadows.
const LONGEST_LIGHT_PX: f32 = 480.0;

impl Scene<'_> {
    /// The part of the world that the picture can show. Set the camera first.
    pub fn view(&self) -> Rect {
        Rect::new(self.camera.as_vec2(), self.viewport.picture.as_vec2()).shrunk(-SHAKE_ROOM_PX)
    }

    /// The level's cells in view, row by row.
    pub fn cells_in_view(&self, level: &Level) -> impl Iterator<Item = IVec2> + use<> {
        let first = level.cell_at(self.view().min).max(IVec2::ZERO);
        let last = level
            .cell_at(self.view().max)
            .min(level.size.as_ivec2() - 1);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }

    /// `None` for no tile, and for one that the sheet lacks.
    pub fn tile(&self, sheet: Sheet, tile: Tile, centre: Vec2) -> Option<Sprite> {
        let frame = Frame::nth(sheet, tile.id()?)?;
        Some(self.art.sprite(frame, centre).flipped(tile.flip()))
    }

    /// Adds a layer to the scenery, drawn from the mode's tileset.
    pub fn show_tiles(&mut self, level: &Level, layer: &TileLayer, tileset: Sheet) {
        for cell in self.cells_in_view(level) {
            let tile = level
                .index_of(cell)
                .and_then(|index| layer.tiles.get(index));
            let sprite = tile.and_then(|&tile| self.tile(tileset, tile, level.centre_of(cell)));
            self.scenery.extend(sprite);
        }
    }

    /// Makes these walls cast shadows from the beams, the halos and the lamps.
    pub fn show_walls(&mut self, walls: &Walls) {
        let near = self.view().shrunk(-LONGEST_LIGHT_PX);
        self.lighting.walls.extend(walls.within(near.min, near.max));
    }
}
